n = {{n}}
G = explore(subtraction([1, 2])(n - 1))
start = clock()
s = solve(G)
print("seconds", clock() - start)
check(len(s.lose) == (n + 2) // 3 and not s.draw)

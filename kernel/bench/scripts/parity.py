start = clock()
s = solve(read("{{file}}", format="pg"))
seconds = clock() - start
assert verify(s).verdict == "winning"
print("seconds", seconds)

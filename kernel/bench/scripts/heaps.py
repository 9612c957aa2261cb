# Take 1 or 2 counters from one of three heaps.
def moves(p):
    a, b, c = p
    for k in (1, 2):
        if a >= k:
            yield a - k, b, c
        if b >= k:
            yield a, b - k, c
        if c >= k:
            yield a, b, c - k

n = {{n}}
start = clock()
s = solve(ruleset(moves), box=(n, n, n))
print("seconds", clock() - start)

# A heap's nim value is its size modulo 3.
often = [len(range(k, n, 3)) for k in range(3)]
check(sum(s.by_depth[::2]) == sum(often[a] * often[b] * often[a ^ b] for a in range(3) for b in range(3) if a ^ b < 3))

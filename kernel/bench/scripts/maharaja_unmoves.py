# Wythoff's game with the knight's moves added (Maharaja Nim), forwards and backwards.
KNIGHT = [(1, 2), (2, 1)]

def moves(p):
    a, b = p
    return ([(k, b) for k in range(a)] + [(a, k) for k in range(b)] + [(a - k, b - k) for k in range(1, min(a, b) + 1)]
            + [(a - x, b - y) for x, y in KNIGHT if a >= x and b >= y])

def unmoves(p, side=10000):
    a, b = p
    return [(a + k * x, b + k * y) for x, y in [(1, 0), (0, 1), (1, 1)] for k in range(1, side)] + [(a + x, b + y) for x, y in KNIGHT]

n = 10000
start = clock()
s = solve(ruleset(moves, unmoves=unmoves), box=(n, n))
print("seconds", clock() - start)

# No move leaves a corner, so the plain solver must agree there.
corner = solve(ruleset(moves), box=(200, 200))
check(all(s[p] == corner[p] and s.depth(p) == corner.depth(p) for p in corner))

# Each row has one lost square: the first that no earlier one attacks.
lost, columns, diagonals, least = set(), set(), set(), 0
for a in range(n):
    while least in columns:
        least += 1
    b = next(b for b in range(least, 4 * n) if not (b in columns or b - a in diagonals or any((a - x, b - y) in lost for x, y in KNIGHT)))
    lost.add((a, b))
    columns.add(b)
    diagonals.add(b - a)
inside = [p for p in lost if p in s]
check(sum(s.by_depth[::2]) == len(inside) and all(s[p] == "lose" for p in inside))

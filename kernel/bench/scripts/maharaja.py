# Maharaja Nim: Wythoff's game with the knight's moves added.
def moves(p):
    a, b = p
    options = [(x, b) for x in range(a)] + [(a, y) for y in range(b)]
    options += [(a - k, b - k) for k in range(1, min(a, b) + 1)]
    return options + [(a - x, b - y) for x, y in [(1, 2), (2, 1)] if a >= x and b >= y]

n = {{n}}
start = clock()
s = solve(ruleset(moves), box=(n, n))
print("seconds", clock() - start)

# Each row has one lost square: the first that no earlier one attacks.
lost, columns, diagonals = set(), set(), set()
for a in range(n):
    b = next(b for b in range(4 * n) if not (b in columns or b - a in diagonals or {(a - 1, b - 2), (a - 2, b - 1)} & lost))
    lost.add((a, b))
    columns.add(b)
    diagonals.add(b - a)
check(s.lose == [p for p in lost if p in s])

# The game of baselines/by_hand.py.
n = {{n}}
STEPS = [(-2, 1), (-2, -1), (-1, -2), (1, -2), (0, 1), (1, 0)]

def moves(p):
    a, b = p
    if (a * 7 + b * 3) % 11 == 5:
        return []
    return [(a + x, b + y) for x, y in STEPS if 0 <= a + x and a + x < n and 0 <= b + y and b + y < n]

start = clock()
s = solve(ruleset(moves)(0, 0))
print("positions", len(s), "win", len(s.win), "lose", len(s.lose), "seconds", clock() - start)

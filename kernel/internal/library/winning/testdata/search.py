# Domineering 6 × 6 is a first-player win, and Connect Four 5 × 4 a draw (Tromp).
n = 6
DOWN = [1 << (r * n + c) | 1 << (r * n + c + n) for r in range(n - 1) for c in range(n)]
ACROSS = [3 << (r * n + c) for r in range(n) for c in range(n - 1)]
def place(pieces):
    return lambda board: [board | m for m in pieces if not board & m]
D = ruleset(left=place(DOWN), right=place(ACROSS))
outcome(D(0), "L"), "depth-first search" in str(explain(D(0), "R"))
# => ('win', True)
# The same board by its own rules and built in, of which one is turned round.
outcome(D(0xFFFF) - domineering("######|######|####..|......|......|......"), "L")
# => 'lose'
# An order changes no outcome, whatever it returns, and Nim shows which are lost.
def heaps(p):
    return [p[:i] + (k,) + p[i + 1:] for i in range(len(p)) for k in range(p[i])]
[[outcome(ruleset(heaps, order=f)(p)) for p in [(9, 7, 5, 3, 8), (9, 7, 5, 3, 9)]] for f in [sum, str, lambda p: -max(p) / 3, lambda p: p]]
# => [['lose', 'win'], ['lose', 'win'], ['lose', 'win'], ['lose', 'win']]
# The sum of these has a huge canonical form, and few positions.
def left(k): return [k - s for s in (1, 3) if k >= s]
def right(k): return [k - s for s in (2, 3) if k >= s]
P = ruleset(left=left, right=right)
pair = ruleset(left=lambda p: [(a, p[1]) for a in left(p[0])] + [(p[0], b) for b in left(p[1])],
               right=lambda p: [(a, p[1]) for a in right(p[0])] + [(p[0], b) for b in right(p[1])])
outcome(P(300) + P(200), "L") == solve(explore(pair(300, 200)))[(300, 200), "L"]
# => True

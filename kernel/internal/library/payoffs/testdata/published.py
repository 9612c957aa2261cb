# Pig to 40. The benchmark has Pig to 100.
from fractions import Fraction
def pig(goal):
    def step(p):
        if p in ("won", "lost"):
            return p == "won"
        mine, theirs, total, left, rolling = p
        def at(total):
            return (mine, theirs, total, left, False) if mine + total < goal else "won" if left else "lost"
        if rolling:
            return "chance", [(theirs, mine, 0, not left, False)] + [at(total + die) for die in range(2, 7)]
        return "L" if left else "R", [(mine, theirs, total, left, True), (theirs, mine + total, 0, not left, False)]
    return payoff_game(step, (0, 0, 0, True, False))
P = pig(40)
s = solve(P)
round(s[P.start], 6), s.error <= 1e-9, s.exact, s.move((0, 0, 10, True, False)), s.move((0, 0, 10, True, True))
# => (0.544694, True, False, (0, 0, 10, True, True), None)
# To 2, the first player wins with p = 5/6 + (1 - p)/6.
solve(pig(2), exact=True)[P.start]
# => Fraction(6, 7)
small = pig(6)
exact, floats = solve(small, exact=True), solve(small)
all(abs(Fraction(floats[p]) - exact[p]) <= floats.error for p in small)
# => True
# %%
def dots(rows, columns):
    boxes = [frozenset([(r, c, "-"), (r + 1, c, "-"), (r, c, "|"), (r, c + 1, "|")]) for r in range(rows) for c in range(columns)]
    lines = sorted(set().union(*boxes))
    masks = [sum(1 << lines.index(line) for line in box) for box in boxes]
    def step(p):
        drawn, who = p
        options = {}
        for k in range(len(lines)):
            if not drawn >> k & 1:
                made = sum(1 for m in masks if m & ~drawn == 1 << k)
                options[drawn | 1 << k, who if made else "LR"[who == "L"]] = made if who == "L" else -made
        return (who, options) if options else 0
    return solve(payoff_game(step, (0, "L")))[0, "L"]
dots(1, 1), dots(2, 2), dots(2, 3)
# => (-1, 2, -2)
# %%
# Bidding tic-tac-toe, in which a draw counts for Right. Left needs more than 133/256 of the money.
rows = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def bidding(p):
    board, who = p
    if who is not None:
        return who, [(board[:i] + who + board[i + 1:], None) for i in range(9) if board[i] == "."]
    winners = [board[a] for a, b, c in rows if board[a] == board[b] == board[c] != "."]
    if winners or "." not in board:
        return 1 if "L" in winners else 0
    return "chance", [(board, "L"), (board, "R")]
1 - solve(payoff_game(bidding, ("." * 9, None)))["." * 9, None]
# => Fraction(133, 256)
# %%
def chain(n):
    return payoff_game(lambda p: int(p < 0) if abs(p) > n else ("chance", [0, p + p // abs(p)] if p else [-1, 1]), 0)
it = iterate(chain(30), 0)
solve(chain(30))[0], it.limit[0], it.steps[-1][0] < 1e-4, it
# => (0.5, 0.5, True, <value iteration from 0: 100,000 steps, and still 0.5 from its limit>)

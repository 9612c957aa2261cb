# A position is both scores, the turn's total, who is to play, and whether the die is in the air.
goal = {{goal}}

def step(p):
    mine, theirs, total, left, rolling = p
    if mine + total >= goal:
        return 1 if left else 0
    if rolling:
        return "chance", [(theirs, mine, 0, 1 - left, 0)] + [(mine, theirs, total + die, left, 0) for die in range(2, 7)]
    options = [(mine, theirs, total, left, 1)]
    if total > 0:
        options.append((theirs, mine + total, 0, 1 - left, 0))
    return "L" if left else "R", options

start = clock()
P = payoff_game(step, (0, 0, 0, 1, 0))
s = solve(P)
value = s[P.start]
seconds = clock() - start
check(s.error <= 1e-9)
print(f"{value:.6f}")
print("seconds", seconds)

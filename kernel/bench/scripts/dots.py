# Dots and Boxes. A position is the lines that are drawn, as bits, and who is to move.
n = 3
def box(r, c):
    return 1 << r * n + c | 1 << (r + 1) * n + c | 3 << n * (n + 1) + r * (n + 1) + c
boxes = [box(r, c) for r in range(n) for c in range(n)]
lines = [(1 << k, [b for b in boxes if b >> k & 1]) for k in range(2 * n * (n + 1))]
full = (1 << len(lines)) - 1

def step(p):
    drawn, sign = p
    if drawn == full:
        return 0
    options = {}
    for line, beside in lines:
        if not drawn & line:
            after = drawn | line
            made = 0
            for b in beside:
                if after & b == b:
                    made += 1
            options[after, sign if made else -sign] = sign * made
    return "L" if sign > 0 else "R", options

start = clock()
value = solve(payoff_game(step, (0, 1)))[0, 1]
seconds = clock() - start
check(value == -3)
print("seconds", seconds)

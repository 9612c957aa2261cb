# A pursuit on a torus, solved backwards with dicts and a queue.
from collections import defaultdict, deque
from itertools import product

N = 14

def near(square):
    r, c = square
    return [((r + dr) % N, (c + dc) % N) for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)]]

def options(position):
    cop, robber, turn = position
    if cop == robber:
        return []
    if turn == "cop":
        return [(square, robber, "robber") for square in near(cop)]
    return [(cop, square, "cop") for square in near(robber)[:2]]

squares = list(product(range(N), repeat=2))
left, before = {}, defaultdict(list)
for p in product(squares, squares, ["cop", "robber"]):
    left[p] = len(options(p))
    for q in options(p):
        before[q].append(p)
outcome = {p: "lose" for p, n in left.items() if n == 0}
queue = deque(outcome)
while queue:
    q = queue.popleft()
    for p in before[q]:
        left[p] -= 1
        if p not in outcome and (outcome[q] == "lose" or left[p] == 0):
            outcome[p] = "win" if outcome[q] == "lose" else "lose"
            queue.append(p)
print(len(left), len(outcome), list(outcome.values()).count("win"))

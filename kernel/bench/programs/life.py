# The R-pentomino in the Game of Life, on a set of cells.
from collections import Counter

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

def following(alive):
    near = Counter((x + dx, y + dy) for x, y in alive for dx, dy in STEPS)
    return {cell for cell, n in near.items() if n == 3 or n == 2 and cell in alive}

alive = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(1103):
    alive = following(alive)
print(len(alive), min(alive), max(alive))

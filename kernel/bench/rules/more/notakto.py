# Notakto: both play crosses, and nobody may complete three in a row. Up to reflections.
from itertools import product

ROWS, COLUMNS = 4, 5

def has_three(grid, r, c):
    for dr, dc in (0, 1), (1, 0), (1, 1), (1, -1):
        run = "".join(str(grid[r + k * dr][c + k * dc]) for k in range(-2, 3) if 0 <= r + k * dr < ROWS and 0 <= c + k * dc < COLUMNS)
        if "111" in run:
            return True
    return False

def moves(grid):
    options = []
    for r, c in product(range(ROWS), range(COLUMNS)):
        if not grid[r][c]:
            after = tuple(row if i != r else row[:c] + (1,) + row[c + 1:] for i, row in enumerate(grid))
            if not has_three(after, r, c):
                options.append(after)
    return options

def canonical(grid):
    mirrored = tuple(row[::-1] for row in grid)
    return max(grid, grid[::-1], mirrored, mirrored[::-1])

start = ((0,) * COLUMNS,) * ROWS

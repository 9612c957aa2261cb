# The outcome classes of Domineering on small rectangles, with a position as the set of its free squares.
from functools import cache

VERTICAL, HORIZONTAL = (1, 0), (0, 1)
OUTCOME = {(True, True): "N", (True, False): "L", (False, True): "R", (False, False): "P"}

def options(free, direction):
    dr, dc = direction
    for r, c in sorted(free):
        if (r + dr, c + dc) in free:
            yield free - {(r, c), (r + dr, c + dc)}

@cache
def wins(free, mover, other):
    return any(not wins(rest, other, mover) for rest in options(free, mover))

def outcome(rows, columns):
    board = frozenset((r, c) for r in range(rows) for c in range(columns))
    return OUTCOME[wins(board, VERTICAL, HORIZONTAL), wins(board, HORIZONTAL, VERTICAL)]

AREA = 22
table = ["".join(outcome(m, n) for n in range(1, AREA // m + 1)) for m in range(2, 12)]
print(" ".join(table))
print(wins.cache_info().currsize, "positions")

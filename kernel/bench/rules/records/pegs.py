# Peg solitaire for two on a rectangle. A position is the frozenset of the pegs.
ROWS, COLUMNS = 4, 6
HOLES = frozenset((r, c) for r in range(ROWS) for c in range(COLUMNS))

def moves(pegs):
    for r, c in pegs:
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            over, to = (r + dr, c + dc), (r + 2 * dr, c + 2 * dc)
            if over in pegs and to in HOLES and to not in pegs:
                yield pegs - {(r, c), over} | {to}

start = HOLES - {(0, 0), (0, 5), (3, 0), (3, 5), (1, 2)}

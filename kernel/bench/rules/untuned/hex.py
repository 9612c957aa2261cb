# Hex on 3 x 4, as a tuple of stones. The board is never transposed, so the turn is part of the position.
ROWS, COLS = 3, 4

def neighbours(r, c):
    return [(r + a, c + b) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1)] if 0 <= r + a < ROWS and 0 <= c + b < COLS]

def connects(board, colour):
    edge = [(0, c) for c in range(COLS)] if colour == 1 else [(r, 0) for r in range(ROWS)]
    stack = [(r, c) for r, c in edge if board[r * COLS + c] == colour]
    seen = set(stack)
    while stack:
        r, c = stack.pop()
        if colour == 1 and r == ROWS - 1 or colour == 2 and c == COLS - 1:
            return True
        for q in neighbours(r, c):
            if q not in seen and board[q[0] * COLS + q[1]] == colour:
                seen.add(q)
                stack.append(q)
    return False

def moves(p):
    board, colour = p
    if connects(board, 3 - colour):
        return []
    return [(board[:i] + (colour,) + board[i + 1:], 3 - colour) for i, stone in enumerate(board) if stone == 0]

start = ((0,) * (ROWS * COLS), 1)

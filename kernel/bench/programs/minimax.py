# Tic-tac-toe by plain minimax, on a class with a list that changes.
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

class Board:
    def __init__(self):
        self.cells = [" "] * 9
        self.visited = 0

    def has_won(self, mark):
        return any(self.cells[a] == self.cells[b] == self.cells[c] == mark for a, b, c in LINES)

    def free(self):
        return [i for i, cell in enumerate(self.cells) if cell == " "]

    def value(self, mover, other):
        self.visited += 1
        if self.has_won(other):
            return -1
        best = None
        for i in self.free():
            self.cells[i] = mover
            score = -self.value(other, mover)
            self.cells[i] = " "
            if best is None or score > best:
                best = score
        return best or 0

board = Board()
print(board.value("x", "o"), board.visited)

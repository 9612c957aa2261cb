# Three in a row on a wider board. A position is a dataclass with methods, of members of an enum.
from dataclasses import dataclass, replace
from enum import Enum

ROWS, COLUMNS = 3, 4
LINES = [[(r + k * dr) * COLUMNS + c + k * dc for k in range(3)]
         for r in range(ROWS) for c in range(COLUMNS) for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]
         if r + 2 * dr < ROWS and 0 <= c + 2 * dc < COLUMNS]

class Mark(Enum):
    EMPTY = 0
    CROSS = 1
    NOUGHT = 2

    @property
    def other(self):
        match self:
            case Mark.CROSS:
                return Mark.NOUGHT
            case Mark.NOUGHT:
                return Mark.CROSS

@dataclass(frozen=True)
class Board:
    squares: tuple[Mark, ...] = (Mark.EMPTY,) * (ROWS * COLUMNS)
    turn: Mark = Mark.CROSS

    def has_line(self, mark):
        return any(all(self.squares[i] is mark for i in line) for line in LINES)

    def play(self, i):
        return replace(self, squares=self.squares[:i] + (self.turn,) + self.squares[i + 1:], turn=self.turn.other)

    def options(self):
        if self.has_line(self.turn.other):
            return []
        return [self.play(i) for i, mark in enumerate(self.squares) if mark == Mark.EMPTY]

def moves(board):
    return board.options()

start = Board()

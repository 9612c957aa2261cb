# Two of Wythoff's queens, which may not share a square. Positions are named tuples.
from typing import NamedTuple

class Square(NamedTuple):
    file: int
    rank: int

    def towards_corner(self):
        for k in range(1, 4):
            if k <= self.file:
                yield self._replace(file=self.file - k)
            if k <= self.rank:
                yield self._replace(rank=self.rank - k)
            if k <= min(self):
                yield Square(self.file - k, self.rank - k)

class Board(NamedTuple):
    white: Square
    black: Square

def moves(board):
    white, black = board
    return ([Board(to, black) for to in white.towards_corner() if to != black]
            + [board._replace(black=to) for to in black.towards_corner() if to != white])

start = Board(Square(15, 16), Square(17, 14))

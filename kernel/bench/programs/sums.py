# Sums of three small games by Conway's definitions, on a class without any simplification.
import operator
from functools import reduce

class Game:
    def __init__(self, left, right):
        self.left, self.right = tuple(left), tuple(right)

    def __le__(self, other):
        return not any(other <= x for x in self.left) and not any(x <= self for x in other.right)

    def __neg__(self):
        return Game([-x for x in self.right], [-x for x in self.left])

    def __add__(self, other):
        return Game([x + other for x in self.left] + [self + x for x in other.left],
                    [x + other for x in self.right] + [self + x for x in other.right])

zero = Game([], [])
star, one = Game([zero], [zero]), Game([zero], [])
up = Game([zero], [star])
games = [zero, star, up, -up, one, Game([one], [-one])]
print(sum(zero <= reduce(operator.add, [a, b, c]) for a in games for b in games for c in games for _ in range(8)))

# The library takes named tuples, frozensets, dataclasses and enums where it takes their plain kin.
from collections import namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum

Move = namedtuple("Move", "start end")
Edge = namedtuple("Edge", "low high who")
class Size(IntEnum):
    ONE = 1
    TWO = 2
class Side(StrEnum):
    LEFT = "L"
    LOSE = "lose"
graph([Move(1, 2)]).moves, (1, 2) in relation(graph({1: [2]}), [Move(1, 2)]), hackenbush([Edge(0, 1, Side.LEFT)]) == 1
# => ([(1, 2)], True, True)
game(Size.TWO) == 2, Size.TWO * game(1) == Size.TWO, nim_sum([Size.ONE, Size.TWO]), outcome(game(1), Side.LEFT)
# => (True, True, 3, 'win')
outcome(ruleset(lambda n: Side.LOSE)(0)), str(table([Move(1, 2), Side.LEFT])).split()
# => ('lose', ['1', '2', 'L'])
class Paint(Enum):
    RED = 1
    BLUE = 2
str(plot_grid([[Paint.RED, Paint.BLUE]], colors={Paint.RED: "red"})) == str(plot_grid([["a", "b"]], colors={"a": "red"}))
# => True

# %% A position is not a game, and one position is not a list of options.
@dataclass(frozen=True)
class Heap:
    size: int
R = ruleset(lambda p: [Heap(n) for n in range(p.size)])
Heap(1) in R(Heap(2)).options ### "g\\.position"
# %%
S = ruleset(lambda p: frozenset(p - {x} for x in p))
nim_value(S(frozenset({1, 2, 3})))
# => 1
frozenset() in S(frozenset({1})).options ### "g\\.position"
# %%
outcome(ruleset(lambda p: p - {1})(frozenset({1, 2}))) ### "for one move write"
# %%
outcome(ruleset(lambda p: Move(0, 0))(Move(1, 2))) ### "for one move write"
# %%
outcome(ruleset(lambda p: Heap(0))(Heap(1))) ### "for one move write"

from collections import namedtuple
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, IntEnum, StrEnum
from functools import cached_property

Pair = namedtuple("Pair", "a b")

class Side(Enum):
    RED = 1
    BLUE = 2

class Size(IntEnum):
    SMALL = 1
    LARGE = 2

class Mark(StrEnum):
    X = "x"

@dataclass(frozen=True)
class State:
    heaps: Pair
    side: Side = Side.RED

    @cached_property
    def other(self) -> Side:
        return Side.BLUE if self.side is Side.RED else Side.RED

def moves(s: State) -> list[State]:
    a, b = s.heaps
    return [State(s.heaps._replace(a=k), s.other) for k in range(a)] + [State(Pair(a, k), s.other) for k in range(b)]

R = ruleset(moves)
start = State(Pair(2, 3))
(start.other, outcome(R(start)), nim_value(R(start)), best_move(R(start)).position, R(start))
# => (<Side.BLUE: 2>, 'win', 1, State(heaps=Pair(a=2, b=2), side=<Side.BLUE: 2>), ⟨State(heaps=Pair(a=2, b=3), side=Side.RED)⟩)
G = explore(R(start))
s = solve(G)
(len(G), s[start], s[(2, 3), "RED"], s.move(start) == State(Pair(2, 2), Side.BLUE), start in s.win, ((9, 9), "RED") in G)
# => (20, 'win', 'win', True, True, False)
(len(predicate(G, lambda p: p.side is Side.RED)), values(R, [start])[start], nim_values(G)[start])
# => (10, *, 1)
"State(heaps=Pair(a=1, b=0), side=Side.BLUE)⟩: 1" in str(explain(R(State(Pair(1, 0), Side.BLUE)) + R(start)))
# => True
play(R(State(Pair(1, 0))))
# => <a board to play ⟨State(heaps=Pair(a=1, b=0), side=Side.RED)⟩ on: 2 positions>
P = ruleset(left=moves, right=moves)
(value(P(start)), best_move(P(start), first="R").position.heaps, solve(P(start))[start, "L"], solve(P(start))[((2, 3), "RED"), "R"])
# => (*, Pair(a=2, b=2), 'win', 'win')
# Rules get back what they gave, and a named tuple is its tuple.
odd = [Pair(1, True), Size.LARGE, Mark.X, Side.RED, frozenset({Pair(0, 0), Side.BLUE, start}), "RED"]
walk = ruleset(lambda p: odd[odd.index(p) + 1:][:1])
W = explore(walk(odd[0]))
(repr(list(W.positions)) == repr(odd), W.positions[3] is Side.RED, [p in W for p in [(1, 1), 2, "x", Side.BLUE]], W[2], walk(Size.SMALL, Mark.X))
# => (True, True, [True, True, True, False], ⟨Size.LARGE⟩, ⟨(Size.SMALL, Mark.X)⟩)
write(W, "w.csv") ### `Side.RED and "RED" would both be "RED"`
# %%
# A file holds a record as the tuple of its fields, and either finds it.
write(s, "s.hgame")
write(G, "g.json")
stored = read("s.hgame")
(stored.move(start), stored[start], stored[(2, 3), "RED"], read("g.json")[start].position)
# => (((2, 2), 'BLUE'), 'win', 'win', ((2, 3), 'RED'))
(read("g.json") == G, G == read("g.json"), stored.win == s.win, plot_graph(G, stored) is not None)
# => (True, True, True, True)
pairs = ruleset(lambda p: [Pair(p.a - 1, p.b)] if p.a else [])
outcome(pairs(3, 0)) ### "attribute"
# %%
(outcome(pairs(Pair(3, 0))), solve(ruleset(lambda p: [Pair(p[0] - 1, p[1])] if p[0] else []), box=(4, 2))[Pair(3, True)])
# => ('win', 'win')
outcome(ruleset(lambda p: Pair(0, 0))(Pair(1, 1))) ### "for one move write \\[Pair"
# %%
outcome(ruleset(lambda p: Pair(0, 0))(start)) ### "for one move write \\[Pair"
# %%
outcome(ruleset(lambda p: replace(p, side=Side.BLUE))(start)) ### "for one move write \\[State"
# %%
outcome(ruleset(lambda p: [Pair(0, 0)], splits=True)(1)) ### "each option is a list of positions"
# %%
# A class that is defined again.
@dataclass(frozen=True)
class State:
    heaps: Pair
    side: Side = Side.RED

(State(Pair(2, 3)) == start, s[State(Pair(2, 3))])
# => (False, 'win')
R(State(Pair(2, 3))) ### "the class State has been defined again"
# %%
@dataclass(frozen=True)
class State:
    side: Pair
    heaps: Side

State(Pair(2, 3), Side.RED) in graph({start: []})
# => False
@dataclass
class Loose:
    n: int

R(Loose(1)) ### "write @dataclass\\(frozen=True\\)"
# %%
@dataclass(frozen=True)
class Noted:
    n: int
    note: str = field(compare=False)

R(Noted(1, "")) ### "let it compare all its fields"
# %%
@dataclass(frozen=True)
class Modular:
    n: int

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Modular) and (self.n - other.n) % 3 == 0

R(Modular(1)) ### "its own __eq__"
# %%
@dataclass(frozen=True)
class Doubled:
    n: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "twice", 2 * self.n)

R(Doubled(1)) ### "its attribute twice would be lost"
# %%
class Bits(Flag):
    LOW = 1

R(Bits.LOW) ### "write its .value"
# %%
class Bare:
    pass

R(Bare()) ### "make its class a @dataclass"
# %%
R(Noted) ### "cannot be a position"
# %%
R(Pair([1], 2)) ### "the list \\[1\\] cannot be a position"

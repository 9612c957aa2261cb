# Each sweep is checked against the plain loop.
from abc import ABC, abstractmethod
from collections import OrderedDict, namedtuple
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, IntEnum, auto
from functools import cached_property, lru_cache, total_ordering, wraps
from typing import NamedTuple, Optional

def same(f, items):
    got, want = sweep(f, items), [f(x) for x in items]
    check(got == want and repr(got) == repr(want) and [type(x) for x in got] == [type(x) for x in want], (got, want))
    return got

# %% Classes
scale = 10
class Counted(type):
    def __len__(cls): return len(cls.__mro__)
class Shape(ABC):
    @abstractmethod
    def sides(self): ...
    def describe(self): return f"{type(self).__name__} {self.sides() * scale}"
class Positive:
    def __set_name__(self, owner, name): self.name = "_" + name
    def __get__(self, x, owner): return getattr(x, self.name)
    def __set__(self, x, value): setattr(x, self.name, abs(value))
@total_ordering
class Polygon(Shape):
    size = Positive()
    def __init__(self, n, size=-1): self.__n, self.size = n, size
    def sides(self): return self.__n
    def __eq__(self, other): return self.sides() == other.sides()
    def __lt__(self, other): return self.sides() < other.sides()
    def __hash__(self): return hash(self.sides())
    def __repr__(self): return f"Polygon({self.sides()}, {self.size})"
    @cached_property
    def corners(self): return list(range(self.sides()))
    @property
    def double(self): return 2 * self.size
    @double.setter
    def double(self, value): self.size = value // 2
    @staticmethod
    def least(): return 3
    @classmethod
    def triangle(cls): return cls(cls.least())
    @lru_cache(2)
    def power(self, k): return self.sides() ** k
class Star(Polygon):
    def sides(self): return 2 * super().sides()
class Plain(metaclass=Counted):
    __slots__ = ("x",)
Shape.example = Star(5)

def resized(n):
    s = Star(n)
    s.double = -8
    return s, s.describe(), s.corners, Star.triangle(), s >= Shape.example, s.power(2), len(Plain), Star.__qualname__
same(resized, [3, 6])
same(Star, [4])
same(Shape.example.power, [1, 2])
same(lambda n: Shape.example.corners[n], [1, 2])
same(lambda pair: pair[0](pair[1]), [(Star, 4), (Polygon.sides, Star(2)), (str.upper, "a")])
table = {Star(2): "a", frozenset([Polygon(3)]): "b"}
same(lambda n: (table[Polygon(4)], table[frozenset([Polygon(3)])], {Polygon(n): {Star(n)}}), [3])
check(sweep(lambda x: x, [Shape.example])[0].size == 1 and sweep(lambda n: Shape.example, [0])[0] is Shape.example)
sweep(lambda n: Shape(), [0]) ### "the class Shape is abstract"
# %%
sweep(lambda n: setattr(Plain(), "y", 1), [0]) ### "no room for more"

# %% An item is the worker's own, and comes back as it was left.
class Node:
    def __init__(self, next=None): self.next, self.mark = next or self, 0
def marked(node):
    node.next.mark += 1
    return node
ring = Node()
[got] = sweep(marked, [ring])
check(type(got) is Node and got.next is got and got.mark == 1 and ring.mark == 0)
chain = Node()
for _ in range(20000):
    chain = Node(chain)
check(sweep(marked, [chain])[0].next.mark == 1)
def local(n):
    class Own(Node):
        def get(self): return n
    return Own()
[got] = sweep(local, [7])
check(isinstance(got, Node) and got.get() == 7)

# %% What the function reads is not.
sweep(lambda n: marked(ring), [0]) ### "the function changes ring"
# %%
sweep(lambda n: setattr(ring, "fresh", n), [0]) ### "the function changes ring"
# %%
class Tally:
    made = 0
    def __init__(self): Tally.made += 1
    def bump(self, n): self.last = n
sweep(lambda n: Tally(), [0]) ### "the function changes Tally"
# %%
sweep(Tally().bump, [0]) ### "the function changes bump"
# %%
def counting(n):
    counting.last = n
sweep(counting, [0]) ### "the function changes counting"
# %%
ring.solution = solve(nim(1))
sweep(lambda n: ring, [0]) ### "an attribute of an instance of Node: a value of the type solution cannot travel"
# %%
sweep(lambda n: Shape.__subclasses__(), [0]) ### "calls __subclasses__ cannot travel"

# %% Records
Point = namedtuple("Point", "x y", defaults=[0])
class Side(Enum):
    LEFT = auto()
    RIGHT = auto()
    @property
    def other(self): return Side.RIGHT if self is Side.LEFT else Side.LEFT
class Level(IntEnum):
    LOW = 1
class Right(Flag):
    READ = 1
    WRITE = 2
    RUN = 4
class Move(NamedTuple):
    to: Point
    by: Side = Side.LEFT
@dataclass(frozen=True, order=True)
class State:
    heaps: tuple[int, ...]
    seen: frozenset = frozenset()
    turn: Side = Side.LEFT
    def moves(self):
        return [replace(self, heaps=self.heaps[:i] + (k,) + self.heaps[i + 1:]) for i, n in enumerate(self.heaps) for k in range(n)]
@dataclass(slots=True)
class Log:
    lines: list = field(default_factory=list)
both = Right.READ | Right.WRITE
marks = {State((1,), frozenset(Side)): 1, Side.LEFT: 2}
records = [Point(1), Move(Point(1, 2)), Side.RIGHT, Level.LOW, both, State((1, 2)), Log([1]), marks, Side, State]
same(lambda x: x, records)
same(lambda n: (Point(n)._replace(y=2), Move(n).by.other, Side(n), Level(1) + n, Log(), State((n,)).moves()), [1, 2])
same(lambda n: (marks[State((1,), frozenset([Side.RIGHT, Side.LEFT]))], Right(n) is both, Right(n) | Right.RUN), [1, 3])
check(sweep(lambda side: side.other, [Side.LEFT])[0] is Side.RIGHT)
sweep(lambda s: setattr(s, "heaps", ()), [State((1,))]) ### "FrozenInstanceError"

# %% Positions that are records
R = ruleset(State.moves)
start = State((1, 2), frozenset(Side))
same(lambda g: (outcome(g), best_move(g).position, best_move(g).position.turn), [R(start)])
[g] = sweep(lambda n: best_move(R(State((n, 2)))), [3])
check(g.position == State((2, 2)) and outcome(g) == "lose")
G = explore(R(start))
[H] = sweep(lambda n: explore(R(start)), [0])
check(list(H.positions) == list(G.positions) and start in H)
same(lambda p: (p in G, solve(G)[p]), [start])

# %% Only the items need name their class.
@dataclass(frozen=True)
class Heap:
    size: int
    def moves(self): return [Heap(n) for n in range(self.size)]
T = ruleset(lambda p: p.moves())
same(lambda p: (nim_value(T(p)), T(p).options[0].position), [Heap(n) for n in range(1, 200)])

# %% A ruleset may hold an instance, and the instance the ruleset.
class Subtraction:
    extra = [3]
    def __init__(self, *steps):
        self.steps, self.memo = steps, {}
        self.rules = ruleset(self.moves)
    def moves(self, n): return self.memo.setdefault(n, [n - k for k in [*self.steps, *self.extra, most] if k <= n])
most = 4
S = Subtraction(1)
same(lambda n: nim_value(S.rules(n)), range(9))
same(lambda game: nim_values(game.rules, 9), [S, Subtraction(2)])
most = 5
sweep(lambda n: (nim_value(S.rules(n)), S.moves(n)), [9]) ### "the class Subtraction uses most, which has changed since a ruleset"

# %% Exceptions
class Illegal(ValueError):
    def __init__(self, move, why):
        super().__init__(f"{move}: {why}")
        self.move = move
def refuse(move):
    raise Illegal(move, "too far") ### `Illegal: .*7: too far \(in the sweep's item 0`
try:
    sweep(refuse, [7])
except Illegal as e:
    caught = e
check(caught.move == 7 and str(sweep(lambda n: Illegal(n, "no"), [1])[0]) == "1: no")
sweep(refuse, [7])

# %% The rest
def traced(f):
    @wraps(f)
    def wrapper(n): return f(n) + wrapper.offset
    wrapper.offset, wrapper.self = 100, wrapper
    return wrapper
@traced
def twice(n): return 2 * n
same(lambda n: (twice(n), twice.__name__, twice.self is twice), [1])
import collections.abc, operator
same(lambda x: x, [slice(1, None, 2), OrderedDict(b=1, a=2), ..., NotImplemented, type(None), int | None, list[int], Optional[Side], KeyError,
                   operator, operator.add, collections.abc.Sized, type(nim(1)), {1: 2}.items()])
same(lambda x: isinstance(x, collections.abc.Sized), [1, ()])

import copy
from collections import namedtuple
from dataclasses import KW_ONLY, FrozenInstanceError, InitVar, asdict, astuple, dataclass, field, fields, is_dataclass, replace
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique
from typing import ClassVar, NamedTuple


def fails(*attempts):
    names = []
    for attempt in attempts:
        try:
            names.append(attempt())
        except Exception as e:
            names.append(type(e).__name__)
    print(names)


Point = namedtuple("Point", "x, y z", defaults=[7])
p = Point(1, y=2)
print(p, p.x, p[-1], p == (1, 2, 7), hash(p) == hash((1, 2, 7)), p._replace(y=5), p._asdict(), Point._make("abc"), Point._field_defaults)
print(Point, Point.__doc__, p + (1,), p < Point(1, 3), {(1, 2, 7): 0}[p], "%d %d %d" % p, namedtuple("R", "a def a _b", rename=True)._fields)
fails(lambda: Point(), lambda: Point(1, 2, 3, 4), lambda: p._replace(w=1), lambda: setattr(p, "x", 1), lambda: setattr(p, "w", 1))
fails(lambda: namedtuple("P", "a a"), lambda: namedtuple("P", "a-b"), lambda: Point._make([1]), lambda: namedtuple("E", "")())


class Move(NamedTuple):
    """A move."""

    heap: int
    take: int = 1

    def apply(self, heaps):
        return heaps[: self.heap] + (heaps[self.heap] - self.take,) + heaps[self.heap + 1 :]

    @property
    def big(self):
        return self.take > 1


class Loud(Move):
    def __new__(cls, heap):
        return super().__new__(cls, heap, 2)


print(Move(1).apply((3, 4)), Move(0, 2).big, Loud(3), Loud(3)._replace(take=9), Move.__doc__, NamedTuple("N", [("a", int)])(1))
match Move(2, 3):
    case Move(heap, take=3):
        print(heap)


@dataclass(frozen=True, order=True)
class State:
    heaps: tuple[int, ...]
    turn: int = 0
    made: ClassVar[int] = 0


@dataclass(frozen=True)
class Marked(State):
    mark: str = ""


s = State((1, 2))
print(s, s == State((1, 2), 0), s == ((1, 2), 0), hash(s) == hash(((1, 2), 0)), s < State((1, 2), 1), replace(s, turn=1), vars(s))
print(Marked((), 0, "b") <= Marked((), 0, "a"), Marked((), 0, "b") == Marked((), 0, "a"), [f.name for f in fields(Marked)], State.__match_args__)
fails(lambda: setattr(s, "turn", 1), lambda: delattr(s, "turn"), lambda: setattr(s, "new", 1), lambda: replace(s, new=1), lambda: s < 1, lambda: State())
print(issubclass(FrozenInstanceError, AttributeError), is_dataclass(s), is_dataclass(1), copy.replace(s, turn=3), copy.deepcopy(s) == s)

Wide = dataclass(type("Wide", (), {"__annotations__": dict.fromkeys("abcdef", "int")}), frozen=True)
wide = replace(Wide(*range(6)), f=9, a=7)
object.__setattr__(s, "extra", 1)
print(wide, wide.f, wide in {Wide(7, 1, 2, 3, 4, 9)}, [wide] == [Wide(*range(6))], vars(replace(s)), [s] == [Marked((1, 2))])


@dataclass
class Node:
    name: str
    scale: InitVar[int] = 1
    children: list = field(default_factory=list)
    size: int = field(init=False, repr=False, compare=False)
    _: KW_ONLY
    weight: float = 1.0

    def __post_init__(self, scale):
        self.size = scale * len(self.name)


n = Node("ab", 3, weight=2)
n.children.append(Node("c"))
print(n, n.size, asdict(n), astuple(n), replace(n, name="xyz").size, Node("a", 2) == Node("a", 5), Node("a").children)
n.children[0] = n
print(n)
fails(lambda: hash(n), lambda: Node("a", 1, [], 2.0), lambda: dataclass(type("A", (), {"__annotations__": {"x": "list"}, "x": []})))


@dataclass(frozen=True, slots=True)
class Sorted:
    items: tuple
    note: str = field(default="", hash=False)

    def __post_init__(self):
        object.__setattr__(self, "items", tuple(sorted(self.items)))


print(replace(Sorted((2, 1)), items=(5, 4)), hash(Sorted((), "a")) == hash(Sorted((), "b")), Sorted((), "a") == Sorted((), "b"))
fails(lambda: setattr(Sorted(()), "note", "changed"), lambda: vars(Sorted(())))


class Side(Enum):
    LEFT = 1
    RIGHT = auto()
    BLUE = 1

    @property
    def other(self):
        return Side(3 - self.value)


print(Side.LEFT, repr(Side.BLUE), list(Side), Side(2), Side["RIGHT"].other.name, len(Side), Side, f"{Side.LEFT:>12}", Side.LEFT == 1, 2 in Side)
print(dict(Side.__members__), list(reversed(Side)), isinstance(Side.LEFT, Side), copy.deepcopy(Side.LEFT) is Side.LEFT, {Side.LEFT: 1}[Side(1)])
fails(lambda: Side(3), lambda: Side["x"], lambda: Side.LEFT < Side.RIGHT, lambda: setattr(Side, "LEFT", 3), lambda: setattr(Side.LEFT, "value", 3), lambda: unique(Side))


class Step(Enum):
    UP = (0, 1)
    DOWN = (0, -1)
    BAG = [1], [2]

    def __init__(self, dx, dy):
        self.dx, self.dy = dx, dy


class Piece(IntEnum):
    EMPTY = 0
    KING = 5


class Word(StrEnum):
    WIN = auto()


class Plain(str, Enum):
    A = "a"


print(Step.DOWN.dy, Step((0, 1)), Step(0, -1), Step(([1], [2])), Piece.KING + 1, [Piece.KING], Piece.KING, f"{Piece.KING:03d}", "abcdef"[Piece.KING], bool(Piece.EMPTY))
print(Word.WIN, repr(Word.WIN), Word.WIN == "win", Word("win").upper(), Plain.A, f"{Plain.A}", Plain.A + "b", list(Enum("E", "a b", start=4)), Enum("F", {"x": "y"}).x.value)


class Right(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    BOTH = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 4


both = Right.READ | Right.RUN
print(both, repr(both), both is Right(5), ~both, list(both), Right.READ in both, list(Right), Right(3), Right(0), repr(both & Right.WRITE), len(both), Right)
print(repr(Bits.A | 4), Bits.A | Bits.B, repr(Bits(9)), repr(~Bits.A), Bits.B + 1, repr(Bits(2)))
fails(lambda: Right(8), lambda: Right.READ | 1)

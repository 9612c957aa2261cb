# Exceptions within handlers, annotations, enums, and the edges of the interpreter's short cuts.
import math
import numbers
import operator
import sys
from collections import Counter, defaultdict, namedtuple
from collections.abc import Collection, Sequence
from dataclasses import InitVar, dataclass, field, fields
from enum import Enum, Flag, auto
from fractions import Fraction
from types import SimpleNamespace
from typing import ClassVar, NamedTuple, Optional


def fails(*calls):
    for call in calls:
        try:
            print(call())
        except Exception as e:
            print(type(e).__name__)


def chain(call):
    try:
        call()
    except Exception as e:
        names = []
        while e:
            names.append(type(e).__name__)
            e = e.__context__
        print(names)


def handling(action):
    try:
        {}[0]
    except KeyError:
        return action()


def by_operator():
    try:
        int("x")
    except ValueError:
        [][0]


def by_finally():
    try:
        int("x")
    finally:
        1 / 0


def again():
    raise


def caught_within():
    try:
        1 / 0
    except ZeroDivisionError as e:
        return type(e.__context__).__name__, type(sys.exception()).__name__


def round_trip():
    try:
        raise KeyError
    except KeyError as first:
        try:
            raise IndexError
        except IndexError:
            raise first


for call in by_operator, by_finally, again, round_trip:
    chain(call)
    chain(lambda: handling(call))
print(handling(caught_within), caught_within(), handling(lambda: sys.exc_info()[0]), sys.exception())


@dataclass
class Node:
    value: int
    children: list[Node] = field(default_factory=list)
    parent: Optional[Node] = None
    count: ClassVar[int] = 0
    scale: InitVar[float] = 1.0


class Pair(NamedTuple):
    x: int
    y: tuple[str, ...] = ()


class Stack[T]:
    items: list[T]


class Row(tuple[int, ...]):
    pass


print([f.name for f in fields(Node)], fields(Node)[0].type, Node.__annotations__["parent"], Pair.__annotations__, type(Stack[int]()).__name__, Row([1]) + (2,))


class Step(Enum):
    ONE = auto()
    TWO = auto()
    THREE = ONE + TWO
    ADD = operator.add


class Bits(Flag):
    A, B = auto(), auto()
    BOTH = A | B


class Monoid:
    combine = operator.xor
    first = operator.itemgetter(0)


def repeated_member():
    class Side(Enum):
        LEFT = 1
        LEFT = 2


print([step.name for step in Step], Step.THREE.value, Step.ADD.value(2, 3), Bits(3), Monoid().combine(5, 3), Monoid().first("ab"))
fails(repeated_member, lambda: Enum("Side", "A A"), lambda: sorted([1], abs), lambda: range(1, 5, step=2), lambda: math.prod([2], 3))


@Sequence.register
class Line:
    pass


class Segment(Line):
    pass


print(isinstance(Segment(), Collection), issubclass(Line, numbers.Number), SimpleNamespace(a=1) == SimpleNamespace(a=1), SimpleNamespace(a="b"))
print([[isinstance(x, kind) for kind in (numbers.Integral, numbers.Rational, numbers.Number)] for x in (True, Fraction(1, 2), 0.5, "1")])

for x in Fraction(10**30, 3), Fraction(-999_999, 1000), Fraction(0), Fraction(1, 8), Fraction(3), Fraction(1, 1000):
    print([format(x, spec) for spec in (".25e", ".2e", ".0e", "#.0f", ".25g", ".3G", "g", ".20%", "+", "#", ",", ">12", "012,.2f", "z.0f")])
small = [Fraction(a, b) for a in (0, 1, -6, 2**31 - 1, -(2**31)) for b in (1, 4, -(2**31) + 1, 2**31)]
print([hash((x + y, x - y, x * y, y and x / y, x < y, x == y)) for x in small for y in small])

edges = [0, 1, -1, 7, -7, 2**31, 2**63 - 1, -(2**63), 2**64 + 3, -(3**50)]
print([(a // b, a % b, a < b, hash(a * b), a * a % b, math.gcd(a, b), pow(a, abs(b), b)) for a in edges for b in edges if b])
print([math.comb(n, k) for n in (0, 5, 62, 66, 67, 2**40) for k in (0, 1, 3, 31, 33)], [math.isqrt(n * n - 1) for n in (2**26, 2**26 + 1, 2**31)])
print(sum([2**62, 2**62, True, -(2**63)]), sum([1, 0.1, 1e100, True, -1e100]), sum(x / 10 for x in range(20000)), sum([0.5, Fraction(1, 3)]))
print([(math.gamma(x), math.lgamma(x)) for x in (0.5, 1e-30, 3, 4.25, 23, 24, 30, 141.5, 171, -0.5, -2.25, -170.5, -300.5)])
fails(lambda: math.gamma(172), lambda: math.gamma(-3), lambda: math.lgamma(0), lambda: math.lgamma(1e308), lambda: math.gamma(-math.inf))

Point = namedtuple("Point", "x y")


@dataclass(frozen=True)
class Cell:
    row: int
    col: int = field(default=0, kw_only=True)


class Checked(Point):
    def __init__(self, x, y):
        assert x < y


fails(lambda: Cell(1, 2), lambda: Cell(1), lambda: Point(1), lambda: Point(1, 2, 3), lambda: Checked(2, 1), lambda: Checked(1, 2))


def late(x):
    early = (x for _ in "a")
    x += 1
    return list(early), sum(sum(x * y for y in range(z)) for z, _ in zip(range(4), "abc")), "".join(str(x) for _ in "ab")


members = set(range(20))
members -= members - {3, 4}
counts = defaultdict(int, Counter("aba"))
counts.default_factory = None
print(late(1), sorted(members), "héé"[-1], "abc"[-3], [1, 2, 3][-2:], max((1, "a"), (1, "b")), sorted([(0.5, (2,)), (0.5, (1, 2))]))
fails(lambda: counts["z"], lambda: "abc"[-4], lambda: (1,)[-2], lambda: (1, "a") < (1, 2), lambda: "%(a)5.1f|%%" % {"a": 1}, lambda: "%*d" % (-3, 1))


class Spy(tuple):
    seen = []

    def __eq__(self, other):
        Spy.seen.append(other)
        return tuple(self) == other

    __hash__ = tuple.__hash__


def written_tuples(a, b, t, d):
    d[a, b] = d.get((a, b), 0) + 1
    d[a, b] += 1
    return (a, b) + t, t + (b,), (a,) + (b,), d[a, b], (b, a) in d, (a, b) not in d, a in (b, a), 1.0 in (b, a), t in (t, a), 0 < a in (a, b) != t


for args in (1, 2, (3,), {}), (1, "x", Point(3, 4), {Spy((1, "x")): 5}), (True, 0.5, (), Counter()), (1, 2, [3], {}), ([], 2, (), {}):
    fails(lambda: written_tuples(*args))
x, y = 1, 2
fails(lambda: {}[x, y], lambda: set([(1, 2)])[x, y], lambda: defaultdict(list)[x, y], lambda: (x, y) in [(1, 2)], lambda: Spy.seen)
print([[i for i in range(*bounds)] == [i for i in range(bounds[0], bounds[1], bounds[2])] for bounds in ((5, 0, -2), (0, 0, 1), (2**40, 2**40 + 3, 2), (True, 4, 3))])
fails(lambda: [i for i in range(1, 2, 0)], lambda: [i for i in range()], lambda: [i for i in range(1.0)], lambda: [i for range in [sorted] for i in range("ba")])

# A decoded value equals the original, has its type, and shares its parts in the same way.
import math
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from enum import Enum, Flag
from fractions import Fraction

for x in [None, True, 1, 1.0, -0.0, 1e300, -2**200, float("inf"), "λ\n\"<", b"\xff", (), (1, [2]), {1: {"a": 2}}, {3, 1},
          frozenset([2]), Fraction(1, 3), range(1, 9, 2), slice(1, None, 2), Counter("aab"), deque([1, 2], 2),
          defaultdict(list, {1: [2]}), OrderedDict(b=1, a=2), {1: 2}.keys(), ..., int | None, list[int], math, math.sqrt, KeyError]:
    y = copied(x)
    assert y == x and type(y) is type(x) and repr(y) == repr(x), (x, y)
assert math.isnan(copied(math.nan))

ring = [1]
ring.append(ring)
a, b = copied((ring, {"again": ring}))
assert a is not ring and a[1] is a and b["again"] is a

# %% A function takes a copy of all that it reads.
scale = 3
def even(n): return n == 0 or odd(n - 1)
def odd(n): return n != 0 and even(n - 1)
def adder(k):
    def add(x, y=[10], *, z=100): return x + k * scale + y[0] + z
    return add
parity, add = copied((even, adder(2)))
scale = odd = None
assert parity(10) and not parity(7) and add(1) == 117

def counter():
    n = 0
    def step():
        nonlocal n
        n += 1
    return step, lambda: n
step, look = counter()
other_step, other_look = copied((step, look))
other_step()
assert (look(), other_look()) == (0, 1)

# %% A key whose hash needs a variable that is decoded after its dict.
modulus = 5
class Residue:
    def __init__(self, n): self.n = n
    def __eq__(self, other): return (self.n - other.n) % modulus == 0
    def __hash__(self): return self.n % modulus
table, Copy = copied(({frozenset([Residue(1)]): "a", Residue(2): "b"}, Residue))
assert Copy is not Residue and table[frozenset([Copy(6)])] == "a" and table[Copy(7)] == "b"

# %% A result refers to the sender's own classes and instances.
Point = namedtuple("Point", "x y")
class Side(Enum):
    LEFT = 1
class Right(Flag):
    READ = 1
    WRITE = 2
@dataclass(frozen=True)
class State:
    at: Point
    turn: Side
start = State(Point(0, 0), Side.LEFT)
both = Right.READ | Right.WRITE
new, old, flags = remote(lambda: (State(Point(1, 2), Side.LEFT), start, Right(3)))
assert new == State(Point(1, 2), Side.LEFT) and type(new.at) is Point and new.turn is Side.LEFT
assert old is start and flags is both

# %% But a container may have changed, so it comes back as a copy.
log = [1]
assert remote(lambda: log.append(2) or log) == [1, 2] and log == [1]

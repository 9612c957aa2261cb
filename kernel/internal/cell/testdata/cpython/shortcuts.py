# Cases on both sides of each quick path of the interpreter.
import bisect
import itertools
import math
import operator
import random
from collections import Counter, OrderedDict, deque, namedtuple
from dataclasses import dataclass, field, replace
from functools import cache

rng = random.Random(7)


def digest(items):
    total = 0
    for character in repr(list(items)):
        total = (total * 131 + ord(character)) % (2**61 - 1)
    return total


def attempt(f, *args):
    try:
        return f(*args)
    except (ArithmeticError, LookupError, RuntimeError, TypeError, ValueError) as e:
        return type(e).__name__


# Ints at the edges of a word, of 192 bits and of the loops that take the place of math/big.
edges = [0, 1, 2, 7, 15359, 15360] + [(1 << k) + d for k in (31, 62, 63, 64, 127, 128, 189, 190, 191, 192, 2047, 2048, 2112) for d in (-1, 0, 1)]
edges += [-n for n in edges[1:]]
for f in (lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a * b, lambda a, b: a & b, lambda a, b: a | b, lambda a, b: a ^ b,
          lambda a, b: a % b, lambda a, b: a // b, lambda a, b: (a < b, a <= b, a == b)):
    print(hash(tuple(f(a, b) for a in edges for b in edges if b)), digest(attempt(f, a, 0) for a in edges))
print(digest((a << k, a >> k, -a, ~a, a + True, bin(a)) for a in edges for k in (0, 1, 2, 63, 64, 65, 127, 190, 191, 192, 300)))
print([attempt(lambda a, b: a / b, a, b) for a in (1, -7, 2**31, 2**53 + 1) for b in (0, 3, -2**31 - 1)])
print([attempt(int, text, base) for text in ("101", "-z", "0b1", "1_0", "", "+7", "9" * 30) for base in (2, 16, 36, 37)])
print([round(x, n) for x in (2.675, -0.001, 0.5, 1e19, 1234.5678) for n in (0, 2, 20)], [math.factorial(n) for n in (0, 1, 20, 21)])

# Sorts, by ranks and without.
samples = [
    lambda: rng.randrange(-2**63, 2**63), lambda: rng.randrange(-5, 5), lambda: rng.choice([0.0, -0.0, 1.5, -2.5, math.inf, -math.inf]),
    lambda: "".join(rng.choices("a\0é", k=rng.randrange(5))), lambda: "ab" * rng.randrange(6), lambda: rng.choice([1, 1.0, True, 2]),
    lambda: (rng.randrange(-3, 3), rng.choice([-2**31, 2**31 - 1, 0])), lambda: (rng.randrange(3), rng.choice([2**31, 0])),
    lambda: tuple(rng.choices(range(-8, 8), k=16)), lambda: tuple(rng.choices(range(3), k=rng.randrange(3))),
    lambda: (rng.randrange(2), (rng.randrange(2), (rng.randrange(2), (rng.randrange(2), (rng.randrange(2),))))),
]
for sample in samples:
    for n in (2, 12, 13, 32, 33, 49, 300):
        xs = [sample() for _ in range(n)]
        ys = xs[:]
        ys.sort()
        by_key = [sorted(range(n), key=xs.__getitem__, reverse=reverse) for reverse in (False, True)]
        places = [bisect.bisect_left(ys, xs[0]), bisect.bisect_right(ys, xs[0])]
        print(digest([ys, sorted(xs, reverse=True), by_key, min(xs), max(xs), max(*xs), places, len(set(xs)), Counter(xs).most_common(2)]), end=" ")
    print()

# Sets and dicts, as they pass the sizes at which they get more room or an index.
for size in (3, 9, 20, 70, 200):
    s, d, log = set(), {}, []
    for _ in range(300):
        x = rng.randrange(size) * rng.choice([1, 64])
        other = set(rng.choices(range(size), k=rng.randrange(size)))
        if rng.random() < 0.6:
            s.add(x)
            d[x, "a"] = x
        else:
            s.discard(x)
            d.pop((x, "a"), None)
        log.append((x in s, (x, "a") in d, (1.0, "a") in d, sorted(s & other), sorted(s - other), len(s | other), sorted(other ^ s), [k for k in d]))
    print(digest(log), digest((k, v) for k, v in d.items()), sum(x for x in s), list(d.values())[:3])
print(attempt(lambda d: [d.pop(k) for k in d], {1: 2, 3: 4}), attempt(lambda s: [s.add(-x) for x in s], {1, 2}))
print([attempt(lambda x: x in {1, "a", (2, 3)}, x) for x in (True, (2.0, 3), [], {1}, 5)], [x in [1, 2] for x in (1.0, [])])

# Loops over pairs.
for a in ([1, 2, 3], "aé∞b", range(20000, 20002), deque([5]), {4: 5}, ()):
    print([(i, x) for i, x in enumerate(a, -1)], [(x, y) for x, y in zip(a, "xyz")], [(x, y) for x, y in zip(range(9), a)], list(reversed(a)))
print([i for i, _ in enumerate("abc", 2**63 - 2)], attempt(lambda: [x for x, y in zip([1], [2], [3])]))
it = enumerate([7, 8, 9])
for i, x in it:
    break
print(next(it), [i for i, _ in it], list(it))
x = y = None
for x, y in zip([1, 2], [3]):
    pass
print(x, y, attempt(lambda: [x for x, y in zip([1, 2], [3], strict=True)]))
growing = [1]
for i, x in enumerate(growing):
    if i < 3:
        growing.append(x + 1)
print(growing, [digest(f(range(n), r)) for f in (itertools.permutations, itertools.combinations) for n in (0, 4, 5) for r in (0, 2, 4, 6)])

# Strings and slices.
for s in ("", "a", "hello world", "é" + "x" * 70, "x" * 40 + "∞", " a  b\tc "):
    bounds = [None, 0, 1, -1, 5, 41, 100, -100]
    print(digest(x[i:j:k] for x in (s, tuple(s), list(s)) for i in bounds for j in bounds for k in (None, 1, 2, -1)),
          digest((s.startswith(p, i), s.endswith(p, i)) for p in ("", "x", "∞") for i in bounds), s.split(), s.replace("x", "y")[-3:], s * -1, len(s * 3))
print("%s|%d|%d|%s" % ((1,), 2, True, 0.5), [f"{n:{width}}" for n in (5, -5) for width in range(70)][-2:])


# What an instruction remembers must not outlive a change.
class A:
    def __init__(self, x, y=2, *, z=3):
        self.x = x
        self.y = y + z

    def f(self):
        return "A"


class B(A):
    pass


def use(o):
    o.y = o.y
    return o.x, o.f(), type(o)(1, z=5).y


def again(o):
    return [attempt(use, o) for _ in range(3)][-1]


a, b = A(1), B(2)
print(again(b), again(a))
A.f = lambda self: "new"
print(again(b), again(a))
b.f = lambda: "own"
del b.x
print(getattr(b, "x", None), b.f())
b.x = 9
print(again(b))
A.x = 0
print(again(a))
A.x = property(lambda self: "property", lambda self, value: None)
print(again(a), again(b))
A.__init__ = lambda self, x, z=0: setattr(self, "y", "replaced")
print(again(a))
A.__setattr__ = lambda self, name, value: object.__setattr__(self, name, "intercepted")
print(again(a), a.y)


def measure(f, xs):
    return [f(xs) for _ in range(3)][-1]


print([measure(f, [3, 1]) for f in (len, sum, len, max, tuple, lambda xs: "mine", len)], measure(len, "é"))


def gather(xs):
    return tuple(map(abs, xs)), "".join(map(str, xs)), any(map(bool, xs)), max(map(abs, xs))


print(gather([0, -2]))
real_map, map = map, lambda f, xs: [f(x) for x in xs[::-1]]
print(gather([0, -2]))
map = real_map


@cache
def keyed(*args):
    return args


Point = namedtuple("Point", "x y")
print([keyed(*args) for args in ((1, 2), ((1, 2),), (1.0, 2), (Point(1, 2),), (1,), (1.0,), (), (), ((),))], keyed.cache_info().hits)


# An error passes through calls that the interpreter's loop has made itself.
def fall(n, log):
    try:
        return 1 // n + fall(n - 1, log) if n % 3 else fall(n - 1, log) if n else 1 // n
    except ZeroDivisionError:
        if n == 4:
            return 100
        raise
    finally:
        log.append(n)


for depth in (2, 9, 9, 400, 9):
    log = []
    print(attempt(fall, depth, log), digest(log))


# Floats have no operations on bits.
print([attempt(f, 1.5, 1) for f in (lambda a, b: a & b, lambda a, b: a << b, lambda a, b: a @ b, lambda a, b: b | a, divmod)])


class Restarting:
    def __iter__(self):
        self.items = iter("aabbbc")
        return self

    def __next__(self):
        return next(self.items)


class OnlyNext:
    def __init__(self):
        self.items = iter(range(5))

    def __next__(self):
        return next(self.items)


class Iterable:
    def __iter__(self):
        return OnlyNext()


for source in Restarting, Iterable:
    print([(k, list(g)) for k, g in itertools.groupby(source())], list(itertools.islice(source(), 1, 4)), list(itertools.batched(source(), 4)))
print([list(g) for _, g in list(itertools.groupby("aab"))], [next(g) for _, g in itertools.groupby("aabbc")])


class Lazy:
    @property
    def x(self):
        raise AttributeError("x")

    def __getattr__(self, name):
        return name


print([Lazy().x for _ in range(3)])


# An item of a sum is added before the next is made.
class Tally:
    def __init__(self, n):
        self.n = n

    def __add__(self, other):
        return Tally(self.n + getattr(other, "n", other))

    def __radd__(self, other):
        return Tally(self.n + other + 100)

    def after(self, n):
        self.n = n
        return self


shared = Tally(0)
print(sum(shared.after(n) for n in (1, 2, 3)).n, sum(map(shared.after, iter([1, 2, 3]))).n, sum(n if n % 2 else shared.after(n) for n in range(1, 6)).n)
whole = (1, 2)
print(whole[:] is whole, digest(itertools.permutations(range(12), 2)), len(set(map(abs, range(-3, 3)))), frozenset(x % 2 for x in range(9)))


def leave_handler():
    try:
        try:
            raise KeyError(1)
        except KeyError:
            return
    finally:
        try:
            raise ValueError(2)
        except ValueError as e:
            print(repr(e.__context__))


leave_handler()


# Records are compared and made without their methods, unless a class has its own.
@dataclass(frozen=True, order=True)
class Pair:
    x: float
    y: object = 0


class Backwards(Point):
    def __lt__(self, other):
        return self.x > other.x

    __le__ = Point.__ge__

    def __ne__(self, other):
        return "own"


class Plain:
    def __getitem__(self, key):
        return key, "first"


fields = [(1, 2), (1, 2.0), (1.5, "a"), (1.5, "b"), (0, [1]), (0, [2])]
for kind in Pair, Point, Backwards, lambda *_: Plain():
    records = [kind(*f) for f in fields]
    print(digest(attempt(f, a, b) for f in (operator.eq, operator.ne, operator.lt, operator.le, lambda a, b: a in [b]) for a in records for b in records))
Wide = dataclass(type("Wide", (), {"__annotations__": {f"f{i}": int for i in range(20)}}))
print(Wide(*range(20)).f19, Pair(1), Pair(1, 2), attempt(Pair), [Plain()[k] for k in (1, "a", 1)])
Plain.__getitem__ = lambda self, key: "second"
print([Plain()[k] for k in (1, "a", 1)], [attempt(lambda d: d["a"], d) for d in ({"a": 1}, {}, Counter(), {"a": 2})])
print([s.translate(table) for s in ("xo.", "xé") for table in (str.maketrans("xo", "ox"), {120: "é"}, {120: None}, {120: "ab", 111: "c"}, {120.0: 200})])
print(sum(map(operator.mul, [1, 2, 3], (4, 5))), list(map(max, "ab", "ba", "cA")), [attempt(pow, a, -1, m) for a in (3, -3, 0, 6) for m in (1, 7, 9, -7, 2**62 + 1)])
sets = [frozenset(s) for s in ([], [1], [1.0], [True, 2], [2, 1], [2, 65], [(1, 2)], [(1, 2)])]
print(digest(sorted(keyed((a, b), 0)[0][1]) for a in sets for b in sets), keyed.cache_info().hits, digest((a == b, (a,) != (b,)) for a in sets for b in sets))


# A generator expression sees the latest value of a variable.
def late(n):
    early = (x + k for x in range(2))
    k = 10 * n
    a, b = (x * k for x in range(2)), 5
    m = 1
    middle = (x + m + b for x in range(2))
    m = 2
    for i in range(2):
        j = i
        if i == 0:
            looped = (x + j for x in range(2))
    return list(early), list(a), list(middle), list(looped), sum(x * k for x in iter([1, 2]))


print(late(1), late(2))


# The loop enters a generator itself, and it may be taken up elsewhere in between.
def failing(error, log):
    try:
        yield 1
        yield 2
        if error:
            raise error
        return "result"
    finally:
        log.append("closed")


def drain(g):
    got = []
    for x in g:
        got.append((x, next(g, None)))
    return got, list(g)


def inside():
    for x in myself:
        yield x


def resumed():
    g = failing(None, [])
    for _ in g:
        break
    return (yield from g)


for error in None, KeyError, StopIteration, None:
    log = []
    print(attempt(lambda g: [x for x in g], failing(error, log)), attempt(drain, failing(error, log)), log)
myself = inside()
print(attempt(lambda: [x for x in myself]), list(myself), [x for x in resumed()])

ordered = OrderedDict(a=1, b=2, c=3)
for key, last in ("a", False), ("a", True), ("c", False), ("c", False), ("a", False):
    ordered.move_to_end(key, last)
    print("".join(ordered), end=" ")


class Whole(int):
    pass


print(sum(x for x in [0.1, Whole(1)] * 10), sum(iter([1e100, 1.0, Whole(0), -1e100])))
print([attempt("a".translate, {97: image}) for image in (-1, 0x110000, 2**32 + 98, True)], attempt(itertools.islice, 5, 2))


class Holder:
    def __iter__(self):
        return iter(self.items)


holder = Holder()
holder.items = [1, 1, 2]
made = [itertools.islice(holder, 2), itertools.batched(holder, 2), itertools.groupby(holder)]
holder.items = [7]
print(list(made[0]), list(made[1]), [k for k, _ in made[2]])


def delegating(g):
    yield (yield from g)


used = failing(None, [])
for _ in used:
    pass
print(list(delegating(used)))


@dataclass(frozen=True, init=False)
class Shifted(Pair):
    x: float = field(init=False, default=0)
    z: int = 3


print(Shifted(1, 2), replace(Pair(1, 2), y=5))
groups = itertools.groupby([1, 1.0, 2, math.nan, math.nan, 3, 3], key=lambda x: x)
first = next(groups)
print(first[0], next(first[1]), [k for k, _ in groups], list(first[1]), list(groups), attempt(itertools.groupby, 5))
print([(k, len(list(g))) for k, g in itertools.groupby("abAAb", str.isupper)], attempt(lambda: list(itertools.groupby([1, 0], lambda x: 1 // x))))

class Shape:
    """A base."""
    count = 0
    sides: int = 0

    def __init__(self, name):
        self.name = name
        self.__secret = 1
        Shape.count += 1

    def describe(self):
        return f"{self.name}/{self.sides}/{self.__secret}"

    @property
    def loud(self):
        return self.name.upper()

    @loud.setter
    def loud(self, value):
        self.name = value.lower()

    @staticmethod
    def twice(x):
        return 2 * x

    @classmethod
    def make(cls):
        return cls("made")


class Left(Shape):
    def describe(self):
        return "L" + super().describe()


class Right(Shape):
    def describe(self):
        return "R" + super().describe()


class Both(Left, Right):
    sides = 4
    squares = [n * n for n in range(sides)]


b = Both.make()
b.loud = "BOX"
print(b.describe(), b.loud, Shape.count, b.twice(3), Both.squares, b.__dict__, Shape.__doc__)
print([c.__name__ for c in Both.__mro__], type(b), isinstance(b, Right), isinstance(b, int | str), type(Both))
print(type(1), type(1) is int, type(None), type([]).__name__, isinstance(True, int), list[int], Both.describe.__qualname__)
del b.name
print(hasattr(b, "name"), getattr(b, "name", 7))


class Vector:
    def __init__(self, *xs):
        self.xs = xs

    def __add__(self, other):
        return Vector(*(a + b for a, b in zip(self.xs, other.xs))) if isinstance(other, Vector) else NotImplemented

    def __rmul__(self, k):
        return Vector(*(k * a for a in self.xs))

    def __matmul__(self, other):
        return sum(a * b for a, b in zip(self.xs, other.xs))

    def __neg__(self):
        return -1 * self

    def __eq__(self, other):
        return isinstance(other, Vector) and self.xs == other.xs

    def __lt__(self, other):
        return self.xs < other.xs

    def __hash__(self):
        return hash(self.xs)

    def __len__(self):
        return len(self.xs)

    def __getitem__(self, key):
        return self.xs[key] if isinstance(key, int) else key

    def __call__(self, k):
        return self.xs[k]

    def __repr__(self):
        return f"Vector{self.xs}"


u, v = Vector(1, 2), Vector(0, 5)
print(u + v, 3 * u, -u, u @ v, u != v, u > v, sorted([u, v]), len({u, Vector(1, 2)}), list(u), 5 in v, u(1), bool(Vector()))
print(u[1:, ..., ::2], f"{u} {u!r:>14}", max(u, v), list(reversed(u)), {u: 1}[Vector(1, 2)], hash((1, 2.5, True)))
for broken in [lambda: u + 1, lambda: u <= v, lambda: Shape(), lambda: u.missing, lambda: object().x]:
    try:
        broken()
    except (TypeError, AttributeError) as e:
        print(type(e).__name__)


class Positive:
    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, instance, owner):
        return self if instance is None else instance.__dict__[self.name] * 10

    def __set__(self, instance, value):
        instance.__dict__[self.name] = abs(value)


class Heap:
    size = Positive()
    known = []

    def __init_subclass__(cls, tag=None):
        cls.known.append((cls.__name__, tag))

    def __getattr__(self, name):
        return name * 2


class Small(Heap, tag="s"):
    pass


h = Small()
h.size = -3
print(h.size, h.ab, Heap.known)


class Late:
    pass


class Later(Late):
    pass


class Holder:
    held = Later()


late = Later()
late.n = 1
Late.__get__ = lambda self, instance, owner: "described"
Late.__setattr__ = lambda self, name, value: print("intercepted", name)
late.n = 2
print(late.n, Holder.held)
Late.n = property(lambda self: 3)
print(late.n)


class Counting(type):
    def __call__(cls, *args):
        return (super().__call__(*args), cls.__name__)

    def __len__(cls):
        return 3


class Pair(tuple, metaclass=Counting):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


pair, name = Pair(1, 2)
a, b = pair
print(pair, name, len(Pair), pair == (1, 2), (1, 2) == pair, pair + (3,), pair[::-1], {(1, 2): 5}[pair], pair.index(2), a, b)

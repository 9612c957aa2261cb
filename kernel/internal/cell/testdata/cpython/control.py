class Refused(ValueError):
    def __init__(self, move, why):
        super().__init__(f"{move}: {why}")
        self.move = move


try:
    try:
        {}[3]
    except KeyError as cause:
        raise Refused(4, "taken") from cause
except ValueError as e:
    print(repr(e), e, e.move, e.args, repr(e.__cause__), isinstance(e, Refused))


class Guard:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name, 1

    def __exit__(self, kind, error, trace):
        print("exit", self.name, kind)
        return self.swallow


def guarded():
    for i in range(3):
        with Guard("a", True) as (name, n), Guard("b"):
            if i == 0:
                continue
            if i == 1:
                1 / 0
            return name


print(guarded())


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def kind(subject):
    match subject:
        case None | True:
            return "constant"
        case 0 | -1 | "zero":
            return "literal"
        case int(n) if n > 9:
            return "large", n
        case Point(0, y) | Point(y, 0):
            return "axis", y
        case Point(x=1, y=[first, *_]) as whole:
            return "nested", first, whole.x
        case []:
            return "empty"
        case (a, *middle, b):
            return "long", a, middle, b
        case {"k": value, **rest}:
            return "mapping", value, rest
        case str():
            return "text"
    return "nothing"


for subject in [None, 1, -1, 10, Point(0, 2), Point(3, 0), Point(1, (8, 9)), (), [1, 2, 3], "ab", {"k": 1, "j": 2}, [5]]:
    print(kind(subject))
match = 3
print(match)


def inner():
    try:
        got = yield 1
        got += yield got
    except KeyError:
        yield "caught"
    finally:
        print("closed")
    return got


def outer():
    result = yield from inner()
    yield from [result, "end"]


g = outer()
print(next(g), g.send(5), g.send(6), next(g), next(g, "over"))
g = outer()
print(next(g), g.throw(KeyError))
g.close()
g = inner()
next(g)
g.send(2)
try:
    g.send(3)
except StopIteration as stop:
    print(stop.value)


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n


print(list(Countdown(3)), next(Countdown(1)), sum(Countdown(4)), [*zip(Countdown(2), "ab")])


# A generator within a call of a built-in is compiled as a loop, unless the name means something else.
def shadowed(xs):
    return sum(x for x in xs), any(print("saw", x) or x > 1 for x in xs), [f() for f in list(lambda: x for x in xs)]


print(shadowed([1, 2, 3]), sum(0.1 for _ in range(10)), max(sum(a * b for a in range(b)) for b in range(5000) if b < 4))
sum = any = lambda items: type(items).__name__
print(shadowed([1, 2, 3]))

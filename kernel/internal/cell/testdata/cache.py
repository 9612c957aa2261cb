calls = []
def note(*args, **kwargs):
    calls.append(args)
    return len(calls)
f = cache(note)
f(1), f(1.0), f(True), f("1"), f((1,)), f([1]), f(1, 1), f(a=1), f(point(1, 1)), f([point(1, 1)]), f(1 << 64), f(2 << 64), f(len), f(range(1))
# => (1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13)
f(1), f([1]), f([point(1, 1)]), f(2 << 64), f(len), f(("a", "b")) == f(("ab", ""))
# => (1, 5, 9, 11, 12, False)
f({})  ### "unhashable type: dict"
# %%
# Only a binding to another value makes it forget.
n = 1
g = cache(lambda: n + note())
first = g()
n = 1
check(g() == first)
n = 100
g() - first
# => 100
def depth(n):
    return depth(n - 1) + 1 if n else 0
depth = cache(depth)
depth(20000)
# => 20000

# It depends on what is really read: through an argument, a container, another cache or a pin.
def through(f): return f()
through, read_k = cache(through), lambda: K
fs = [0] * 1500 + [lambda: K]
last = cache(lambda: fs[-1]())
outer = cache(lambda: last())
pinned = cache(lambda: pin(read_k)())
seen = []
for K in [2, 3]:
    last()
    seen.append((through(read_k), outer(), pinned()))
seen
# => [(2, 2, 2), (3, 3, 3)]
def family():
    m = 1
    g = cache(lambda: m)
    before = g()
    m = 2
    return before, g()
family()
# => (1, 2)

# What it does not read, and what it binds itself, leave the memo alone.
count = 0
@cache
def fib(n):
    global count
    count += 1
    return n if n < 2 else fib(n - 1) + fib(n - 2) if n else unused
fib(30)
unused = 1
fib(30), count, f(frozenset([1, 2])) == f(frozenset([2, 1]))
# => (832040, 31, True)

calls = []
def note(*args, **kwargs):
    calls.append(args)
    return len(calls)
f = cache(note)
f(1), f(1.0), f(True), f("1"), f((1,)), f([1]), f(1, 1), f(a=1), f(point(1, 1)), f([point(1, 1)]), f(1 << 64), f(2 << 64), f(len), f(range(1))
# => (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14)
f(1), f([1]), f([point(1, 1)]), f(2 << 64), f(len), f(("a", "b")) == f(("ab", ""))
# => (1, 6, 10, 12, 13, False)
f({})  ### "cannot take a dict"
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

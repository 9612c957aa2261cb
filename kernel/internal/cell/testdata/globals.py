# A function sees the latest binding, also of a name from a later cell.
def f():
    "Adds."
    return k + later()
f()  ### "NameError: name k is not defined"
# %%
k = 1
def later():
    return 10
f()
# => 11
k += 1
later = lambda: 20
f()
# => 22
_ + 1
# => 23
5;  # a semicolon silences
# => None
None
# %%
_
# => 23

# What a failed cell has bound stays bound.
a, [b, (c, d)] = 1, (2, [3, 4])
for i in range(3):
    1 // (2 - i)  ### "ZeroDivisionError"
# %%
a, b, c, d, i, [i for i in [7]], i
# => (1, 2, 3, 4, 2, [7], 2)

# Closures share their variables, as in Python.
def counter(n, *rest, step=1):
    def peek():
        return n, step
    n += step
    def down(m):
        return down(m - 1) if m else peek()
    return down
counter(1, step=2)(3), [g() for g in [lambda: k for k in [k, 5]]], (lambda x: lambda: x)(4)()
# => ((3, 2), [5, 5], 4)
def shadow(x):
    return [(lambda: y)() + x for x in x for y in [x]]
shadow([1, 2])
# => [2, 4]
def early():
    g = lambda: z
    g()  ### "local variable z referenced before assignment"
    z = 1
early()
# %%
True = 0  ### "SyntaxError: cannot assign to True"

# %%
# A list may change while a loop reads it, but a dict must keep its keys.
queue = [3]
for n in queue:
    if n: queue.append(n - 1)
queue
# => [3, 2, 1, 0]
x, y = queue  ### "ValueError: too many values"
# %%
rows = {"a": 1, "b": 2}
for key in rows:  ### "RuntimeError: .*loop over a copy"
    del rows[key]

# Nothing that one item leaves behind may change the result of another.
import random
from collections import defaultdict

@cache
def base(): return [1, 2]
def append(x):
    base().append(x)
    return sum(base())
sweep(append, [1]) ### "the function changes the cache of base"
# %%
@cache
def nested(): return (1, {"a": ([],)})
sweep(lambda x: nested()[1]["a"][0].append(x), [1]) ### "the function changes the cache of nested"
# %%
sweep(lambda pair: pair[0](pair[1]), [(lambda x, seen=[]: seen.append(x), 1)]) ### "the function changes seen"
# %%
@cache
def counter():
    n = 0
    def step():
        nonlocal n
        n += 1
        return n
    return step
sweep(lambda x: counter()(), [1]) ### "the function changes n,"
# %%
@cache
def stream(): return iter([1, 2, 3])
sweep(lambda x: next(stream()), [1]) ### "the cache of stream holds an iterator"
# %%
kept = {}
sweep(lambda x: kept.setdefault("r", random.Random(1)).random(), [1]) ### "kept holds an iterator or a random generator"
# %%
groups = {}
sweep(lambda x: groups.setdefault(0, []).append(x), range(300)) ### "the function changes groups"
# %%
tally = defaultdict(int)
def count(x): tally[x] += 1
sweep(count, [1]) ### "the function changes tally"
# %%
known = {0: 1}
sweep(lambda x: known.update({x: 2, 0: 2}), [1]) ### "the function changes known"
# %%
sweep(lambda x: known.update({x: known.pop(0)}), [1]) ### "the function changes known"

# %%
nested()[1]["a"][0].append(0)
sweep(lambda x: nested(), [1]) ### "a result of the cached function nested has been changed in place"
# %%
nested.cache_clear()
check(sweep(lambda x: nested(), [1]) == [nested()] == [(1, {"a": ([],)})])

# %% What leaves nothing behind, or only a memo, is allowed.
def same(f, items):
    got = sweep(f, items)
    check(got == [f(x) for x in items], got)

same(lambda x: sum(base() + [x]), range(9))
def borrow(x):
    base().append(x)
    return base().pop()
same(borrow, range(9))
base.cache_clear()
def local(x):
    own = cache(lambda: [])
    own().append(x)
    return own()
same(local, range(9))
check(sweep(lambda xs: xs.append(1) or xs, [[0]]) == [[0, 1]])

scratch = {}
def cleared(x):
    scratch.clear()
    scratch["x"] = [x]
    scratch["x"].append(1)
    return sum(scratch["x"])
same(cleared, range(50))

memo = {0: [0]}
def path(n):
    if n not in memo:
        memo[n] = None
        memo[n] = path(n - 1) + [n]
    return memo[n]
same(path, range(50))

levels = {}
def rewritten(x):
    levels.setdefault(x % 2, {})[x % 4] = (x % 4, "again")
    return levels[x % 2][x % 4]
same(rewritten, range(50))

options = {}
def take(n):
    if n not in options:
        options[n] = [n - k for k in (1, 2) if n >= k]
    return options[n]
check(sweep(lambda n: nim_value(ruleset(take)(n)), range(0, 700, 7)) == [n % 3 for n in range(0, 700, 7)])

@cache
def tree(n): return ([], []) if n == 0 else (tree(n - 1), tree(n - 1))
same(lambda n: len(tree(n)), [100])

# %% Random numbers need a seed that follows from the item.
sweep(lambda x: random.Random().random(), [1, 1]) ### "random numbers need a seed"
# %%
sweep(lambda x: random.seed(), [1]) ### "random numbers need a seed"
# %%
sweep(lambda x: random.Random(x).seed(None), [1]) ### "random numbers need a seed"
# %%
@cache
def noise(): return random.random()
sweep(lambda x: random.seed(x) or noise(), [1]) ### "A cached function shares no seed"
# %%
@cache
def setup(): random.seed(0)
sweep(lambda x: random.seed(x) or setup() or random.random(), [1]) ### "A cached function shares no seed"
# %%
def late(x):
    r = random.Random()
    r.seed(x)
    return r.random()
same(late, range(3))
@cache
def trial(x):
    random.seed(x)
    return random.random()
same(trial, range(3))
same(lambda x: random.seed(x) or (base(), random.random()), range(3))

# %% Equal items that read the clock are computed apart.
check(len(set(sweep(lambda x: clock(), [1] * 5))) == 5)
check(len(set(sweep(lambda f: f(), [clock] * 5))) == 5)
import time
from time import perf_counter_ns
def imports(x):
    import time
    return time.perf_counter_ns()
for f in [lambda x: time.perf_counter_ns(), lambda x: perf_counter_ns(), imports]:
    check(len(set(sweep(f, [1] * 5))) == 5)

# What a rule that yields returns stands in place of its options.
def moves(n):
    if n == 0:
        return "win"
    for k in [1, 2]:
        if k <= n:
            yield n - k

R = ruleset(moves)
[outcome(R(n)) for n in range(5)], outcome(ruleset(moves)(3000)), len(solve(ruleset(moves), box=3000).lose)
# => (['win', 'lose', 'win', 'win', 'lose'], 'win', 1000)
def parts(n):
    if n < 5:
        return [n]
    yield n

nim_values(ruleset(lambda n: range(n), parts=parts), 7)
# => [0, 1, 2, 3, 4, 5, 6]
def both(n):
    yield 0
    return "win"

outcome(ruleset(both)(1)) ### "yields positions and then returns 'win'"
# %%
# A cached rule that yields gives its options every time.
@cache
def cached(n):
    for k in [1, 2]:
        if k <= n:
            yield n - k

R = ruleset(cached)
list(values(ruleset(left=cached, right=cached), range(5)).values()), nim_values(R, 5), list(nim_values(R, box=5).values())
# => ([0, *, *2, 0, *], [0, 1, 2, 0, 1], [0, 1, 2, 0, 1])
# Rules that keep state.
def growing(n, out=[]):
    out.extend(n - k for k in [1, 2] if k <= n)
    return out

R = ruleset(growing)
[outcome(R(n)) for n in range(5)] ### `growing\(3\) gave \[0, 1, 2\], but as a first call it gives \[1, 2\]`
# %%
seen = set()
def step(n):
    seen.add(n)
    return [m for m in [n - 1] if m >= 0 and m not in seen]

S = ruleset(step)
outcome(S(0)), outcome(S(1)) ### `step\(1\) gave \[\], but as a first call it gives \[0\]`
# %%
outcome(S(0)) ### "as a first call"
# %%
turn = 0
def alternate(n):
    global turn
    turn = 1 - turn
    return [m for m in [n - 1 - turn] if m >= 0]

outcome(ruleset(alternate)(9)) ### "as a first call"
# %%
steps = cache(lambda: [1])
def lengthen(n):
    steps().append(len(steps()) + 1)
    return [n - k for k in steps() if k <= n]

outcome(ruleset(lengthen)(9)) ### "as a first call"
# %%
# A memo and a count are no state, and are left as the real calls made them.
memo, calls = {}, [0]
def fib(n):
    if n not in memo:
        memo[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
    return memo[n]

def fibs(n):
    calls[0] += 1
    return [n - fib(k) for k in range(2, 9) if fib(k) <= n]

[p for p in solve(ruleset(fibs)(12)).lose], len(memo), calls
# => ([10, 4, 0], 9, [13])
# Chance.
import random
outcome(ruleset(lambda n: [n - random.randint(1, 2)] * (n > 1))(9)) ### "draws random numbers"
# %%
dice = random.Random(1)
outcome(ruleset(lambda n: [n - dice.randint(1, 2)] * (n > 1))(9)) ### "draws random numbers"
# %%
outcome(ruleset(lambda n: [n - random.Random().randint(1, 2)] * (n > 1))(9)) ### "draws random numbers"
# %%
drawn = lambda n: [n - random.Random(n).randint(1, 2)] * (n > 1)
outcome(ruleset(drawn)(9)) == outcome(graph({n: drawn(n) for n in range(10)})[9])
# => True
# None cannot both have moves and be where "win" leads, in either order.
def none(p):
    return {0: [], 1: "win", 2: [None], None: [0]}[p]

R = ruleset(none)
outcome(R(1))
# => 'win'
outcome(R(2)) ### "also has moves from None"
# %%
outcome(R(None)) ### "also has moves from None"
# %%
R = ruleset(none)
outcome(R(2))
# => 'lose'
outcome(R(1)) ### "also has moves from None"
# %%
late = ruleset(lambda p: [0] if p is None else "win" if p == 1 else [None] if p == 4000 else [p + 1, 1] * (p > 1))
explore(late(2)) ### "also has moves from None"
# %%
# Moves from a None that is never given do no harm.
outcome(ruleset(lambda p: "win" if p == 0 else [0])(1))
# => 'lose'

from fractions import Fraction
from collections import Counter, namedtuple
def of(table, start="a", **options):
    return payoff_game(lambda p: table[p], start, **options)
table = {"a": ("L", ["b", "c"]), "b": ("R", ["a", "win"]), "c": ("chance", {"a": 2, "win": 1, "lose": 1}), "win": 1, "lose": 0}
P = of(table)
s = solve(P)
P, P.start, P.owner("c"), P.owner("win"), s.lower["a"], s.upper["a"], s.move("a"), s.upper.move("a"), s["win"]
# => (<payoff game: 5 positions, 7 moves, with cycles>, 'a', 'chance', None, 0.5, 1.0, 'c', 'b', 1.0)
solve(P, endless="R", exact=True)["a"], solve(P, endless="L", exact=True)["a"], solve(P, endless="L").lower["a"], solve(P, exact=True)
# => (Fraction(1, 2), 1, 0.5, <solution of a payoff game of 5 positions: the start is worth 1/2 to 1, as endless play is paid>)
s["a"] ### `'a' is worth 0.5 if Right wins endless play, and 1 if Left does`
# %%
s.values() ### `s\.lower or s\.upper`
# %%
s["z"] ### `'z' cannot be reached`
# %%
# Every move is discounted, and so is that of chance.
D = of({"a": ("L", {"b": 3}), "b": ("chance", ["a"])}, discount=Fraction(1, 2))
solve(D, exact=True)["a"], solve(D)["a"], round(iterate(D, 0).rate, 9), dict(iterate(D, {"a": 8, "b": 0}).steps[1])
# => (4, 4.0, 0.5, {'a': 3.0, 'b': 4.0})
# One float makes all the values floats, unless they are asked for exactly.
F = of({"a": ("chance", {"b": 0.25, "c": Fraction(3, 4), "nowhere": 0}), "b": 4, "c": 10**30})
solve(F)["a"], solve(F, exact=True)["a"], solve(F).exact, dict(solve(of({"a": ("chance", Counter("bbc")), "b": 3, "c": 0})))
# => (7.5e+29, 750000000000000000000000000001, False, {'a': 2, 'b': 3, 'c': 0})
it = iterate(P, 0)
it.limit["a"], iterate(P, 1).limit["a"], iterate(P, 0.75).limit["a"], round(it.rate**2, 9), iterate(P, s.lower).limit["a"]
# => (0.5, 1.0, 0.75, 0.5, 0.5)
swap = iterate(of({"a": ("L", ["b", 0]), "b": ("R", ["a", 1]), 0: 0, 1: 1}), {"a": 0.25, "b": 0.75})
swap.limit, swap.rate
# => (None, None)
plot_convergence(P), plot_convergence(it, iterate(P, 1), swap), plot_graph(s), plot_distribution(s, it), play(P, endless="L")
# => (<figure: convergence of 2 iterations of 1 game>, <figure: convergence of 3 iterations of 2 games>, <figure: a graph of 5 positions and 7 moves>, <figure: 2 histograms of 7 values in 4 bins>, <a board to play a payoff game from a on: 5 positions>)
len(plot_graph(it).frames) > 16, len(plot_graph(P, show=None).frames), len(plot_graph(P, it.steps[2]).frames)
# => (True, 1, 1)
walk = payoff_game(lambda p: p[0] if sum(p) == 3 else ("chance", [(p[0] + 1, p[1]), (p[0], p[1] + 1)]), (0, 0))
str(plot_grid(solve(walk))) == str(plot_grid(dict(solve(walk)))) == str(plot_grid(iterate(walk, 0)))
# => True
plot_grid(s) ### `no position is a pair`
# %%
plot_convergence(P, nim(1)) ### `only payoff games`
# %%
play(P, misere=True) ### `takes only endless`
# %%
solve(P, misere=True) ### `only the keywords`
# %%
solve(nim(1), exact=True) ### `are for a payoff_game`
# %%
solve(P, endless="draw") ### `want "L" or "R"`
# %%
iterate(P, {"a": 0}) ### `start: at 'b': the mapping has no value`
# %%
iterate(P, float("nan")) ### `at "a" it is NaN`
# %%
of(table, discount=2) ### `from 0 to 1`
# %%
of({"a": ("chance", {"a": -1})}) ### `at "a": the weight of "a" is negative`
# %%
of({"a": ("chance", {"a": 0.0})}) ### `at "a": the weights are all zero`
# %%
of({"a": float("nan")}) ### `at "a": a payoff must be a finite number, not NaN`
# %%
of({"a": ("L", [])}) ### `at "a": "L" has no options`
# %%
of({"a": ("L", {"a": 1, "b": 0}), "b": 0}) ### `from "a" to "a" pays 1 and lies on a cycle`
# %%
of({"a": ("left", ["a"])}) ### `in .*\("a"\): who moves is`
# %%
of({"a": None}) ### `want a number, or a pair`
# %%
of({"a": ("L", {"a": "x"})}) ### `want a number for the option 'a'`
# %%
of({"a": ("L", "b")}) ### `for one move write`
# %%
import random
payoff_game(lambda p: random.random(), 0) ### `draws random numbers`
# %%
calls = []
def counting(p):
    calls.append(p)
    return len(calls) if p > 2 else ("L", [p + 1])
payoff_game(counting, 0) ### `counting\(3\) gave \[4\], but as a first call it gives \[1\]`
# %%
# A long chain is compiled on the way, and must give what the definition does for each kind of number.
Cell = namedtuple("Cell", "n")
amounts = [1, 300, -2, True, 0.5, Fraction(1, 3), 2**70, 2**300]
def mixed(p):
    if p.n >= 400:
        return amounts[p.n % 8]
    a, b = Cell(p.n + 1), Cell(p.n + 2)
    return [("L", {a: amounts[p.n % 8], b: 0}), ("R", (q for q in [a, b])), ("chance", {a: abs(amounts[p.n % 8]), b: 1}), ("chance", [a, b, a]),
            ("R", {b: amounts[p.n % 8]})][p.n % 5]
v = {n: Fraction(amounts[n % 8]) for n in [400, 401]}
for n in reversed(range(400)):
    x, a, b = Fraction(amounts[n % 8]), v[n + 1], v[n + 2]
    v[n] = [max(x + a, b), min(a, b), (abs(x) * a + b) / (abs(x) + 1), (2 * a + b) / 3, x + b][n % 5]
all(value == v[p.n] for p, value in solve(payoff_game(mixed, Cell(0)), exact=True).items())
# => True
# A game that a page cannot hold is played against the kernel.
play(payoff_game(lambda n: ("L", [n - 1]) if n else 0, 100_000))
# => <a board to play a payoff game from 100000 on: it needs the running kernel, in JupyterLab>
# %%
# The error covers μ and ν where they differ, and small payoffs do not hide that they do.
def shootout(prize):
    rules = {"L": ("L", ["R", "L fires"]), "L fires": ("chance", {"won": 1, "lost": 2, "R": 7}), "won": prize,
             "R": ("R", ["L", "R fires"]), "R fires": ("chance", {"lost": 1, "won": 2, "L": 7}), "lost": 0}
    return payoff_game(lambda p: rules[p], "L")
rough = solve(shootout(1), tolerance=1e-3)
0 < abs(Fraction(rough.lower["L"]) - Fraction(1, 3)) <= rough.error <= 1e-3
# => True
tiny = solve(shootout(1e-12))
round(3e12 * tiny.lower["L"], 6), round(3e12 * tiny.upper["L"], 6)
# => (1.0, 2.0)
# %%
tiny["L"] ### `if Right wins endless play`
# %%
huge = solve(payoff_game(lambda n: 10**400 if n else ("L", [1]), 0))
play(huge) ### `at 1: an amount above .* is too large for floats$`
# %%
plot_convergence(huge) ### `at 1: an amount above .* is too large for floats$`
# %%
plot_distribution(huge) ### `at 1: an amount above .* is too large for floats$`

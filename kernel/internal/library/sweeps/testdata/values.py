# Each sweep is checked against the plain loop.
import math, random
from collections import Counter, defaultdict, deque
from fractions import Fraction
from functools import partial, reduce
from itertools import chain

def same(f, items):
    got, want = sweep(f, items), [f(x) for x in items]
    check(repr(got) == repr(want) and [type(x) for x in got] == [type(x) for x in want], (got, want))
    return got

# %%
data = [None, True, 1, 1.0, -0.0, 1e300, 2**200, float("inf"), "λ\n\"<", b"\xff", (), (1, [2]), {1: {"a": 2}}, {3, 1}, frozenset([2]),
        Fraction(1, 3), range(1, 9, 2), Counter("aab"), deque([1, 2], 2), defaultdict(list, {1: [2]}), {1: 2}.keys(), infinity(1, 2), infinity()]
check(same(lambda x: x, data) == data)
check(sweep(str, []) == [] and sweep(abs, (x for x in [-1, -1, 2])) == [1, 1, 2])
ring = [1]
ring.append(ring)
[got] = sweep(lambda x: (ring, x), [ring])
check(got[0][1] is got[0] and got[1] is got[0])

# %%
scale = 3
def even(n): return n == 0 or odd(n - 1)
def odd(n): return n != 0 and even(n - 1)
@cache
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def adder(k):
    def add(x, y=[10], *, z=scale): return x + k + y[0] + z
    return add
def draws(seed):
    random.seed(seed)
    return [random.random(), random.Random(seed).randint(1, 99)]
tools = [even, fib, adder(1), adder(2), partial(pow, 2), math.sqrt, {4: 5}.get, draws, lambda n: list(chain.from_iterable([[n], [scale]])),
         lambda n: reduce(max, (i * scale for i in range(n)))]
same(lambda f: f(4), tools)
same(lambda i: tools[i](4), range(len(tools)))
same(lambda n: sweep(fib, range(n)), [3, 4])
check(sweep(adder, [5])[0](1) == 19)

# %% A ruleset keeps the variables that it was made with.
step = 2
def moves(n): return [n - k for k in (1, step) if n >= k]
R = ruleset(moves)
step = 3
S = ruleset(moves)
step = 4
same(lambda n: (nim_value(R(n)), nim_value(S(n)), moves(n)), range(8))
same(lambda rules: nim_values(rules, 9), [R, S, octal("0.77"), subtraction([1, 4]), grundys_game])
[g] = sweep(lambda f: f(), [lambda: best_move(R(4))])
check(g.position == 3 and outcome(g) == "lose")
[g, rules] = sweep(lambda i: [best_move(R(4)), S][i], [0, 1])
check(rules is S and g.position == 3)
same(lambda n: nim_value(n), same(lambda k: ruleset(lambda n: [n - k] if n >= k else [])(7), [1, 2]))
own = ruleset(lambda n: [k for k in range(n) if outcome(own(k)) == "lose"] if n > 50 else [])
W = ruleset(lambda n: "win" if n == 0 else [n - 1])
check([g.options for g in sweep(lambda n: best_move(W(n)), [0])] == [[]])
P = ruleset(lambda p: [p[:i] + (p[i] - 1,) + p[i + 1:] for i in range(len(p)) if p[i]], parts=lambda p: [(n,) for n in p], board=lambda p: ["o" * n for n in p])
same(lambda n: (nim_value(P(n, 2, 1)), P(n, 1)), range(3))
E = ruleset(lambda n: [star(n)])
same(lambda n: [nim_value(g) for g in [E(n)] + E(n).options], [2])
check(sweep(lambda n: E(n).options, [2]) == [[star(2)]])
memo = {}
def remembered(n):
    if n not in memo:
        memo[n] = [n - 1] if n else []
    return memo[n]
M = ruleset(remembered)
check(sweep(lambda n: outcome(M(n)), [4, 5]) == ["lose", "win"] and memo == {})

# %%
side = 300
K = ruleset(lambda p: [(x, y) for x, y in [(p[0] - 1, p[1]), (p[0], p[1] - 1)] if 0 <= x <= side and y >= 0])
sweep(lambda n: (len(explore(K(n, n))), K.engine), [side])
# => [(90601, 'compiled')]

# %%
G = graph({"a": ["b", (1, 2)], "b": ["a"]})
games = [game(text) for text in ["3/4", "^*", "{0,0|{|}}", "{2||1|-1}", "on", "over", "dud", "tis", "a{0|{a|*}}", "1 & 0", "*∞{1,2}", "1 + * - ^"]]
games += [nim(1, 2), wythoff(3, 5), -domineering(2, 2), clobber("xo"), toads_and_frogs("t.f", True), octal("0.77")(4), G["a"], R(3) + 1, 3 * star(1),
          game("a{0|{a|*}}").right[0], equations("p = {q|p}; q = {|p}")["p"], value(domineering(3, 4)), value(game("{0|{0|pass}}")), value(game("tis"))]
games += [cram(2, 3), amazons("x.o"), konane("xo."), fox_and_geese([(3, 1)], (2, 2)), subtraction(left=[1], right=[2])(3), ordinal_sum(1, star(1)),
          snort([(3, 1), ("a", 2), (1, 2)], left=[1]).left[0], col({1: [], 2: [3]}), node_kayles([(1, 2)]), hackenbush([(0, 1, "L"), (1, 2, "R")]).right[0]]
for g, h in zip(games, same(lambda g: g, games)):
    check(bisimilar(g, h) and g.impartial == h.impartial and g.position == h.position, g)
same(lambda i: (value(games[i]), outcome(games[i], "L"), len(games[i].left)), range(len(games)))
check(sweep(lambda n: {value(nim(n)): mean(game("+-1"))}, [2]) == [{value(star(2)): 0}])
same(lambda n: (misere_form(nim(n, 2)), genus(nim(n, 2)), nim_value(nim(n), misere=True)), [1, 2])
check(not sweep(lambda n: mean(game("+-1")), [2])[0])
check(same(lambda n: random_graph(n, 2.0, seed=1), [30]) == [random_graph(30, 2.0, seed=1)])
same(lambda n: (decide(nim(n)), period(subtraction([n])), G.positions, "c" in G), [1, 2])
H = explore(ruleset(lambda p: [], canonical=lambda p: tuple(sorted(p)))(1, 2))
same(lambda p: p in H, [(2, 1), (2, 2)])
# %%
sweep(lambda n: n, {1: 5, 2: 6}) == [n for n in {1: 5, 2: 6}]
# => True
# %%
# Unmoves travel with their ruleset: the false one is noticed once the box holds it.
U = ruleset(lambda n: [n - 1] if n else [], unmoves=lambda n: [n + 1, n + 6], order=lambda n: n)
sweep(lambda n: list(solve(U, box=n).lose), [6])
# => [[0, 2, 4]]
sweep(lambda n: len(solve(U, box=n)), [9])  ### "no move from 6 to 0"

# Python's own values serve wherever a list or a number does.
from collections import deque
from fractions import Fraction
G = graph({1: [2], 2: [3], 4: [4]})
Some, All = transformers(G)
uses = [
    ([(1, 2), (2, 3)], lambda xs: graph(xs).moves),
    ([2, 3], lambda xs: graph({1: xs}).moves),
    ([1, 2], lambda xs: explore(G, xs).positions),
    ([1, 2], lambda xs: nim_values(subtraction(xs), 5)),
    ([1, 2], lambda xs: list(predicate(G, xs))),
    ([1, 3], lambda xs: solve(G).lose == xs),
    ([1, 3], lambda xs: list(Some(xs))),
    ([True, [3]], lambda xs: [list(it.sizes) for it in iterate_many(Some, xs)]),
    ([0, 1], mex), ([1, 2], nim_sum), ([1, 2], infinity),
    ([star(1), 1], lambda xs: str(sum(xs))),
    ([star(1), 1], lambda xs: str(game(left=xs))),
    ([star(1), star(2)], lambda xs: outcome(compound(xs, move="all"))),
    ([nim(1, 2)], lambda xs: strategy(nim(1, 2), "I")(xs, "L").position),
    ([(4, 4)], lambda xs: is_bisimulation(G, xs)),
    ([(4, 4)], lambda xs: is_phi_bisimulation(G, xs, [(4, 4)])),
    ([(1, 2), (3, 4)], lambda xs: str(table(xs))),
    ([1, 2], lambda xs: str(table([xs]))),
    (["a", "b"], lambda xs: str(table([(1, 2)], header=xs))),
    ([1, 4], lambda xs: str(plot(xs))),
    ([[1, 4], [2, 3]], lambda xs: str(plot([0, 1], xs))),
    ([0, 1], lambda xs: str(plot_sequence(xs))),
    ([0, 1], lambda xs: str(plot_distribution(xs))),
    ([G, nim(2)], lambda xs: str(plot_distribution(xs))),
    ([G, nim(2)], lambda xs: str(plot_convergence(xs))),
    ([game("{1|0}"), 1], lambda xs: str(plot_thermograph(xs))),
    ([[0, 1], [1, 0]], lambda xs: str(plot_grid(xs))),
]
for kind in [lambda items: (x for x in items), lambda items: map(lambda x: x, items), deque]:
    for i, (items, use) in enumerate(uses):
        assert use(kind(items)) == use(items), (i, kind(items))
    # A rule must make its iterators itself.
    assert list(explore(ruleset(lambda n: kind([0, 1]) if n == 2 else [])(2)).moves) == [(2, 0), (2, 1)]
    assert nim_value(ruleset(lambda n: [kind([1, 2])] if n == 4 else [[k] for k in range(n)], splits=True)(4)) == 0
# %%
q, hot = Fraction(3, 4), game("{3|-1}")
(game(q), q + star(1), star(1) - q == game("-3/4*"), cool(hot, q), len(explore(q)), q < mean(hot), Fraction(game("{1/2|1}")), int(game("{1|3}")))
# => (3/4, 3/4 + *, True, {9/4|-1/4}, 4, True, Fraction(3, 4), 2)
(str(plot([q, 1])) == str(plot([0.75, 1])), random_graph(9, q) == random_graph(9, 0.75), memory_budget(Fraction(2**32)) == 2**32)
# => (True, True, True)
game(Fraction(1, 3)) ### "power of 2"
# %%
int(hot) ### "not a number"
# %%
G[{1}] ### `frozenset\(`
# %%
graph({1: [(x for x in [1])]}) ### `tuple\(items\)`
# %%
G[q] ### `q\.numerator`
# %%
# Zero is false as a measure or a value, but not as a move.
[bool(x) for x in [temperature(star(1)), stops(game("{1|0}"))[1], mean(hot) - 1, 0 * mean(hot), -mean(0), sum([mean(hot), -mean(hot)]), value(hot - hot)]]
# => [False, False, False, False, False, False, False]
[bool(x) for x in [mean(hot), value(star(1)), value(game("dud")), best_move(nim(1)), best_move(value(1), first="L"), game(0), hot - hot]]
# => [True, True, True, True, True, True, True]
truth = cache(lambda g: bool(g))
(truth(game(0)), truth(mean(0)))
# => (True, False)

# Every tuple is tried once, and those of earlier items first.
from itertools import count, product
seen = []
r = refute(lambda a, b, c, unused=0: seen.append((a, b, c)) is None, range(4))
seen == sorted(product(range(4), repeat=3), key=max), r.counterexample, r.tried, r.exhaustive
# => (True, None, 64, True)
# %%
[(r.tried, r.exhaustive) for r in [refute(lambda a, b: True, "xyz", limit=n) for n in [0, 8, 9, 10]]]
# => [(0, False), (8, False), (9, True), (9, True)]
# %%
refute(lambda a, b: True, count(), limit=12)
# => no counterexample among the first 12 tuples, which include all of the first 3 items; the rest were not tried
# %%
r = refute(lambda m, n: m * n != 35, count())
r.counterexample, r.exhaustive, r.equations
# => ((5, 7), False, None)
# %%
# Positions of one's own rules.
R = ruleset(lambda n: [n - k for k in (1, 3, 4) if k <= n])
refute(lambda g: nim_value(g) < 3, map(R, range(20))).counterexample[0].position
# => 5
# %%
r = refute(lambda x, y, z: gtrsim(x, z) or not (gtrsim(x, y) and gtrsim(y, z)), hypergames(2))
E = equations(r.equations)
r.equations, all(bisimilar(E[name], g) for name, g in zip("xyz", r.counterexample)), r.tex, r.figure
# => ('x = {|}; y = {y|y}; z = {z|}', True, '$x = \\{ \\mid \\}$, $y = \\{y \\mid y\\}$, $z = \\{z \\mid \\}$', <figure: a graph of 3 positions and 3 moves>)
# %%
refute(lambda x, n: 1 / n > 0, [1, 0]) ### "with x = 1, n = 0: .*zero"
# %%
refute(lambda g: outcome(g, first="L"), hypergames(1)) ### "with g = 0: the law must return True or False"
# %%
refute(gtrsim, [0]) ### "lambda x, y"
# %%
if refute(lambda x: True, [0]): pass ### "counterexample"
# %%
hypergames(4) ### "231,353,328"
# %%
games_born(4) ### "up to day 3"
# %%
len(set(games_born(2))), len({value(g) for g in hypergames(2)})
# => (22, 26)
# %%
distinguish(1, 0), witness(0, 1)
# => (None, None)
# %%
distinguish(game("tis"), 1)
# => 0
# => With this as z and Left to move first,
# => Left draws g + z:  tis + 0 → {|tis} + 0 → tis + 0 → …
# => Left wins h + z:  1 + 0 → 0 + 0
# %%
# An infinite game is told from a number, if a finite part of it settles that.
up = ruleset(left=lambda n: [n + 1] if n else [], right=lambda n: [0, n + 1] if n else [])
outcome(up(1) + distinguish(up(1), 0), first="R")
# => 'win'
# %%
def proved(x, y):
    w = witness(x, y)
    return w is not None and w.pair in w.r1 and is_phi_bisimulation(w.graph, w.r1, w.r2) and \
        bisimilar(w.graph[w.pair[0]], x) and bisimilar(w.graph[w.pair[1]], y)
G = graph(left={0: [1], 2: [0]}, right={0: [2], 1: [0]})
refute(lambda x, y: proved(x, y) == gtrsim(x, y), hypergames(2)[::9] + [G[p] for p in G.positions]).exhaustive
# => True
# %%
# A loopy game displays a definition that stands by itself.
G[0]
# => ⟨0⟩ = {⟨1⟩|⟨2⟩} = 1 & -1
# => equations("g = {a|b}; a = {|g}; b = {g|}")["g"]
# %%
G[1].tex, game("{1|*}").tex, game(0).equations
# => ('$g = \\{ \\mid a\\}$, $a = \\{g \\mid b\\}$, $b = \\{a \\mid \\}$', '$\\{1 \\mid {\\ast}\\}$', 'g = {|}')
# %%
refute(lambda α: False, hypergames(1)[1:]).tex, game("a{b{a,b|a,b},a|b{a,b|a,b},a}").tex
# => ('$\\mathit{{\\alpha}} = \\{\\mathit{{\\alpha}} \\mid \\}$', '$g = \\{g \\mid g\\}$')

# %%
zero = game(left=[], right=[])
one, minus_one = game(left=[zero], right=[]), game(left=[], right=[zero])
star_one = game(left=[zero], right=[zero])
table([(g, value(g), winner(g)) for g in [zero, one, minus_one, star_one]],
      header=["form", "value", "who wins"])
# %%
from itertools import combinations, product

def conway(x, y):
    return not any(conway(y, xr) for xr in x.right) and not any(conway(yl, x) for yl in y.left)

def subsets(items):
    return [chosen for k in range(len(items) + 1) for chosen in combinations(items, k)]

day_two = [game(left=l, right=r) for l, r in product(subsets([zero, one, minus_one, star_one]), repeat=2)]
role = {(True, False): "L", (False, True): "R", (True, True): "II", (False, False): "I"}
for x in day_two:
    player = role[conway(x, zero), conway(zero, x)]
    assert winner(x) == player and verify(strategy(x, player)).verdict == "winning"
    assert conway(x, zero) == (x >= 0)
# %%
values_by_day_two = {value(x) for x in day_two}
assert values_by_day_two == set(games_born(2))
print(*games_born(2), sep=", ")
# %%
def F(X):
    return list(product(subsets(X), repeat=2))

def F_of(h, pair):
    return tuple([h(option) for option in options] for options in pair)

def fold(algebra, x):
    return algebra(*F_of(lambda option: fold(algebra, option), (x.left, x.right)))

assert [len(F([])), len(F(F([]))), len(F(F(F([]))))] == [1, 4, len(day_two)]
for x in day_two:
    assert fold(lambda L, R: max(L + R, default=-1) + 1, x) >= birthday(value(x))
    assert bisimilar(fold(lambda L, R: value(game(left=L, right=R)), x), value(x))
    assert bisimilar(fold(lambda L, R: game(left=R, right=L), x), -x)
# %%
abc = equations("a = {b|}; b = {|a}; c = {c|c}")
a, b, c = abc["a"], abc["b"], abc["c"]
plot_graph(abc, show=None)
# %%
assert [non_losing(g) for g in [a, b, c]] == [["L", "II"], ["R", "II"], ["L", "R", "I", "II"]]
table([(g.position, outcome(g, first="L"), outcome(g, first="R"), " ".join(non_losing(g)))
       for g in [a, b, c]],
      header=["game", "Left starts", "Right starts", "need not lose"])
# %%
option = {"win": "0", "draw": "dud", "lose": ""}
example = {(l, r): game("{" + option[l] + "|" + option[r] + "}") for l, r in product(option, repeat=2)}
for (l, r), g in example.items():
    assert (outcome(g, first="L"), outcome(g, first="R")) == (l, r)
assert len({tuple(non_losing(g)) for g in example.values()}) == 9
assert refute(lambda g: len(non_losing(g)) >= 1, hypergames(2)).exhaustive

def name(l, r):
    return f"{' '.join(non_losing(example[l, r]))}: {example[l, r]}"

table([[f"Left starts: {l}", *(name(l, r) for r in option)] for l in option],
      header=["need not lose", *(f"Right starts: {r}" for r in option)])
# %%
steps = [("lose", "draw"), ("draw", "win")]
space = graph([(name(better, r), name(worse, r)) for worse, better in steps for r in option] +
              [(name(l, worse), name(l, better)) for worse, better in steps for l in option])
plot_graph(space, show=None, title="The space of hypergames")
# %%
def conway_step(R, G):
    return {(p, q) for p, q in product(G.positions, repeat=2)
            if all((q, xr.position) not in R for xr in G[p].right)
            and all((yl.position, p) not in R for yl in G[q].left)}

assert conway_step(set(), explore(c)) == {("c", "c")}
assert conway_step({("c", "c")}, explore(c)) == set()
# %%
G = equations("""
    zero = {|}; one = {zero|}; two = {one|}; half = {zero|one}; star = {zero|zero}; up = {zero|star}
    a = {b|}; b = {|a}; c = {c|c}
""")
descent = phi(G)
plot_convergence(descent, title="Φ on nine games")
# %%
limit = descent.limit
for p, q in product(G.positions, repeat=2):
    assert ((p, q) in limit.r1, (p, q) in limit.r2) == (gtrsim(G[p], G[q]), ngtrsim(G[p], G[q]))
sign = {(True, False): "≳", (False, True): "not", (True, True): "both"}
table([[p] + [sign[(p, q) in limit.r1, (p, q) in limit.r2] for q in G.positions] for p in G.positions],
      header=["x \\ y", *G.positions])
# %%
def characterised(g):
    H = equations(g.equations + "; zero = {|}")
    limit = phi(H).limit
    above, below = ("g", "zero"), ("zero", "g")
    holds = {"L": above in limit.r1 and below in limit.r2, "R": below in limit.r1 and above in limit.r2,
             "II": above in limit.r1 and below in limit.r1, "I": above in limit.r2 and below in limit.r2}
    strategies = {player: strategy(g, player) for player in holds}
    return holds == {player: s is not None and verify(s).verdict != "losing" for player, s in strategies.items()}

refute(characterised, hypergames(2) + hypergames(3)[112::50])
# %%
assert is_phi_bisimulation(G, [("a", "zero")], [])
assert not is_phi_bisimulation(G, [("zero", "a")], [])
assert is_phi_bisimulation(G, [("zero", "a")], [("b", "zero")])
# %%
witness(G["half"], G["b"])
# %%
E = equations("c = {c|c}; d = {e|d}; e = {d|d,e}; f = {f|}")
assert is_bisimulation(E, [("c", "d"), ("c", "e")]) and bisimilar(E["c"], E["d"])
assert not bisimilar(E["f"], E["c"])  # though c can match every move of f
minimize(E).moves
# %%
def coalgebra(G):
    return lambda p: ([g.position for g in G[p].left], [g.position for g in G[p].right])

def respects_moves(h, G, H):
    return all([*map(set, F_of(h.get, coalgebra(G)(p)))] == [*map(set, coalgebra(H)(h[p]))] for p in G.positions)

image = minimize(E)
functions = [dict(zip(E.positions, targets)) for targets in product(image.positions, repeat=len(E))]
[h for h in functions if respects_moves(h, E, image)]
# %%
alpha = coalgebra(G)

def alpha_plus(side):
    return lambda pair: ([(x, pair[1]) for x in alpha(pair[0])[side]] +
                         [(pair[0], y) for y in alpha(pair[1])[side]])

pairs = ruleset(left=alpha_plus(0), right=alpha_plus(1))
assert all(bisimilar(pairs((p, q)), G[p] + G[q]) for p, q in product(G.positions, repeat=2))
plot_graph(pairs(("a", "star")), show=None, title="a + *")
# %%
assert gtrsim(0, c) and gtrsim(c, 1) and not gtrsim(0, 1)
# %%
[compare(c, x) for x in [0, 1, c]]
# %%
assert gtrsim(a, 1)
distinguish(a, 1)
# %%
on, off, over, dud = game("{pass|}"), game("{|pass}"), game("{0|pass}"), c
assert on > 10**6 and 0 < over < 1 / 1024
named = [on, off, over, -over, dud, game(1), game("*")]
table([[value(g)] + [value(g + h) for h in named] for g in named],
      header=["+"] + [str(value(g)) for g in named])
# %%
assert onside(a) == 1 and offside(a) == 0
display(a, over - over)
# %%
display(game("^ + ^ + *"), game("{0||0|-2}"), game("{3|1}") + game("{1/2|-1/2}"))
# %%
domineering(2, 5)
# %%
boards = {f"{m} × {n}": domineering(m, n) for m, n in [(2, 2), (2, 3), (3, 4)]}
display(table([(size, value(g), mean(g), temperature(g)) for size, g in boards.items()],
              header=["board", "value", "mean", "temperature"]))
plot_thermograph(boards)

# %%
from itertools import combinations, product
import random

G = graph({
    "a": ["b", "g"], "b": ["c"], "c": ["b", "d"], "d": ["e"], "e": ["end", "f"],
    "f": ["g", "e"], "g": ["h", "c"], "h": ["f", "i"], "i": ["i"],
})
plot_graph(G, show=None)
# %%
Some, All = transformers(G)
p = predicate(G, ["c", "end"])
print("Some.p   ", Some(p))
print("All.p    ", All(p))
print("All.false", All(False))
# %%
def all_predicates(G):
    return [predicate(G, chosen) for k in range(len(G) + 1) for chosen in combinations(G, k)]

def law_5(G):
    Some, All = transformers(G)
    for p in all_predicates(G):
        assert All(p) == ~Some(~p), "(5)"
        assert (All * Some)(p) == conjugate(Some * All)(p), "the compositions are conjugate"

law_5(G)
# %%
def laws_of_relations(G):
    R, S = matrix(G), matrix(G).T - matrix(G)
    Some = lambda relation: transformers(relation)[0]
    All = lambda relation: transformers(relation)[1]
    for p in [predicate(G, G.positions[:k]) for k in range(len(G))]:
        assert Some(R * S)(p) == (Some(R) * Some(S))(p)
        assert All(R | S)(p) == (All(R) & All(S))(p)
        assert Some(R.closure())(p) == mu(p | Some(R))
        assert Some(R.T)(All(R)(p)) <= p <= All(R)(Some(R.T)(p))

laws_of_relations(G)
M = matrix(G)
print("There and back again:", *(s + t for s, t in M & M.T))
# %%
def check_conjugates(G, f):
    g = conjugate(f)
    for p in all_predicates(G):
        assert ~g(p) == f(~p) and ~f(p) == g(~p), "(6)"
    assert ~mu(f) == nu(g) and ~mu(g) == nu(f), "(7)"
    parts = mu(f), mu(g), nu(f) & nu(g)
    assert not any(p & q for p, q in combinations(parts, 2)), "the three are disjoint"
    assert everywhere(parts[0] | parts[1] | parts[2]), "the three cover all positions"

def laws_6_to_8(G):
    Some, All = transformers(G)
    for f in Some, Some * All:
        check_conjugates(G, f)

laws_6_to_8(G)
# %%
def monotone(H, conditions):
    return transformer(H, lambda p: [s for s, sets in zip(H, conditions) if any(q <= p for q in sets)])

two, five = (graph({s: [] for s in range(n)}) for n in (2, 5))
antichains = [sets for k in range(3) for sets in combinations(all_predicates(two), k)
              if not any(p <= q for p, q in combinations(sets, 2))]
for conditions in product(antichains, repeat=2):
    check_conjugates(two, monotone(two, conditions))

random.seed(1)
sets = all_predicates(five)
for _ in range(200):
    check_conjugates(five, monotone(five, [random.sample(sets, random.randint(0, 4)) for s in five]))
print(f"(6), (7) and Lemma 8 hold for all {len(antichains) ** 2} monotone transformers on two positions.")
# %%
def extremes(G):
    """The least and the greatest fixed points of Some•All, then of All•Some."""
    Some, All = transformers(G)
    return mu(Some * All), nu(Some * All), mu(All * Some), nu(All * Some)

W, not_L, L, not_W = extremes(G)
print("won  ", W)
print("lost ", L)
print("drawn", not_L & not_W)
plot_graph(G)
# %%
def solves_9(G, X, Y):
    Some, All = transformers(G)
    return X == Some(Y) and Y == All(X)

def law_9(G):
    least_X, greatest_X, least_Y, greatest_Y = extremes(G)
    Some, All = transformers(G)
    assert least_X <= Some(least_Y) and least_Y <= All(least_X), "(1) and (2)"
    assert solves_9(G, least_X, least_Y) and solves_9(G, greatest_X, greatest_Y), "(9)"

law_9(G)
# %%
X, Y = W, not_W
assert X == (Some * All)(X) and Y == (All * Some)(Y)
assert not solves_9(G, X, Y)
Some(Y) - X
# %%
def cycle(n):
    return graph({i: [(i + 1) % n] for i in range(n)})

def solutions(G):
    Some, All = transformers(G)
    return [(Some(Y), Y) for Y in all_predicates(G) if solves_9(G, Some(Y), Y)]

def law_of_kernels(G):
    least_X, greatest_X, least_Y, greatest_Y = extremes(G)
    pairs = solutions(G)
    assert all(least_X <= X <= greatest_X and least_Y <= Y <= greatest_Y for X, Y in pairs)
    assert sorted(map(list, kernels(G))) == sorted(list(Y) for X, Y in pairs if X == ~Y)
    unique = [s for s in G if len({(s in X, s in Y) for X, Y in pairs}) == 1]
    assert least_X | least_Y == unique, "(10)"

law_of_kernels(G)
assert all(len(kernels(cycle(n))) == (0 if n % 2 else 2) for n in range(1, 50))
table([(n, len(solutions(cycle(n))), [list(Y) for Y in kernels(cycle(n))]) for n in range(1, 7)],
      header=["cycle", "solutions of (9)", "kernels"])
# %%
def laws_11_to_13(G):
    W, not_L, L, not_W = extremes(G)
    U = W | L
    assert U == ~(W ^ not_L), "(11)"
    assert everywhere(U) == everywhere(~(W ^ not_L)), "(12)"
    assert ~U == not_L & not_W, "(13)"

laws_11_to_13(G)
# %%
def lemma_14(G):
    Some, All = transformers(G)
    W, _, L, _ = extremes(G)
    U = W | L
    assert ~U <= Some(~U), "a draw can be held"
    assert ~U <= All(~U | W), "leaving a draw loses"
    assert L <= All(W), "from L there is no escape"
    assert U & Some(~U) <= W, "moves from U to ¬U start in W"

lemma_14(G)
# %%
plot_graph(truncate(G), title="The truncated move relation")
# %%
def verdict(g, player):
    s = strategy(g, player)
    return verify(s).verdict if s else "losing"

def theorem_15(G):
    W, _, L, _ = extremes(G)
    U = W | L
    assert truncate(G).moves == [(s, t) for s, t in G.moves if (s in U) == (t in U)]
    cut_W, _, cut_L, _ = extremes(truncate(G))
    assert cut_W == W and cut_L == L, "truncation keeps W and L"
    for s in G:
        claim = ("non-losing", "non-losing")
        if s in U:
            claim = ("winning", "losing") if s in W else ("losing", "winning")
        assert (verdict(G[s], "I"), verdict(G[s], "II")) == claim, "Theorem 15"

theorem_15(G)
[g.position for g in verify(strategy(G["g"], "I")).play]  # a draw being held
# %%
def first_loop(G):
    Some, All = transformers(G)
    f = All * Some
    closed = [z for z in all_predicates(G) if f(z) <= z]
    x = predicate(G, False)
    steps = []
    while True:
        assert x <= f(x) and all(x <= z for z in closed), "the invariant"
        steps.append(x)
        if f(x) <= x:
            break
        x = f(x)
    assert x == mu(f) and steps == iterate(f, False).steps
    return steps

first_loop(G)
# %%
def section_3(G, mended, most_rounds):
    Some, All = transformers(G)
    l, w, b = predicate(G, False), predicate(G, False), All(False)
    m = list(G.moves)
    states = [(l, w, b, m)]
    while ~l & b and len(states) <= most_rounds:
        x = Some(~l & b)
        if mended:
            l = b
        w, b = w | x, predicate(G, lambda s: all(t in x for r, t in m if r == s))
        m = [(s, t) for s, t in m if t not in x]
        states.append((l, w, b, m))
    return states

def show(states):
    return table([(k, *map(" ".join, predicates), len(m)) for k, (*predicates, m) in enumerate(states)],
                 header=["round", "l", "w", "b", "moves in m"])

show(section_3(G, mended=False, most_rounds=6))
# %%
show(section_3(G, mended=True, most_rounds=6))
# %%
plot_graph(G, show=rounds(G))
# %%
def invariant(G):
    Some, All = transformers(G)
    closed = [p for p in all_predicates(G) if All(Some(p)) <= p]
    states = rounds(G)
    for r in states:
        assert r.l <= r.b and r.w == Some(r.l) and r.b == All(r.w)
        assert all(r.l <= p for p in closed)
        assert r.m.moves == [(s, t) for s, t in G.moves if t not in r.w]  # the last three lines
    W, _, L, _ = extremes(G)
    assert states[-1].l == L and states[-1].w == W
    assert [(r.l, r.w, r.b, list(r.m.moves)) for r in states] == section_3(G, True, len(G))

invariant(G)
# %%
loop = graph({"a": ["a", "end"]})
a = loop["a"]
assert not solve(loop).draw and outcome(a) == "win" and outcome(a + a) == "draw"
plot_graph(a + a, title="a + a")
# %%
def section_4(G):
    Some, All = transformers(G)
    W, _, L, _ = extremes(G)
    reach = matrix(G).closure()
    on_a_cycle = [s for s in G if (s, s) in matrix(G) * reach]
    assert mu(All) == ~transformers(reach)[0](on_a_cycle), "μAll is where no cycle can be reached"
    assert mu(All) <= W | L
    assert all(outcome(G[s] + G[s]) == "lose" for s in mu(All)), "tit for tat"
    assert all(outcome(G[s] + G[t]) == outcome(G[t]) for s in L for t in G), "a lost position is zero"

section_4(G)
print("well-founded:", *mu(All))
print("won, but drawn when doubled:", *(s for s in W if outcome(G[s] + G[s]) == "draw"))
# %%
def steps_to_top(n):
    Some, All = transformers(graph({"top": range(n)} | {heap: [heap - 1] for heap in range(1, n)}))
    return next(k for k, p in enumerate(iterate(All, False).steps) if "top" in p)

steps = {n: steps_to_top(n) for n in [1, 10, 100, 1000, 10000]}
assert all(k == n + 1 for n, k in steps.items())
steps
# %%
laws = [law_5, laws_of_relations, laws_6_to_8, law_9, law_of_kernels, laws_11_to_13, lemma_14, theorem_15,
        first_loop, invariant, section_4]
games = [random_graph(1 + seed % 7, 1 + seed % 3 / 2, seed=seed) for seed in range(1000)]
for H, law in product(games, laws):
    law(H)
mixed = sum(1 for s in map(solve, games) if s.win and s.lose and s.draw)
print(f"All hold. {mixed} of the games have won, lost and drawn positions at once.")

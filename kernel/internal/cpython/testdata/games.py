import networkx as nx, numpy as np, pandas as pd, sympy

R = ruleset(lambda n: [n - k for k in (1, 2) if k <= n])
s = solve(explore(R(4)))
G = graph({"a": ["b"], "b": ["a", "c"]})
np.array(nim_values(R, 5)).tolist(), pd.Series(s).to_dict(), sorted(np.array(s.lose).tolist()), np.array(matrix(G)).tolist()
# => ([0, 1, 2, 0, 1], {4: 'win', 3: 'lose', 2: 'win', 1: 'win', 0: 'lose'}, [0, 3], [[0, 1, 0], [1, 0, 1], [0, 0, 0]])
pd.Series([value(game("{1|0}")), star(2)]).map(str).tolist(), pd.Series(range(4)).map(lambda n: outcome(R(n))).tolist(), list(nx.DiGraph(G).edges)
# => (['{1|0}', '*2'], ['lose', 'win', 'win', 'lose'], [('a', 'b'), ('b', 'a'), ('b', 'c')])
np.random.default_rng(0).shuffle(explore(R(9)).positions) ### "TypeError: a library has changed its copy of a sequence"
# %%
np.array(graph(left=[(1, 2)])) ### "TypeError: a partizan graph cannot go to a library"
# %%
# Node Kayles on a path is Dawson's chess, whose nim values are A002187.
[nim_value(node_kayles(nx.path_graph(n))) for n in range(1, 9)]
# => [1, 1, 2, 0, 3, 1, 1, 0]
lonely = nx.Graph([(1, 2)])
lonely.add_node(3)
graph(lonely).moves, len(graph(lonely)), graph(nx.DiGraph([(1, 2)])).moves, graph(nx.MultiDiGraph([(1, 2), (1, 2)])).moves, graph(lonely.edges).moves
# => ([(1, 2), (2, 1)], 3, [(1, 2)], [(1, 2)], [(1, 2)])
value(snort(nx.path_graph(3))), value(col(nx.path_graph(2), left=[0])), graph(left=nx.DiGraph([(1, 2)]), right=nx.DiGraph([(2, 1)])).moves
# => (+-2, 1/2, [(1, 2, 'L'), (2, 1, 'R')])
# %%
df = pd.DataFrame({"n": [1, 2, 4], "y": [3.0, None, 9.0]})
table(df)
# => n     y
# => -  ----
# => 1   3.0
# => 2  None
# => 4   9.0
table(df.set_index("n").y.dropna())
# => n    y
# => -  ---
# => 1  3.0
# => 4  9.0
[round(c, 9) for c in fit(df.dropna().n, df.dropna().y.to_numpy()).coefficients]
# => [1.0, 2.0]
def same(f, g):
    f.save("f.svg")
    g.save("g.svg")
    return read_text("f.svg") == read_text("g.svg")
assert same(plot(df.set_index("n")), plot([1, 2, 4], {"y": [3.0, None, 9.0]}))
assert same(plot(df.n, df.y), plot([1, 2, 4], [3.0, None, 9.0]))
assert same(plot(np.arange(3), {"a": np.ones(3)}), plot([0, 1, 2], {"a": [1, 1, 1]}))
assert same(plot_grid(np.eye(2, dtype=int)), plot_grid([[1, 0], [0, 1]]))
# %%
# Rules may use libraries, and read them without changing them.
primes = ruleset(lambda n: [n - p for p in range(2, n + 1) if sympy.isprime(p)])
[n for n in range(60) if outcome(primes(n)) == "lose"], primes.why_slow.split(": ")[1]
# => ([0, 1, 9, 10, 25, 34, 35, 49, 55], 'uses a library in CPython')
D = nx.DiGraph([(1, 2), (2, 3)])
walk = ruleset(lambda v: list(D.succ[v]) if isinstance(D.graph, dict) else [])
outcome(walk(1)), D.degree[1], len(D.edges), nx.is_tree(D), outcome(walk(2))
# => ('lose', 1, 2, True, 'win')
assert "uses a library in CPython" in walk.why_slow
D.add_edge(3, 4)
outcome(walk(1)) ### "RuntimeError: .*D was changed in place"
# %%
steps = np.array([1, 2])
view = steps[:1]
take = ruleset(lambda n: [n - k for k in steps if k <= n])
before = outcome(take(3))
view[0] = 3
outcome(take(3)) ### "steps was changed in place"
# %%
sizes = [1]
holder = nx.Graph(sizes=sizes)
take = ruleset(lambda n: [n - k for k in holder.graph["sizes"] if k <= n])
before = outcome(take(2))
sizes.append(2)
outcome(take(2)) ### "holder was changed in place"
# %%
def eat(v):
    options = list(D[v])
    D.remove_edges_from([(v, w) for w in options])
    return options
outcome(ruleset(eat)(1)) ### "D was changed in place"
# %%
nodes = iter(D)
outcome(ruleset(lambda v: list(nodes))(1)) ### "nodes: the rules would use up this iterator"
# %%
outcome(ruleset(lambda n: [np.random.randint(n)] if n else [])(5)) ### "draws random numbers"
# %%
outcome(ruleset(lambda n: [np.random.default_rng().integers(n)] if n else [])(5)) ### "draws random numbers"
# %%
outcome(ruleset(lambda n: list(nx.gnp_random_graph(n, 0.5)))(2)) ### "draws random numbers"
# %%
def seeded(n):
    np.random.seed(n)
    return [np.random.randint(n), np.random.default_rng(n).integers(n)] if n else []
outcome(ruleset(seeded)(1))
# => 'win'
np.savetxt("steps.txt", [1, 2])
outcome(ruleset(lambda n: [n - int(k) for k in np.loadtxt("steps.txt") if k <= n])(3)) ### "the rules read .*steps.txt through a library"
# %%
outcome(ruleset(lambda v: list(D[v]))(4), folder="proofs") ### "the variable D: a library's DiGraph cannot travel"
# %%
outcome(primes(10), folder="proofs")
# => 'lose'
# %%
# A temperature goes as a number. As text it would be drawn on an axis of labels.
heat = [temperature(domineering(2, n)) for n in range(1, 6)]
np.array(heat, dtype=float).tolist(), pd.Series(heat).max(), pd.Series([mean(game("{3|1}"))]).dtype == int
# => ([-1.0, 1.0, 1.25, 0.0, -0.5], Fraction(5, 4), True)
pd.DataFrame(table([{"a": 1, "b": 2}])).to_dict("list"), np.array(table([[1, 2]])).tolist()
# => ({'a': [1], 'b': [2]}, [[1, 2]])
pd.DataFrame(table([[1, 2]], header=["a", "a"])) ### "two of its columns have the same name"
# %%
# SymPy's numbers are positions, nim values and games, and a set has them in order.
one, half = sympy.Integer(1), sympy.Rational(1, 2)
nim_values(ruleset(lambda n: [n - sympy.totient(n)] if n else []), 6), outcome(R(3 * one)), s[one], mex([one - 1, one])
# => ([0, 1, 0, 0, 1, 0], 'lose', 'win', 2)
game(half) == game("1/2"), game(1) == one, one == game(1), half < game(1), value(one + star(1)), list({3 * one, 2, half, one})
# => (True, True, True, True, 1*, [1/2, 1, 2, 3])
R(half) ### "cannot be a position: it is a library's object"
# %%
R(np.arange(2)) ### "cannot be a position: it is a library's object"
# %%
# In a library a game shows as its notation, but compares and adds as a game.
frame = pd.DataFrame({"v": [value(game(text)) for text in ["10", "9", "*", "0", "+-1"]]})
frame.tail(2).to_csv(index=False).split(), frame.v[2] == star(1), frame.v.map("{:>3}".format)[2], frame.v.value_counts().sum()
# => (['v', '0', '+-1'], True, '  *', 5)
(frame.v == 0).tolist(), (frame.v > 0).tolist(), (game("{1|-1}") == frame.v).tolist()
# => ([False, False, False, True, False], [True, True, False, False, False], [False, False, False, False, True])
frame.v.head(2).max(), value(frame.v.sum()), [value(g) for g in 1 - 2 * -frame.v], frame.v.map(lambda g: value(g + g)).tolist()
# => (10, {20*|18*}, [21, 19, 1, 1, 1], [20, 18, 0, 0, 0])
np.array([game("1/2"), game(2)], dtype=float).tolist(), frame.groupby("v", sort=False).size().tolist()
# => ([0.5, 2.0], [1, 1, 1, 1, 1])
frame.sort_values("v") ### "TypeError: .* are not ordered"
# %%
frame.v.tail(3).max() ### "TypeError: .* are not ordered"
# %%
frame.v == "0" ### `for notation write game\(`
# %%
frame.v.astype(float) ### `the game \* is not a number`
# %%
loopy = np.array([0, 1, infinity(1)])
(loopy == 0).tolist(), (loopy ^ 1).tolist() == [1, 0, infinity(0)]
# => ([True, False, False], True)
# %%
# An attribute that is a function of ours gets its arguments as they are, also those that cannot cross.
holder = nx.Graph()
holder.same = lambda x: x
figure = plot([1, 2])
holder.same(7), holder.same(figure) is figure, holder.has_node(7)
# => (7, True, False)
holder.nothing(1) ### "AttributeError: .*nothing"

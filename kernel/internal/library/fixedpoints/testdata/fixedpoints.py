G = graph({1: [2], 2: [3], 4: [4, 2]})
s = solve(G)
(list(s.win), list(s.lose), list(s.draw), [s.depth(p) for p in G], [s.move(p) for p in G])
# => ([2], [1, 3], [4], [2, 1, 0, None], [2, 3, None, 4])
[list(p) for p in [s.win | s.draw, ~s.win & s.lose, s.lose ^ True, True - s.lose, s.win & False]]
# => [[2, 4], [1, 3], [2, 4], [2, 4], []]
(s.win <= ~s.lose, s.win <= s.draw, False <= s.win, s.win | ~s.win == True, bool(s.win), everywhere(s.win))
# => (True, False, True, True, True, False)
# Graphs with the same positions share predicates, in whatever order they list them.
Some, All = transformers(graph({4: [3], 3: [2], 2: [1]}))
(list(Some(s.lose)), s.lose == All(False) | predicate(G, [3]))
# => ([4, 2], True)
s.win & solve(graph({1: [5]})).win ### "positions"
# %%
Some == All ### "compare"
# %%
mu(transformer(G, lambda p: ~p)) ### "monotone"
# %%
it = iterate(transformer(G, lambda p: ~p), [1])
(it.sizes, it.period, it.limit)
# => ([1, 3], 2, None)
iterate(transformers(random_graph(1000000, 1))[0], True, engine="dense") ### `dense.*engine="sparse"`
# %%
iterate(Some, False, engine="gpu") ### `"dense" or "sparse"`
# %%
(matrix(G).shape, matrix(G)[3, 1], matrix(G).spectral_radius(), rounds(G)[-1].m.moves)
# => ((4, 4), 1, 1.0, [(2, 3), (4, 4)])
# %%
# Transformers join, with predicates on either side.
Some, All = transformers(G)
end = predicate(G, [3])
[list(x) for x in [mu(end | Some), mu(Some | [3]), nu(~end & Some), (True & All)(False), (All & Some)([2, 3]), mu(end | All & Some)]]
# => [[1, 2, 3, 4], [1, 2, 3, 4], [4], [3], [1, 2], [1, 2, 3]]
Some * end ### "transformer \\* predicate"
# %%
M = matrix(G)
same = relation(G, [(p, p) for p in G])
(list(M * M), list(M.T), len(~M), (4, 2) in M, (2, 4) in M, (9, 1) in M, bool(M - M), M & same == [(4, 4)], [(1, 1)] * M == {(1, 2)})
# => ([(1, 3), (4, 2), (4, 3), (4, 4)], [(2, 1), (2, 4), (3, 2), (4, 4)], 12, True, False, False, False, True, True)
(M <= M.closure(), M < M, M.closure() > same, M >= same, M == M.T, M != M.T, M.closure() == same | M | M * M)
# => (True, False, True, False, False, True, True)
(M == matrix(graph([(4, 2), (2, 3), (4, 4), (1, 2)])), list(transformers(M.T)[0]([4])), M * M * M)
# => (True, [2, 4], <3 pairs of 4 positions: {(4, 2), (4, 3), (4, 4)}>)
1 in M ### `a pair of positions \(p, q\)`
# %%
M == 0 ### "a relation or a list of pairs"
# %%
M * end ### `transformers\(R\)`
# %%
relation(G, [(1, 7)]) ### "7 is not a position"
# %%
~matrix(random_graph(100000, 1)) ### "at most 4,294,967,294 pairs"
# %%
square = graph({i: [(i + 1) % 4] for i in range(4)})
([list(L) for L in kernels(square)], len(kernels(square, limit=1)), kernels(nim(2, 3)) == [solve(nim(2, 3)).lose])
# => ([[0, 2], [1, 3]], 1, True)
kernels(solve(square, misere=True)) ### "normal play"
# %%
w = watch(lambda: [mu(end | Some), iterate(All, False).period])
(w.result[1], [s.size for s in w.steps if s.operator == "mu"] == iterate(end | Some, False).sizes, max(s.level for s in w.steps))
# => (1, True, 0)
watch(mu(Some)) ### `watch\(lambda: mu\(f\)\)`
# %%
w == end ### `\.result`
# %%
# A watch that fails leaves nothing behind.
watch(lambda: mu(transformer(G, lambda p: 1 // 0))) ### "zero"
# %%
watch(lambda: mu(Some)).steps
# => [step(level=0, size=0, operator='mu')]
# %%
# A dict of bools stands for its true keys, and no other mapping for a set.
marked = {1: False, 3: True}
[list(p) for p in [predicate(G, marked), Some(marked), ~end | marked, mu(Some & marked), iterate(Some, marked).steps[0], transformer(G, lambda p: marked)(True)]]
# => [[3], [2], [1, 2, 3, 4], [], [3], [3]]
(end == marked, list(relation(G, {(1, 1): False, (1, 2): True})), list(M & {(1, 2): False}))
# => (True, [(1, 2)], [])
predicate(G, {1: [2]}) ### `1 has \[2\]: choose among its keys`
# %%
predicate(G, nim_values(G)) ### "choose among its keys"
# %%
from collections import defaultdict
predicate(G, defaultdict(lambda: True)) ### "got defaultdict"
# %%
Some(solve(G)) ### `\.win, \.lose or \.draw`

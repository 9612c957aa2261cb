moves = {"a": ["b", "c"], "b": ["a"], "c": ["a", "d"], "d": ["d"], "e": []}
P = parity_game(moves, {"a": 0, "b": "odd", "c": "odd", "d": False, "e": 1}, lambda p: "cabde".index(p))
s = solve(P)
(P, s, list(s.even), list(s.odd), [s.move(p) for p in P], [s.winner(p) for p in P], verify(s).verdict)
# => (<parity game: 5 positions, 6 moves, priorities 0 to 4>, <solution of a parity game: Even wins 3 positions, and Odd 2>, ['a', 'b', 'e'], ['c', 'd'], ['b', None, 'd', None, None], [0, 0, 1, 1, 0], 'winning')
(sorted(attractor(P, ["d"], 1)), sorted(attractor(P, False, "even")), len(P), "a" in P, P.owner("b"), P.priority("b"), P.start)
# => (['c', 'd'], ['e'], 5, True, 1, 2, 'a')
write(P, "p.pg.gz")
(read("p.pg.gz") == P, P == parity_game(P.graph, P.owner, lambda p: 0), predicate(P, ["a"]) <= s.even)
# => (True, False, True)
"a" in s ### `p in s\.even`
# %%
bool(s) ### `s\.even`
# %%
s["a"] ### `s\.even`
# %%
P == s.even ### `solve\(P\)\.even`
# %%
minimize(P) ### `give its \.graph`
# %%
solve(P, misere=True) ### "no misère play"
# %%
write(P, "p.csv") ### `must end in \.gm, \.pg`
# %%
parity_game(moves, {"a": 0}, lambda p: 0) ### `the owner of "b"`
# %%
parity_game(moves, lambda p: 2, lambda p: 0) ### `the owner of "a": want 0 or "even"`
# %%
parity_game(moves, lambda p: 0, lambda p: -1) ### `the priority of "a": want an int from 0`
# %%
parity_game(moves, lambda p: 0, [1, 2]) ### "a dict or a function"
# %%
# A partizan graph stands for its turns.
T = buchi_game(equations("a = {a|a}"), lambda p: p[1], lambda p: p[1] == "R")
list(solve(T).even)
# => [('a', 'L'), ('a', 'R')]
# %%
# A dict of bools stands for its true keys.
B = buchi_game({1: [1], 2: [2]}, {1: 0, 2: 0}, {1: False, 2: True})
(list(solve(B).even), list(attractor(B, {1: True, 2: False}, 0)))
# => ([2], [1])
attractor(B, {1: "no", 2: "yes"}, 0) ### `target: a dict stands for a set only if`

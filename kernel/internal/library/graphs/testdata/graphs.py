G = graph({"a": ["b", "c", "b"], "d": ["a"]})
(G.positions, G.moves, len(G), G.move_count, G.impartial, "c" in G, "z" in G)
# => (['a', 'b', 'c', 'd'], [('a', 'b'), ('a', 'c'), ('d', 'a')], 4, 3, True, True, False)
P = graph(left={1: [2]}, right={2: [1, 3]})
(P.moves, P.impartial, graph(P.moves) == P, [g.position for g in P[2].right], P[2].left)
# => ([(1, 2, 'L'), (2, 1, 'R'), (2, 3, 'R')], False, True, [1, 3], [])
P[2].options ### "options is for impartial games"
# %%
G["z"] ### "'z'"
# %%
# Positions that are easily hashed or compared badly.
deep = ()
for _ in range(50):
    deep = (deep,)
odd = [None, False, 1, "1", (1,), 1 << 32, 1 << 64, -1 << 200, deep]
H = graph(list(zip(odd, odd[1:])))
(len(H), list(H.positions) == odd, solve(H).depth(None), deep in H)
# => (9, True, 8, True)
graph({1: [[2, 3]]}) ### "tuple"
# %%
graph({1: [0.5]}) ### "float"
# %%
graph([(1, 2), (2, 3, "L")]) ### "some moves name a player"
# %%
(G.positions[1:3], G.positions[-1], G.positions + ["e"], G.positions.index("c"), sorted(G.moves)[-1])
# => (['b', 'c'], 'd', ['a', 'b', 'c', 'd', 'e'], 2, ('d', 'a'))
G.positions.append("e") ### `list\(...\)`
# %%
explore(nim(5, 5), limit=35) ### "limit of 35 positions"
# %%
(len(explore(nim(5, 5), limit=36)), explore(G, ["a"]).positions, len(turns(P)))
# => (36, ['a', 'b', 'c'], 6)
for name in ["p.csv", "p.tsv", "p.txt", "p.dot", "p.json", "p.hgame"]:
    for original in [P, explore(nim(1, 2))]:
        write(original, name)
        check(read(name) == original, name)
write(solve(nim(2, 2), misere=True), "s.hgame")
read("s.hgame")[0, 1]
# => 'lose'
s = read("s.hgame")
(s.positions[:2], s.moves[0], s.move_count, s.play((1, 1)))
# => ([(2, 2), (0, 2)], ((2, 2), (0, 2)), 18, <a board to play ⟨(1, 1)⟩ on: 4 positions>)
play(s) ### `s.play\(p\)`
# %%
table([{"b": 1, "why": "x", "a": 2}]).save("t.csv")
(read("t.csv", columns=("a", "b")).moves, read("t.csv", format="csv", columns=["b", 2], undirected=True).moves)
# => ([(2, 1)], [(1, 2), (2, 1)])
read("t.csv", columns=(0, 1.5)) ### "want a name or an int, got float"
# %%

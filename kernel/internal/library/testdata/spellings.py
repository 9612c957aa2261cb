# True and 1 are one position, shown as it was first met.
R = ruleset(lambda p: [(p[0] - k, not p[1]) for k in [1, 2] if k <= p[0]])
G = explore(R, [(n, t) for n in range(5) for t in [0, 1]])
(len(G), G.positions[:3], (4, True) in G, explore(R(3, True)) == explore(R(3, 1)))
# => (10, [(0, 0), (0, 1), (1, 0)], True, True)
H = graph([(True, 2), (2, 1), (0, False)])
(H.positions, H.moves, solve(H)[1])
# => ([True, 2, 0], [(True, 2), (2, True), (0, 0)], 'draw')
s = solve(R, box=(5, 2))
(s[3, True], s[4, False], s.depth((4, True)))
# => ('lose', 'win', 3)
plot_grid(solve(graph({(0, True): [(1, False)]})))
# => <figure: a grid of 2 × 2 cells>
(nim_value(nim(True, 2)), outcome(wythoff(True, 2)), nim_value(subtraction([1])(True)), len(explore(hackenbush([(False, 1, "L"), (True, 2, "R")]))))
# => (3, 'lose', 1, 3)
# A line of play sees that it has come back, and the games of two rulesets stay apart.
flip = ruleset(lambda p: [not p])
(len(playout(flip(1))), len(flip(1).options[0].options), len(explore(flip(1))))
# => (3, 1, 2)
mixed = ruleset(lambda p: [ruleset(lambda q: [])(True), nim(1)] if p == "start" else [])
nim_value(mixed("start"))
# => 2
# %%
# A file that holds both keeps both.
table([{"source": p, "target": q} for p, q in [(2, True), (True, 1), (1, 0)]]).save("both.csv")
B = read("both.csv")
write(B, "both.hgame")
[(len(G), solve(G)[True], solve(G)[1], nim_value(G[2] + G[True]), len(explore(G[2] + G[2]))) for G in [B, read("both.hgame")]]
# => [(4, 'lose', 'win', 1, 16), (4, 'lose', 'win', 1, 16)]
# %%
# Frozensets.
def take(left: frozenset[int]) -> list[frozenset[int]]:
    assert type(left) is frozenset
    return [left - {x, x + 1} for x in left if x + 1 in left]
dawson = ruleset(take)
[nim_value(dawson(frozenset(range(-4, n - 4)))) for n in range(11)]
# => [0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3]
G = explore(dawson(frozenset({300, 299, -1, 0})))
(G.positions, frozenset({False, -1}) in G, G[frozenset({0, -1})])
# => ([frozenset({-1, 0, 299, 300}), frozenset({299, 300}), frozenset({-1, 0}), frozenset()], True, ⟨frozenset({-1, 0})⟩)
for name in ["a.csv", "a.txt", "a.dot", "a.json", "a.hgame"]:
    write(G, name)
    assert read(name).positions == G.positions
words = ruleset(lambda p: [p | {w} for w in ["b", "aa", (1,), None, frozenset([2])] if w not in p])
len(explore(words(frozenset())))
# => 32
dawson({1, 2}) ### "write frozenset"
# %%
dawson(frozenset({0.5})) ### "the float 0.5 cannot be a position"
# %%
outcome(ruleset(lambda p: p - {min(p)})(frozenset({1, 2}))) ### "for one move write \\[frozenset"
# %%
nested = frozenset()
for _ in range(1001):
    nested = frozenset([nested])
dawson(nested) ### "can nest 1,000"

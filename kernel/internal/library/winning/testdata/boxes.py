def queen(p):
    a, b = p
    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)] + [(a - k, b - k) for k in range(1, min(p) + 1)]

def agrees(R, box, misere=False):
    s = solve(R, misere, box)
    t = solve(explore(R, s.positions if R.impartial else [p for p, _ in s]), misere)
    return all(s[p] == t[p] and s.depth(p) == t.depth(p) and s.move(p) == t.move(p) for p in s)

# Wythoff's pairs.
R = ruleset(queen)
s = solve(R, box=(9, 14))
[(a, b) for a, b in s.lose if a <= b], len(s), s[3, 5], s.move((4, 5)), s.move((0, 0)), s.depth((1, 2)), s.by_depth[0]
# => ([(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13)], 126, 'lose', (1, 2), None, 2, 1)
solve(R, box=[2, 3])
# => solution of 6 positions, greatest depth 2
# =>   win  4   (0, 1), (0, 2), (1, 0), (1, 1)
# =>   lose 2   (0, 0), (1, 2)
# =>   draw 0
Some, All = transformers(explore(R, s.positions))
Some(s.lose) == s.win, nim_values(R, box=(9, 14)) == nim_values(wythoff(8, 13))
# => (True, True)
plot_grid(s), plot_distribution(nim_values(R, box=(3, 3))), plot_convergence(s)
# %%
# Symmetry, verdicts, cycles and turns.
def odd(p):
    heaps = (min(p), max(p))
    return {(2, 3): "win", (1, 4): "lose", (3, 3): "draw"}.get(heaps) or queen(p) + [(5, 5)] * (heaps == (0, 4))

both = [ruleset(odd), ruleset(odd, canonical=lambda p: (min(p), max(p))), ruleset(odd, canonical=lambda p: (max(p), min(p)))]
partizan = ruleset(left=odd, right=lambda p: queen(p)[1::2])
[agrees(R, (7, 7), misere) for R in both + [partizan] for misere in (False, True)] == [True] * 8
# => True
[all(v == nim_value(R(p)) for p, v in nim_values(R, box=(7, 7)).items()) for R in both]
# => [True, True, True]
# A bar of chocolate is won exactly if it has an even number of squares.
def snaps(p):
    a, b = p
    return [[(k, b), (a - k, b)] for k in range(1, a) if b] + [[(a, k), (a, b - k)] for k in range(1, b) if a]

bars = nim_values(ruleset(snaps, splits=True), box=(9, 9))
all(bars[a, b] == (a * b - 1) % 2 for a in range(1, 9) for b in range(1, 9))
# => True
solve(ruleset(snaps, splits=True), box=(9, 9))  ### "ask for its nim values"
# %%
solve(ruleset(lambda p: [(p[0] + 1, 0)]), box=(3, 1))  ### `the move from \(2, 0\) to \(3, 0\) leaves the box \(3, 1\)`
# %%
s[9, 0]  ### "KeyError: .* not a position of this box"
# %%
s.graph  ### "a box stores none"
# %%
plot_graph(s)  ### "a box stores none"
# %%
# A file gives the answers back, without the rules.
def again(x):
    write(x, "box.hgame")
    return read("box.hgame")

for t in [solve(both[1], box=(7, 7)), solve(partizan, True, (7, 9)), solve(subtraction([1, 4]), box=20)]:
    back = again(t)
    check([(p, back[p], back.depth(p)) for p in back] == [(p, t[p], t.depth(p)) for p in t] and str(back) == str(t) and back.misere == t.misere)
for v in [nim_values(both[0], box=(7, 7)), bars, nim_values(both[0](6, 6))]:
    check(list(again(again(v)).items()) == list(v.items()))
plot_grid(again(s)), plot_distribution(again(bars)), again(nim_values(graph({"a": ["a", "b"], "b": ["end"]})))["a"]
again(s).move((4, 5))  ### "needs the rules"
# %%
write(s, "s.csv")  ### "only a .hgame file can hold a solution"
# %%
write(bars, "s.csv")  ### "only a .hgame file can hold nim values"
# %%
# Equal heaps cancel, which keeps outcomes and not depths.
two_heaps = ruleset(lambda p: queen(p)[:sum(p)], canonical=lambda p: (0, 0) if p[0] == p[1] else p)
write(solve(two_heaps, box=(5, 5)), "s.hgame")  ### "would hold depths, but the hint canonical"
# %%
plot_distribution(solve(subtraction([1]), box=5))  ### "has no nim values"
# %%
solve(wythoff(3, 3), box=(3, 3))  ### "want a ruleset"
# %%
nim_values(partizan, box=(3, 3))  ### "partizan"
# %%
nim_values(grundys_game, 3, box=3)  ### "not both"

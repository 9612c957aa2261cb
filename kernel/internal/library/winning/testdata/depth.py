# Depths agree with the solver's, also where a search has to prove them in an infinite game.
for seed in range(12):
    G = random_graph(40, 1.8, seed=seed)
    options = {p: [h.position for h in G[p].options] for p in G}
    R = ruleset(options.get)
    for misere in [False, True]:
        s = solve(G, misere)
        assert all(depth(R(p), misere=misere) == depth(G[p], misere=misere) == depth(G[p] + 0, misere=misere) == s.depth(p) for p in G)
# From 0 a long chain wins, but a quicker win lies in a wide and infinite tree.
def moves(p):
    if p == 0:
        return [30, "w"]
    if isinstance(p, int):
        return [p - 1 or None]
    return [] if p is None or p == "w" + "b" * 8 else [p + "b"] if len(p) % 2 else [p + c for c in "acdb"]
depth(ruleset(moves)(0)), depth(ruleset(lambda n: [n, n + 1] if n else [0])(0)), depth(-game("{1|}"), "R")
# => (9, None, 1)
depth(game(1)) ### "say who moves"
# %%
# A move in a sum with an infinite part asks about few positions.
asked = set()
up = ruleset(lambda n: asked.add(n) or [n + 1, 0] if n else [])
best_move(up(1) + star(0)).position, len(asked) < 50000
# => ((0, 0), True)

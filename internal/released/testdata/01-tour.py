# %%
G = graph({"a": ["b", "c"], "b": ["a", "end"], "c": ["d"], "d": ["c", "b"]})
plot_graph(G)
# %%
solve(G)
# %%
def moves(heaps):
    for i, n in enumerate(heaps):
        others = heaps[:i] + heaps[i + 1:]
        for shares in range(2, n + 1):  # fair shares
            if n % shares == 0:
                yield others + (n // shares,) * shares
        for j, m in enumerate(others):  # varied pairs
            if m < n:
                yield (*others[:j], *others[j + 1:], m + n)

almonds = ruleset(moves, canonical=lambda heaps: tuple(sorted(heaps)))
[g.position for g in almonds(4, 2).options]
# %%
ten = almonds((10,))
print(outcome(ten))
[g.position for g in playout(ten)]
# %%
@cache
def partitions(n, least=1):
    if n == 0:
        return [()]
    return [(k, *rest) for k in range(least, n + 1) for rest in partitions(n - k, k)]

def census(n):
    G = explore(almonds, partitions(n))
    s, values = solve(G), nim_values(G)
    infinite = sum(not isinstance(v, int) for v in values.values())
    return n, len(G), len(s.win), len(s.lose), len(s.draw), infinite, values[(n,)]

rows = [census(n) for n in range(1, 15)]
table(rows, header=["almonds", "positions", "won", "lost", "drawn", "infinite values",
                    "value of one heap"])
# %%
assert [drawn for *_, drawn, _, _ in rows] == [0] * 10 + [45, 56, 82, 111]
# %%
G10, G11 = explore(almonds, partitions(10)), explore(almonds, partitions(11))
plot_convergence({"10 almonds": G10, "11 almonds": G11}, title="Fair Shares and Varied Pairs")
# %%
Some, All = transformers(G10)
assert mu(Some * All) == solve(G10).win
iterate(Some * All, False)
# %%
twelve, six = almonds((12,)), almonds((6,))
games = {"12": twelve, "6": six, "12 + 6": twelve + six}
table([(name, nim_value(g), outcome(g)) for name, g in games.items()],
      header=["heaps", "nim value", "outcome"])
# %%
pairs = explore(twelve + six)
assert solve(pairs)[(12,), (6,)] == "draw"
print(solve(pairs))
# %%
assert six == ten == star(2) and six + ten == 0
outcome(six + ten)
# %%
plot_distribution({f"{n} almonds": explore(almonds, partitions(n)) for n in [9, 10, 14]})

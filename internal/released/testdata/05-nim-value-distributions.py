# %%
kayles = octal("0.77")
plot_sequence(nim_values(kayles, 200), title="Kayles")
# %%
p = period(kayles)
assert (p.preperiod, p.period) == (71, 12)
periods = {code: period(octal(code)) for code in ["0.77", "0.07", "0.137", "0.156", "0.165"]}
table([(code, p.preperiod, p.period) for code, p in periods.items()],
      header=["game", "preperiod", "period"])
# %%
def throws(n):
    return [[left, n - down - left] for down in [1, 2] for left in range(n - down + 1)]

assert nim_values(ruleset(throws, splits=True), 200) == nim_values(kayles, 200)
# %%
grundy = nim_values(grundys_game, 10**5)
plot_sequence(grundy, title="Grundy's game")
# %%
plot_distribution(grundy, logy=True, title="Grundy's game, heaps below 100,000")
# %%
def is_rare(v):
    return (v >> 1).bit_count() % 2 == 0

rare = [n for n, v in enumerate(grundy) if is_rare(v)]
print(f"{len(rare)} heaps have rare values, and the largest of them is {rare[-1]}")
print("The largest lost heap is", max(n for n, v in enumerate(grundy) if v == 0))
plot(rare[1:], range(2, len(rare) + 1), logx=True, xlabel="heap size",
     ylabel="heaps with a rare value so far")
# %%
assert rare[-2:] == [36184, 82860] and len(rare) < 1287
# %%
values = nim_values(wythoff(60, 60))
plot_grid(values, title="Wythoff's game", xlabel="first heap", ylabel="second heap")
# %%
golden = (1 + math.sqrt(5)) / 2
lost = sorted((a, b) for (a, b), v in values.items() if v == 0 and a <= b)
assert lost == [(int(k * golden), int(k * golden**2)) for k in range(24)]
lost[:8]
# %%
n = 20_000
downhill = [(max(p, q), min(p, q)) for p, q in random_graph(n, 3).moves if p != q]

def turned(share):
    rng = random(1)
    return graph((q, p) if rng.random() < share else (p, q) for p, q in downhill)

plot_distribution({f"{percent}% turned": turned(percent / 100) for percent in [0, 30, 50]})
# %%
percents = range(0, 51, 2)
infinite, drawn = [], []
for percent in percents:
    G = turned(percent / 100)
    infinite.append(sum(not isinstance(v, int) for v in nim_values(G).values()) / len(G))
    drawn.append(len(solve(G).draw) / len(G))
assert infinite[0] == 0 and all(d <= i for d, i in zip(drawn, infinite))
plot(percents, {"infinite value": infinite, "drawn": drawn}, xlabel="moves turned round (%)",
     ylabel="share of positions")

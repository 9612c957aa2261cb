# %%
plot_convergence(random_graph(10000, 2), title="Shallow: a random game with 2 moves on average")
# %%
plot_convergence(subtraction([1, 2])(300), title="Deep: take 1 or 2 from a heap of 300")
# %%
plot_convergence(random_graph(10000, 3), title="Drawn: a random game with 3 moves on average")
# %%
@interact(moves=(1.0, 4.0, 0.05))
def convergence(moves=2.7):
    return plot_convergence(random_graph(50_000, moves))
# %%
ring = graph([(k, (k + 1) % 6) for k in range(6)] + [("in", 0), ("in", "end")])
Some, All = transformers(ring)
it = iterate(Some * All, [0])
assert it.period == 3 and it.limit is None
it
# %%
plot_iteration(it, title="An iteration with no limit")
# %%
G = random_graph(300, 3, seed=2)
Some, All = transformers(G)
f, rng = Some * All, random(1)
shares = [0, 0.25, 0.5, 0.75, 1]
starts = [predicate(G, lambda p: rng.random() < share) for share in shares]
runs = iterate_many(f, starts, engine="dense")
for start, run in zip(starts, runs):
    assert run.steps == iterate(f, start, engine="sparse").steps
    assert mu(f) <= run.steps[-1] <= nu(f)
plot_convergence({f"from {share:.0%}": run for share, run in zip(shares, runs)})
# %%
from functools import cache
from math import e, exp, log, sqrt
from statistics import mean, stdev

def predicted(moves):
    W = L = 0
    for _ in range(5000):
        L = exp(-moves * (1 - W))
        W = 1 - exp(-moves * L)
    return 1 - W - L

@cache
def measured(moves, n=100_000, seeds=5):
    "The share of draws, and its standard error over the seeds, which run on all cores."
    shares = sweep(lambda seed: len(solve(random_graph(n, moves, seed)).draw) / n, range(seeds))
    return mean(shares), stdev(shares) / sqrt(seeds)

means = [k / 10 for k in range(20, 41)]
# At the threshold itself a finite graph is far from the limit.
assert all(abs(measured(m)[0] - predicted(m)) < 0.02 for m in means if abs(m - e) > 0.2)
# %%
shares, errors = zip(*map(measured, means))
left = (plot(means, shares, yerr=errors, style="points", label=markdown("$10^5$ positions"),
             xlabel=markdown(r"mean number of moves $\lambda$"), ylabel="share of draws")
        + plot(means, predicted, label="predicted") + vline(e, label=markdown("$e$")))

gaps = [0.06 * 1.4**k for k in range(6)]
shares, errors = zip(*(measured(e + gap) for gap in gaps))
line = fit([log(gap) for gap in gaps], [log(share) for share in shares])
slope, error = line.coefficients[1], line.errors[1]
right = (plot(gaps, shares, yerr=errors, style="points", logx=True, logy=True, xlabel=markdown(r"$\lambda - e$"), ylabel="share of draws")
         + plot(gaps, lambda gap: exp(line(log(gap))), label=markdown(rf"$(\lambda - e)^\beta$, $\beta = {slope:.2f} \pm {error:.2f}$")))
assert abs(slope - 1 / 2) < 0.1
panels([[left, right]], width=7)
# %%
plot(means, (len(solve(random_graph(200_000, m)).by_depth) - 1 for m in means), style="points", logy=True,
     xlabel=markdown(r"mean number of moves $\lambda$"), ylabel="longest game under best play") + vline(e)
# %%
def put_or_take(n):
    square = isqrt(n) ** 2
    return [n - square, n + square] if n > 0 else []

epstein = ruleset(put_or_take)
decisions = {n: decide(epstein(n)) for n in [0, 1, 2, 3, 5, 92, 1177, 1_000_003]}
table(((n, d.outcome, d.explored) for n, d in decisions.items()),
      header=["n", "outcome", "positions explored"])
# %%
decide(epstein(92), limit=10)
# %%
lost = [0, 5, 20, 29, 45, 80, 101, 116, 135, 145, 165, 173, 236, 257, 397, 404, 445, 477, 540,
        565, 580, 585, 629, 666, 836, 845, 885, 909, 944, 949, 954, 975, 1125, 1177]
won = [1, 4, 9, 11, 14, 16, 21, 25, 30, 36, 41, 44, 49, 52, 54, 64, 69, 71, 81, 84, 86, 92, 100,
       105, 120, 121, 126, 136, 141, 144, 149, 164, 169, 174, 189, 196, 201, 208, 216, 225, 230,
       245, 252]
found = [decide(epstein(n)).outcome for n in range(253)]
assert [n for n in range(253) if found[n] == "win"] == won
assert [n for n in range(253) if found[n] == "lose"] == [n for n in lost if n < 253]
assert all(outcome(epstein(n)) == "lose" for n in lost)
{verdict: found.count(verdict) for verdict in ["win", "lose", "draw", "unknown"]}
# %%
[g.position for g in playout(epstein(92))]

G = graph({"a": ["b", "c"], "b": ["a", "b"]})
Some, All = transformers(G)
it = iterate(Some * All, False)
[len(plot_graph(G, show=what).frames) for what in ["nim", None, solve(G), solve(G).win, it, rounds(G), marking(G)]]
# => [1, 1, 1, 1, 2, 2, 3]
for figure in [plot_convergence(it, it), plot_iteration(phi(G)), plot_distribution(G, [0, infinity()], {"x": 1}),
               plot_sequence([0, 1, infinity()]), plot_grid([[0, 1], [1, 0]]), plot_grid(solve(nim(2, 2))),
               plot([1, 2], {"y": [game("1/2"), None]}, style="points"), plot_thermograph(game("+-1"), 2)]:
    for extension in ["svg", "png", "pdf", "tex"]:
        figure.save("figure." + extension)
figure.save("figure.gif") ### "svg"
# %%
plot_graph(random_graph(5000, 2)) ### "around="
# %%
plot_graph(nim(40, 40), around=(1, 1), radius=0)
# => <figure: a graph of 1 position and 0 moves>
plot_graph(G, show=solve(nim(1))) ### "positions"
# %%
plot_graph(game("^"), show="nim") ### "partizan"
# %%
plot([1, 2, 3], [1, 2]) ### "3"
# %%
plot_distribution(["many"]) ### "got str"
# %%
play(nim(100, 100, 100)).save("board.html") ### "too large"
# %%
m = solve(nim(1, 2), misere=True)
[len(plot_graph(m.graph, show="nim").frames), len(plot_graph(solve(nim(1, 2)), show="nim").frames)]
# => [1, 1]
# %%
plot_graph(m, show="nim") ### "misère"
# %%
plot_graph(m, show=rounds(m.graph)) ### "misère"
# %%
plot_graph(m, show=marking(m.graph)) ### "misère"
# %%
plot_graph(m, show=solve(m.graph)) ### "misère"
# %%
plot_graph(m, show=solve(m.graph).win) ### "misère"
# %%
plot_graph(m.graph, show=marking(m)) ### "misère"
# %%
plot_graph(m.graph, show=rounds(m)) ### "misère"
# %%
plot_distribution({"m": m}) ### "misère"
# %%
plot_grid(nim_values(m)) ### "misère"
# %%
plot(m) ### "solution"
# %%
plot_sequence(m) ### "solution"
# %%
plot_iteration(m) ### "solution"
# %%
plot_thermograph(m) ### "solution"
# %%
play(m) ### "solution"
# %%
plot_convergence(watch(lambda: 1)) ### "no iteration"

# %% A mapping is never read as its keys.
d = {1: 5, 2: 7, 3: 9}
ours = nim_values(graph({0: [], 1: [0], 2: [1]}))
fit([1, 2, 3], d) ### "a list of numbers"
# %%
fit(ours, [1, 2, 3]) ### "a list of numbers"
# %%
fit([1, 2, 3], [1, 2, 3], yerr=d) ### "a list of numbers"
# %%
plot([1, 2, 3], ours) ### "a list of numbers"
# %%
plot([1, 2, 3], yerr=ours) ### "a list of numbers"
# %%
plot([1], xlim={0: 1, 5: 6}) ### "a pair of numbers"
# %%
plot_histogram(d) ### "a list of numbers"
# %%
plot_histogram([1], bins=d) ### "bins"
# %%
plot_sequence(d) ### "a list of numbers"
# %%
plot_grid([d, d]) ### "row 0"
# %%
plot_grid([ours]) ### "row 0"
# %%
panels([{None: plot([1])}, [plot([1])]]) ### "a list of figures"
# %%
plot_distribution(solve(parity_game({1: [1]}, {1: 0}, {1: 0}))) ### "nim values"

# %% No series is dropped because of one before it.
plot({"a": [1, 2], "b": 3, "c": [4, 5]}) ### "ys"
# %%
plot_histogram([[1, 2], None, [3]]) ### "xs"
# %%
plot_distribution([G, 0, G]) ### "int"

# %% The text of a figure says what it leaves out.
plot([0, -1, 2], logy=True), plot_histogram([1, 2, 50], bins=[0, 2, 4])
# => (<figure: 1 series, 1 point (2 left out)>, <figure: 1 histogram of 2 values in 2 bins (1 left out)>)

# %% A function of exact numbers is called at those alone.
from fractions import Fraction
def called_at(xs):
    calls = []
    plot(xs, lambda x: calls.append(x) or 0)
    return calls
for xs in [range(1, 11), range(2), [1, 10, 100], [0, Fraction(1, 2), 1]]:
    assert called_at(xs) == list(xs)
[len(called_at(xs)) for xs in [[1, 10], (1, 10), [1, 2.5, 4]]]
# => [400, 400, 400]
plot(range(4), fit(range(4), [0, 1, 4, 9], 2))
# => <figure: 1 series, 400 points>

# %% Labels are never drawn over each other.
R = random_graph(500, 2.5)
panels([plot_convergence(R), plot_distribution(R)], width=3.4) ### "too small"

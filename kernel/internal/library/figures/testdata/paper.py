f = plot([1, 2, 3], [1, 4, 9], yerr=0.5, style="points", title=markdown(r"$\lambda_c$")) + plot([1, 3], lambda x: x * x)
sum([f, hline(2), vline(2, label=game("1/2"), color="black")])
# => <figure: "$\\lambda_c$", 4 figures on the same axes>
plot((k for k in range(3)), {markdown("$a$"): [1, 2, 3], "b": lambda k: [5, 6, 7][k]}, style="bars", yerr=([0, 1, 0], [1, 1, 1]))
# => <figure: 2 series, 6 points>
plot([1, 2], {"a": [1, 2], "b": [2, 1]}, yerr={"a": 1, "b": [1, None]}, style="band", ylim=(0, None))
# => <figure: 2 series, 4 points>
plot([], [1]) ### "0 x values"
# %%
plot([1, 2], [1, 2], yerr=[1]) ### "2 points but 1 error"
# %%
plot([1, 2], style="band") ### "needs yerr"
# %%
plot({"a": [1], "b": [2]}, color="red") ### "one series"
# %%
plot([1], color="#12345g") ### "a colour"
# %%
plot([1], xlim=(0, 0)) ### "the same"
# %%
plot([0, 1], lambda x: 1 / x) ### "at 0.0"
# %%
plot([1], title=markdown(r"$\begin x$")) ### "begin is unknown"
# %%
f + plot_graph(nim(1)) ### "a graph cannot share axes"
# %%
f + 1 ### "figure"
# %%
panels([[f, 3]]) ### "a figure or None"
# %%
plot_histogram([1, 2], bins=0) ### "at least one"
# %%
plot_histogram([1, 2], bins=[2, 1]) ### "rise"
# %%
f.save("f.png", dpi=0) ### "dpi"
# %%
plot_grid([[1]], colors="red") ### "mono"
# %%
plot_grid([[[1]]]) ### "numbers, strings or games"

# %% Against the textbook formulas for a line, weighted and not.
def close(xs, ys, tolerance=1e-9):
    return all(abs(x - y) <= tolerance * max(1, abs(y)) for x, y in zip(xs, ys, strict=True))
rng = random(5)
xs = [1000 + 10 * rng.random() for _ in range(30)]
ys = [3 - 2 * x + rng.random() for x in xs]
for sigmas in [None, [0.5 + rng.random() for _ in xs]]:
    ws = [s**-2 for s in sigmas or [1] * 30]
    mx, my = (sum(w * v for w, v in zip(ws, vs)) / sum(ws) for vs in [xs, ys])
    sxx = sum(w * (x - mx)**2 for w, x in zip(ws, xs))
    slope = sum(w * (x - mx) * (y - my) for w, x, y in zip(ws, xs, ys)) / sxx
    s2 = 1 if sigmas else sum((y - my - slope * (x - mx))**2 for x, y in zip(xs, ys)) / 28
    line = fit(xs, ys, yerr=sigmas)
    assert close(line.coefficients, [my - slope * mx, slope])
    assert close(line.errors, [(s2 * (1 / sum(ws) + mx**2 / sxx))**0.5, (s2 / sxx)**0.5])
assert close(fit(range(21), [sum(x**k for k in range(6)) for x in range(21)], degree=5).coefficients, [1] * 6, 1e-6)
far = fit([10**9 + k for k in range(5)], [k * k for k in range(5)], degree=2)
assert close([far(10**9 + 7)], [49])
fit([0, 1], [1, 3])
# => <fit: (1 ± NaN) + (2 ± NaN) x>
fit([1, 1, 1], [1, 2, 3]) ### "2 different x values"
# %%
fit([1, 2], [1, float("nan")]) ### "finite"

# %% Each control starts at the function's default, or else as in ipywidgets.
calls = []
def f(n, x, kind, size, flag, text, late=7): calls.append((n, x, kind, size, flag, text, late))
interact(f, n=(1, 50), x=(1.0, 4.0, 0.1), kind=["a", "b"], size={"small": 2, "large": 9}, flag=True, text="*", late=(0, 100))
calls
# => [(25, 2.5, 'a', 2, True, '*', 7)]
interact(f, n=(5, 1)) ### "low < high"
# %%
interact(f, n=[]) ### "nothing to choose"
# %%
interact(lambda n: 1 // n, n=(-1, 1)) ### "zero"

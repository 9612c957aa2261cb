# %%
corner = amazons("..#|.#x|o..")
corner
# %%
hot = {"Amazons": corner, "Snort": snort([(1, 2), (1, 3), (3, 4), (3, 5)]), "Domineering": domineering(2, 3)}
display(table([(name, *stops(g), mean(g), temperature(g)) for name, g in hot.items()],
              header=["game", "Left stop", "Right stop", "mean", "temperature"]))
plot_thermograph(hot)
# %%
g = value(corner)
rows = [(n, *stops(n * g), value(n * mean(g))) for n in range(1, 7)]
check(all(m - temperature(g) <= right <= left <= m + temperature(g) for n, left, right, m in rows))
table(rows, header=["copies", "Left stop", "Right stop", "copies × mean"])
# %%
boards = {f"2 × {n}": domineering(2, n) for n in range(2, 9)}
check(all(is_infinitesimal(g - reduced(g)) for g in boards.values()))
table([(size, value(g), reduced(g)) for size, g in boards.items()], header=["board", "value", "reduced"])
# %%
rows = []
for text in ["{3|-1}", "{3||2|0}", "{4|2||0|-2}", "{5|4||-3}"]:
    g = game(text)
    t = temperature(g)
    rows.append((g, t, cool(g, t), heat(cool(g, t), t), heat(cool(g, t), t) == g))
table(rows, header=["game", "temperature", "cooled", "heated again", "the same"])
# %%
strips = ["xo", "xxo", "xxxo", "xxxxo", "xoxo", "xxoxo", "xxoo", "xoxoxx"]
check(all(is_all_small(clobber(s)) and temperature(clobber(s)) <= 0 for s in strips))
table([(s, value(clobber(s)), atomic_weight(clobber(s))) for s in strips], header=["strip", "value", "atomic weight"])
# %%
values = list({value(clobber("".join(s))) for s in product("xo", repeat=5)})
remote = star(5000)
for g, h in combinations(values, 2):
    w = atomic_weight(g + h)
    check(w == atomic_weight(g) + atomic_weight(h))
    if w >= 2:
        check(g + h > 0)
    if w >= 1:
        check(outcome(g + h, "L") == "win" and g + h > remote)
len(values)
# %%
up = game("^")
weights = [game(w) for w in ["2", "1/2", "*", "{2|-1}"]]
check(all(atomic_weight(norton(w, up)) == w for w in weights))
table([(w, norton(w, up)) for w in weights], header=["w", "w · ↑"])
# %%
def flower(stem, petals):
    return hackenbush([(v, v + 1, "both") for v in range(stem)] + [(stem, stem, "L")] * petals)

flower(3, 2)
# %%
for stem, petals in product(range(1, 5), repeat=2):
    check(flower(stem, petals) == ordinal_sum(star(stem), petals) and atomic_weight(flower(stem, petals)) == 1)
table([(n, value(flower(1, n)), uptimal(flower(1, n)), uptimal(flower(1, n) + flower(1, 2)))
       for n in range(1, 5)], header=["petals", "value", "uptimal", "with a flower of 2 beside it"])
# %%
R = ruleset(left=lambda n: [n - 1] if n else [], right=lambda n: [m for m in (n - 1, n - 2) if m >= 0])
table([(n, value(R(n)), atomic_weight(R(n))) for n in range(8)], header=["heap", "value", "atomic weight"])
# %%
chase = fox_and_geese([(3, 1), (3, 5), (4, 4), (4, 8)], (1, 1))
display(chase)
value(chase), stops(chase), mean(chase), temperature(chase)
# %%
plot_thermograph({"Fox and Geese": chase, "a fixed threat of 2": game("{8||3|1}")})
# %%
try:
    mean(game("{3|off}"))
except ValueError as error:
    print(error)

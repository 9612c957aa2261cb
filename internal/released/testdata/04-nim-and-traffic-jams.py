# %%
star(3).options
# %%
def as_set(g):
    return frozenset(as_set(option) for option in g.options)

numeral = frozenset()
for n in range(8):
    assert as_set(star(n)) == numeral
    numeral = numeral | {numeral}
# %%
assert star(1) + star(3) == star(2) and 1 ^ 3 == 2
assert solve(nim(1, 3, 2))[1, 3, 2] == "lose"
star(1) + star(3)
# %%
marienbad = nim(1, 3, 5, 7)
assert nim_value(marienbad) == 0 and outcome(marienbad) == "lose"
play(marienbad)
# %%
G = graph({"a": ["b", "c", "d"], "b": ["d", "e"], "c": ["b", "e", "f"], "d": ["f"], "e": ["d", "g"],
           "f": ["g"]})
marks = nim_values(G)
for p in G.positions:
    assert marks[p] == mex(marks[g.position] for g in G[p].options)
plot_graph(G, show="nim")
# %%
def by_search(g):
    return solve(g)[g.position]

def without_cycles(G):
    return graph({p: [g.position for g in G[p].options if g.position < p] for p in G.positions})

for seed in range(200):
    g = without_cycles(random_graph(12, 5, seed=seed))[11]
    assert [n for n in range(8) if by_search(g + star(n)) == "lose"] == [nim_value(g)]
# %%
plot_graph(star(infinity(1, 2)))
# %%
from itertools import combinations

for size in range(6):
    for K in combinations(range(5), size):
        assert by_search(star(infinity(*K))) == ("win" if 0 in K else "draw")
# %%
small, tiny = hypergames(4, impartial=True), hypergames(3, impartial=True)

@cache
def outcomes(g):
    return [by_search(g + z) for z in tiny]

print(*sorted({str(nim_value(g)) for g in small}))
refute(lambda g: outcomes(g) == outcomes(star(nim_value(g))), small)
# %%
E = graph({"p": ["p", "one"], "q": ["loop", "one"], "loop": ["loop"], "one": ["zero"]})
p, q = E["p"], E["q"]
assert nim_value(p) == nim_value(q) and p != q
outcome(p + 1, first="R"), outcome(q + 1, first="R")
# %%
from_conway = "AB BC BE DB DE EC EH GD HG HI IF KG LH MH ML"
filled_in = "AC FA FC HC IA IJ JB JO LA LC MN NO ON"
towns = graph((a, b) for a, b in sorted(f"{from_conway} {filled_in}".split()))
plot_graph(towns, show="nim", title="Traffic Jam, on a reconstructed map")
# %%
plot_graph(towns, show=marking(towns), title="Smith's marking, on the reconstructed map")
# %%
def smith(G, marks, p):
    """The mark that the rule allows for p, or None."""
    def known(g):
        return [marks[h.position] for h in g.options if h.position in marks]
    n = mex(known(G[p]))
    return n if all(n in known(g) for g in G[p].options if marks.get(g.position, n) >= n) else None

marks = {}
for town, v in marking(towns):
    if isinstance(v, int):
        assert smith(towns, marks, town) == v
        marks[town] = v
    else:
        assert smith(towns, marks, town) is None
marking(towns)
# %%
def stage(n):
    return graph({"top": list(range(n))} | {heap: list(range(heap)) for heap in range(n)})

assert all(nim_value(g) < len(explore(g)) for g in small if isinstance(nim_value(g), int))
{n: nim_values(stage(n))["top"] for n in [1, 10, 100, 500]}
# %%
def vehicles(names):
    return sum(towns[name] for name in names)

assert by_search(vehicles("HI")) == "win" and by_search(vehicles("IJ")) == "draw"
table([(names, nim_value(vehicles(names)), outcome(vehicles(names)))
       for names in ["H", "I", "J", "HI", "IJ"]], header=["vehicles", "value", "outcome"])
# %%
def generalised_sum(a, b):
    if isinstance(a, int) and isinstance(b, int):
        return a ^ b
    if isinstance(a, int):
        a, b = b, a
    return infinity(*(k ^ b for k in a.exits)) if isinstance(b, int) else infinity()

def adds_up(x, y):
    a, b = nim_value(x), nim_value(y)
    return nim_values(explore(x + y))[(x + y).position] == generalised_sum(a, b) == a ^ b

refute(lambda x: all(adds_up(x, y) for y in tiny), small)
# %%
def drives(g, moves):
    """The plays of at most so many moves, for vehicles that never meet."""
    found = {""}
    for h in g.options if moves else []:
        [town] = set(h.position) - set(g.position)
        found |= {town + rest for rest in drives(h, moves - 1)}
    return found

def shuffles(u, v):
    if not u or not v:
        return {u + v}
    return {u[0] + w for w in shuffles(u[1:], v)} | {v[0] + w for w in shuffles(u, v[1:])}

x, y = towns["H"], graph({"p": ["q"], "q": ["p", "r"]})["p"]
assert drives(x + y, 6) == {w for u in drives(x, 6) for v in drives(y, 6 - len(u)) for w in shuffles(u, v)}
print(*sorted(w for w in drives(x + y, 2) if len(w) == 2))
# %%
puzzle = vehicles("ADFM")
assert [g.position for g in puzzle.options if outcome(g) == "lose"] == [("A", "D", "F", "L")]
table([("".join(g.position), nim_value(g), outcome(g)) for g in puzzle.options],
      header=["after", "value", "for the opponent"])
# %%
" ".join("".join(g.position) for g in playout(puzzle))
# %%
country = random_graph(100_000, 1.5)
finite = [town for town, v in nim_values(country).items() if isinstance(v, int)]
jam = sum(country[town] for town in finite[:100])
print(f"value {nim_value(jam)}: a {outcome(jam)} in a line of {len(playout(jam)) - 1} moves")

# %%
g = nim(2, 3)
s = strategy(g, "I")
s([g], "L")
# %%
def greedy(g, side):
    return min(g.options, key=lambda option: sum(option.position))

verify(strategy(g, "I", greedy))
# %%
def level(g, side):
    return next(option for option in g.options if option.position[0] == option.position[1])

verify(strategy(g, "I", level))
# %%
def repay(play, side):
    (a, b), (c, d) = play[-2].position, play[-1].position
    return next(g for g in play[-1].options if g.position == (c - (b - d), d - (a - c)))

verify(strategy(nim(5, 5), "II", on_plays=repay))
# %%
def tiring(play, side):
    return play[-1].options[0] if len(play) < 150 else None

s = strategy(game("dud"), "II", on_plays=tiring)
verify(s).verdict, verify(s, length=200).verdict
# %%
report = verify(copycat(domineering(2, 3)))
assert report.verdict == "winning"
report
# %%
report = verify(copycat(game("tis")))
assert report.verdict == "non-losing"
report
# %%
x, y, z = game("1/2"), game("^^"), game("*")
upper, lower = strategy(x - y, "L"), strategy(y - z, "L")
proof = compose(lower, upper)
assert verify(proof).verdict == "winning" and x >= z
proof
# %%
from functools import partial

@cache
def arrow(x, y):
    """The solver's strategy for Left moving second in y - x, or None if she must lose."""
    return strategy(y - x, "L") or strategy(y - x, "II")

def survives(s):
    return verify(s).verdict != "losing"

then, trace = partial(compose, check=False), partial(feedback, check=False)  # chatter counts as having no move

def identity(x, y):
    s = arrow(x, y)
    return not s or then(copycat(x), s) == s == then(s, copycat(y))

def associativity(w, x, y, z):
    r, s, t = arrow(w, x), arrow(x, y), arrow(y, z)
    return not (r and s and t) or then(then(r, s), t) == then(r, then(s, t))

def functoriality(w, x, y, z):
    r, s, t = arrow(w, x), arrow(x, y), arrow(y, z)
    return not (r and s and t) or (then(r, s) + then(s, t) == then(r + s, s + t) and
                                   copycat(w) + copycat(x) == copycat(w + x))

def yanking(x):
    return trace(copycat(x, x), x) == copycat(x)

def sliding(x, z, u, v):
    s, t = arrow(x + u, z + v), arrow(v, u)
    return not (s and t) or trace(then(s, copycat(z) + t), u) == trace(then(copycat(x) + t, s), v)

def identities_win(x):
    return verify(copycat(x)).verdict == "winning"

def composites_survive(x, y, z):
    s, t = arrow(x, y), arrow(y, z)
    return not (s and t) or survives(then(s, t))

def tensors_survive(x, y, u, v):
    s, t = arrow(x, y), arrow(u, v)
    return not (s and t) or survives(s + t)

def traces_survive(x, y, z):
    s = arrow(x + y, z + y)
    return not s or survives(trace(s, y))

laws = [identity, associativity, functoriality, yanking, sliding,
        identities_win, composites_survive, tensors_survive, traces_survive]
# %%
results = {law.__name__: refute(law, games_born(2), limit=6**4) for law in laws}
assert all(r.counterexample is None for r in results.values())
{name: r.tried for name, r in results.items()}
# %%
results = {law.__name__: refute(law, hypergames(2), limit=6**4) for law in laws}
table([(name, r.tried, r.counterexample or "none found") for name, r in results.items()],
      header=["law", "tuples tried", "counterexample"])
# %%
x, y, z = game(0), game("dud"), game(1)
upper, lower = strategy(x - y, "L"), strategy(y - z, "L")
assert verify(upper).verdict == "non-losing" and verify(lower).verdict == "non-losing"
# %%
from itertools import product

def bouton(heaps):
    losing_sum = 1 if max(heaps) <= 1 else 0
    return "lose" if nim_sum(heaps) == losing_sum else "win"

for heaps in product(range(5), repeat=3):
    assert solve(nim(*heaps), misere=True)[heaps] == bouton(heaps)
play(nim(1, 2, 3), misere=True)
# %%
print([outcome(g, misere=True) for g in [nim(2, 2), nim(0)]])
print([outcome(game("dud"), first="L", endless=who) for who in ["L", "draw", "R"]])
# %%
G = equations("hub = {a, b|}; a = {|hub}; b = {|hub, side}; side = {a|}")
conditions = {
    "always": lambda p: 0,
    "never": lambda p: 1,
    "if b recurs": lambda p: 2 if p == "b" else 1,
    "if side recurs": lambda p: 2 if p == "side" else 1,
    "unless side recurs": lambda p: 1 if p == "side" else 0,
    "if b recurs and side does not": lambda p: {"b": 2, "side": 3}.get(p, 1),
}
for g, first in product(hypergames(2), "LR"):
    assert outcome(g, first, endless=conditions["always"]) == outcome(g, first, endless="L")
    assert outcome(g, first, endless=conditions["never"]) == outcome(g, first, endless="R")
table([(name, outcome(G["hub"], "L", endless=f)) for name, f in conditions.items()],
      header=["Left wins an endless play", "Left, starting at the hub"])
# %%
heap = subtraction([1, 2])
positions = [(0, 1), (1, 3), (1, 4), (3, 4), (5, 5), (3, 3, 6), (2, 4, 7)]
rows = []
for move, end, misere in product(["one", "some", "all"], ["long", "short"], [False, True]):
    games = [compound([heap(n) for n in sizes], move=move, end=end) for sizes in positions]
    outcomes = [outcome(g, misere=misere) for g in games]
    assert outcomes == [solve(g, misere=misere)[g.position] for g in games]
    rows.append([move, end, "misère" if misere else "normal"] + outcomes)
table(rows, header=["move in", "end", "play", *map(str, positions)])
# %%
def selective(parts, end, misere):
    going = [part for part in parts if part.options]
    if not going or end == "short" and len(going) < len(parts):
        return "win" if misere else "lose"  # play is over
    if end == "long" and len(going) > 1:
        misere = False  # only the last part left is played as misère
    return "win" if any(outcome(part, misere=misere) == "win" for part in going) else "lose"

for sizes, end, misere in product(product(range(5), repeat=3), ["long", "short"], [False, True]):
    parts = [heap(n) for n in sizes]
    g = compound(parts, move="some", end=end)
    assert selective(parts, end, misere) == solve(g, misere=misere)[g.position]
{n: (outcome(heap(n)), selective([heap(n), heap(1)], "short", False)) for n in [0, 3]}
# %%
heaps = [subtraction([1, 3, 4])(n) for n in range(21, 71)]
{move: outcome(compound(heaps, move=move, end="short")) for move in ["one", "some", "all"]}
# %%
parts = [game("tis"), game("{1|-1}")]
table([[move] + [" ".join(non_losing(compound(parts, move=move, end=end)))
                 for end in ["long", "short"]]
       for move in ["one", "some", "all"]], header=["move in", "need not lose: long", "short"])
# %%
play(domineering(3, 4))

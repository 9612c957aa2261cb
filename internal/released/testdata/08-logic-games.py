# %%
from collections import Counter
from itertools import combinations, product
import random

def Atom(relation, *variables): return ("atom", relation, variables)
def Not(f): return ("not", f)
def Or(f, g): return ("or", f, g)
def And(f, g): return ("and", f, g)
def Exists(x, f): return ("exists", x, f)
def Forall(x, f): return ("forall", x, f)
# %%
def bind(env, x, element):
    """An assignment is a sorted tuple of pairs, so that it can be part of a position too."""
    return tuple(sorted((dict(env) | {x: element}).items()))

def tarski(structure, f, env=()):
    domain, relations = structure
    kind, *parts = f
    if kind == "atom":
        relation, variables = parts
        return tuple(dict(env)[x] for x in variables) in relations[relation]
    if kind == "not":
        return not tarski(structure, parts[0], env)
    if kind in ("or", "and"):
        cases = (tarski(structure, g, env) for g in parts)
    else:
        x, g = parts
        cases = (tarski(structure, g, bind(env, x, element)) for element in domain)
    return any(cases) if kind in ("or", "exists") else all(cases)
# %%
def negate(f):
    return f[1] if f[0] == "not" else Not(f)

def hintikka(structure):
    domain, _ = structure
    def moves(position):
        f, env = position
        positive = f[0] != "not"
        g = f if positive else f[1]
        if g[0] == "atom":
            return "win" if tarski(structure, f, env) else "lose"
        if g[0] == "not":  # a double negation
            return moves((g[1], env))
        if (g[0] in ["or", "exists"]) != positive:  # the opponent chooses
            return [(negate(f), env)]
        if g[0] in ["or", "and"]:
            choices = [(h, env) for h in g[1:]]
        else:
            choices = [(g[2], bind(env, g[1], element)) for element in domain]
        return [(negate(h) if positive else h, env) for h, env in choices]
    return ruleset(moves)
# %%
order = (range(4), {"<": [(x, y) for x in range(4) for y in range(4) if x < y]})
least = hintikka(order)(Exists("x", Forall("y", Not(Atom("<", "y", "x")))), ())
unbounded = hintikka(order)(Forall("x", Exists("y", Atom("<", "x", "y"))), ())
print(f"{outcome(least)} with {dict(best_move(least).position[1])}")
print(f"{outcome(unbounded)} to {dict(best_move(best_move(unbounded)).position[1])}")
# %%
def random_formula(depth, variables):
    if depth == 0:
        return Atom("R", random.choice(variables), random.choice(variables))
    kind = random.choice([Not, Or, And, Exists, Forall] if variables else [Exists, Forall])
    if kind == Not:
        return Not(random_formula(depth - 1, variables))
    if kind in [Or, And]:
        return kind(random_formula(depth - 1, variables),
                    random_formula(depth - 1, variables))
    x = random.choice(["x", "y", "z"])
    return kind(x, random_formula(depth - 1, variables + [x]))

random.seed(1)
truths = 0
for _ in range(300):
    structure = range(3), {"R": {pair for pair in product(range(3), repeat=2) if random.random() < 0.5}}
    sentence = random_formula(5, [])
    truth = tarski(structure, sentence)
    assert outcome(hintikka(structure)(sentence, ())) == ("win" if truth else "lose")
    truths += truth
print(f"The game agrees with Tarski on 300 sentences, of which {truths} are true.")
# %%
machines = {
    "fair": [("coin", "either")], "either": [("tea", "done"), ("coffee", "done")],
    "moody": [("coin", "only tea"), ("coin", "only coffee")],
    "only tea": [("tea", "done")], "only coffee": [("coffee", "done")], "done": [],
}

TRUE = ("true",)
def Can(action, f): return ("can", action, f)
def Must(action, f): return Not(Can(action, Not(f)))

def after(system, state, action):
    return [target for label, target in system[state] if label == action]

def satisfies(system, state, f):
    kind, *parts = f
    if kind == "not":
        return not satisfies(system, state, parts[0])
    if kind in ("or", "and"):
        return (any if kind == "or" else all)(satisfies(system, state, g) for g in parts)
    if kind == "can":
        action, g = parts
        return any(satisfies(system, target, g) for target in after(system, state, action))
    assert f == TRUE, f"not a modal formula: {f}"
    return True

a_choice = Can("coin", And(Can("tea", TRUE), Can("coffee", TRUE)))
assert satisfies(machines, "fair", a_choice) and not satisfies(machines, "moody", a_choice)
# %%
def hennessy_milner(system):
    def moves(position):
        state, f = position
        if f == TRUE:
            return "win"
        if f[0] == "not":
            return [(state, f[1])]
        if f[0] == "or":
            return [(state, Not(g)) for g in f[1:]]
        if f[0] == "and":
            return [(state, Or(Not(f[1]), Not(f[2])))]
        if f[0] == "can":
            return [(target, Not(f[2])) for target in after(system, state, f[1])]
        raise ValueError(f"not a modal formula: {f}")
    return ruleset(moves)

tea_for_sure = Must("coin", Can("tea", TRUE))
for f in [a_choice, tea_for_sure]:
    verdicts = {state: outcome(hennessy_milner(machines)(state, f)) for state in ["fair", "moody"]}
    assert verdicts == {"fair": "win", "moody": "lose"}
verdicts
# %%
def to_lts(system):
    return lts([(s, action, t) for s, steps in system.items() for action, t in steps], states=system)

def spell(f):
    kind, *parts = f
    if kind == "can":
        return f"<{parts[0]}>{spell(parts[1])}"
    form = {"true": "true", "not": "!{}", "or": "({} || {})", "and": "({} && {})"}[kind]
    return form.format(*map(spell, parts))

S = to_lts(machines)
plot_graph(S, show=holds(S, spell(a_choice)), title=spell(a_choice))
# %%
def random_system(n):
    while True:  # until both actions occur
        system = {s: [(a, t) for a in "ab" for t in range(n) if random.random() < 1 / n] for s in range(n)}
        if len(to_lts(system).actions) == 2:
            return system

def random_modal(depth):
    if depth == 0:
        return TRUE
    kind = random.choice([Not, Or, And, Can, Must])
    f = random_modal(depth - 1)
    if kind in [Or, And]:
        return kind(f, random_modal(depth - 1))
    return Not(f) if kind == Not else kind(random.choice(["a", "b"]), f)

for _ in range(200):
    system, f = random_system(4), random_modal(5)
    rules = hennessy_milner(system)
    states = [s for s in system if satisfies(system, s, f)]
    assert states == [s for s in system if outcome(rules(s, f)) == "win"]
    assert states == holds(to_lts(system), spell(f))
# %%
def bisimulation_game(system):
    def moves(position):
        if len(position) == 2:  # Abelard challenges
            s, t = position
            return [(a, target, y) for x, y in [(s, t), (t, s)] for a, target in system[x]]
        action, reached, other = position  # Eloise answers
        return [(reached, target) for target in after(system, other, action)]
    return ruleset(moves, canonical=lambda p: tuple(sorted(p)) if len(p) == 2 else p)

duel = bisimulation_game(machines)("fair", "moody")
print([g.position for g in playout(duel)])
plot_graph(duel, title="Abelard tells the machines apart")
# %%
distinguishing_formula(S["fair"], S["moody"]), distinguishing_formula(S["moody"], S["fair"])
# %%
def modal_depth(text):
    depths, deepest = [0, 0], 0  # at each open bracket, and here
    for sign in text:
        if sign in "<[":
            depths[-1] += 1
        elif sign == "(":
            depths.append(depths[-1])
        elif sign == ")":
            depths.pop()
        elif sign in "&|":
            depths[-1] = depths[-2]
        deepest = max(deepest, depths[-1])
    return deepest

tally = Counter()
for _ in range(200):
    system, f = random_system(4), random_modal(5)
    S, rules = to_lts(system), bisimulation_game(system)
    assert all(outcome(rules(s, s)) != "win" for s in system)
    for s, t in combinations(system, 2):
        result, difference = outcome(rules(s, t)), distinguishing_formula(S[s], S[t])
        assert (result != "win") == bisimilar(S[s], S[t]) == (difference is None)
        if result == "win":
            assert holds(S[s], difference) and not holds(S[t], difference)
            assert modal_depth(difference) == len(playout(rules(s, t))) // 2
        else:
            assert satisfies(system, s, f) == satisfies(system, t, f)
        tally[result] += 1
assert len(tally) == 3
dict(tally)
# %%
clocks = {0: [("tick", 1)], 1: [("tick", 0)], 2: [("tick", 3)], 3: [("tick", 4)], 4: [("tick", 2)]}
race = bisimulation_game(clocks)(0, 2)
pairs = [p for p in explore(race) if len(p) == 2]
assert outcome(race) == "draw" and all(s != t for s, t in pairs)
sorted(pairs)
# %%
G = explore(rules, product(system, repeat=2))
Some, All = transformers(G)
assert all(((s, t) in nu(All * Some)) == bisimilar(S[s], S[t]) for s, t in combinations(system, 2))

# %%
from itertools import product
import random

G = graph(
    left={"quiet": ["desk", "break"], "ring": ["serve", "desk"], "locked out": ["locked out"]},
    right={"desk": ["quiet", "ring"], "serve": ["quiet", "ring"], "break": ["quiet", "locked out"],
           "locked out": ["locked out"]},
)
start = G["quiet"]
assert outcome(start, first="L") == "draw"
plot_graph(start, show=None)
# %%
def busy(p):
    return 2 if p == "serve" else 1

def fair(p):
    return {"serve": 2, "ring": 1, "locked out": 1}.get(p, 0)

assert outcome(start, first="L", endless=busy) == "lose"
assert outcome(start, first="L", endless=fair) == "win"
print("busy:", *(g.position for g in playout(start, first="L", endless=busy)), sep="  ")
print("fair: at the bell she chooses to", best_move(G["ring"], first="L", endless=fair).position)
# %%
moves = [(p, q) for p, q, side in G.moves]
P = parity_game(moves, owner=lambda p: 0 if p in ("quiet", "ring") else 1, priority=fair)
s = solve(P)
print(verify(s))
plot_graph(P, title="Under each position, its priority")
# %%
def force(P):
    Some, All = transformers(P)
    even = predicate(P, lambda p: P.owner(p) == 0)
    return even & Some | ~even & All

def buchi(P, T):
    Force = force(P)
    return nu(transformer(P, lambda X: mu(T & Force(X) | Force)))

def random_game(n, priorities):
    return parity_game({p: random.sample(range(n), random.randint(1, 3)) for p in range(n)},
                       owner=lambda p: random.randrange(2), priority=lambda p: random.choice(priorities))

random.seed(5)
B = random_game(200, [1] * 6 + [2])
T = predicate(B, lambda p: B.priority(p) == 2)
assert attractor(B, T, 0) == mu(T | force(B))

w = watch(lambda: buchi(B, T))
assert w.result == solve(B).even
plot_convergence(w, title="A Büchi game: νX. μY.")
# %%
def nested(P):
    Force = force(P)
    top = max(P.priority(p) for p in P)
    has = [predicate(P, lambda p: P.priority(p) == i) for i in range(top + 1)]
    def level(i, found):  # found is what the variables above i contribute
        if i < 0:
            return found
        return (mu if i % 2 else nu)(transformer(P, lambda X: level(i - 1, found | has[i] & Force(X))))
    return level(top, predicate(P, False))

random.seed(1)
P = random_game(60, [0, 0, 0, 1, 1, 2])
w = watch(lambda: nested(P))
assert w.result == solve(P).even
plot_convergence(w, title="Three priorities: νX₂. μX₁. νX₀.", width=8)
# %%
def steps(priorities):
    return sum(len(watch(lambda: nested(random_game(60, range(priorities)))).steps) for _ in range(5)) // 5

random.seed(1)
table([(d, steps(d)) for d in range(2, 8)], header=["priorities", "mean steps"])
# %%
def brute_force(P):
    def strategies(player):
        own = [p for p in P if P.owner(p) == player]
        return [dict(zip(own, choice)) for choice in product(*([q for r, q in P.moves if r == p] for p in own))]
    def even_wins(p, move):
        play = []
        while p not in play:
            play.append(p)
            p = move[p]
        return max(map(P.priority, play[play.index(p):])) % 2 == 0
    hers, his = strategies(0), strategies(1)
    return [p for p in P if any(all(even_wins(p, e | o) for o in his) for e in hers)]

divided = 0
for _ in range(300):
    P = random_game(6, range(5))
    s = solve(P)
    assert s.even == brute_force(P) == nested(P) and verify(s).verdict == "winning"
    divided += bool(s.even and s.odd)
print(f"All agree. In {divided} of the 300 games each player wins somewhere.")
# %%
for _ in range(100):
    H = graph(left=random_game(4, [0]).moves, right=random_game(4, [0]).moves)
    f = {p: random.randrange(5) for p in H}
    left_wins = [(p, side) for p in H for side in "LR" if (outcome(H[p], side, endless=f) == "win") == (side == "L")]
    assert sorted(brute_force(parity_game(H, owner=lambda turn: turn[1], priority=lambda turn: f[turn[0]]))) == sorted(left_wins)
# %%
def protocol(peterson):
    def steps(state, i):
        places, yielded = state
        mine, other = places[i], places[1 - i]
        def to(place, yielded=yielded):
            return (place, other) if i == 0 else (other, place), yielded
        if mine == "rest":
            return {"rest": state, "want": to("give way" if peterson else "wait")}
        if mine == "give way":
            return {"wait": to("wait", i)}
        if mine == "wait":
            free = (other == "rest" or yielded != i) if peterson else other != "inside"
            return {"enter": to("inside")} if free else {"wait": state}
        return {"leave": to("rest")}

    states = explore(ruleset(lambda state: [t for i in (0, 1) for t in steps(state, i).values()])(("rest", "rest"), 0))
    return lts((s, f"{action}{i}", t) for s in states for i in (0, 1) for action, t in steps(s, i).items())

systems = {"spin lock": protocol(peterson=False), "Peterson": protocol(peterson=True)}
systems
# %%
step1 = " || ".join(f"{action}1" for action in ["rest", "want", "wait", "enter", "leave"])
starves = f"nu X. <(!enter0)* . wait0 . (!enter0)* . ({step1})>X"
properties = {
    "exclusion": "[true* . enter0 . (!leave0)* . enter1]false && [true* . enter1 . (!leave1)* . enter0]false",
    "service": "[true* . want0] mu X. [!enter0]X && <true>true",
    "fair service": f"[true* . want0] !{starves}",
}
verdicts = {name: [holds(S[S.initial], f) for S in systems.values()] for name, f in properties.items()}
assert verdicts == {"exclusion": [True, True], "service": [False, False], "fair service": [False, True]}
table([(name, *row) for name, row in verdicts.items()], header=["", *systems])
# %%
S = systems["spin lock"]
named = lts((" / ".join(s[0]), action, " / ".join(t[0])) for s, action, t in S.transitions)
plot_graph(named, show=holds(named, f"<enter0 || wait0>true && {starves}"), title="Where process 0 can starve")
# %%
for S in systems.values():
    for f in properties.values():
        assert holds(S, f) == holds(S, f, by="game")

    def steps_by(test):
        return relation(S, [(s, t) for s, action, t in S.transitions if test(action)])
    outside = steps_by(lambda a: a != "enter0").closure()
    fair_round = outside * steps_by(lambda a: a == "wait0") * outside * steps_by(lambda a: a.endswith("1"))
    on_a_cycle = [s for s, t in fair_round * fair_round.closure() if s == t]
    assert holds(S, starves) == transformers(fair_round.closure())[0](on_a_cycle)

plot_convergence(watch(lambda: holds(systems["Peterson"], starves)), title="Nobody starves under Peterson's protocol")

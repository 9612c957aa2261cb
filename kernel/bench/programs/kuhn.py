# The value of Kuhn poker (exactly -1/18), approached by counterfactual regret minimisation.
from collections import defaultdict
from itertools import permutations

regrets = defaultdict(lambda: {"p": 0.0, "b": 0.0})  # pass or bet

def strategy(regret):
    positive = {action: max(r, 0.0) for action, r in regret.items()}
    total = sum(positive.values())
    return {action: r / total if total > 0 else 0.5 for action, r in positive.items()}

def cfr(mine, theirs, history="", my_reach=1.0, their_reach=1.0):
    if history.endswith("bp"):
        return 1
    if history.endswith(("pp", "bb")):
        stake = 2 if "b" in history else 1
        return stake if "JQK".index(mine) > "JQK".index(theirs) else -stake
    mix = profile.get((mine, history), {"p": 0.5, "b": 0.5})
    payoff = {a: -cfr(theirs, mine, history + a, their_reach, my_reach * p) for a, p in mix.items()}
    value = sum(mix[a] * payoff[a] for a in mix)
    for a in mix:
        regrets[mine, history][a] += their_reach * (payoff[a] - value)
        weights[mine, history, a] += my_reach * mix[a]
    return value

weights = defaultdict(float)
values = []
for _ in range(7000):
    profile = {seen: strategy(regret) for seen, regret in regrets.items()}
    values.extend(cfr(*deal) for deal in permutations("JQK", 2))
bluff = weights["J", "p", "b"] / (weights["J", "p", "b"] + weights["J", "p", "p"])
print(f"value {sum(values) / len(values):.3f}, second player bluffs a jack {bluff:.2f} of the time")

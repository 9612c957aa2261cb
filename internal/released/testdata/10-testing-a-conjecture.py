# %%
def transitive(x, y, z):
    return gtrsim(x, z) or not (gtrsim(x, y) and gtrsim(y, z))

small = hypergames(2)
refute(transitive, small)
# %%
from collections import Counter

def failures_among(games):
    """For each y, the number of pairs x, z for which the law fails."""
    names = [f"g{k}" for k in range(len(games))]
    relation = phi(equations("; ".join(f"{name} = {g}" for name, g in zip(names, games)))).limit.r1
    below = [{k for k, z in enumerate(names) if (x, z) in relation} for x in names]
    return [sum(len(below[j] - below_x) for below_x in below if j in below_x) for j in range(len(games))]

by_value = Counter()
for y, count in zip(small, failures_among(small)):
    by_value[value(y)] += count
print(f"{sum(by_value.values()):,} triples fail.")
print("None through:", [v for v, count in by_value.items() if count == 0])
print("Some through:", [v for v, count in by_value.items() if count > 0])
# %%
smallest = {}
for g in hypergames(3):
    smallest.setdefault(value(g), g)
len(smallest)
# %%
failures = dict(zip(smallest, failures_among(smallest.values())))
refute(lambda y: (failures[value(y)] == 0) == (onside(y) == offside(y)), smallest.values())
# %%
y = game("tis")
assert not transitive(offside(y), y, onside(y))
display(witness(0, y), witness(y, 1))
distinguish(y, 1)

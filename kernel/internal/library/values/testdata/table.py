# Each value in a table is equal to its game, as a search of the two finds afresh.
import random
random.seed(1)
for _ in range(60):
    sides = [[(random.randrange(7), random.randrange(7)) for _ in range(7)] for _ in "LR"]
    G = graph(left=sides[0], right=sides[1])
    for p, v in values(G).items():
        alone = graph(left=sides[0], right=sides[1])[p]
        assert v == alone and str(v) == str(value(alone)), (sides, p)
# The value in the tests of CGSuite.
g = toads_and_frogs("ttt..fff", backsliding=True)
all_values = values(g)
len(all_values), all_values[g.position]
# => (560, {on||0|-1/2} & {1/2|0||off})
values(nim(2), [(1,)]), values(subtraction([1, 2]), range(4)), values(graph({}))
# => ({(1,): *}, {0: 0, 1: *, 2: *2, 3: 0}, {})
values(subtraction([1])) ### "values\\(R, positions\\)"
# %%
values(nim(2), [(3,)]) ### "not a position"
# %%
# Once g is valued, a question about g - 2 asks the rules nothing.
asked = []
def step(by):
    return lambda n: asked.append(n) or [(n + by) % 200] + [-1] * (n % 3 == 0) if n >= 0 else []
g = ruleset(left=step(1), right=step(2))(1)
v, before = value(g), len(asked)
assert [outcome(g - 2, "L"), g - 2 >= 0, value(g - 2), len(asked)] == [outcome(v - 2, "L"), v >= 2, value(v - 2), before]
# A reversible move is sensible if it does as well as one that replaces it.
sensible(game("{0, 1, 2 | -1, 5}"), "R"), sensible(game("{*, ^ | 0}"), "L"), [h.position for h in sensible(nim(1, 3), "L")]
# => ([-1], [*, ^], [(1, 0), (1, 1)])
sensible(game("tis"), "L") ### "not a stopper"

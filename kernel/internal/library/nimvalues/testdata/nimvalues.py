up, fuzzy = game("^"), game("*")
nim_value(up) ### "partizan"
# %%
(infinity(2, 1).exits, infinity(1) == infinity(1), infinity() ^ 5, nim_value(star(infinity(0, 3))), mex([0, infinity()]))
# => ([1, 2], True, ∞, ∞{0,3}, 1)
# %%
# %%
# A mapping is no list of its keys.
mex(nim_values(graph({0: [], 1: [0], 2: [1], 3: [2]}))) ### "only the keys would count"
# %%
mex({0: 1}) ### "only the keys would count"
# %%
subtraction({1: True, 2: False}) ### "only the keys would count"
# %%
snort([(1, 2)], left={1: False}) ### "only the keys would count"
# %%
random_graph(5, degrees={0: 0.5, 1: 0.5}) ### "only the keys would count"
# %%
lts({(0, "a", 1): False}) ### "only the keys would count"
# %%
explore(ruleset(lambda n: []), {1: True, 2: False}) ### "only the keys would count"
# %%
explore(ruleset(lambda n: []), {1: "one", 2: "two"}).positions
# => [1, 2]

nim(1, -1) ### "-1"
# %%
octal("0.G") ### "G"
# %%
# A game on a graph prints as the call that makes it.
path = [(1, 2), (2, 3), (3, 4)]
snort(path).left[1], col({"a": ["b"], "z": []}).right[0], node_kayles(graph(path)).options[0]
# => (snort({1: [], 3: [4], 4: []}, left=[1, 3]), col({"b": [], "z": []}, left=["b"]), node_kayles([(3, 4)]))
snort([(1, 1)]) ### "its own neighbour"
# %%
snort(path, left=[1], right=[1]) ### "in both"
# %%
hackenbush([(0, 1, "L"), (1, 2, "both"), (0, 3, "R")]).left
# => [hackenbush([(0, 3, "R")]), hackenbush([(0, 1, "L"), (0, 3, "R")])]
hackenbush([(1, 2, "L")]) ### "does not reach the ground"
# %%
hackenbush([(0, 1, "blue")]) ### "\"L\", \"R\" or \"both\""
# %%
nim_value(hackenbush([(v // 2, v, "both") for v in range(1, 128)]))
# => 1
fox_and_geese([(2, 2)], (1, 2)) ### "no square"
# %%
fox_and_geese([(2, 2)], (2, 2)) ### "two pieces"
# %%
fox_and_geese([(3, 1), (3, 3)], (1, 1), width=4).right
# => [fox_and_geese([(3, 1), (3, 3)], (2, 2), width=4)]
subtraction([1], left=[2]) ### "both left= and right="
# %%
subtraction(left=[4, 1], right=[])(5)
# => subtraction(left=[1, 4], right=[])(5)

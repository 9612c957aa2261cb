s = solve(graph({1: [2]}))
def helper(x): return s[x]
sweep(lambda x: helper(x), [1]) ### "TypeError: sweep: the variable s: a value of the type solution cannot travel"
# %%
rng = random(1)
sweep(lambda x: rng.random(), [1]) ### "the variable rng: a random generator cannot travel"
# %%
sweep(str, [1, iter([2])]) ### `item 1: .* write list\(...\)`
# %%
sweep(lambda x: solve(nim(x)), [1]) ### "the result: a value of the type solution"
# %%
sweep(lambda x: nim_values(graph({1: [x]})), [2]) ### `write dict\(...\) around it`
# %%
def inverse(x):
    return 1 / x ### `ZeroDivisionError: .* \(in the sweep's item 1, 0; 2 items failed, and 2 of 4 results are kept`
sweep(inverse, [1, 0, 2, 0.0])
# %%
try:
    sweep(lambda x: {}[x], [1])
except KeyError:
    caught = True
caught
# => True
sweep(lambda x: missing, [1]) ### "NameError: name missing is not defined"
# %%
calls, seen = 0, []
def count(x):
    global calls
    calls += 1
sweep(count, [1]) ### "the function changes calls"
# %%
sweep(lambda x: seen.append(x), [1]) ### "the function changes seen"
# %%
def borrow(x):
    seen.append(x)
    return seen.pop()
sweep(borrow, [1, 2, 3])
# => [1, 2, 3]
import random
random.seed(1)
sweep(lambda x: random.random(), [1]) ### `call random.seed\(x\) within the function`
# %%
xs = [1]
R = ruleset(lambda n: [n - x for x in xs if n >= x])
xs.append(2)
sweep(lambda n: outcome(R(n)), [2]) ### "xs was changed in place"
# %%
sweep(str, [1], slurm={}) ### "give a folder"
# %%
sweep(str, [1], "") ### "ValueError: sweep: folder: want a name"
# %%
sweep(str, [1], "out", {"output": "x"}) ### "cannot pass on the option output"
# %%
sweep(str, [1], "out", {"time; ls": 1}) ### "long name of an option"
# %%
sweep(str, [1], "out", {"array": "3-7"}) ### "want a number of tasks"
# %%
table([1]).save("file.csv")
sweep(str, [1], "file.csv") ### "OSError: .*not a directory"

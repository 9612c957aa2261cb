check(1)  ### "TypeError: check: condition: want True or False, got int"
# %%
check(1 > 2, ("n", 3))  ### `AssertionError: check: \('n', 3\)`
# %%
sum([1, omega]), sum([omega]), sum([omega], 5), sum(range(2), omega), sum([])
# => ([1, omega], [omega], [5, omega], [omega, 0, 1], 0)
sum(["a"], "")  ### "join"
# %%
sum(3)  ### "sum: want an iterable, got int"
# %%
pow(2, 10000000000)  ### "OverflowError: pow: .* bits"
# %%
pow(-1, pow(10, 5000) + 1), pow(0, pow(10, 50))
# => (-1, 0)
pow(2, -1, 4)  ### "no inverse"
# %%
pow(-8, 0.5)  ### "no real"
# %%
math.factorial(100000000)  ### "OverflowError"
# %%
math.sqrt(-1)  ### "ValueError: sqrt: .* domain"
# %%
math.sqr(4)  ### "did you mean sqrt"
# %%
format(1, "9999999999999999999999d")  ### "at most 1,000,000"
# %%
format((1, 2), ">8")
# => '  (1, 2)'

# Tuples are made as they are needed.
for first in permutations(range(30)):
    break
first[-2:], next(combinations(range(40), 20))[-1], (1, 0) in product([0, 1], repeat=2)
# => ((28, 29), 19, True)
list(combinations([1, 2, 3], 2)), list(product([], [1]))
# => ([(1, 2), (1, 3), (2, 3)], [])
# %%
product([0, 1], repeat=1000000000000)  ### "MemoryError"
# %%
random(1).sample(range(1000000000000), 1)[0] >= 0, random().choice("∞")
# => (True, '∞')
random().randint(2, 1)  ### "empty"

# %%
loop = []
loop.append(loop)
json.encode(loop)  ### "RecursionError"
# %%
json.encode(range(1000000000000))  ### "MemoryError"
# %%
json.decode("[" * 10000000)  ### "RecursionError"
# %%
json.decode('["' + "[" * 2000 + '"]')[0][:2], json.indent("[1]", indent=" ")
# => ('[[', '[\n 1\n]')

# %%
table({"日本": 1, "abc": 22.5})
# => 日本     1
# => abc   22.5
table([{"a": 1, "b": "x"}, {"b": "y", "a": 2}])
# => a  b
# => -  -
# => 1  x
# => 2  y
table([{"a": 1}, {"b": 2}])  ### "not the columns"
# %%
table([(1, 2)], header=["a"])  ### "header names 1 columns, but a row has 2"
# %%
table([])
# => 0 rows × 0 columns
table([1]).save("t.xlsx")  ### ".csv or .tex"
# %%
table([1]).save("missing/t.csv")  ### "FileNotFoundError"

# %%
memory_budget("lots")  ### "want a size"
# %%
memory_budget(4)  ### "too small"
# %%
before = memory_budget()
memory_budget("256MiB")
[0] * 20000000  ### "MemoryError: .* budget of 268 MB"
# %%
list(combinations(range(60), 30))  ### "MemoryError"
# %%
memory_budget(before) == before
# => True

# The lost positions of Chomp, by a recursion on tuples with a dict as its memo.
memo = {}

def bites(rows):
    for r, length in enumerate(rows):
        for c in range(r == 0, length):
            yield tuple(x if i < r else min(x, c) for i, x in enumerate(rows))

def wins(rows):
    if rows not in memo:
        memo[rows] = sum(not wins(option) for option in bites(rows)) > 0
    return memo[rows]

print(wins((11,) * 6), len(memo), sum(not won for won in memo.values()))

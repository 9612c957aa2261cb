# Winning coalitions and Banzhaf power for the weights of the Treaty of Nice (27 states, 255 votes of 345).
from collections import Counter
from itertools import product
from math import comb, prod
from operator import mul

votes = [29, 29, 29, 29, 27, 27, 14, 13, 12, 12, 12, 12, 12, 10, 10, 10, 7, 7, 7, 7, 7, 4, 4, 4, 4, 4, 3]

def banzhaf(votes, quota):
    weights, sizes = zip(*Counter(votes).items(), strict=True)
    winning, swings = 0, dict.fromkeys(weights, 0)
    for present in product(*(range(size + 1) for size in sizes)):
        total = sum(map(mul, weights, present))
        if total < quota:
            continue
        ways = prod(comb(n, k) for n, k in zip(sizes, present, strict=True))
        winning += ways
        for weight, k in zip(weights, present, strict=True):
            if total - weight < quota:
                swings[weight] += k * ways
    return winning, {w: swings[w] / n / sum(swings.values()) for w, n in zip(weights, sizes, strict=True)}

results = {quota: banzhaf(votes, quota) for quota in (255, 230, 207, 173)}  # down to a simple majority
winning, power = results[255]
print(f"{winning} winning coalitions, Germany {power[29]:.4f}, Malta {power[3]:.4f}")
print("Germany by quota:", {quota: round(index[29], 4) for quota, (_, index) in results.items()})

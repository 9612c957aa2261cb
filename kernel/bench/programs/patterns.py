# Permutations by their numbers of cycles and of descents.
from collections import defaultdict
from itertools import permutations

def cycles(p):
    seen, total = [False] * len(p), 0
    for start in range(len(p)):
        if not seen[start]:
            total += 1
            while not seen[start]:
                seen[start] = True
                start = p[start]
    return total

counts = defaultdict(int)
for p in permutations(range(9)):
    counts[cycles(p), sum(a > b for a, b in zip(p, p[1:]))] += 1
print(len(counts), counts[1, 4], max(counts.values()))

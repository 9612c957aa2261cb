# Grundy's game: the nim values of heaps by a table, and how often each occurs.
from collections import Counter

def mex(values):
    n = 0
    while n in values:
        n += 1
    return n

g = [0, 0, 0]
for n in range(3, 5000):
    g.append(mex({g[k] ^ g[n - k] for k in range(1, (n + 1) // 2)}))
print([n for n, value in enumerate(g) if value == 0][-3:], Counter(g).most_common(3))

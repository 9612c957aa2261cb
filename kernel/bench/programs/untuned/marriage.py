# The mean rank of a partner on each side of a random stable marriage, by deferred acceptance.
import math
import random
from collections import deque

def stable_matching(suitors, hosts):
    rank = {h: {s: i for i, s in enumerate(order)} for h, order in hosts.items()}
    untried = {s: iter(order) for s, order in suitors.items()}
    free, engaged = deque(suitors), {}
    while free:
        s = free.popleft()
        h = next(untried[s])
        rival = engaged.get(h)
        if rival is None:
            engaged[h] = s
        elif rank[h][s] < rank[h][rival]:
            engaged[h] = s
            free.append(rival)
        else:
            free.append(s)
    return engaged

random.seed(1962)
n, trials = 60, 300
men, women = [f"m{i}" for i in range(n)], [f"w{i}" for i in range(n)]
his = hers = 0
for _ in range(trials):
    suitors = {m: random.sample(women, n) for m in men}
    hosts = {w: random.sample(men, n) for w in women}
    for w, m in stable_matching(suitors, hosts).items():
        his += suitors[m].index(w) + 1
        hers += hosts[w].index(m) + 1
print(f"proposers {his / (n * trials):.3f}, log n = {math.log(n):.3f}")
print(f"receivers {hers / (n * trials):.3f}, n / log n = {n / math.log(n):.3f}")

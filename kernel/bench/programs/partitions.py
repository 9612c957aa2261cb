# Bulgarian solitaire on all partitions of a number: generators, tuples, sorting and a Counter.
from collections import Counter

def partitions(n, largest):
    if n == 0:
        yield ()
    for first in range(min(n, largest), 0, -1):
        for rest in partitions(n - first, first):
            yield (first,) + rest

def step(piles):
    return tuple(sorted([p - 1 for p in piles if p > 1] + [len(piles)], reverse=True))

images = Counter(step(p) for p in partitions(50, 50))
print(len(images), sorted(Counter(images.values()).items()))

# Who wins a random board of Hex, by union and find in a class.
import random

class Forest:
    def __init__(self, size):
        self.parent = list(range(size))

    def root(self, v):
        while self.parent[v] != v:
            self.parent[v] = self.parent[self.parent[v]]
            v = self.parent[v]
        return v

    def join(self, v, w):
        self.parent[self.root(v)] = self.root(w)

def crosses(n):
    black = [[random.random() < 0.5 for _ in range(n)] for _ in range(n)]
    forest = Forest(n * n + 2)
    for r in range(n):
        for c in range(n):
            if not black[r][c]:
                continue
            if r in (0, n - 1):
                forest.join(r * n + c, n * n + (r > 0))
            for s, d in (r - 1, c), (r, c - 1), (r - 1, c + 1):
                if s >= 0 and 0 <= d < n and black[s][d]:
                    forest.join(r * n + c, s * n + d)
    return forest.root(n * n) == forest.root(n * n + 1)

random.seed(2)
print(sum(crosses(25) for _ in range(1200)))

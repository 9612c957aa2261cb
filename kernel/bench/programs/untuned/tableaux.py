# The shapes of random Young tableaux by row insertion: the mean first row, and the largest dimension by hook lengths.
import random
from bisect import bisect_left
from math import factorial, log, prod, sqrt

def insertion_tableau(word):
    rows = []
    for x in word:
        for row in rows:
            k = bisect_left(row, x)
            if k == len(row):
                row.append(x)
                break
            row[k], x = x, row[k]
        else:
            rows.append([x])
    return rows

def dimension(shape):
    columns = [sum(1 for length in shape if length > j) for j in range(shape[0])]
    hooks = prod(length - j + columns[j] - i - 1 for i, length in enumerate(shape) for j in range(length))
    return factorial(sum(shape)) // hooks

random.seed(1961)
n, shapes = 500, []
word = list(range(n))
for _ in range(500):
    random.shuffle(word)
    shapes.append([len(row) for row in insertion_tableau(word)])
best = max(shapes, key=dimension)
print(f"mean first row {sum(s[0] for s in shapes) / len(shapes):.3f}, 2 sqrt n = {2 * sqrt(n):.3f}")
print(f"largest log dimension {log(dimension(best)):.3f}, shape begins {best[:6]}")

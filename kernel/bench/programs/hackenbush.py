# The exact values of random Blue-Red Hackenbush trees, as dyadic fractions.
import math
import random
from enum import Enum
from fractions import Fraction

class Colour(Enum):
    BLUE = 1
    RED = -1

def random_tree(edges):
    """A tree is a list of branches (colour, tree); each new edge grows from a random node."""
    nodes = [[]]
    for _ in range(edges):
        child = []
        random.choice(nodes).append((random.choice(list(Colour)), child))
        nodes.append(child)
    return nodes[0]

def on_edge(colour, x):
    if colour is Colour.RED:
        return -on_edge(Colour.BLUE, -x)
    n = max(1, math.floor(1 - x) + 1)  # the least positive n with x + n > 1
    return (x + n) / 2 ** (n - 1)

def value(tree):
    return sum((on_edge(colour, value(above)) for colour, above in tree), Fraction(0))

random.seed(1982)
values = sorted(value(random_tree(30)) for _ in range(2000))
print("Left wins", sum(v > 0 for v in values), "and the second player", values.count(0), "of", len(values))
print("largest", values[-1], "upper quartile", values[3 * len(values) // 4])

# Three numbers: take a multiple of one from another, or divide two by their common factor.
from itertools import permutations
from math import gcd

def moves(p):
    options = set()
    for a, b, c in permutations(p):
        for k in range(1, min(a // b, 3) + 1):
            if a > k * b:
                options.add(tuple(sorted((a - k * b, b, c))))
        d = gcd(a, b)
        if d > 1:
            options.add(tuple(sorted((a // d, b // d, c))))
    return options

start = (503, 1201, 2003)

# Carmichael numbers and a sum of totients, by trial division, as in the OEIS.
from math import prod

def factorint(n):
    factors, p = {}, 2
    while p * p <= n:
        while n % p == 0:
            factors[p] = factors.get(p, 0) + 1
            n //= p
        p += 1 if p == 2 else 2
    if n > 1:
        factors[n] = 1
    return factors

def is_carmichael(n, factors):
    return len(factors) > 1 and all(e == 1 and (n - 1) % (p - 1) == 0 for p, e in factors.items())

total, found = 0, []
for n in range(2, 120_000):
    factors = factorint(n)
    total += prod((p - 1) * p ** (e - 1) for p, e in factors.items())
    if is_carmichael(n, factors):
        found.append(n)
print(total, found)

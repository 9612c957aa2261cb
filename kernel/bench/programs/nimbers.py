# The multiplicative orders of the nimbers below 256, by a class with Conway's nim sum and product.
from collections import Counter
from dataclasses import dataclass

@dataclass(frozen=True)
class Nimber:
    n: int

    def __add__(self, other):
        return Nimber(self.n ^ other.n)

    def __mul__(self, other):
        if self.n < 2 or other.n < 2:
            return Nimber(self.n * other.n)
        fermat = 2
        while fermat**2 <= max(self.n, other.n):
            fermat **= 2
        a, b = map(Nimber, divmod(self.n, fermat))
        c, d = map(Nimber, divmod(other.n, fermat))
        low = b * d
        high = (a + b) * (c + d) + low
        return Nimber(high.n * fermat) + low + a * c * Nimber(fermat // 2)

    def __pow__(self, k):
        if k == 1:
            return self
        half = self ** (k // 2)
        return half * half * self if k % 2 else half * half

divisors = [d for d in range(1, 256) if 255 % d == 0]
orders = {n: next(d for d in divisors if Nimber(n) ** d == Nimber(1)) for n in range(1, 256)}
print("least generator:", min(n for n, k in orders.items() if k == 255))
print(sorted(Counter(orders.values()).items()))

# The coefficients of a generating function, by a class of truncated power series with large ints.
class Series:
    def __init__(self, terms):
        self.terms = terms

    def __add__(self, other):
        return Series([a + b for a, b in zip(self.terms, other.terms)])

    def __mul__(self, other):
        product = [0] * len(self.terms)
        for i, a in enumerate(self.terms):
            for j, b in enumerate(other.terms[:len(product) - i]):
                product[i + j] += a * b
        return Series(product)

N = 150
one, x = Series([1] + [0] * (N - 1)), Series([0, 1] + [0] * (N - 2))
trees = one
for _ in range(N):
    trees = one + x * trees * trees * trees
print(trees.terms[:8], trees.terms[-1] % 10**9)

# The exact expected length of a gambler's ruin with two sizes of bet, by Gaussian elimination on fractions.
from fractions import Fraction

def solve_system(rows):
    for i in range(len(rows)):
        pivot = rows[i][i]
        rows[i] = [x / pivot for x in rows[i]]
        for j, row in enumerate(rows):
            if j != i and row[i]:
                rows[j] = [x - row[i] * y for x, y in zip(row, rows[i])]
    return [row[-1] for row in rows]

N = 80
rows = [[Fraction(i == j) for j in range(N)] + [Fraction(1)] for i in range(N)]
for i in range(N):
    for step, chance in (-2, Fraction(1, 5)), (-1, Fraction(3, 10)), (1, Fraction(1, 3)), (2, Fraction(1, 6)):
        if 0 <= i + step < N:
            rows[i][i + step] -= chance
print(solve_system(rows)[N // 2])

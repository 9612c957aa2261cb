# Sylver coinage, as the set of the numbers that may still be named. Nobody names 1.
def without_sums(left, n):
    return frozenset(k for k in left if not any(k - j * n == 0 or k - j * n > 1 and k - j * n not in left for j in range(1, k // n + 1)))

def moves(left):
    return [without_sums(left, n) for n in sorted(left)]

A, B = 11, 13
start = frozenset(k for k in range(2, A * B) if all((k - a * A) % B or k < a * A for a in range(B)))

# Fibonacci Nim on two heaps: take at most twice what was last taken.
def moves(p):
    a, b, most = p
    for take in range(1, min(a, most) + 1):
        yield a - take, b, min(2 * take, b)
    for take in range(1, min(b, most) + 1):
        low, high = sorted((a, b - take))
        yield low, high, min(2 * take, high)

start = (60, 70, 3)

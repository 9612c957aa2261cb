# The ways to place ten queens, by backtracking with sets.
def count(n, row, columns, rising, falling):
    if row == n:
        return 1
    total = 0
    for c in range(n):
        if c in columns or row + c in rising or row - c in falling:
            continue
        columns.add(c)
        rising.add(row + c)
        falling.add(row - c)
        total += count(n, row + 1, columns, rising, falling)
        columns.remove(c)
        rising.remove(row + c)
        falling.remove(row - c)
    return total

print([count(n, 0, set(), set(), set()) for n in range(4, 12)])

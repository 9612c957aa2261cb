# The identity of the sandpile group of a square grid, by chip-firing.
N = 46

def stabilise(grid):
    firings = 0
    while True:
        before = firings
        for i in range(N):
            for j in range(N):
                if grid[i][j] >= 4:
                    times, grid[i][j] = divmod(grid[i][j], 4)
                    firings += times
                    for x, y in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)):
                        if 0 <= x < N and 0 <= y < N:
                            grid[x][y] += times
        if firings == before:
            return firings

sixes = [[6] * N for _ in range(N)]
first = stabilise(sixes)
identity = [[6 - chips for chips in row] for row in sixes]
second = stabilise(identity)
print("firings:", first, second)
print("cells by height:", [sum(row.count(h) for row in identity) for h in range(4)])

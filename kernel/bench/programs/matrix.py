# The stationary distribution of a random walk, by repeated products of nested lists.
N = 90
P = [[(1 + (i * j + i) % 7) for j in range(N)] for i in range(N)]
P = [[x / sum(row) for x in row] for row in P]

def times(A, B):
    columns = list(zip(*B))
    return [[sum(a * b for a, b in zip(row, column)) for column in columns] for row in A]

for _ in range(10):
    P = times(P, P)
print(f"{P[0][0]:.6f} {sum(P[5]):.6f}")

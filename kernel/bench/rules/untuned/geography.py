# Edge geography on a circulant graph, with the used edges as a sorted tuple.
N = 9
EDGES = {(v, (v + step) % N): N * k + v for k, step in enumerate((1, 2, 4)) for v in range(N)}
OUT = {v: [(w, number) for (u, w), number in EDGES.items() if u == v] for v in range(N)}

def moves(p):
    v, used = p
    for w, number in OUT[v]:
        if number not in used:
            yield w, tuple(sorted(used + (number,)))

start = (0, ())

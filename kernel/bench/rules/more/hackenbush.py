# Green Hackenbush on a ladder: cut an edge, and lose all that no longer reaches the ground.
def grounded(edges):
    standing, grew = {0}, True
    while grew:
        grew = False
        for u, v in edges:
            if (u in standing) != (v in standing):
                standing.update((u, v))
                grew = True
    return tuple(e for e in edges if e[0] in standing)

def moves(edges):
    return {grounded(edges[:i] + edges[i + 1:]) for i in range(len(edges))}

start = ((0, 1), (0, 2)) + tuple((v, w) for v in range(1, 12) for w in (v + 1, v + 2) if w < 13 and (v % 2 or w - v == 2))

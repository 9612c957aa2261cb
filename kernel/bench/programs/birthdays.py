# The lattice of the partizan games born by day 3, by canonical forms on pairs of frozensets.
from functools import cache
from itertools import groupby, pairwise, product

@cache
def leq(g, h):
    return not any(leq(h, gl) for gl in g[0]) and not any(leq(hr, g) for hr in h[1])

def canonical(left, right):
    for gl in left:
        if reply := next((r for r in gl[1] if leq(r, (left, right))), None):
            return canonical(left - {gl} | reply[0], right)
    for gr in right:
        if reply := next((r for r in gr[0] if leq((left, right), r)), None):
            return canonical(left, right - {gr} | reply[1])
    return (frozenset(a for a in left if not any(a != b and leq(a, b) for b in left)),
            frozenset(a for a in right if not any(a != b and leq(b, a) for b in right)))

def antichains(games):
    found = [frozenset()]
    for g in games:
        found += [s | {g} for s in found if not any(leq(g, h) or leq(h, g) for h in s)]
    return found

born = {(frozenset(), frozenset())}
for _ in range(3):
    older, born = born, {canonical(*options) for options in product(antichains(born), repeat=2)}
bottom = next(g for g in born if all(leq(g, h) for h in born))
irreducible = older | {canonical(frozenset([g]), bottom[1]) for g in older}
rank = {g: sum(leq(j, g) for j in irreducible) for g in born}
levels = [list(level) for _, level in groupby(sorted(born, key=rank.get), key=rank.get)]
covers = sum(leq(g, h) for lower, upper in pairwise(levels) for g, h in product(lower, upper))
print(len(born), "games in", len(levels), "levels, the widest of", max(map(len, levels)), "with", covers, "covers in all")

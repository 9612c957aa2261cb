# Sylver Coinage: the positions with g numbers left to name (numerical semigroups of genus g), and the enders.
def generators(gaps):
    """The minimal generators of the semigroup that lie above its largest gap."""
    top = max(gaps)
    least = next(n for n in range(1, top + 2) if n not in gaps)
    for n in range(top + 1, top + least + 1):
        if all(a in gaps or n - a in gaps for a in range(least, n // 2 + 1)):
            yield n

def is_ender(gaps):
    """Does every other move rule out the largest one?"""
    top = max(gaps)
    return all(top - a not in gaps or 2 * a == top for a in gaps)

GENUS = 19
level = [{1}]
counts, enders = [1], [1]
while len(counts) < GENUS:
    level = [gaps | {n} for gaps in level for n in generators(gaps)]
    counts.append(len(level))
    enders.append(len(list(filter(is_ender, level))))
print(f"positions of genus {GENUS - 3} to {GENUS}:", *counts[-4:])
print("enders among them:", *enders[-4:])

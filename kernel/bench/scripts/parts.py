def rule(dr, dc):
    return lambda b: [tuple([s for s in b if s not in ((r, c), (r + dr, c + dc))]) for r, c in b if (r + dr, c + dc) in b]
def beside(s):
    r, c = s
    return [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
def regions(b):
    return [part for part in components(b, beside) if len(part) > 1]
def shifted(b):
    r0, c0 = min([r for r, c in b]), min([c for r, c in b])
    return tuple([(r - r0, c - c0) for r, c in b])
D = ruleset(left=rule(1, 0), right=rule(0, 1), parts=regions, canonical=shifted)
start = clock()
v = value(D(tuple(product(range(4), range(5)))))
print("seconds", clock() - start)
check(v == 1)

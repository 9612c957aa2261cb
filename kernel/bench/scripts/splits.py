def regions(b):
    left, out = set(b), []
    while left:
        todo = [left.pop()]; part = []
        while todo:
            s = todo.pop(); part.append(s)
            for t in [(s[0]+1,s[1]),(s[0]-1,s[1]),(s[0],s[1]+1),(s[0],s[1]-1)]:
                if t in left: left.remove(t); todo.append(t)
        if len(part) > 1: out.append(tuple(sorted(part)))
    return out
def rule(dr, dc):
    return lambda b: [regions([s for s in b if s not in ((r, c), (r + dr, c + dc))]) for r, c in b if (r + dr, c + dc) in b]
def shifted(b):
    r0, c0 = min([r for r, c in b]), min([c for r, c in b])
    return tuple([(r - r0, c - c0) for r, c in b])
D = ruleset(left=rule(1, 0), right=rule(0, 1), splits=True, canonical=shifted)
start = clock()
v = value(D(tuple(product(range(4), range(5)))))
print("seconds", clock() - start)
check(v == 1)

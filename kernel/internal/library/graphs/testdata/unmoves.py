JUMPS = [(1, 2), (2, 1)]

def moves(p):
    a, b = p
    return ([(k, b) for k in range(a)] + [(a, k) for k in range(b)] + [(a - k, b - k) for k in range(1, min(a, b) + 1)]
            + [(a - x, b - y) for x, y in JUMPS if a >= x and b >= y])

def reverse(jumps, side=300):
    def unmoves(p):
        a, b = p
        return [(a + k * x, b + k * y) for x, y in [(1, 0), (0, 1), (1, 1)] for k in range(1, side)] + [(a + x, b + y) for x, y in jumps]
    return unmoves

def agree(box, *rule, unmoves, **others):
    for misere in (False, True):
        s = solve(ruleset(*rule, unmoves=unmoves, **others), misere, box)
        t = solve(ruleset(*rule, **others), misere, box)
        check([(s[p], s.depth(p), s.move(p)) for p in s] == [(t[p], t.depth(p), t.move(p)) for p in t])

agree((14, 19), moves, unmoves=reverse(JUMPS))

# Each row has one lost square: the first that no earlier one attacks.
lost = set()
for a in range(300):
    attacked = {b for _, b in lost} | {a + y - x for x, y in lost} | {y + dy for x, y in lost for dx, dy in JUMPS if x + dx == a}
    lost.add((a, mex([b for b in attacked if b >= 0])))
R = ruleset(moves, unmoves=reverse(JUMPS))
set(solve(R, box=(300, 300)).lose) == {(a, b) for a, b in lost if b < 300}, R.engine
# => (True, 'compiled')
# %%
# A symmetry, whether the unmoves are all listed or only their representatives.
def ascending(p):
    return min(p), max(p)

agree((12, 17), moves, unmoves=reverse(JUMPS), canonical=ascending)
agree((12, 12), moves, unmoves=reverse(JUMPS), canonical=lambda p: (max(p), min(p)))
agree((12, 17), moves, unmoves=lambda p: [ascending(q) for q in reverse(JUMPS, 20)(p)], canonical=ascending)
agree((12, 12), lambda p: moves(ascending(p)), unmoves=reverse(JUMPS), canonical=ascending)
# Only the symmetry brings these moves back into the box.
agree(11, lambda n: [] if n % 11 == 4 else [n + 1, n + 3], unmoves=lambda n: [m for m in (n - 1, n - 3) if m != 4], canonical=lambda n: n % 11)
# %%
# Verdicts, a cycle, and two players.
ENDS = {(2, 3): "win", (1, 4): "lose", (3, 3): "draw"}

def odd(p):
    return ENDS.get(p) or moves(p) + [(5, 5)] * (p == (0, 4))

def odd_back(p):
    return [q for q in reverse(JUMPS, 9)(p) if q not in ENDS] + [(0, 4)] * (p == (5, 5)) + [p] * (p == (3, 3))

agree((9, 9), odd, unmoves=odd_back)
agree((9, 9), left=odd, right=lambda p: [(p[0], p[1] - 2)] * (p[1] >= 2), unmoves=(odd_back, lambda p: [(p[0], p[1] + 2)]))
# %%
# It is pinned.
step = 2
S = ruleset(lambda n: [n - k for k in (1, 2) if n >= k], unmoves=lambda n: [n + 1, n + step], order=lambda n: n)
step = 3
P = ruleset(left=lambda n: [n - 1] * (n > 0), right=lambda n: [], unmoves=(lambda n: [n + 1], lambda n: [n + 1]))
list(solve(S, box=10).lose)
# => [0, 3, 6, 9]
# %%
solve(ruleset(moves, unmoves=reverse([(1, 2)])), box=(300, 300))  ### `the hint unmoves is wrong: there is a move from \(2, 1\) to \(0, 0\), but the unmoves of \(0, 0\) lack \(2, 1\)`
# %%
solve(ruleset(moves, unmoves=reverse(JUMPS + [(1, 3)])), box=(300, 300))  ### "unmoves is wrong: there is no move from"
# %%
solve(ruleset(moves, unmoves=reverse([]), canonical=ascending), box=(30, 30))  ### "unmoves is wrong"
# %%
solve(ruleset(moves, unmoves=reverse(JUMPS, 200)), box=(300, 300))  ### `unmoves of \(0, 0\) lack \(0, 200\)`
# %%
solve(ruleset(odd, unmoves=reverse(JUMPS)), box=(9, 9))  ### "unmoves is wrong"
# %%
solve(P, box=5)  ### "Right has no move from 1 to 0"
# %%
solve(ruleset(moves, unmoves=lambda p: p + 1), box=(3, 3))  ### `in lambda\(\(0, 0\)\)`
# %%
ruleset(left=moves, right=moves, unmoves=moves)  ### "unmoves of each player"
# %%
ruleset(moves, unmoves=(moves, moves))  ### "not a pair"
# %%
ruleset(moves, unmoves=3)  ### "want a function"
# %%
ruleset(moves, splits=True, unmoves=moves)  ### "give parts="

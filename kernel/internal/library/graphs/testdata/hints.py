# A symmetry that swaps the players of Domineering is none.
def lay(dx, dy):
    return lambda s: [tuple(c for c in s if c not in ((x, y), (x + dx, y + dy))) for x, y in s if (x + dx, y + dy) in s]

def flip(s):
    return min(s, tuple(sorted((y, x) for x, y in s)))

def board(rows, cols):
    return tuple(product(range(rows), range(cols)))

ruleset(left=lay(1, 0), right=lay(0, 1), canonical=flip)(board(3, 2)) ### `canonical, which makes .* is wrong: at \(\(\d, \d\), .* the value is`
# %%
ruleset(left=lay(1, 0), right=lay(0, 1), canonical=flip)(board(6, 5)) ### "canonical.* is wrong"
# %%
def unlike(p):
    a, b = p
    return [(a - k, b) for k in [1, 2] if k <= a] + [(a, b - k) for k in [1, 3] if k <= b]

def order(p):
    return tuple(sorted(p))

S = ruleset(unlike, canonical=order)
S(3, 0) ### "canonical.* is wrong"
# %%
# It stays refused, also where the hint makes no difference.
S(0, 0) ### "canonical.* is wrong"
# %%
explore(ruleset(unlike, canonical=order), [(9, 9)]) ### "canonical.* is wrong"
# %%
solve(ruleset(unlike, canonical=order), box=(9, 9)) ### "canonical.* is wrong"
# %%
# Wythoff's heaps are no parts, and a set loses a repeated heap of Nim.
def queen(p):
    if len(p) == 1:
        return [(k,) for k in range(p[0])]
    a, b = p
    return [(k, b) for k in range(a)] + [(a, k) for k in range(b)] + [(a - k, b - k) for k in range(1, min(p) + 1)]

ruleset(queen, parts=lambda p: [(x,) for x in p])(1, 1) ### `parts is wrong: at \(1, 1\) the value is \*0, and without it \*2`
# %%
def take(p):
    return [p[:i] + (k,) + p[i + 1:] for i in range(len(p)) for k in range(p[i])]

ruleset(take, parts=lambda p: {(x,) for x in p})(20, 20) ### "parts is wrong"
# %%
# Hints that are wrong only at a start too large to solve without them.
nim_value(ruleset(take, parts=lambda p: [(x,) for x in p][:2 if p == (40, 50, 60) else 3])(40, 50, 60)) ### `at \(40, 50, 60\) the value is \*26, and by the options of that position it is \*38`
# %%
outcome(ruleset(lambda n: [n - k for k in (1, 2) if k <= n], canonical=lambda n: n - (n == 3000))(3000)) ### "makes 3000 into 2999"
# %%
# True hints: one that is no normal form, one that keeps only values, and one on which the rule relies.
lazy = ruleset(take, canonical=lambda p: order(p) if sum(p) % 3 else p)
cancel = ruleset(take, canonical=lambda p: tuple(x for x in sorted(set(p)) if p.count(x) % 2))
strict = ruleset(lambda p: take(p) if p == order(p) else fail("unsorted"), canonical=order)
[[nim_value(R(p)) for p in [(3, 1, 3), (6, 5, 4), (9, 2, 7)]] for R in [lazy, cancel, strict]]
# => [[1, 7, 12], [1, 7, 12], [1, 7, 12]]
outcome(lazy(2, 2), misere=True), depth(lazy(2, 1, 2)) == depth(nim(2, 1, 2))
# => ('lose', True)
# Cancelling pairs is wrong in misère play, and for depths.
outcome(cancel(2, 2), misere=True) ### "the misère outcome is"
# %%
solve(cancel(3, 2, 2), misere=True) ### "the misère outcome is"
# %%
genus(cancel(2, 2)) ### "the misère outcome is"
# %%
depth(cancel(2, 2)) ### "the depth is"
# %%
s = solve(cancel(3, 2, 1))
s[3, 2, 1]
# => 'lose'
s.depth((3, 2, 1)) ### "the depth is"
# %%
# A start that the rules make nothing of only names its representative, also in a look-up.
R = ruleset(lambda n: [[a, n - 1 - a] for a in range(n)], splits=True, canonical=abs)
s = solve(explore(R, [-3]))
s[-3], s[-1, 1], -9 in s
# => ('win', 'lose', False)
# Misère play goes through whole positions, as parts need hold only in normal play.
R = ruleset(take, parts=lambda p: [(a,) for a in sorted(set(p)) if p.count(a) % 2])
outcome(R(2, 2), misere=True), genus(R(2, 2)), outcome(R(2, 2) + star(1), misere=True)
# => ('lose', 0^02, 'win')
def bowl(p):
    return [p[:i] + tuple(x for x in (a, h - k - a) if x) + p[i + 1:] for i, h in enumerate(p) for k in (1, 2) for a in range(h - k + 1)]

K = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
B = ruleset(bowl, parts=lambda p: [(h,) for h in p], canonical=lambda p: (K.index(K[p[0]]),))
C = ruleset(bowl, parts=lambda p: [star(K[h]) for h in p])
[[n for n in range(12) if outcome(S((n,)), misere=True) == "lose"] for S in (B, C)], outcome(C(5, 1), misere=True)
# => ([[1, 4, 9], [1, 4, 9]], 'lose')
# True parts may hide a cycle, which the winner must leave.
M = {"w": ["l", "end"], "l": ["w"], "end": [], "one": ["end"]}
V = {"w": 1, "l": 0, "end": 0}
for R in [ruleset(lambda p: M[p], parts=lambda p: [star(V[p])]),
          ruleset(lambda p: M[p], parts=lambda p: [p], canonical=lambda p: {"w": "one", "l": "end"}.get(p, p))]:
    assert [g.position for g in playout(R("w"))] == ["w", "end"]
    assert verify(strategy(R("w"), "I")).verdict == "winning"
    assert verify(strategy(R("w") + nim(9, 9), "I")).verdict == "winning"
R = ruleset(left=lambda p: M[p], right=lambda p: M[p], parts=lambda p: [star(V[p])])
[g.position for g in playout(R("w"), first="L")]
# => ['w', 'end']
# The same with a long cycle.
R = ruleset(lambda n: [] if n < 0 else [(n + 1) % 2000] + [-1] * (n == 0), parts=lambda n: [star(int(n % 2 == 0))])
best_move(R(0)).position
# => -1

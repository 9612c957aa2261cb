# A cached function sees a change to what it read through a function that it was given.
def moves(n):
    return [n - j for j in range(1, K + 1) if j <= n]
@cache
def grundy(rule, n):
    return mex(grundy(rule, m) for m in rule(n))
for K in [2, 3]:
    assert [grundy(moves, n) for n in range(8)] == [n % (K + 1) for n in range(8)]
# %%
# Or that stands late in a large list.
fs = [0] * 1500 + [lambda: K]
last = cache(lambda: fs[-1]())
assert last() == 3
K = 4
assert last() == 4
# %%
# Or that the library calls: in a transformer, given or global, and in a predicate.
G = graph({1: [2], 2: [3], 4: [4]})
Some, All = transformers(G)
reach = transformer(G, lambda p: Some(p) | goal)
given = cache(lambda f: list(mu(f)))
named = cache(lambda: list(mu(conjugate(conjugate(reach)))))
tested = cache(lambda: list(mu(transformer(G, lambda p: Some(p) | predicate(G, lambda v: v in goal)))))
for goal, want in [([2], [1, 2]), ([4], [4])]:
    assert given(reach) == named() == tested() == want
# %%
# A ruleset's list cannot be changed behind its back by another's rule.
S = [1]
A = ruleset(lambda n: [n - k for k in S if k <= n])
outcome(A(4))
def grow(n):
    S.append(2)
    return []
outcome(ruleset(grow)(0))
[outcome(A(n)) for n in range(10)] ### `\bS\b`

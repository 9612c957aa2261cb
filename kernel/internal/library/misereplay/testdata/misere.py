K = octal("0.77")
# Nim of any size, by Bouton's rule.
big = 10**30
[outcome(g, misere=True) for g in [nim(100, 200, 300), nim(big, big), big * nim(1), (big + 1) * star(1), nim(0)]]
# => ['win', 'lose', 'win', 'lose', 'win']
(best_move(nim(1, 1, big), misere=True), best_move(nim(100, 200, 300), misere=True), genus(nim(12)), nim_value(nim(big, 1), misere=True) - big)
# => (nim(1, 1, 1), nim(100, 200, 172), 12^{12,14}, 1)
[explain(g, misere=True).theorem for g in [nim(3) + star(2), K(9), K(2) + nim(3), K(2) + game("dud")]]
# => ["Bouton's rule for misère Nim", 'the sum of misère forms', 'the sum of misère forms', 'search']
decide(K(500), limit=100, misere=True).outcome
# => 'unknown'
# Genera.
g = genus(K(5))
(g.base, g.exponents, g == "4^146", g == genus(nim(4)), {g: 1}[genus(K(5))], nim_value(K(5), misere=True))
# => (4, (1, 4, 6), True, False, 1, 1)
g == 4 ### "compare its .base"
# %%
bool(g) ### "neither true nor false"
# %%
genus(game("^")) ### "for impartial games"
# %%
nim_value(game("dud"), misere=True) ### "for games that end"
# %%
misere_form(nim(big)) ### "at most 100,000 moves"
# %%
# Forms.
[compare(g, h, misere=True) for g, h in [(nim(1, 1), 0), (nim(2, 2), 0), (nim(2, 1), nim(3)), (K(6), star(3))]]
# => ['=', '||', '=', '=']
(misere_form(K(6)) == star(3), misere_form(K(6)) == 0)
# => (True, False)
misere_form(nim(2, 2)) == 0 ### "is about normal play"
# %%
# One's own rules: Kayles on a row that is never split, and a heap that can grow.
def throws(row):
    return [row[:i] + "." * k + row[i + k:] for k in (1, 2) for i in range(len(row)) if row[i:i + k] == "|" * k]
own = ruleset(throws)
[n for n in range(9) if str(misere_form(own("|" * n))) != str(misere_form(K(n)))]
# => []
Q = misere_quotient(ruleset(lambda n: {1: [5], 5: [0, 6], 6: [0]}.get(n, [])), 1)
[outcome(n * game("{*2|*2}"), misere=True) == "lose" for n in range(6)] == [Q.of(1) ** n in Q.lost for n in range(6)]
# => True
# Quotients.
Q = misere_quotient(K, 12)
a, b = Q.generators[:2]
(a * a == Q.of(), b ** 3 == b, b ** (big + 1), Q.of(1, 2) == Q.pretending[3], len(set(Q)) == len(Q), a in Q)
# => (True, True, b, True, True, True)
Q.of(13) ### "from 0 to 12"
# %%
a == misere_quotient(K, 1).of(1) ### "different calls"
# %%
a * a == 1 ### "Q.of()"
# %%
bool(a) ### "in Q.lost"
# %%
3 in Q ### "an element"
# %%
misere_quotient(K, -1) ### "cannot be negative"
# %%
misere_quotient(ruleset(lambda n: [n]), 2) ### "for games that end"
# %%
(len(misere_quotient(K, 0)), octal("0.3f")(5).options[-1].position)
# => (1, (1, 1, 1))
# The relations hold, and leave as many words as there are elements.
from itertools import product
Q = misere_quotient(K, 12)
def powers(word):
    return [0 if x not in word else int(word.split(x)[1][1]) if x + "^" in word else 1 for x in "abcde"]
def element(exponents):
    x = Q.of()
    for generator, n in zip(Q.generators, exponents):
        x *= generator ** n
    return x
rules = [(powers(left), powers(right)) for left, right in Q.relations]
reduced_words = [w for w in product(range(4), repeat=5) if not any(all(m <= n for m, n in zip(left, w)) for left, _ in rules)]
(all(element(left) == element(right) for left, right in rules), len(reduced_words), all(tuple(powers(str(element(w)))) == w for w in reduced_words))
# => (True, 24, True)
# %%
# All that a heap can move to counts: larger numbers, known values, and options that are reversible.
Q = misere_quotient(ruleset(lambda n: list(range(n + 1, 3))), 0)
len(Q), len(Q.lost)
# => (6, 2)
Q = misere_quotient(ruleset(lambda n: [star(2)] if n == 1 else []), 1)
len(Q), Q.relations
# => (6, [('a^2', '1'), ('b^3', 'b')])
len(misere_quotient(ruleset(lambda n: {0: [1], 1: [2, 3], 2: [], 3: [2]}[n]), 0)), len(misere_quotient(ruleset(lambda n: {0: [1], 1: [2], 2: []}[n]), 0))
# => (6, 2)
# Notakto, from the empty board (Plambeck and Whitehead, The Secrets of Notakto).
LINES = [7, 56, 448, 73, 146, 292, 273, 84]
Q = misere_quotient(ruleset(lambda b: [] if any(b & m == m for m in LINES) else [b | 1 << i for i in range(9) if not b >> i & 1]), 0)
len(Q), len(Q.lost)
# => (18, 4)

# %%
print(best_move(nim(1, 1, 300)), best_move(nim(1, 1, 300), misere=True))
explain(nim(100, 200, 300), misere=True)
# %%
check(compare(nim(1, 1), 0, misere=True) == "=")
check(compare(nim(2, 2), 0, misere=True) == "||")
misere_form(nim(2, 2))
# %%
kayles = octal("0.77")
display(misere_form(kayles(5)))
sizes = [len(minimize(misere_form(kayles(n)))) for n in range(21)]
plot(range(21), sizes, xlabel="pins", ylabel="positions in the misère form")
# %%
for n in range(13):
    check(outcome(kayles(n) + star(nim_value(kayles(n), misere=True)), misere=True) == "lose")
table([[n, nim_value(kayles(n)), nim_value(kayles(n), misere=True), genus(kayles(n))] for n in range(13)],
      header=["pins", "nim value", "misère nim value", "genus"])
# %%
from itertools import combinations_with_replacement

def lost(*rows):
    return outcome(sum(kayles(n) for n in rows), misere=True) == "lose"

check(genus(kayles(9)) == genus(kayles(12)))
others = next(rows for k in (1, 2, 3) for rows in combinations_with_replacement(range(1, 13), k)
              if lost(9, *rows) != lost(12, *rows))
others, lost(9, *others), lost(12, *others)
# %%
misere_quotient(kayles, 4)
# %%
orders = [len(misere_quotient(kayles, n)) for n in range(41)]
print({n: orders[n] for n in range(1, 41) if orders[n] > orders[n - 1]})
plot(range(41), orders, xlabel="longest row", ylabel="elements of the quotient")
# %%
Q = misere_quotient(kayles, 27)
check(len(Q) == 40 and len(Q.lost) == 9)
Q
# %%
for rows in combinations_with_replacement(range(13), 3):
    check((Q.of(*rows) in Q.lost) == lost(*rows))

x = Q.of(25, 12, 9) * Q.of(27) ** 1000
x, x in Q.lost
# %%
def winning_throws(*rows):
    for i, n in enumerate(rows):
        rest = Q.of(*rows[:i], *rows[i + 1:])
        for left, right in [(k, n - pins - k) for pins in (1, 2) for k in range((n - pins) // 2 + 1)]:
            if rest * Q.of(left, right) in Q.lost:
                yield f"{n} to {left} + {right}"

list(winning_throws(27, 26, 25, 20, 12))
# %%
far = misere_quotient(kayles, 119)
phi = far.pretending
check(len(far) == 40 and all(phi[n] == phi[n + 12] for n in range(71, 108)))
table([[n] + phi[n:n + 12] for n in range(0, 120, 12)], header=["pins"] + [f"+{k}" for k in range(12)])
# %%
def take_a_square(n):
    return [n - k * k for k in range(1, n + 1) if k * k <= n]

misere_quotient(ruleset(take_a_square), 35)

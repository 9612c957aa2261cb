# Each row of the table answers some question.
R = ruleset(lambda n: [n - k for k in (1, 2) if n >= k])
pair = [star(2), R(7)]
[explain(g, first="L").theorem for g in [
    graph({1: [2]})[1], wythoff(3, 5), R(4) + nim(1), domineering(2, 2) + 1, 20 * game("over") + game("*"),
]]
# => ['the win-lose equations', 'a formula for the lost positions', 'the Sprague–Grundy theorem', 'the sum of canonical forms', 'the onside and offside of a sum']
[explain(compound(games, move=move, end=end)).theorem for games, move, end in [
    (pair + [0], "all", "short"), (pair, "some", "long"), (pair, "all", "short"), (pair, "all", "long"), (pair, "one", "short"),
]]
# => ['the end of a compound', 'the rule for selective compounds', 'remoteness', 'suspense', 'foreclosed nim values']
# Taking 1 or 2 from 7 lasts five moves, and Nim can be ended at once.
[depth for part, depth in explain(compound(pair, move="all", end="short")).values]
# => [1, 5]
e = explain(R(6), misere=True)
(e.outcome, e.theorem, e.explored, len(e.values), "Backhouse" in e.source)
# => ('win', 'search', 7, 0, True)
[(part.position, v) for part, v in explain(domineering(2, 1) + game("{0|1}"), first="R").values]
# => [('.|.', 1), ('{0|1}', 1/2)]
# Beans-Don't-Talk: 365 is lost in 18 moves, whatever was asked before.
def odd(n):
    return n if n % 2 else odd(n // 2)
B = ruleset(lambda n: [] if n == 1 else [odd(3 * n + 1), odd(3 * n - 1)])
([len(playout(B(n))) - 1 for n in [5, 31, 547, 365]][-1], best_move(B(365)).position)
# => (18, 547)
# Terms that share their parts.
form, every, total = game(0), nim(1), nim(1)
for i in range(41):
    form, every, total = game(left=[form], right=[form]), compound([every, every], move="all"), compound([total, total, nim(1)])
(value(form), len(every.options), nim_value(total), outcome(total))
# => (*, 1, 1, 'win')
str(form) ### "too long to write out"
# %%
every.position ### "more than the limit of 4,194,304 parts"
# %%
outcome(every) ### "more than the limit"
# %%
best_move(total) ### "more than the limit"
# %%
outcome(total + game("dud"), misere=True) ### "more than the limit"
# %%
deep = nim(1)
for i in range(10001):
    deep = compound([deep])
nim_value(deep) ### "at most 10,000 deep"
# %%
outcome(game(left=[deep], right=[]), first="L") ### "at most 10,000 deep"
# %%
(value(game(left=[pow(10, 12) * game("^")], right=[])), nim_value(game(left=[pow(10, 12) * star(1)], right=[pow(10, 12) * star(1)])))
# => (1, 1)
# Membership goes by the index, and agrees with a list's.
G, P = graph({1: [2, (3, 4)], "a": [1]}), graph(left={1: [2]}, right={2: [1]})
items = [1, 1.0, 5, "a", [1], (3, 4), (1, 2), (2, 1), (1.0, 2), (1, (3, 4)), (1, 5), (1, 2, "L"), (1, 2, "R"), (2, 1, "R"), ()]
[x for x in items for s in [G.positions, G.moves, P.moves, G.moves[1:]] if (x in s) != (x in list(s))]
# => []

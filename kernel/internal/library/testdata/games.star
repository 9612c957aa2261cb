up, fuzzy = game("^"), game("*")
(up > 0, 0 < up, up == 0, up - up == 0, fuzzy >= 0, fuzzy <= 0, fuzzy != 0, game("{0|1}") == 1 / 2)
# => (True, True, False, True, False, False, True, True)
([up + up] == [game("{0|^*}")], (0, fuzzy) == (fuzzy + fuzzy, fuzzy), 0 in [fuzzy, fuzzy + fuzzy], max([up, 1, -1]))
# => (True, True, True, 1)
up > 0.1 ### "not a game"
# %%
up == "^" ### `game\("\^"\)`
# %%
sorted([up, fuzzy, 0]) ### "compared"
# %%
set([up]) ### `value\(g\)`
# %%
{value(up + up + fuzzy): "same"}[value(game("{0|^}"))]
# => "same"
count = cache(lambda g: len(g.left))
(count(game("{*|*}")), count(game(0)))
# => (1, 0)
total = sum([nim(1, 2), star(3)]) + nim(0)
(len(total.parts), len(compound([total, up]).parts), nim_value(total), explore(nim(1) + nim(1)).positions[0])
# => (4, 2, 0, (1, 1))
(value(1000 * up), value(game("1000000000000") - 1), nim_value(star(100000) + nim(1 << 80)) - (1 << 80))
# => (^1000, 999999999999, 100000)
nim_value(up) ### "partizan"
# %%
nim(1, -1) ### "-1"
# %%
octal("0.8") ### "8"
# %%
temperature(game("over")) ### "loopy"
# %%
game("{3|2|1}") ### "column 5"
# %%
(infinity(2, 1).exits, infinity(1) == infinity(1), infinity() ^ 5, nim_value(star(infinity(0, 3))), mex([0, infinity()]))
# => ([1, 2], True, ∞, ∞{0,3}, 1)
[outcome(game("tis"), first="L", endless=who) for who in ["L", "draw", "R"]]
# => ["win", "draw", "lose"]
(best_move(nim(2, 1), misere=True).position, best_move(game(1), first="R"), strategy(game(-1), "L"))
# => ((0, 1), None, None)
# A strategy of one's own must choose an option.
verify(strategy(nim(2), "I", lambda g, side: nim(5))) ### "option"
# %%
compose(strategy(game("dud") - 1, "L"), strategy(0 - game("dud"), "L")) ### "chatter"
# %%
table([(up, domineering(1, 2), infinity(1))]).save("games.tex")
# %%
infinity() > 0 ### `no order: ask outcome`
# %%
nim([1, 2]) ### `nim\(\*heaps\)`
# %%
random.randint(1, 3) ### `random\(...\).randint`
# %%
explore(up).nodes ### "G.positions"
# %%
up.left() ### "up.left is no method"
# %%
# Games that share a position never answer for each other.
K, D = octal("0.77"), octal("0.07")
s = solve(K(5) + D(6))
s[(K(1) + K(2) + D(0)).position] ### `several different games .* \(\(1, 2, 0\), "#1"\)`
# %%
both = [nim(1, 1), wythoff(1, 1)]
twins = game(left=both, right=both)
(s[5, 6] == outcome(K(5) + D(6)), len([s[p] for p in s]) == len(s), [solve(twins)[(1, 1), n] for n in ["#1", "#2"]])
# => (True, True, ["lose", "win"])
P = graph(left={0: [1]}, right={})
solve(game(left=[P[0], -P[0]], right=[]))[0, "R"] ### "several different games"
# %%
nothing = 0 * star(1)
verify(compose(strategy(nothing - game(-1), "L"), strategy(game(1) - nothing, "L"))).verdict
# => "winning"

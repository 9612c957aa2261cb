up, fuzzy = game("^"), game("*")
(up > 0, 0 < up, up == 0, up - up == 0, fuzzy >= 0, fuzzy <= 0, fuzzy != 0, game("{0|1}") == 1 / 2)
# => (True, True, False, True, False, False, True, True)
([up + up] == [game("{0|^*}")], (0, fuzzy) == (fuzzy + fuzzy, fuzzy), 0 in [fuzzy, fuzzy + fuzzy], max([up, 1, -1]))
# => (True, True, True, 1)
up > 0.1 ### "not a game"
# %%
up == "^" ### `game\('\^'\)`
# %%
sorted([up, fuzzy, 0]) ### "compared"
# %%
set([up]) ### `value\(g\)`
# %%
count = cache(lambda g: len(g.left))
(count(game("{*|*}")), count(game(0)))
# => (1, 0)
total = sum([nim(1, 2), star(3)]) + nim(0)
(len(total.parts), len(compound([total, up]).parts), nim_value(total), explore(nim(1) + nim(1)).positions[0])
# => (4, 2, 0, (1, 1))
game("{3|2|1}") ### "column 5"
# %%
# %%
table([(up, domineering(1, 2), infinity(1))]).save("games.tex")
# %%
random.randint(1, 3) ### `random\(...\).randint`
# %%
explore(up).nodes ### "G.positions"
# %%
up.left() ### "up.left is no method"

[outcome(game("tis"), first="L", endless=who) for who in ["L", "draw", "R"]]
# => ['win', 'draw', 'lose']
(best_move(nim(2, 1), misere=True).position, best_move(game(1), first="R"), strategy(game(-1), "L"))
# => ((0, 1), None, None)
# Games that share a position never answer for each other.
K, D = octal("0.77"), octal("0.07")
s = solve(K(5) + D(6))
s[(K(1) + K(2) + D(0)).position] ### `several different games .* \(\(1, 2, 0\), "#1"\)`
# %%
both = [nim(1, 1), wythoff(1, 1)]
twins = game(left=both, right=both)
(s[5, 6] == outcome(K(5) + D(6)), len([s[p] for p in s]) == len(s), [solve(twins)[(1, 1), n] for n in ["#1", "#2"]])
# => (True, True, ['lose', 'win'])
P = graph(left={0: [1]}, right={})
solve(game(left=[P[0], -P[0]], right=[]))[0, "R"] ### "several different games"

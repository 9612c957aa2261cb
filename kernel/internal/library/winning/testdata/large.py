# None of these could be answered from the product, or by listing the options.
R = ruleset(lambda n: [n - k for k in (1, 2) if n >= k])  # its nim values are n % 3
kayles = octal("0.77")
[outcome(g) for g in [nim(pow(10, 12)) + R(100), nim(100000) + R(50000), kayles(20000) + R(5000) + star(nim_value(kayles(20000)) ^ 2)]]
# => ['win', 'win', 'lose']
# With moves in some parts, the second player wins exactly if she wins each part.
[outcome(compound(parts, move="some")) for parts in [
    [star(100000)] * 5, [R(3000 + 3 * i) for i in range(50)], [kayles(n) for n in range(1, 51)], [grundys_game(50), kayles(0)],
]]
# => ['win', 'lose', 'win', 'lose']
best_move(compound([nim(1000, 1000), nim(1 << 70, 5)], move="some")).position
# => ((1000, 1000), (5, 5))
# With moves in all, a heap of Nim can be ended at once, and the shortest of these lasts 200 moves.
[outcome(compound(parts, move="all", end="short")) for parts in [[nim(20 + i) for i in range(50)], [R(300 + i) for i in range(20)]]]
# => ['win', 'lose']
G = random_graph(1000, 3)
jam = sum([G[p] for p in range(100)])
(jam == jam + 0, jam + 1 >= jam)
# => (True, True)
# A loop upwards must not start over at each step.
[n for n in range(60000, 100000) if nim_value(R(n)) != n % 3 or (outcome(R(n)) == "lose") != (n % 3 == 0)]
# => []

# The periods of Kayles and Dawson's Kayles, which period proves.
[(g.preperiod, g.period, g.saltus) for g in [guess_period(nim_values(octal(code), 300)) for code in ["0.77", "0.07"]]]
# => [(71, 12, 0), (53, 34, 0)]
# Lasker's Nim.
guess_period(nim_values(ruleset(lambda n: [[k] for k in range(n)] + [[k, n - k] for k in range(1, n)], splits=True), 41))
# => conjecture: period 4 with saltus 4 from index 1, seen 10 times
guess_period([value(game(f"{n}/2")) for n in range(6)]).saltus == 1 / 2, guess_period([3, 1, infinity(), 1, infinity()]).period
# => (True, 2)
[guess_period(xs) for xs in [[], [1], [1, 1], [n * n for n in range(50)], nim_values(grundys_game, 500)]]
# => [None, None, None, None, None]
# Against the definition, on all short lists of two letters.
for xs in product("ab", repeat=9):
    fits = [(start + p, p, start) for p in range(1, 5) for start in range(10 - 2 * p) if xs[start:-p] == xs[start + p:] and start + p <= 6]
    g = guess_period(xs)
    assert (g and (g.period, g.preperiod)) == (min(fits)[1:] if fits else None), xs
guess_period({1: 2}) ### "m.values"

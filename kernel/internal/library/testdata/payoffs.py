# A payoff game is made within a sweep's function, and does not travel.
def coin(n):
    return payoff_game(lambda p: ("chance", [1, n]) if p == 0 else p, 0)
def value(n):
    return solve(coin(n))[0]
sweep(value, [3, 5])
# => [2, 3]
sweep(value, [coin(3)]) ### `payoff_game`

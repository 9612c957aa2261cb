# The silver dollar game: slide a coin to the left, but not past another.
def moves(coins):
    options = []
    for i, square in enumerate(coins):
        floor = coins[i - 1] + 1 if i else 0
        for target in range(floor, square):
            after = list(coins)
            after[i] = target
            options.append(tuple(after))
    return options

start = (4, 9, 14, 19, 24, 29)

# %%
def place(*shapes):
    def moves(free):
        dominoes = [((r, c), (r + down, c + across)) for r, c in free for down, across in shapes]
        return [tuple(s for s in free if s not in domino) for domino in dominoes if domino[1] in free]
    return moves

def rectangle(rows, cols):
    return tuple(product(range(rows), range(cols)))

upright, flat = (1, 0), (0, 1)
plain = ruleset(left=place(upright), right=place(flat))
value(plain(rectangle(2, 3)))
# %%
def beside(square):
    r, c = square
    return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]

def regions(free):
    return components(free, beside)

def cornered(region):
    top, left = min(r for r, c in region), min(c for r, c in region)
    return tuple((r - top, c - left) for r, c in region)

def draw(free):
    rows, cols = (1 + max((square[i] for square in free), default=0) for i in range(2))
    return ["".join("." if (r, c) in free else "#" for c in range(cols)) for r in range(rows)]

D = ruleset(left=place(upright), right=place(flat), parts=regions, canonical=cornered, board=draw)
D(rectangle(3, 4))
# %%
small = explore(plain(rectangle(3, 4))).positions
assert values(D, small) == values(plain, small)
len(small)
# %%
widths = range(1, 11)
strips = list(values(D, [rectangle(2, n) for n in widths]).values())

published = ["1", "+-1", "{2|-1/2}", "Miny(2)", "1/2", "{1Miny(2)|-1}", "{3/2|-1/2}", "{2Miny(2)|0||-1/2|-2}",
             "{5/2|1/2||0|-3/2}", "{3Miny(2)|1||1/2|-1|||-3/2}"]
assert strips == [game(text) for text in published]
table([(n, v, temperature(v), winner(v)) for n, v in zip(widths, strips)], header=["columns", "value", "temperature", "winner"])
# %%
for option in sensible(D(rectangle(2, 7)), "L"):
    display(option)
# %%
plot_thermograph(value(D(rectangle(2, 8))))
# %%
either = ruleset(place(upright, flat), parts=regions, canonical=cornered, board=draw)
row = [nim_value(either(rectangle(1, n))) for n in range(130)]
guess = guess_period(row)
guess
# %%
plot(row, style="bars", xlabel="squares in the row", ylabel="nim value") + vline(guess.preperiod, label="the period starts")
# %%
proved = period(octal("0.07"))
assert row == nim_values(octal("0.07"), len(row))
assert (guess.preperiod, guess.period) == (proved.preperiod, proved.period) == (53, 34)
proved
# %%
g = D(rectangle(3, 4))
for misere in [False, True]:
    print(f"{misere=}: the winner is {winner(g, misere)}, and best play lasts {depth(g, 'L', misere)} moves if Left starts")
# %%
play(g, first="R")

# The guesses needed in Mastermind with 4 pegs and 4 colours, when each guess makes the worst case smallest.
from collections import Counter, defaultdict
from itertools import product

PEGS, COLOURS = 4, "RGBY"
codes = ["".join(p) for p in product(COLOURS, repeat=PEGS)]

def answer(guess, secret):
    black = sum(g == s for g, s in zip(guess, secret, strict=True))
    common = sum(min(guess.count(c), secret.count(c)) for c in COLOURS)
    return black, common - black

def split(guess, candidates):
    classes = defaultdict(list)
    for secret in candidates:
        classes[answer(guess, secret)].append(secret)
    return classes

def solve(candidates, turn=1):
    guess = min(codes, key=lambda g: (max(map(len, split(g, candidates).values())), g not in candidates))
    turns = Counter()
    for (black, _), rest in split(guess, candidates).items():
        if black == PEGS:
            turns[turn] += 1
        else:
            turns += solve(rest, turn + 1)
    return turns

turns = solve(codes)
print(sorted(turns.items()))
print(f"mean {sum(t * n for t, n in turns.items()) / len(codes):.4f}")

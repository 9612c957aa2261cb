# Random play of Penney's game, with strings.
import random

def race(rng, first, second):
    last = ""
    while True:
        last = (last + rng.choice("HT"))[-3:]
        if last in (first, second):
            return last

rng = random.Random(1)
wins = {}
for _ in range(150_000):
    winner = race(rng, "HHT", "THH")
    wins[winner] = wins.get(winner, 0) + 1
print(", ".join(f"{pattern}: {count}" for pattern, count in sorted(wins.items())))

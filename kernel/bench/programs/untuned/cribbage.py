# The scores of random five-card hands at cribbage (fifteens, pairs, runs and flushes only).
import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from itertools import combinations, pairwise

Suit = Enum("Suit", "CLUBS DIAMONDS HEARTS SPADES")

@dataclass(frozen=True)
class Card:
    rank: int
    suit: Suit

    @property
    def pips(self):
        return min(self.rank, 10)

def runs(hand):
    ranks = sorted(card.rank for card in hand)
    for k in (5, 4, 3):
        if found := sum(all(b == a + 1 for a, b in pairwise(part)) for part in combinations(ranks, k)):
            return k * found
    return 0

def score(hand):
    fifteens = sum(sum(card.pips for card in part) == 15 for k in range(2, 6) for part in combinations(hand, k))
    pairs = sum(a.rank == b.rank for a, b in combinations(hand, 2))
    flush = 5 if len({card.suit for card in hand}) == 1 else 0
    return 2 * fifteens + 2 * pairs + runs(hand) + flush

random.seed(29)
deck = [Card(rank, suit) for suit in Suit for rank in range(1, 14)]
scores = Counter(score(random.sample(deck, 5)) for _ in range(16000))
print("best", max(scores), "commonest", scores.most_common(3))

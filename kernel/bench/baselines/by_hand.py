#!/usr/bin/env python3
"""What a researcher writes by hand: explore a rule with a dict, then solve it backwards.

    by_hand.py N    a token on an N x N board steps like a knight towards the corner, or one square away
"""
import sys
import time
from collections import deque

N = int(sys.argv[1])
Position = tuple[int, int]
STEPS = [(-2, 1), (-2, -1), (-1, -2), (1, -2), (0, 1), (1, 0)]


def moves(p: Position) -> list[Position]:
    a, b = p
    if (a * 7 + b * 3) % 11 == 5:
        return []
    return [(a + x, b + y) for x, y in STEPS if 0 <= a + x < N and 0 <= b + y < N]


began = time.perf_counter()
parents: dict[Position, list[Position]] = {(0, 0): []}
unsolved: dict[Position, int] = {}
todo = deque([(0, 0)])
while todo:
    p = todo.popleft()
    options = moves(p)
    unsolved[p] = len(options)
    for q in options:
        if q not in parents:
            parents[q] = []
            todo.append(q)
        parents[q].append(p)

won = {p: False for p, n in unsolved.items() if n == 0}
todo = deque(won)
while todo:
    q = todo.popleft()
    for p in parents[q]:
        if p not in won:
            unsolved[p] -= 1
            if not won[q] or unsolved[p] == 0:
                won[p] = not won[q]
                todo.append(p)

wins = sum(won.values())
print(f"positions {len(parents)} win {wins} lose {len(won) - wins} seconds {time.perf_counter() - began:.3f}")

# Friedmann's ladder, on which Zielonka's algorithm alone takes exponential time.
rungs = 1000
moves, owner, priority = {}, {}, {}
for i in range(rungs):
    for name, player, rank, options in [
        ("top", i + 1, 3 * i + 5, [("out", i), ("middle", i)]),
        ("middle", i, 3 * i + 4, [("middle", i - 1), ("middle", i + 1), ("low", i)]),
        ("low", i + 1, 3 * i + 3, [("middle", i), ("out", i)]),
        ("back", i, i % 2, [("middle", i), ("out", i)]),
        ("out", i + 1, i % 2, [("back", i), ("top", i + 1)]),
    ]:
        moves[name, i] = [q for q in options if 0 <= q[1] < rungs]
        owner[name, i], priority[name, i] = player % 2, rank
start = clock()
s = solve(parity_game(moves, owner, priority))
seconds = clock() - start
assert everywhere(s.odd) and verify(s).verdict == "winning"
print("seconds", seconds)

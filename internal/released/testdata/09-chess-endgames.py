# %%
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
CAPTURED = (0, -1, 0, 0)

def ray(s, dx, dy):
    x, y = s % 8 + dx, s // 8 + dy
    while 0 <= x < 8 and 0 <= y < 8:
        yield 8 * y + x
        x, y = x + dx, y + dy

RAYS = [[list(ray(s, *step)) for step in STEPS] for s in range(64)]
AROUND = [[line[0] for line in lines if line] for lines in RAYS]

def rook_moves(rook, *pieces):
    for line in RAYS[rook][:4]:
        for s in line:
            if s in pieces:
                break
            yield s

def moves(p):
    if p == CAPTURED:
        return [p]
    king, rook, black, turn = p
    if turn == 0:
        return ([(s, rook, black, 1) for s in AROUND[king] if s != rook and s not in AROUND[black]]
                + [(king, s, black, 1) for s in rook_moves(rook, king, black)])
    attacked = {*AROUND[king], *rook_moves(rook, king)}
    escapes = [CAPTURED if s == rook else (king, rook, s, 0) for s in AROUND[black] if s not in attacked]
    return escapes or ([] if black in attacked else [p])

IMAGES = [[t ^ flip for t in squares] for flip in (0, 7, 56, 63)
          for squares in (range(64), [s % 8 * 8 + s // 8 for s in range(64)])]

def canonical(p):
    return p if p == CAPTURED else min((m[p[0]], m[p[1]], m[p[2]], p[3]) for m in IMAGES)

krk = ruleset(moves, canonical=canonical)
# %%
triangle = [8 * rank + file for file in range(4) for rank in range(file + 1)]
starts = [(king, rook, black, 1) for king, rook, black in product(triangle, range(64), range(64))
          if len({king, rook, black}) == 3 and black not in AROUND[king]]
G = explore(krk, starts)
s = solve(G)
print(G, s, krk.engine, sep="\n")
# %%
depths = [s.depth(p) for p in G.positions if p[3] == 1]
counts = [depths.count(2 * n) for n in range(17)]
assert len(depths) == 28056 and depths.count(None) == 2796
assert counts == [27, 78, 246, 81, 198, 471, 592, 683, 1433, 1712, 1985, 2854, 3597, 4194, 4553,
                  2166, 390]
table([("draw", depths.count(None)), *enumerate(counts)],
      header=["White's moves to mate", "positions"])
# %%
plot_convergence(G, title="King and rook against king")
# %%
def diagram(p):
    pieces = dict(zip(p, "KRk"))
    return ["".join(pieces.get(8 * rank + file, "·") for file in range(8))
            for rank in range(7, -1, -1)]

hardest = next(p for p in G.positions if s.depth(p) == 31)
line = [g.position for g in playout(krk(hardest))]
for row in zip(*[[f"ply {i:<4}", *diagram(line[i])] for i in [0, 6, 12, 18, 24, 30, 31]]):
    print("   ".join(row))
# %%
%%go krk_go
import "slices"

type Position [4]int8

const captured = -1

var steps = [][2]int8{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

func step(s int8, d [2]int8) (int8, bool) {
	file, rank := s%8+d[0], s/8+d[1]
	return 8*rank + file, 0 <= file && file < 8 && 0 <= rank && rank < 8
}

func touch(a, b int8) bool { return max(a%8-b%8, b%8-a%8, a/8-b/8, b/8-a/8) <= 1 }

// attacks reports whether the rook attacks a square, with only its own king in the way.
func attacks(rook, king, s int8) bool {
	between := min(rook, s) < king && king < max(rook, s)
	return rook != s && (rook/8 == s/8 && !between || rook%8 == s%8 && !(between && king%8 == s%8))
}

func Moves(p Position, yield func(Position)) {
	king, rook, black := p[0], p[1], p[2]
	switch {
	case rook == captured:
		yield(p)
	case p[3] == 0:
		for _, d := range steps {
			if s, ok := step(king, d); ok && s != rook && !touch(s, black) {
				yield(Position{s, rook, black, 1})
			}
		}
		for _, d := range steps[:4] {
			for s, ok := step(rook, d); ok && s != king && s != black; s, ok = step(s, d) {
				yield(Position{king, s, black, 1})
			}
		}
	default:
		stuck := true
		for _, d := range steps {
			if s, ok := step(black, d); ok && !touch(s, king) && !attacks(rook, king, s) {
				if stuck = false; s == rook {
					yield(Position{0, captured, 0, 0})
				} else {
					yield(Position{king, rook, s, 0})
				}
			}
		}
		if stuck && !attacks(rook, king, black) {
			yield(p) // stalemate
		}
	}
}

func Canonical(p Position) Position {
	if p[1] == captured {
		return p
	}
	least := p
	for i := range 8 { // reflecting in turn in the diagonal and in the middle file gives all eight
		for j, s := range p[:3] {
			if i%2 == 0 {
				p[j] = s%8*8 + s/8
			} else {
				p[j] = s ^ 7
			}
		}
		if slices.Compare(p[:], least[:]) < 0 {
			least = p
		}
	}
	return least
}
# %%
assert explore(krk_go, starts) == G

# King and rook against king and knight, without symmetry.
# %%
%%go krkn
// The squares of the four pieces, and 0 or 1 for White or Black to move.
type Position [5]int8

const (
	king = iota
	rook
	enemy
	knight
	mover
	gone = -1
)

var (
	royal = [][2]int8{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	jumps = [][2]int8{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}
	drawn = Position{0, gone, 0, 0, 0}
)

func step(s int8, d [2]int8) (int8, bool) {
	file, rank := s&7+d[0], s>>3+d[1]
	return 8*rank + file, (file|rank)&^7 == 0
}

func distances(a, b int8) (files, ranks int8) {
	return max(a&7-b&7, b&7-a&7), max(a>>3-b>>3, b>>3-a>>3)
}

func inCheck(p Position, player int8) bool {
	if files, ranks := distances(p[king], p[enemy]); max(files, ranks) <= 1 {
		return true
	}
	if player == 0 {
		files, ranks := distances(p[king], p[knight])
		return p[knight] != gone && files*ranks == 2
	}
	files, ranks := distances(p[rook], p[enemy])
	blocks := func(s int8) bool {
		return min(p[rook], p[enemy]) < s && s < max(p[rook], p[enemy]) && (ranks == 0 || s&7 == p[rook]&7)
	}
	return p[rook] != gone && (files == 0 || ranks == 0) && !blocks(p[king]) && !blocks(p[knight])
}

// A start has the kings' squares, and moves to every legal position with them and Black to move.
func setUp(p Position, yield func(Position)) {
	for r := int8(0); r < 64; r++ {
		for n := int8(0); n < 64; n++ {
			q := Position{p[king], r, p[enemy], n, 1}
			if r != n && r != p[king] && r != p[enemy] && n != p[king] && n != p[enemy] && !inCheck(q, 0) {
				yield(q)
			}
		}
	}
}

func Moves(p Position, yield func(Position)) {
	player, stuck := p[mover], true
	if player == 2 {
		setUp(p, yield)
		return
	}
	if p == drawn {
		yield(p)
		return
	}
	// move reports whether the square was empty.
	move := func(piece int, s int8) bool {
		q := p
		if s == p[king] || s == p[enemy] || s == p[1+2*player] {
			return false
		}
		prey := 3 - 2*player
		if q[piece], q[mover] = s, 1-player; s == p[prey] {
			q[prey] = gone
		}
		if !inCheck(q, player) {
			if stuck = false; q[rook] == gone {
				q = drawn // a knight cannot mate a bare king
			}
			yield(q)
		}
		return s != p[prey]
	}
	for _, d := range royal {
		if s, ok := step(p[2*player], d); ok {
			move(int(2*player), s)
		}
	}
	if player == 0 {
		for _, d := range royal[:4] {
			for s, ok := step(p[rook], d); ok && move(rook, s); s, ok = step(s, d) {
			}
		}
	} else if p[knight] != gone {
		for _, d := range jumps {
			if s, ok := step(p[knight], d); ok {
				move(knight, s)
			}
		}
	}
	if stuck && !inCheck(p, player) {
		yield(drawn) // stalemate
	}
}
# %%
start = clock()
G = explore(krkn, [(king, 0, enemy, 0, 2) for king in range(64) for enemy in range(64)])
s = solve(G)
print("seconds", clock() - start)
check(len(G) // 1000000 == 23)
check(max([depth for depth in range(len(s.by_depth)) if depth % 2 == 1]) == 2 * 40 - 1, "the longest mate is in 40")

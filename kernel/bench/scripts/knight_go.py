# The game of baselines/by_hand.py.
# %%
%%go knight
type Position [2]int32

const n = {{n}}

var steps = [...]Position{{-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {0, 1}, {1, 0}}

func Moves(p Position, yield func(Position)) {
	if (p[0]*7+p[1]*3)%11 == 5 {
		return
	}
	for _, s := range steps {
		if a, b := p[0]+s[0], p[1]+s[1]; 0 <= a && a < n && 0 <= b && b < n {
			yield(Position{a, b})
		}
	}
}
# %%
start = clock()
s = solve(knight(0, 0))
print("positions", len(s), "win", len(s.win), "lose", len(s.lose), "seconds", clock() - start)

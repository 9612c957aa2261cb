# %%
%%go four
// Connect Four on bit boards. A position is the mover's discs and the opponent's.
type Position [2]int32

const W, H = 6, 4

func Moves(p Position, yield func(Position)) {
	me, you := p[0], p[1]
	for _, d := range [...]int{1, H, H + 1, H + 2} {
		if pairs := you & (you >> d); pairs&(pairs>>(2*d)) != 0 {
			return
		}
	}
	full := true
	for c := range W {
		bottom := int32(1) << (c * (H + 1))
		if disc := ((me | you) + bottom) & (bottom<<H - bottom); disc != 0 {
			yield(Position{you, me | disc})
			full = false
		}
	}
	if full {
		yield(p)
	}
}

# %%
def layer(p):
    return (p[0] | p[1]).bit_count()

start = (0, 0)

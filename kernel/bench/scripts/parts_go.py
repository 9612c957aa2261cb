# %%
%%go D
import "math/bits"

type Position uint64 // the free squares, a byte for each row, with the last column unused

func place(p Position, step int, yield func(Position)) {
	for free := p & (p >> step); free != 0; free &= free - 1 {
		square := free & -free
		yield(p &^ square &^ (square << step))
	}
}

func Left(p Position, yield func(Position))  { place(p, 8, yield) }
func Right(p Position, yield func(Position)) { place(p, 1, yield) }

func Parts(p Position, yield func(Position)) {
	for p != 0 {
		part, before := p&-p, Position(0)
		for part != before {
			part, before = p&(part|part<<1|part>>1|part<<8|part>>8), part
		}
		if p &^= part; part&(part-1) != 0 {
			yield(part)
		}
	}
}

func Canonical(p Position) Position {
	p >>= bits.TrailingZeros64(uint64(p)) &^ 7
	for p&0x0101010101010101 == 0 {
		p >>= 1
	}
	return p
}
# %%
start = clock()
v = value(D(0x1F1F1F1F))
print("seconds", clock() - start)
assert v == 1

package viz

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/plot/vg"
)

// A partition cuts n consecutive integers into blocks of one size. The last may be shorter.
type partition struct {
	first, n int // the least of the integers, and how many there are
	size     int // of a block
	blocks   int // how many there are
}

// window returns those of the n ≥ 1 integers from first on that lie within some limits, each
// in a block of its own.
func window(first, n int, l Limits) (partition, error) {
	lo, hi := l.sorted()
	lo = max(math.Ceil(lo), float64(first))
	hi = min(math.Floor(hi), float64(first+n-1))
	if lo > hi {
		return partition{}, fmt.Errorf("the limits %v and %v leave none of the cells from %d to %d", l.From, l.To, first, first+n-1)
	}
	return partition{first: int(lo), n: int(hi-lo) + 1}.by(1), nil
}

// by returns the partition into blocks of the given size.
func (p partition) by(size int) partition {
	return partition{first: p.first, n: p.n, size: size, blocks: ceilDiv(p.n, size)}
}

// within returns the partition into at most so many blocks.
func (p partition) within(most vg.Length) partition { return p.by(ceilDiv(p.n, int(most))) }

// block returns the first integer of block b, and the one after its last.
func (p partition) block(b int) (from, to int) {
	return p.first + b*p.size, p.first + min((b+1)*p.size, p.n)
}

// sample visits k members of block b in order, or all if there are no more. It is a stratified
// sample, with one member at random from each of k equal parts: evenly spaced ones could fall
// in step with a cycle.
func (p partition) sample(b, k int, random *rand.Rand, visit func(i int)) {
	from, to := p.block(b)
	if to-from <= k {
		for i := from; i < to; i++ {
			visit(i)
		}
		return
	}
	for j := range k {
		visit(from + int((float64(j)+random.Float64())*float64(to-from)/float64(k)))
	}
}

func ceilDiv(a, b int) int { return (a-1)/b + 1 }

package fixpoint

import (
	"context"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/mat"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/boolmat"
	"hypergame/games/internal/parallel"
	"hypergame/games/internal/retrograde"
	"hypergame/games/job"
)

// An Engine is a way to multiply by the move matrix. All give the same steps.
type Engine uint8

// The engines.
const (
	BySize Engine = iota // Dense for small graphs and Sparse for others
	Dense                // gonum's mat.Dense: n² numbers
	Sparse               // a Boolean product on the graph's own arrays
)

// maxDenseBySize is where a dense product starts to take noticeable time.
const maxDenseBySize = 64

func (e Engine) dense(n int) bool {
	return n > 0 && (e == Dense || e == BySize && n <= maxDenseBySize)
}

// A product replaces each predicate p by M·p > 0, for the move matrix M of g.
type product func(ctx context.Context, g *graph.Graph, ps []Predicate) error

// denseProduct returns a product that keeps the matrices it makes.
func denseProduct() product {
	matrices := map[*graph.Graph]*mat.Dense{}
	return func(ctx context.Context, g *graph.Graph, ps []Predicate) (err error) {
		if matrices[g] == nil {
			if matrices[g], err = boolmat.Moves(ctx, g.Relation(graph.Left)); err != nil {
				return err
			}
		}
		columns, err := boolmat.New(ctx, g.Len(), len(ps))
		if err != nil {
			return err
		}
		images, err := boolmat.New(ctx, g.Len(), len(ps))
		if err != nil {
			return err
		}
		for j, p := range ps {
			for v := range p.Nodes() {
				columns.Set(int(v), j, 1)
			}
		}
		if err := boolmat.Mul(ctx, images, matrices[g], columns); err != nil {
			return err
		}
		for j := range ps {
			ps[j].nodes = bitset.New(g.Len())
			for v := range g.Len() {
				if images.At(v, j) > 0 {
					ps[j].nodes.Add(graph.Node(v))
				}
			}
		}
		return nil
	}
}

// sparseProduct is the product on the graph's own arrays, in time linear in the moves.
func sparseProduct(ctx context.Context, g *graph.Graph, ps []Predicate) (err error) {
	moves := g.Relation(graph.Left)
	if len(ps) == 1 {
		ps[0].nodes, err = retrograde.Some(ctx, moves, ps[0].nodes)
		return err
	}
	if err := job.Reserve(ctx, g.Len(), 8+len(ps)/8); err != nil {
		return err
	}
	// With 64 predicates as the bits of a word, one pass over the moves serves all.
	const block = 1 << 12
	rows := make([]uint64, g.Len())
	for columns := range slices.Chunk(ps, 64) {
		clear(rows)
		for j, p := range columns {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			for v := range p.Nodes() {
				rows[v] |= 1 << j
			}
			columns[j].nodes = bitset.New(g.Len())
		}
		err := parallel.For(ctx, g.Len(), block, func(lo, hi int) {
			for v := graph.Node(lo); v < graph.Node(hi); v++ {
				var image uint64
				for _, w := range moves.From(v) {
					image |= rows[w]
				}
				for ; image != 0; image &= image - 1 {
					columns[bits.TrailingZeros64(image)].nodes.Add(v)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Package hyper compares hypergames: partizan games that may never end, given
// as positions of finite graphs. It follows Honsell and Lenisa, "Understanding
// Games", which has three ways to do so.
//
// Two games are the same hypergame when they are [Bisimilar]. The relation ≳ is
// the first half of the greatest fixed point of Φ, which [Phi] iterates; it
// says who need not lose a difference, and is not transitive. [AtLeast] is the
// order that holds in every sum, and agrees with ≳ on games that end.
package hyper

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"hypergame/games/graph"
	"hypergame/games/internal/boolmat"
	"hypergame/games/job"
)

// A Pair is two nodes of one graph.
type Pair struct{ X, Y graph.Node }

// A Descent is the iteration of Φ down from the full pair of relations, up to
// but without the first repeat. The relations are numbered 0 for R₁, which falls
// to ≳, and 1 for R₂, which falls to the slides' negated relation.
type Descent struct {
	graph *graph.Graph
	until [2][]int32 // the first step at which each pair is gone
	sizes [2][]int
}

// Phi iterates Φ on all pairs of positions of g:
//
//	x R₁' y  iff  y R₂ xᴿ for all xᴿ, and yᴸ R₂ x for all yᴸ
//	x R₂' y  iff  y R₁ xᴿ for some xᴿ, or yᴸ R₁ x for some yᴸ
//
// A step is four products of n × n matrices.
func Phi(ctx context.Context, g *graph.Graph) (*Descent, error) {
	n := g.Len()
	d := &Descent{graph: g, sizes: [2][]int{{n * n}, {n * n}}}
	if n == 0 {
		return d, nil
	}
	s, err := newStepper(ctx, g)
	if err != nil {
		return nil, err
	}
	for r := range d.until {
		d.until[r] = slices.Repeat([]int32{math.MaxInt32}, n*n)
	}
	meter := job.Start(ctx, "iterating Φ", "steps")
	for k := 1; ; k++ {
		// R₁ loses the pairs with a witness outside R₂, and R₂ those with none in R₁.
		var gone [2]int
		for r := range d.until {
			err := s.witnesses(ctx, func(x, y int) bool { return (int(d.until[1-r][x*n+y]) >= k) == (r == 1) },
				func(x, y int, found bool) {
					if until := &d.until[r][x*n+y]; found == (r == 0) && int(*until) > k {
						*until = int32(k)
						gone[r]++
					}
				})
			if err != nil {
				return nil, meter.Explain(err)
			}
		}
		if gone == [2]int{} {
			return d, nil
		}
		for r := range d.sizes {
			d.sizes[r] = append(d.sizes[r], d.sizes[r][k-1]-gone[r])
		}
		if err := meter.Step(1); err != nil {
			return nil, err
		}
	}
}

// A stepper holds the matrices for a step of Φ.
type stepper struct {
	moves, products [2]*mat.Dense // by player
	operand         *mat.Dense
}

func newStepper(ctx context.Context, g *graph.Graph) (s stepper, err error) {
	if err := job.Reserve(ctx, g.Len()*g.Len(), 6*8); err != nil {
		return s, err
	}
	for player := range s.moves {
		if s.moves[player], err = boolmat.Moves(ctx, g.Relation(graph.Player(player))); err != nil {
			return s, err
		}
		if s.products[player], err = boolmat.New(ctx, g.Len(), g.Len()); err != nil {
			return s, err
		}
	}
	s.operand, err = boolmat.New(ctx, g.Len(), g.Len())
	return s, err
}

// witnesses reports for each pair whether y S xᴿ for some xᴿ or yᴸ S x for some
// yᴸ. With the move matrices L and R, that is R·Sᵀ + (L·S)ᵀ.
func (s stepper) witnesses(ctx context.Context, inS func(x, y int) bool, report func(x, y int, found bool)) error {
	n, _ := s.operand.Dims()
	eachPair := func(do func(x, y int)) error {
		for x := 0; x < n && ctx.Err() == nil; x++ {
			for y := range n {
				do(x, y)
			}
		}
		return context.Cause(ctx)
	}
	for player, moves := range s.moves {
		err := eachPair(func(x, y int) {
			s.operand.Set(x, y, 0)
			if graph.Player(player) == graph.Left && inS(x, y) || graph.Player(player) == graph.Right && inS(y, x) {
				s.operand.Set(x, y, 1)
			}
		})
		if err == nil {
			err = boolmat.Mul(ctx, s.products[player], moves, s.operand)
		}
		if err != nil {
			return err
		}
	}
	return eachPair(func(x, y int) {
		report(x, y, s.products[graph.Right].At(x, y)+s.products[graph.Left].At(y, x) > 0)
	})
}

// Graph returns the graph whose pairs the relations hold.
func (d *Descent) Graph() *graph.Graph { return d.graph }

// Len returns the number of steps.
func (d *Descent) Len() int { return len(d.sizes[0]) }

// Holds reports whether a relation has a pair at a step.
func (d *Descent) Holds(relation, step int, p Pair) bool {
	return step < int(d.until[relation][int(p.X)*d.graph.Len()+int(p.Y)])
}

// Sizes returns the number of pairs in a relation at each step. The caller must
// not change it.
func (d *Descent) Sizes(relation int) []int { return d.sizes[relation] }

// IsPhiBisimulation reports whether (r1, r2) ⊆ Φ(r1, r2). By coinduction, r1 then
// lies within ≳ and r2 within its negated companion.
func IsPhiBisimulation(ctx context.Context, g *graph.Graph, r1, r2 []Pair) (bool, error) {
	left, right := g.Relation(graph.Left), g.Relation(graph.Right)
	// witness reports whether one of the pairs that Φ looks at is in s, or out of it.
	witness := func(p Pair, s pairSet, in bool) bool {
		return slices.ContainsFunc(right.From(p.X), func(xR graph.Node) bool { return s[Pair{p.Y, xR}] == in }) ||
			slices.ContainsFunc(left.From(p.Y), func(yL graph.Node) bool { return s[Pair{yL, p.X}] == in })
	}
	s1, s2 := setOf(r1), setOf(r2)
	ok, err := allPairs(ctx, r1, func(p Pair) bool { return !witness(p, s2, false) })
	if !ok {
		return false, err
	}
	return allPairs(ctx, r2, func(p Pair) bool { return witness(p, s1, true) })
}

type pairSet map[Pair]bool

func setOf(pairs []Pair) pairSet {
	s := make(pairSet, len(pairs))
	for _, p := range pairs {
		s[p] = true
	}
	return s
}

func allPairs(ctx context.Context, pairs []Pair, holds func(Pair) bool) (bool, error) {
	meter := job.Start(ctx, "checking", "pairs")
	for _, p := range pairs {
		if err := meter.Step(1); err != nil || !holds(p) {
			return false, err
		}
	}
	return true, nil
}

package fixpoint

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// Kernels returns up to limit of the kernels of an impartial graph: the predicates
// L with L ≡ ¬Some.L, so that ¬L and L solve the paper's equations (9). Each lies
// between μ(All•Some) and ν(All•Some).
//
// Whether there is one is NP-complete (Chvátal, 1973). This guesses whether a drawn
// position is lost, follows up all that the guess forces, and backtracks.
func Kernels(ctx context.Context, g *graph.Graph, limit int) ([]Predicate, error) {
	s, err := newKernelSearch(ctx, g)
	if err != nil {
		return nil, err
	}
	order, partOf := s.parts()
	type guess struct {
		at, trail int // in order, and the length of the trail before it
		lost      bool
	}
	var guesses []guess
	var kernels []Predicate
	at := 0 // in order: all before it are settled
	consistent := true
	for len(kernels) < limit {
		if err := s.meter.Step(1); err != nil {
			return nil, err
		}
		for consistent && at < len(order) && s.settled(order[at]) {
			at++
		}
		next := guess{at, len(s.trail), true}
		if consistent && at == len(order) {
			if len(kernels) == cap(kernels) {
				if err := job.Reserve(ctx, len(kernels)+1, 96+g.Len()/8); err != nil {
					return nil, s.meter.Explain(err)
				}
			}
			kernels = append(kernels, Predicate{g, slices.Clone(s.lost)})
			consistent = false
		}
		for !consistent { // back to the last guess that has another way to go
			// No guess in another part can help one that has no kernel.
			if len(guesses) == 0 || kernels == nil && partOf[guesses[len(guesses)-1].at] != partOf[at] {
				return kernels, nil
			}
			next = guesses[len(guesses)-1]
			guesses = guesses[:len(guesses)-1]
			consistent = next.lost // each node is guessed lost first, and then won
			next.lost = false
		}
		s.undo(next.trail)
		at = next.at
		guesses = append(guesses, next)
		consistent = s.settle(order[at], next.lost) && s.propagate()
	}
	return kernels, nil
}

// A kernelSearch is a partial assignment of lost and won to the nodes. As in a SAT solver, it keeps
// a trail, so that the consequences of a guess can be undone.
type kernelSearch struct {
	moves, into graph.Relation
	lost, won   bitset.Set
	open        []int32      // how many of each node's options are not won
	trail       []graph.Node // the settled nodes, in order
	followed    int          // how many of those have had their consequences drawn
	meter       *job.Meter
}

// newKernelSearch settles the positions that are not drawn.
func newKernelSearch(ctx context.Context, g *graph.Graph) (*kernelSearch, error) {
	if !g.Impartial() {
		return nil, errPartizan
	}
	moves := g.Relation(graph.Left)
	into, err := moves.Reverse(ctx)
	if err == nil {
		err = job.Reserve(ctx, g.Len(), 41)
	}
	if err != nil {
		return nil, err
	}
	s := &kernelSearch{
		moves: moves, into: into, lost: bitset.New(g.Len()), won: bitset.New(g.Len()),
		open: make([]int32, g.Len()), meter: job.Start(ctx, "looking for kernels", "guesses"),
	}
	for v := range graph.Node(g.Len()) {
		s.open[v] = int32(len(moves.From(v)))
		if s.open[v] == 0 {
			s.settle(v, true)
		}
	}
	s.propagate()
	return s, nil
}

func (s *kernelSearch) settled(v graph.Node) bool { return s.lost.Has(v) || s.won.Has(v) }

// settle reports whether v can be lost, or won, and makes it so.
func (s *kernelSearch) settle(v graph.Node, lost bool) bool {
	switch {
	case s.settled(v):
		return s.lost.Has(v) == lost
	case lost:
		s.lost.Add(v)
	default:
		s.won.Add(v)
		for _, u := range s.into.From(v) {
			s.open[u]--
		}
	}
	s.trail = append(s.trail, v)
	return true
}

// undo keeps only so many of the settled nodes.
func (s *kernelSearch) undo(keep int) {
	for _, v := range s.trail[keep:] {
		if s.won.Has(v) {
			for _, u := range s.into.From(v) {
				s.open[u]++
			}
		}
		s.lost.Remove(v)
		s.won.Remove(v)
	}
	s.trail = s.trail[:keep]
	s.followed = keep
}

// propagate settles all that is forced, and reports whether that is consistent.
func (s *kernelSearch) propagate() bool {
	for ; s.followed < len(s.trail); s.followed++ {
		if v := s.trail[s.followed]; !s.constrainNeighbours(v) || !s.support(v) {
			return false
		}
	}
	return true
}

// constrainNeighbours draws the consequences of a settled node for the nodes next to it, and
// reports whether they are consistent.
func (s *kernelSearch) constrainNeighbours(v graph.Node) bool {
	if s.won.Has(v) {
		return !slices.ContainsFunc(s.into.From(v), func(u graph.Node) bool { return !s.support(u) })
	}
	cannotWin := func(u graph.Node) bool { return !s.settle(u, false) } // beside a lost node, all are won
	return !slices.ContainsFunc(s.into.From(v), cannotWin) && !slices.ContainsFunc(s.moves.From(v), cannotWin)
}

// support sees to it that v or one of its options can still be lost, and reports whether one can.
// If only one can, it settles that.
func (s *kernelSearch) support(v graph.Node) bool {
	if s.open[v] == 0 {
		return s.settle(v, true)
	}
	if s.open[v] > 1 || !s.won.Has(v) {
		return true
	}
	options := s.moves.From(v)
	i := slices.IndexFunc(options, func(w graph.Node) bool { return !s.won.Has(w) })
	return s.settle(options[i], true)
}

// parts lists the unsettled nodes, one connected part after another, and for each
// gives the place at which its part starts.
func (s *kernelSearch) parts() (order []graph.Node, start []int32) {
	met := bitset.New(s.moves.Len())
	meet := func(first int, nodes ...graph.Node) {
		for _, v := range nodes {
			if !met.Has(v) && !s.settled(v) {
				met.Add(v)
				order = append(order, v)
				start = append(start, int32(first))
			}
		}
	}
	for root := range graph.Node(s.moves.Len()) {
		first := len(order)
		meet(first, root)
		for i := first; i < len(order); i++ {
			meet(first, s.moves.From(order[i])...)
			meet(first, s.into.From(order[i])...)
		}
	}
	return order, start
}

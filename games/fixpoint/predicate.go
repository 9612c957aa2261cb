// Package fixpoint is the calculus of Backhouse and Michaelis, "Win, Lose and
// Stalemate in Impartial Games", on finite graphs.
//
// A [Predicate] is a set of positions and a [Transformer] maps predicates to
// predicates. With the move matrix M, [Some] is p ↦ M·p > 0 and [All] is its
// conjugate. [Iterate] applies a transformer until it repeats and keeps every
// step; [Least] and [Greatest] are μ and ν. [Rounds] is the paper's algorithm.
// [Watch] records iterations that run within each other. A [Relation] is a matrix
// like M, with the operations of the calculus of relations.
//
// A transformer is a list of stages (transformer.go). An iteration applies it in one of three
// ways: by dense or sparse matrix products (engine.go), or, once it has run for long, by passing on
// only what has changed (update.go). All three give the same steps.
//
// Graphs with the same positions, in any order, share their predicates. In comments, "the paper"
// is that of Backhouse and Michaelis, and numbers in brackets are its equations.
package fixpoint

import (
	"context"
	"errors"
	"iter"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// A Predicate is an immutable set of a graph's positions.
type Predicate struct {
	graph *graph.Graph
	nodes bitset.Set
}

// Constant returns the predicate that is true everywhere, or nowhere.
func Constant(g *graph.Graph, holds bool) Predicate {
	if holds {
		return Predicate{g, bitset.Full(g.Len())}
	}
	return Predicate{g, bitset.New(g.Len())}
}

// Of returns the predicate that holds at the given nodes.
func Of(g *graph.Graph, nodes ...graph.Node) Predicate {
	p := Constant(g, false)
	for _, v := range nodes {
		p.nodes.Add(v)
	}
	return p
}

// Where returns the predicate that holds where a test does.
func Where(ctx context.Context, g *graph.Graph, holds func(graph.Node) (bool, error)) (Predicate, error) {
	p := Constant(g, false)
	meter := job.Start(ctx, "testing", "positions")
	for v := range graph.Node(g.Len()) {
		ok, err := holds(v)
		if err == nil {
			err = meter.Add(1)
		}
		if err != nil {
			return Predicate{}, err
		}
		if ok {
			p.nodes.Add(v)
		}
	}
	return p, nil
}

// Graph returns the graph whose nodes p speaks of.
func (p Predicate) Graph() *graph.Graph { return p.graph }

// Len returns the number of positions where p holds.
func (p Predicate) Len() int { return p.nodes.Count() }

// Holds reports whether p holds at v.
func (p Predicate) Holds(v graph.Node) bool { return p.nodes.Has(v) }

// Nodes yields the nodes where p holds, in order.
func (p Predicate) Nodes() iter.Seq[graph.Node] { return p.nodes.All() }

// Next returns the first node from v on where p holds, or [graph.NoNode].
func (p Predicate) Next(v graph.Node) graph.Node {
	for ; int(v) < p.graph.Len(); v++ {
		if p.nodes[v/64] == 0 {
			v |= 63
		} else if p.Holds(v) {
			return v
		}
	}
	return graph.NoNode
}

// Everywhere is the paper's [p].
func (p Predicate) Everywhere() bool { return p.Len() == p.graph.Len() }

// Not returns ¬p.
func (p Predicate) Not() Predicate { return Predicate{p.graph, p.nodes.Complement(p.graph.Len())} }

// And returns p ∧ q. As in the other operations on two predicates, q must be on
// p's graph: see [Predicate.On].
func (p Predicate) And(q Predicate) Predicate {
	return p.zip(q, func(a, b uint64) uint64 { return a & b })
}

// Or returns p ∨ q.
func (p Predicate) Or(q Predicate) Predicate {
	return p.zip(q, func(a, b uint64) uint64 { return a | b })
}

// Xor returns p ≢ q.
func (p Predicate) Xor(q Predicate) Predicate {
	return p.zip(q, func(a, b uint64) uint64 { return a ^ b })
}

// Implies is the paper's [p ⇒ q].
func (p Predicate) Implies(q Predicate) bool { return slices.Equal(p.And(q).nodes, p.nodes) }

// Equal is the paper's [p ≡ q].
func (p Predicate) Equal(q Predicate) bool { return p.Xor(q).Len() == 0 }

func (p Predicate) zip(q Predicate, op func(a, b uint64) uint64) Predicate {
	if p.graph.Labels() != q.graph.Labels() {
		panic("fixpoint: predicates on different graphs")
	}
	return Predicate{p.graph, p.nodes.Zip(q.nodes, op)}
}

var errOtherPositions = errors.New("these belong to graphs with different positions")

// On returns p as a predicate on g, which must have the same positions.
func (p Predicate) On(ctx context.Context, g *graph.Graph) (Predicate, error) {
	if p.graph.Len() != g.Len() {
		return Predicate{}, errOtherPositions
	}
	if p.graph.Labels() == g.Labels() {
		return Predicate{g, p.nodes}, nil
	}
	return Where(ctx, g, func(v graph.Node) (bool, error) {
		if p.graph.Position(v) == g.Position(v) {
			return p.Holds(v), nil
		}
		w, err := p.graph.Labels().FindLoosely(ctx, g.Position(v))
		if err == nil && w == graph.NoNode {
			err = errOtherPositions
		}
		return err == nil && p.Holds(w), err
	})
}

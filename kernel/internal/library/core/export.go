package core

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/payoff"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
)

// This file says what the types of this package are to a library of Python's, and helps those of
// the subjects to say it.

// Export implements [cpython.Exporter]. A game goes as itself, but a numeric result, such as a
// temperature, as an int or a fraction.
func (g *Game) Export(ctx context.Context) (object.Value, error) {
	if !g.isNumber {
		return g, nil
	}
	x, err := g.Rational(ctx)
	if err != nil {
		return nil, err
	}
	return FromNumber(payoff.Fraction(x)), nil
}

// Export implements [cpython.Exporter].
func (s *Sequence) Export(ctx context.Context) (object.Value, error) { return s.List(ctx) }

// Export implements [cpython.Exporter]. A record goes as a dict of its fields.
func (r *Record) Export(ctx context.Context) (object.Value, error) {
	fields := new(object.Dict)
	for _, f := range r.Fields {
		value, err := f.Get(ctx)
		if err == nil {
			err = object.From(ctx).Put(fields, object.String(f.Name), value)
		}
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// Export implements [cpython.Exporter]. An impartial graph goes as the dict that would make it.
func (g *Graph) Export(ctx context.Context) (object.Value, error) {
	if !g.Graph.Impartial() {
		return nil, object.Errorf("TypeError", "a partizan graph cannot go to a library, which would not know who may move: give it .moves")
	}
	options := new(object.Dict)
	for v := range graph.Node(g.Len()) {
		list := object.NewList(Map(g.Graph.Relation(graph.Left).From(v), g.Position))
		if err := object.From(ctx).Put(options, g.Position(v), list); err != nil {
			return nil, err
		}
	}
	return options, nil
}

// ExportMapping returns a dict with the entries of a mapping whose items are its keys.
func ExportMapping(ctx context.Context, m object.Mapping) (object.Value, error) {
	t := object.From(ctx)
	entries := new(object.Dict)
	return entries, t.Each(m, func(key object.Value) error {
		value, err := t.Index(m, key)
		if err != nil {
			return err
		}
		return t.Put(entries, key, value)
	})
}

// ExportRelation returns a relation on the positions of a graph as an array of 0 and 1.
func ExportRelation(ctx context.Context, g *graph.Graph, holds func(v, w graph.Node) bool) (object.Value, error) {
	const bytesThere = 8 // for an entry
	n := g.Len()
	if err := job.Reserve(ctx, n*n, bytesThere); err != nil {
		return nil, err
	}
	m := &cpython.Matrix{Side: n, Entries: make([]byte, n*n)}
	for v := 0; v < n && ctx.Err() == nil; v++ {
		for w := range n {
			if holds(graph.Node(v), graph.Node(w)) {
				m.Entries[v*n+w] = 1
			}
		}
	}
	return m, context.Cause(ctx)
}

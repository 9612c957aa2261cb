package game

import (
	"context"
	"slices"

	"hypergame/games/graph"
)

// A product is the ruleset of a sum of graphs. A position is a tuple with one of each graph's.
// It is quicker than a [Catalog], which would make a game for each.
type product []*graph.Graph

// product explores each part of a sum by itself, and then the product of their graphs.
func (x *exploration) product(ctx context.Context, s *Sum, limit int) (*graph.Graph, error) {
	var factors product
	var start []graph.Position
	if x.factors == nil {
		x.factors = map[string]*graph.Graph{}
	}
	size := 1.0
	for _, part := range s.parts {
		g := x.factors[part.Key()]
		if g == nil {
			var err error
			if g, err = Explore(ctx, part, limit); err != nil {
				return nil, err
			}
			x.factors[part.Key()] = g
		}
		factors = append(factors, g)
		start = append(start, g.Position(0))
		size *= float64(g.Len())
		if size > float64(limit) { // every tuple can be reached
			return nil, &graph.LimitError{Limit: limit}
		}
	}
	return x.explorerOf(factors).Explore(ctx, []graph.Position{graph.Tuple(start...)}, limit)
}

func (p product) Impartial() bool {
	return !slices.ContainsFunc(p, func(g *graph.Graph) bool { return !g.Impartial() })
}

// Exact implements [graph.Exacter].
func (p product) Exact() bool { return slices.ContainsFunc(p, (*graph.Graph).Exact) }

func (p product) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, tuple := range from {
		items, _ := tuple.Items()
		for i, g := range p {
			item := items[i]
			v, err := g.Node(ctx, item)
			if err != nil {
				return err
			}
			for _, w := range g.Relation(player).From(v) {
				items[i] = g.Position(w)
				out.Add(graph.Tuple(items...))
			}
			items[i] = item
		}
		out.Next()
	}
	return nil
}

// Canonical applies each factor's symmetry to its item. With one factor, an item
// alone stands for its tuple.
func (p product) Canonical(ctx context.Context, tuple graph.Position) (_ graph.Position, err error) {
	items, _ := tuple.Items()
	if len(p) == 1 && len(items) != 1 {
		items = []graph.Position{tuple}
	}
	if len(items) != len(p) {
		return tuple, nil
	}
	for i, g := range p {
		if items[i], err = g.Canonical(ctx, items[i]); err != nil {
			return tuple, err
		}
	}
	return graph.Tuple(items...), nil
}

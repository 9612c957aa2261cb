package game

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/graph"
)

// Explore returns all that g can reach, breadth first, so that g is node 0. A sum
// gives the product of its parts. More than limit positions are a
// [*graph.LimitError].
//
// A node is labelled with its game's Position. Where several games have the same
// position p, they are (p, "#1"), (p, "#2") and so on, and looking up p is an error.
func Explore(ctx context.Context, g Game, limit int) (*graph.Graph, error) {
	switch g := g.(type) {
	case Vertex:
		return g.Graph.Reachable(ctx, []graph.Node{g.Node}, limit)
	case Ruled:
		if !g.Splits() {
			return g.Rules.Explore(ctx, []graph.Position{g.At}, limit)
		}
	case *Sum:
		if !slices.ContainsFunc(g.parts, splits) {
			return exploreProduct(ctx, g, limit)
		}
	}
	return exploreGames(ctx, g.Impartial(), []Game{g}, limit)
}

// ExploreRules is [Explore] from several positions of a ruleset.
func ExploreRules(ctx context.Context, rules *graph.Explorer, starts []graph.Position, limit int) (_ *graph.Graph, err error) {
	starts = slices.Clone(starts)
	for i, p := range starts {
		if starts[i], err = rules.Canonical(ctx, p); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, context.Cause(ctx))
		}
	}
	if !graph.Splits(rules.Rules()) {
		return rules.Explore(ctx, starts, limit)
	}
	return exploreGames(ctx, rules.Impartial(), each(starts, func(p graph.Position) Game { return Ruled{rules, p} }), limit)
}

// Turns returns the impartial graph of alternating play from g, with either player
// starting. Its positions are made by [graph.TurnPosition].
func Turns(ctx context.Context, g Game, limit int) (*graph.Graph, error) {
	walk := func(turns *graph.Explorer, p graph.Position) (*graph.Graph, error) {
		return turns.Explore(ctx, []graph.Position{graph.TurnPosition(p, graph.Left), graph.TurnPosition(p, graph.Right)}, limit)
	}
	if ruled, ok := g.(Ruled); ok && !ruled.Splits() {
		return walk(ruled.Rules.Turns(), g.Position())
	}
	if vertex, ok := g.(Vertex); ok {
		return walk(graph.NewExplorer(graph.Turns(vertex.Graph)), g.Position())
	}
	return unambiguously(g.Impartial(), func(c *Catalog, rules graph.Ruleset) (*graph.Graph, error) {
		return walk(graph.NewExplorer(graph.Turns(rules)), c.Label(g))
	})
}

func exploreGames(ctx context.Context, impartial bool, starts []Game, limit int) (*graph.Graph, error) {
	return unambiguously(impartial, func(c *Catalog, rules graph.Ruleset) (*graph.Graph, error) {
		return graph.NewExplorer(rules).Explore(ctx, each(starts, c.Label), limit)
	})
}

func splits(g Game) bool {
	ruled, ok := g.(Ruled)
	return ok && ruled.Splits()
}

// A product is the ruleset of a sum of graphs. It makes no game for each
// position, as a [Catalog] would.
type product []*graph.Graph

func exploreProduct(ctx context.Context, s *Sum, limit int) (*graph.Graph, error) {
	var factors product
	var start []graph.Position
	explored := map[string]*graph.Graph{}
	size := 1.0
	for _, part := range s.parts {
		g := explored[part.Key()]
		if g == nil {
			var err error
			if g, err = Explore(ctx, part, limit); err != nil {
				return nil, err
			}
			explored[part.Key()] = g
		}
		factors, start = append(factors, g), append(start, g.Position(0))
		if size *= float64(g.Len()); size > float64(limit) { // every tuple can be reached
			return nil, &graph.LimitError{Limit: limit}
		}
	}
	return graph.NewExplorer(factors).Explore(ctx, []graph.Position{graph.Tuple(start...)}, limit)
}

func (p product) Impartial() bool {
	return !slices.ContainsFunc(p, func(g *graph.Graph) bool { return !g.Impartial() })
}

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

package game

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/resume"
)

// Explore returns all that g can reach, breadth first, so that g is node 0. A sum
// gives the product of its parts. More than limit positions are a
// [*graph.LimitError].
//
// A node is labelled with its game's Position. Where several games have the same
// position p, they are (p, "#1"), (p, "#2") and so on, and looking up p is an error.
//
// If it is interrupted, the next call for the same game goes on from there.
func Explore(ctx context.Context, g Game, limit int) (*graph.Graph, error) {
	switch g := g.(type) {
	case Vertex:
		return g.Graph.Reachable(ctx, []graph.Node{g.Node}, limit)
	case Ruled:
		return exploreRuled(ctx, g.Rules, []graph.Position{g.At}, limit)
	case *Sum:
		if !slices.ContainsFunc(g.parts, splits) {
			return resumable(ctx, "product", []Game{g}, func(x *exploration) (*graph.Graph, error) { return x.product(ctx, g, limit) })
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
	return exploreRuled(ctx, rules, starts, limit)
}

func exploreRuled(ctx context.Context, rules *graph.Explorer, starts []graph.Position, limit int) (*graph.Graph, error) {
	at := func(p graph.Position) Game { return Ruled{rules, p} }
	if rules.Splits() {
		return exploreGames(ctx, rules.Impartial(), each(starts, at), limit)
	}
	// The explorer remembers by itself, and one game is enough to keep it alive.
	return resumable(ctx, "rules", each(starts[:min(len(starts), 1)], at), func(*exploration) (*graph.Graph, error) {
		return rules.Explore(ctx, starts, limit)
	})
}

// Turns returns the impartial graph of alternating play from g, with either player
// starting. Its positions are made by [graph.TurnPosition].
func Turns(ctx context.Context, g Game, limit int) (*graph.Graph, error) {
	walk := func(e *graph.Explorer, p graph.Position) (*graph.Graph, error) {
		return e.Explore(ctx, []graph.Position{graph.TurnPosition(p, graph.Left), graph.TurnPosition(p, graph.Right)}, limit)
	}
	return resumable(ctx, "turns", []Game{g}, func(x *exploration) (*graph.Graph, error) {
		if ruled, ok := g.(Ruled); ok && !ruled.Splits() {
			return walk(ruled.Rules.Turns(), g.Position())
		}
		if vertex, ok := g.(Vertex); ok {
			return walk(x.explorerOf(graph.Turns(vertex.Graph)), g.Position())
		}
		return x.unambiguously(g.Impartial(), func(c *Catalog, rules graph.Ruleset) (*graph.Graph, error) {
			return walk(x.explorerOf(graph.Turns(rules)), c.Label(g))
		})
	})
}

func exploreGames(ctx context.Context, impartial bool, starts []Game, limit int) (*graph.Graph, error) {
	return resumable(ctx, "games", starts, func(x *exploration) (*graph.Graph, error) {
		return x.unambiguously(impartial, func(c *Catalog, rules graph.Ruleset) (*graph.Graph, error) {
			return x.explorerOf(rules).Explore(ctx, each(starts, c.Label), limit)
		})
	})
}

// An exploration is what must outlast an interrupt for the work to go on.
type exploration struct {
	starts   []Game // which keep their rules alive, and so their keys the same
	catalog  *Catalog
	factors  map[string]*graph.Graph // by key
	explorer *graph.Explorer
}

// resumable calls explore with what an interrupt left of the same kind of
// exploration from the same games, if anything.
func resumable(ctx context.Context, kind string, starts []Game, explore func(*exploration) (*graph.Graph, error)) (*graph.Graph, error) {
	type key struct{ kind, starts string }
	g, err := resume.Do(ctx, key{kind, digest('x', keys(starts))}, func(x *exploration) (*graph.Graph, error) {
		x.starts = starts
		return explore(x)
	})
	if ctx.Err() != nil && job.OverBudget(err) { // no interrupt, though it ended the context
		resume.Forget()
	}
	return g, err
}

// explorerOf returns x's explorer, which it makes from rules if it has none yet.
func (x *exploration) explorerOf(rules graph.Ruleset) *graph.Explorer {
	if x.explorer == nil {
		x.explorer = graph.NewExplorer(rules)
	}
	return x.explorer
}

func splits(g Game) bool {
	ruled, ok := g.(Ruled)
	return ok && ruled.Splits()
}

// A product is the ruleset of a sum of graphs. It makes no game for each
// position, as a [Catalog] would.
type product []*graph.Graph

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
		factors, start = append(factors, g), append(start, g.Position(0))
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

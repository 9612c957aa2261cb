package game

import (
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
			return resumable(ctx, "product", []Game{g}, func(x *exploration) (*graph.Graph, error) {
				return x.product(ctx, g, limit)
			})
		}
	}
	return exploreGames(ctx, g.Impartial(), []Game{g}, limit)
}

// ExploreRules is [Explore] from several positions of a ruleset.
func ExploreRules(ctx context.Context, rules *graph.Explorer, starts []graph.Position, limit int) (*graph.Graph, error) {
	representatives := make([]graph.Position, len(starts))
	for i, p := range starts {
		representative, err := rules.Canonical(ctx, p)
		if err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		representatives[i] = representative
	}
	return exploreRuled(ctx, rules, representatives, limit)
}

// exploreRuled is [ExploreRules] from canonical positions.
func exploreRuled(ctx context.Context, rules *graph.Explorer, starts []graph.Position, limit int) (*graph.Graph, error) {
	at := func(p graph.Position) Game { return Ruled{rules, p} }
	if rules.Splits() {
		return exploreGames(ctx, rules.Impartial(), each(starts, at), limit)
	}
	// The explorer keeps its own work after an interrupt, and one game is enough to keep it alive.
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
		return x.withCatalog(g.Impartial(), func(c *Catalog, rules graph.Ruleset) (*graph.Graph, error) {
			return walk(x.explorerOf(graph.Turns(rules)), c.Label(g))
		})
	})
}

// An exploration is the work so far on one graph, which is kept after an interrupt.
type exploration struct {
	starts   []Game // which keep their rules alive, and so their keys the same
	catalog  *Catalog
	factors  map[string]*graph.Graph // of a product, by the part's key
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
	if ctx.Err() != nil && job.OverBudget(err) { // the budget ended the context, so there is no room to keep the work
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

// splits reports whether a move can turn g into a sum. Beside other parts, it then has no fixed
// place in a tuple.
func splits(g Game) bool {
	ruled, ok := g.(Ruled)
	return ok && ruled.Splits()
}

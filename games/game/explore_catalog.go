package game

import (
	"context"
	"fmt"

	"hypergame/games/graph"
)

// This file explores the games that are not simply positions of one graph or ruleset.

// exploreGames is [Explore] for games of any kind, by way of a [Catalog].
func exploreGames(ctx context.Context, impartial bool, starts []Game, limit int) (*graph.Graph, error) {
	return resumable(ctx, "games", starts, func(x *exploration) (*graph.Graph, error) {
		return x.withCatalog(impartial, func(c *Catalog, rules graph.Ruleset) (*graph.Graph, error) {
			return x.explorerOf(rules).Explore(ctx, each(starts, c.Label), limit)
		})
	})
}

// withCatalog calls explore with x's catalog, and the same as rules for an explorer.
//
// If some games turn out to share a position, it explores again with all of them numbered.
// Otherwise the first would keep the bare position, and a look-up would find it for the others.
func (x *exploration) withCatalog(impartial bool, explore func(*Catalog, graph.Ruleset) (*graph.Graph, error)) (*graph.Graph, error) {
	if x.catalog == nil {
		x.catalog = NewCatalog(impartial)
	}
	g, err := explore(x.catalog, catalogSymmetry{x.catalog, splitRules(x.starts)})
	if err != nil {
		return nil, err
	}
	if clashes := x.catalog.clashes; x.catalog.shared == nil && len(clashes) > 0 {
		x.catalog = NewCatalog(impartial)
		x.catalog.shared = clashes
		x.explorer = nil
		return x.withCatalog(impartial, explore)
	}
	// The graph keeps the catalog as its symmetry, which does not need the games.
	x.catalog.labels = nil
	x.catalog.games = nil
	return g, nil
}

// splitRules returns the rules of all the parts of some games, if those are one ruleset whose
// options are sums. Otherwise it returns nil.
func splitRules(games []Game) (rules graph.Ruleset) {
	for _, g := range games {
		for _, part := range Parts(g) {
			ruled, ok := part.(Ruled)
			if !ok || !ruled.Splits() || rules != nil && rules != ruled.Rules.Rules() {
				return nil
			}
			rules = ruled.Rules.Rules()
		}
	}
	return rules
}

// A catalogSymmetry is a catalog with the symmetry that its graph needs for look-ups. That refuses
// a position that several games share, and applies the symmetry of rules whose options are sums.
type catalogSymmetry struct {
	*Catalog
	rules graph.Ruleset // may be nil
}

// representative applies the rules' symmetry to p as one position. If they refuse that or leave it
// as it is, it takes a tuple as a sum, and applies the symmetry to each part.
func (c catalogSymmetry) representative(ctx context.Context, p graph.Position) (graph.Position, error) {
	whole, err := graph.Canonical(ctx, c.rules, p)
	parts, isTuple := p.Items()
	if !isTuple || err == nil && !whole.Same(p) {
		return whole, err
	}
	for i, part := range parts {
		if parts[i], err = graph.Canonical(ctx, c.rules, part); err != nil {
			return p, context.Cause(ctx) // unless that was an interrupt, p is just not in the graph
		}
	}
	return graph.Tuple(parts...), nil
}

func (c catalogSymmetry) Canonical(ctx context.Context, p graph.Position) (graph.Position, error) {
	p, err := c.representative(ctx, p)
	if err != nil {
		return p, err
	}
	if c.shared[p.Plain()] > 0 {
		return p, fmt.Errorf("several different games have the position %v: this graph calls them %v, %v and so on",
			p, numbered(p, 1), numbered(p, 2))
	}
	return p, nil
}

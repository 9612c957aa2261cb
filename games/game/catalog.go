package game

import (
	"context"
	"fmt"

	"hypergame/games/graph"
)

// A Catalog is a ruleset for games of any kind, which it labels as it meets
// them. A label is the game's Position, or, if another game has that already,
// the pair of it and a string such as "#1".
type Catalog struct {
	// Leaf, if set, picks games to leave without moves.
	Leaf func(Game) bool

	impartial bool
	labels    map[string]graph.Position // by key

	// These are by plain position.
	games   map[graph.Position]Game
	clashes map[graph.Position]int // how many have been numbered
	shared  map[graph.Position]int // positions that not even the first game may keep
}

// NewCatalog returns an empty catalog. If it is impartial, so must its games be.
func NewCatalog(impartial bool) *Catalog {
	return &Catalog{
		impartial: impartial, labels: map[string]graph.Position{},
		games: map[graph.Position]Game{}, clashes: map[graph.Position]int{},
	}
}

// Label returns the position that stands for g.
func (c *Catalog) Label(g Game) graph.Position {
	key := g.Key()
	p, ok := c.labels[key]
	if ok {
		return p
	}
	wanted := g.Position()
	p = wanted
	plain := p.Plain()
	for c.games[plain] != nil || c.shared[plain] > 0 {
		c.clashes[wanted.Plain()]++
		p = numbered(wanted, c.clashes[wanted.Plain()])
		plain = p.Plain()
	}
	c.labels[key], c.games[plain] = p, g
	return p
}

// Game is the inverse of [Catalog.Label].
func (c *Catalog) Game(p graph.Position) Game { return c.games[p.Plain()] }

// Explore returns all that some games can reach, breadth first.
func (c *Catalog) Explore(ctx context.Context, starts []Game, limit int) (*graph.Graph, error) {
	return graph.NewExplorer(c).Explore(ctx, each(starts, c.Label), limit)
}

// Impartial implements [graph.Ruleset].
func (c *Catalog) Impartial() bool { return c.impartial }

// Moves implements [graph.Ruleset], for positions that the catalog gave out.
func (c *Catalog) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		if g := c.Game(p); c.Leaf == nil || !c.Leaf(g) {
			options, err := g.Options(ctx, player)
			if err != nil {
				return err
			}
			for _, option := range options {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				out.Add(c.Label(option))
			}
		}
		out.Next()
	}
	return nil
}

func numbered(p graph.Position, n int) graph.Position {
	return graph.Tuple(p, graph.String(fmt.Sprint("#", n)))
}

// unambiguously explores with a catalog. If some games turn out to share a
// position it explores again, so that none of them answers for the others.
func (x *exploration) unambiguously(impartial bool, explore func(*Catalog, graph.Ruleset) (*graph.Graph, error)) (*graph.Graph, error) {
	if x.catalog == nil {
		x.catalog = NewCatalog(impartial)
	}
	g, err := explore(x.catalog, lookups{x.catalog, splitRules(x.starts)})
	if err == nil && x.catalog.shared == nil && len(x.catalog.clashes) > 0 {
		clashes := x.catalog.clashes
		x.catalog = NewCatalog(impartial)
		x.explorer = nil
		x.catalog.shared = clashes
		return x.unambiguously(impartial, explore)
	}
	if err == nil {
		x.catalog.labels, x.catalog.games = nil, nil // the graph keeps it for look-ups
	}
	return g, err
}

// splitRules returns the rules of all the parts of some games, if they are the same and split.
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

// lookups is a catalog as a graph keeps it. It refuses to look up a position that
// several games share, and applies the symmetry of rules that split.
type lookups struct {
	*Catalog
	rules graph.Ruleset // may be nil
}

// representative takes p as one position, and if the rules refuse that or leave it as it is, as a sum.
func (c lookups) representative(ctx context.Context, p graph.Position) (graph.Position, error) {
	whole, err := graph.Canonical(ctx, c.rules, p)
	parts, isTuple := p.Items()
	if !isTuple || err == nil && !whole.Same(p) {
		return whole, err
	}
	for i, part := range parts {
		if parts[i], err = graph.Canonical(ctx, c.rules, part); err != nil {
			return p, context.Cause(ctx)
		}
	}
	return graph.Tuple(parts...), nil
}

func (c lookups) Canonical(ctx context.Context, p graph.Position) (graph.Position, error) {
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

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
	labels    map[string]graph.Position // by the game's key

	// These are by the plain spelling of a position.
	games   map[graph.Position]Game // by label
	clashes map[graph.Position]int  // how many numbered labels have been made from the position
	shared  map[graph.Position]int  // positions that are known to clash, so that every game gets a number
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
	c.labels[key] = p
	c.games[plain] = g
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

// numbered returns the n-th label for games that share the position p.
func numbered(p graph.Position, n int) graph.Position {
	return graph.Tuple(p, graph.String(fmt.Sprint("#", n)))
}

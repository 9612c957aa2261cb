package universe

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
)

// This file converts between forms and the terms of package game.

// A knownGame keeps its game alive, so that no other can come to have its key.
type knownGame struct {
	game game.Game
	form *Form
}

// Of returns the canonical form of a game, as it is written. It is an error if the game need not
// end, or is not in the universe. The parts of a sum are simplified first.
func (c *Calculator) Of(ctx context.Context, g game.Game) (*Form, error) {
	if err := game.Check(g); err != nil {
		return nil, err
	}
	parts := []game.Game{g}
	if _, isSum := g.(*game.Sum); isSum {
		parts = game.Parts(g)
	}
	c.begin(ctx)
	sum := c.zero
	for _, part := range parts {
		f, err := c.ofPart(part)
		if err != nil {
			return nil, err
		}
		sum = c.add(sum, f)
	}
	return sum, c.err
}

func (c *Calculator) ofPart(g game.Game) (*Form, error) {
	if known, ok := c.known[g.Key()]; ok {
		return known.form, nil
	}
	positions, err := game.Explore(c.ctx, g, graph.MaxNodes)
	if err != nil {
		return nil, err
	}
	order, acyclic, err := positions.Postorder(c.ctx)
	if err != nil {
		return nil, err
	}
	if !acyclic {
		return nil, fmt.Errorf("%s has a cycle, and misère play is compared only for games that end", game.Brief(g, 60))
	}

	// Whether a position is a dead end must be told from the game as it is, since simplifying can make it one.
	forms := make([]*Form, positions.Len())
	deadEnds := make([][2]bool, positions.Len())
	for _, v := range order {
		var options [2][]*Form
		var end [2]bool
		for _, player := range graph.Players(false) {
			end[player] = len(positions.Relation(player).From(v)) == 0
			deadEnds[v][player] = end[player]
			for _, w := range positions.Relation(player).From(v) {
				options[player] = append(options[player], forms[w])
			}
			for _, w := range positions.Relation(player.Opponent()).From(v) {
				deadEnds[v][player] = deadEnds[v][player] && deadEnds[w][player]
			}
		}
		if !c.universe.admits(end, deadEnds[v]) {
			return nil, c.outsider(g, positions.Position(v), end)
		}
		forms[v] = c.canonical(c.form(options))
		if !c.step() {
			return nil, c.err
		}
	}
	c.known[g.Key()] = knownGame{g, forms[0]}
	return forms[0], nil
}

// outsider returns the error for a game with a position that the universe does not admit.
func (c *Calculator) outsider(g game.Game, p graph.Position, end [2]bool) error {
	stuck, other := "Left", "Right"
	if end[graph.Right] {
		stuck, other = other, stuck
	}
	if c.universe == Dicot {
		return fmt.Errorf("%s is no dicot: at the position %.100s %s can move and %s cannot", game.Brief(g, 60), p.Label(), other, stuck)
	}
	return fmt.Errorf("%s is not dead-ending: at the position %.100s %s has no move, but may get one later", game.Brief(g, 60), p.Label(), stuck)
}

// Games returns some forms as games. A position that is also a canonical form of normal play is
// given as that, and so is written as 0, *, ^ and so on.
func Games(ctx context.Context, forms ...*Form) ([]game.Game, error) {
	w := writer{ctx: ctx, games: map[*Form]game.Game{}, ranks: map[pair]int{}}
	games := make([]game.Game, len(forms))
	for i, f := range forms {
		var err error
		games[i], err = w.game(f)
		if err != nil {
			return nil, err
		}
	}
	return games, nil
}

type writer struct {
	ctx    context.Context
	normal conway.Calculator
	games  map[*Form]game.Game
	ranks  map[pair]int
}

func (w *writer) game(f *Form) (game.Game, error) {
	if g := w.games[f]; g != nil {
		return g, nil
	}
	var options [2][]game.Game
	for player := range options {
		for _, option := range w.inOrder(f.options[player]) {
			g, err := w.game(option)
			if err != nil {
				return nil, err
			}
			options[player] = append(options[player], g)
		}
	}
	g, err := w.asValue(options)
	if g == nil && err == nil {
		g, err = game.Braces(w.ctx, options[graph.Left], options[graph.Right])
	}
	w.games[f] = g
	return g, err
}

// asValue returns the canonical form of normal play that has just these options, or nil.
func (w *writer) asValue(options [2][]game.Game) (game.Game, error) {
	var values [2][]*conway.Value
	for player := range options {
		for _, option := range options[player] {
			value, ok := option.(game.Canonical)
			if !ok {
				return nil, nil
			}
			values[player] = append(values[player], value.Value)
		}
	}
	value, err := w.normal.Make(w.ctx, values[graph.Left], values[graph.Right])
	if err != nil {
		return nil, err
	}
	g := game.Canonical{Value: value}
	for _, player := range graph.Players(false) {
		own, err := g.Options(w.ctx, player)
		isMissing := func(option game.Game) bool { return !slices.Contains(own, option) }
		if err != nil || len(own) != len(options[player]) || slices.ContainsFunc(options[player], isMissing) {
			return nil, err
		}
	}
	return g, nil
}

// inOrder sorts forms, the oldest first, in an order that does not depend on when they were made.
func (w *writer) inOrder(forms []*Form) []*Form {
	return slices.SortedFunc(slices.Values(forms), w.compare)
}

func (w *writer) compare(f, g *Form) int {
	if f == g || f.birthday != g.birthday {
		return cmp.Compare(f.birthday, g.birthday)
	}
	order, ok := w.ranks[pair{f, g}]
	for player := 0; !ok && order == 0; player++ { // the forms differ on some side
		order = slices.CompareFunc(w.inOrder(f.options[player]), w.inOrder(g.options[player]), w.compare)
	}
	w.ranks[pair{f, g}] = order
	return order
}

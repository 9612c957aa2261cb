package payoffs

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/payoff"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A Game is a game with scores and chance in a cell.
type Game struct {
	core.Positioned
	game *payoff.Game

	// The last solution, so that a figure or a board need not solve the game again.
	solution *payoff.Solution
	solvedAs method
}

// A method is how a game is to be solved.
type method struct {
	arithmetic payoff.Arithmetic
	tolerance  float64
}

var (
	gameType      = object.NewType("payoff_game")
	defaultMethod = method{payoff.Automatic, 1e-9}
)

// Type implements [object.Value].
func (*Game) Type() *object.Type { return gameType }

// Moves implements [core.Structured].
func (g *Game) Moves() *graph.Graph { return g.Graph }

// CacheKey implements [object.Keyer].
func (g *Game) CacheKey() string { return fmt.Sprintf("%p", g.game) }

func (g *Game) String() string {
	text := fmt.Sprintf("<payoff game: %s, %s", core.Plural(g.Len(), "position"), core.Plural(g.Graph.MoveCount(), "move"))
	if g.game.HasCycles() {
		text += ", with cycles"
	}
	if discount := g.game.Discount(); discount.Cmp(payoff.Int(1)) != 0 {
		text += fmt.Sprintf(", discount %v", discount)
	}
	return text + ">"
}

// AttrNames implements [object.Attributer].
func (g *Game) AttrNames() []string {
	return []string{"discount", "graph", "move_count", "moves", "owner", "positions", "start"}
}

// Attr implements [object.Attributer].
func (g *Game) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "discount":
		return core.FromNumber(g.game.Discount()), nil
	case "graph":
		return core.NewGraph(g.Graph), nil
	case "move_count", "moves", "positions":
		return core.NewGraph(g.Graph).Attr(ctx, name)
	case "owner":
		return g.Method("owner(p)", "Who moves at `p`: `\"L\"`, `\"R\"` or `\"chance\"`, or None at an end.", g.owner), nil
	case "start":
		return g.Position(payoff.Start), nil
	}
	return nil, nil
}

func (g *Game) owner(v graph.Node) object.Value {
	if g.game.Owner(v) == payoff.End {
		return object.None
	}
	return object.String(g.game.Owner(v).String())
}

// Compare implements [object.Comparer].
func (g *Game) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(g, op, other, "for its value, write solve(P)[P.start]")
}

// node returns that of a position. The start, which is mostly all that is asked about,
// needs no index of the positions.
func (g *Game) node(ctx context.Context, position object.Value) (graph.Node, error) {
	p, err := core.ToPosition(position)
	if err != nil || p == g.Graph.Position(payoff.Start) {
		return payoff.Start, err
	}
	v, err := g.Graph.Find(ctx, p)
	if v == graph.NoNode && err == nil {
		err = object.Errorf("KeyError", "%s cannot be reached from the start of this game", object.Brief(position))
	}
	return v, err
}

// SolveValues is what solve does with the game.
func (g *Game) SolveValues(ctx context.Context, endless *string, exact *bool, tolerance float64) (object.Value, error) {
	m := method{payoff.Automatic, tolerance}
	switch {
	case exact != nil && *exact:
		m.arithmetic = payoff.Exact
	case exact != nil:
		m.arithmetic = payoff.Floats
	}
	winner, err := toWinner(endless)
	if err != nil {
		return nil, err
	}
	s, err := g.solve(ctx, m)
	if err != nil {
		return nil, err
	}
	return s.withWinner(winner), nil
}

// toWinner reads who wins endless play, or nil.
func toWinner(endless *string) (*graph.Player, error) {
	if endless == nil {
		return nil, nil
	}
	winner, err := core.ToPlayer("endless", *endless)
	return &winner, err
}

func (g *Game) solve(ctx context.Context, m method) (*Solution, error) {
	if g.solution == nil || g.solvedAs != m {
		s, err := payoff.Solve(ctx, g.game, m.arithmetic, m.tolerance)
		if err != nil {
			return nil, err
		}
		g.solution = s
		g.solvedAs = m
	}
	return newSolution(g, g.solution), nil
}

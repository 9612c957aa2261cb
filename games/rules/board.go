package rules

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/rules/internal/bitboard"
	"hypergame/games/rules/internal/board"
)

// A BoardGame is a game whose position is a board of up to 10,000
// squares: a string of rows joined by "|", in which '.' is an empty square and
// '#' a blocked one. Canonical also takes upper case, and space around rows.
// Options are in the order of the squares moved from, row by row.
//
// Value splits a board into independent parts, and remembers their values up to
// symmetry unless it runs out of memory. Its cost is exponential in the size of
// the largest part.
type BoardGame interface {
	graph.Ruleset
	graph.Canonicalizer
	graph.Namer
	graph.Clicker
	graph.Diagrammer
	conway.Valuer

	// ValueWithin is Value, but fails with a [*graph.LimitError] where a part needs more.
	ValueWithin(ctx context.Context, c *conway.Calculator, p graph.Position, limit graph.Limit) (*conway.Value, bool, error)

	// Ends reports whether every play ends.
	Ends() bool
}

// ErrOutOfReach is wrapped by the error for a board whose value no machine could find.
var ErrOutOfReach = errors.New("the value of this board is out of reach")

// A boardGame is a [BoardGame], given by what sets one such game apart from another.
type boardGame struct {
	impartial bool
	pieces    string // Left's letter and Right's, if they have any

	// valid, if set, refuses a board that is no position.
	valid func(b board.Board) error

	// diagram, if set, is the graph whose vertices or edges the squares stand for.
	diagram *graph.Diagram

	// clicks says how to click a move, unless that is one click on the square it fills.
	clicks clicking

	// name returns the game at b as a cell would make it.
	name func(b board.Board) string

	// moves yields the boards that a player can move to.
	moves func(b board.Board, player graph.Player) iter.Seq[board.Board]

	// parts returns boards whose sum is b. It is nil if play need not end.
	parts func(b board.Board) []board.Board

	// images returns the least rotation or reflection of a part that has its value, and
	// the least such image that has the negative of its value.
	images func(part board.Board) (same, negative board.Board)

	// check, if set, refuses a part whose value is out of reach.
	check func(part board.Board) error

	// known, if set, returns the value of a part if it has a shortcut to that, and otherwise nil.
	known func(ctx context.Context, c *conway.Calculator, part board.Board, limit graph.Limit) (*conway.Value, error)

	// bits, if set, is the same game in sets of bits, for a search.
	bits *bitboard.Game

	values graph.Fold[*conway.Value]
}

var _ graph.Decomposer = (*boardGame)(nil)

// read returns the board at a position, or says why it is none.
func (g *boardGame) read(p graph.Position) (board.Board, error) {
	text, ok := p.Text()
	if !ok {
		return board.Board{}, fmt.Errorf(`a board is a string of rows joined by "|", not %s`, brief(p))
	}
	b, err := board.Parse(text, g.pieces)
	if err == nil && g.valid != nil {
		err = g.valid(b)
	}
	return b, err
}

// called returns the name function of a game that a cell makes from its board alone.
func called(function string) func(board.Board) string {
	return func(b board.Board) string { return fmt.Sprintf("%s(%q)", function, b) }
}

func (g *boardGame) Impartial() bool { return g.impartial }

func (g *boardGame) Ends() bool { return g.parts != nil }

func (g *boardGame) Canonical(_ context.Context, p graph.Position) (graph.Position, error) {
	b, err := g.read(p)
	if err != nil {
		return p, err
	}
	return graph.String(b.String()), nil
}

func (g *boardGame) Name(p graph.Position) string {
	b, err := g.read(p)
	if err != nil {
		return p.String()
	}
	return g.name(b)
}

func (g *boardGame) Board(p graph.Position) []string {
	b, err := g.read(p)
	if err != nil {
		return nil
	}
	return strings.Split(b.String(), "|")
}

func (g *boardGame) Diagram() *graph.Diagram { return g.diagram }

func (g *boardGame) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	return list(ctx, from, out, func(l *listing, p graph.Position) error {
		b, err := g.read(p)
		if err != nil {
			return err
		}
		for option := range g.moves(b, player) {
			if err := l.expect(p, 1, len(b.Squares)+b.Rows+3); err != nil {
				return err
			}
			out.AddString(option.String())
		}
		return l.Step(0)
	})
}

// Parts gives each part as the least of its images. If that is an image of its negative, the two
// share one value.
func (g *boardGame) Parts(ctx context.Context, from []graph.Position, out *graph.Sums) error {
	return list(ctx, from, &out.Options, func(l *listing, p graph.Position) error {
		b, err := g.read(p)
		if err != nil || g.parts == nil {
			out.Add(p)
			return err
		}
		for _, part := range g.parts(b) {
			same, negative := g.images(part)
			if board.Compare(negative, same) < 0 {
				out.AddString(negative.String())
				out.Negate()
			} else {
				out.AddString(same.String())
			}
		}
		return l.Work(0, len(b.Squares))
	})
}

func (g *boardGame) Value(ctx context.Context, c *conway.Calculator, p graph.Position) (*conway.Value, bool, error) {
	return g.ValueWithin(ctx, c, p, unlimited)
}

func (g *boardGame) ValueWithin(ctx context.Context, c *conway.Calculator, p graph.Position, limit graph.Limit) (*conway.Value, bool, error) {
	b, err := g.read(p)
	if err != nil || g.parts == nil {
		return nil, false, err
	}
	if g.check != nil {
		for _, part := range g.parts(b) {
			if err := g.check(part); err != nil {
				return nil, false, err
			}
		}
	}
	algebra := c.Algebra()
	if g.known != nil {
		algebra.Known = func(ctx context.Context, p graph.Position) (*conway.Value, bool, error) {
			part, _ := g.read(p)
			v, err := g.known(ctx, c, part, limit)
			return v, v != nil, err
		}
	}
	v, err := g.values.Value(ctx, g, algebra, p, limit)
	return v, err == nil, err
}

var unlimited = graph.Limit{Positions: graph.MaxNodes}

package rules

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

// A BoardGame is a partizan game whose position is a board of up to 10,000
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
	graph.Boarder
	conway.Valuer
}

// boardRules is what sets one board game apart from another.
type boardRules interface {
	// name returns the game at b as a cell would make it.
	name(b board.Board) string

	// moves yields a player's moves.
	moves(b board.Board, player graph.Player) iter.Seq[move]

	// parts returns new boards whose values add up to that of b.
	parts(b board.Board) []board.Board

	// images returns the least of the turns and reflections of a part that have
	// its value, and a like board with the negative of its value.
	images(part board.Board) (same, negative board.Board)

	// shortcut returns the value of a part if there is a faster way than play.
	shortcut(a *appraisal, part board.Board) (v *conway.Value, ok bool, err error)
}

// A move writes new letters on two squares.
type move struct {
	from, to         int
	fromWith, toWith byte
}

// apply makes the move on b, and returns the one that takes it back.
func (m move) apply(b board.Board) (undo move) {
	undo = move{m.from, m.to, b.Squares[m.from], b.Squares[m.to]}
	b.Squares[m.from], b.Squares[m.to] = m.fromWith, m.toWith
	return undo
}

type boardGame struct {
	rules  boardRules
	pieces string // Left's letter and Right's, if they have any
	loopy  bool
	known  known
}

func (g *boardGame) read(p graph.Position) (board.Board, error) {
	text, ok := p.Text()
	if !ok {
		return board.Board{}, fmt.Errorf(`a board is a string of rows joined by "|", not %s`, brief(p))
	}
	return board.Parse(text, g.pieces)
}

func (*boardGame) Impartial() bool { return false }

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
	return g.rules.name(b)
}

func (g *boardGame) Board(p graph.Position) []string {
	b, err := g.read(p)
	if err != nil {
		return nil
	}
	return strings.Split(b.String(), "|")
}

func (g *boardGame) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	return list(ctx, from, out, func(l *listing, p graph.Position) error {
		b, err := g.read(p)
		if err != nil {
			return err
		}
		for m := range g.rules.moves(b, player) {
			if err := l.expect(p, 1, len(b.Squares)+b.Rows+3); err != nil {
				return err
			}
			undo := m.apply(b)
			out.Add(graph.String(b.String()))
			undo.apply(b)
		}
		return l.Step(0)
	})
}

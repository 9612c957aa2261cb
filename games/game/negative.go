package game

import (
	"context"

	"hypergame/games/graph"
)

// A Negative is a game with the roles of the players exchanged.
type Negative struct{ Of Game }

// Neg returns -g. The negative of a sum is the sum of its parts' negatives, and
// an impartial game is its own.
func Neg(g Game) Game { return negate(g, map[*Sum]*Sum{}) }

// negate is [Neg], with the negatives of the sums that it has met already.
func negate(g Game, done map[*Sum]*Sum) Game {
	switch g := g.(type) {
	case Negative:
		return g.Of
	case Canonical:
		return Canonical{g.Value.Neg()}
	case *Sum:
		if done[g] == nil {
			parts := each(g.parts, func(part Game) Game { return negate(part, done) })
			done[g] = &Sum{parts: parts, lastOperand: g.lastOperand, added: g.added}
		}
		return done[g]
	case Multiple:
		return Multiple{g.N, negate(g.Of, done)}
	}
	if g.Impartial() {
		return g
	}
	return Negative{g}
}

// Options implements [Game].
func (g Negative) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	return g.list(ctx, lister{}, player)
}

func (g Negative) list(ctx context.Context, l lister, player graph.Player) ([]Game, error) {
	options, err := l.options(ctx, g.Of, player.Opponent())
	return each(options, Neg), err
}

// Impartial implements [Game].
func (g Negative) Impartial() bool { return g.Of.Impartial() }

// Position implements [Game]. A position of a graph or ruleset keeps its label.
func (g Negative) Position() graph.Position {
	switch g.Of.(type) {
	case Vertex, Ruled, *Compound:
		return g.Of.Position()
	}
	return label(g)
}

// Key implements [Game].
func (g Negative) Key() string { return "-" + g.Of.Key() }

func (g Negative) write(p *printer) {
	p.text("-")
	p.operand(g.Of)
}

package game

import (
	"context"
	"math/big"
	"slices"

	"hypergame/games/graph"
)

// A Multiple is a sum of more copies of a game than can be listed.
type Multiple struct {
	N  *big.Int // positive
	Of Game
}

// Times returns the sum of n copies of g, or of -n copies of -g.
func Times(n *big.Int, g Game) (Game, error) {
	if n.Sign() < 0 {
		n, g = new(big.Int).Neg(n), Neg(g)
	}
	sum, err := Add(g)
	if err != nil || len(sum.parts) == 0 {
		return sum, err
	}
	if n.Cmp(big.NewInt(int64(MaxParts/len(sum.parts)))) > 0 {
		if shapeOf(g).depth >= maxDepth {
			return nil, ErrDeep
		}
		return Multiple{new(big.Int).Set(n), g}, nil
	}
	return &Sum{parts: slices.Repeat(sum.parts, int(n.Int64()))}, nil
}

// Options implements [Game]. It always fails.
func (Multiple) Options(context.Context, graph.Player) ([]Game, error) { return nil, ErrManyParts }

// Impartial implements [Game].
func (m Multiple) Impartial() bool { return !shapeOf(m).partizan }

// Position implements [Game].
func (m Multiple) Position() graph.Position { return label(m) }

// Key implements [Game].
func (m Multiple) Key() string { return digest('m', []string{m.N.Text(62), m.Of.Key()}) }

func (m Multiple) write(p *printer) {
	p.text(m.N.String() + " * ")
	p.operand(m.Of)
}

package game

import (
	"context"
	"slices"

	"hypergame/games/graph"
)

// An ordinalSum is base : branch.
type ordinalSum struct {
	base, branch Game
	key          string
	shape        shape
}

// OrdinalSum returns base : branch. A move is one in either, but one in the base
// also takes away the branch. Its value depends on the form of the base.
func OrdinalSum(base, branch Game) Game {
	both := []Game{base, branch}
	s := shapeOfAll(both)
	s.depth++
	return &ordinalSum{base, branch, digest('o', keys(both)), s}
}

func (o *ordinalSum) Impartial() bool          { return !o.shape.partizan }
func (o *ordinalSum) Key() string              { return o.key }
func (o *ordinalSum) Position() graph.Position { return label(o) }

// Operands returns what [OrdinalSum] was given.
func (o *ordinalSum) Operands() (base, branch Game) { return o.base, o.branch }

func (o *ordinalSum) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	return lister{}.options(ctx, o, player)
}

func (o *ordinalSum) list(ctx context.Context, l lister, player graph.Player) ([]Game, error) {
	if err := Check(o); err != nil {
		return nil, err
	}
	byPart, err := l.byPart(ctx, []Game{o.base, o.branch}, player)
	if err != nil {
		return nil, err
	}
	inBranch := each(byPart[1], func(option Game) Game { return OrdinalSum(o.base, option) })
	return distinct(ctx, slices.Concat(byPart[0], inBranch))
}

func (o *ordinalSum) write(p *printer) {
	p.text("(")
	p.operand(o.base)
	p.text(" : ")
	p.operand(o.branch)
	p.text(")")
}

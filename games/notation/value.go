package notation

import (
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/game"
)

// value returns the value of a term that is only written for values.
func (b *builder) value(t *term) *conway.Value {
	switch t.kind {
	case atom:
		return must(conway.Atom(t.number, numerator(t.ups), numerator(t.star)))
	case tiny:
		return must(b.calculator.Tiny(b.ctx, b.stopper(t.terms[0])))
	case joined:
		total := conway.Integer(0)
		for _, part := range t.terms {
			total = must(b.calculator.Add(b.ctx, total, b.stopper(part)))
		}
		return total
	}
	finite := b.calculator.UpSum
	infinite := conway.UpSumOn
	if t.name == "<>" {
		finite = b.calculator.UpPower
		infinite = conway.UpPowerOn
	}
	if t.ups == nil {
		return infinite()
	}
	if t.ups.Cmp(big.NewRat(conway.MaxDepth, 1)) > 0 {
		b.failAt(t.at, "an uptimal can have an index of at most %d", conway.MaxDepth)
	}
	return must(finite(b.ctx, int(t.ups.Num().Int64())))
}

func numerator(x *big.Rat) *big.Int {
	if x == nil {
		return nil
	}
	return x.Num()
}

// sides returns the sides of a term, which may not refer to forms around it.
func (b *builder) sides(t *term) conway.Sides {
	outer, uses := len(b.forms), len(b.uses)
	g := b.build(t, scope{inValue: outer})
	if len(b.forms) > outer {
		b.checkCycles()
		game.Tie(b.forms[outer:]...)
		b.forms, b.uses = b.forms[:outer], b.uses[:uses]
	}
	return must(b.analyzer.Sides(b.ctx, g))
}

func (b *builder) stopper(t *term) *conway.Value {
	sides := b.sides(t)
	if sides.On == nil || sides.On != sides.Off {
		b.failAt(t.at, "expected a game that ends or a stopper")
	}
	return sides.On
}

// withSides returns a game with the onside of one game and the offside of another.
func (b *builder) withSides(t *term) game.Game {
	sides := conway.Sides{On: b.sides(t.terms[0]).On, Off: b.sides(t.terms[1]).Off}
	if sides.On == nil || sides.Off == nil {
		b.failAt(t.at, "expected a stopper on each side of '&'")
	}
	if !must(b.calculator.AtLeast(b.ctx, sides.On, sides.Off)) {
		b.failAt(t.at, "expected the onside, before '&', to be at least the offside")
	}
	return must(game.OfSides(b.ctx, sides))
}

package analysis

import (
	"math/big"

	"hypergame/games/game"
	"hypergame/games/nim"
	"hypergame/games/solve"
)

// Misère Nim is lost where the nim sum is 0, as in normal play. But if no heap is above 1,
// it is lost where the nim sum is 1. This takes time linear in the heaps.
var bouton = theorem{
	name:    "Bouton's rule for misère Nim",
	source:  "Bouton, Nim, a game with a complete mathematical theory",
	applies: func(x *question) bool { return x.play.Misere && x.game.Impartial() },
	settle: func(q *query, x *question) (verdict, error) {
		p, err := q.asNim(x.game)
		if p == nil {
			return verdict{}, err
		}
		v := q.lost(x)
		v.parts = p.heaps
		if p.sum.Cmp(p.lostSum(0)) != 0 {
			v.outcome = solve.Win
			v.move = func() (game.Game, error) { return q.boutonMove(x.game, p) }
		}
		return v, nil
	},
}

// A nimPosition is a sum of heaps of Nim.
type nimPosition struct {
	heaps      []PartValue
	sum, large big.Int // the nim sum, and the number of heaps above 1
}

// lostSum returns the nim sum at which the position is lost, once so many of its heaps
// above 1 are gone.
func (p *nimPosition) lostSum(gone int64) *big.Int {
	if p.large.Cmp(big.NewInt(gone)) > 0 {
		return new(big.Int)
	}
	return big.NewInt(1)
}

// asNim returns g as a position of Nim, or nil unless every part of it is a heap of Nim.
func (q *query) asNim(g game.Game) (*nimPosition, error) {
	parts, err := q.summands(g)
	if err != nil {
		return nil, err
	}
	p := new(nimPosition)
	for _, s := range parts {
		size := nimSize(s.part)
		if size == nil {
			return nil, nil
		}
		if s.count.Bit(0) == 1 {
			p.sum.Xor(&p.sum, size)
		}
		if size.BitLen() > 1 {
			p.large.Add(&p.large, s.count)
		}
		p.heaps = append(p.heaps, PartValue{s.game, nim.Finite(size), s.count})
	}
	return p, nil
}

// nimSize returns n if a part has exactly the options of *n, and otherwise nil. To have the
// nim value n is not enough in misère play.
func nimSize(p part) *big.Int {
	if h, ok := p.(heap); ok {
		return h.nimSize()
	}
	return nil
}

// boutonMove returns the winning move in the first heap that has one.
func (q *query) boutonMove(g game.Game, p *nimPosition) (game.Game, error) {
	if err := game.Check(g); err != nil {
		return nil, err
	}
	var unlisted error // a multiple cannot be moved in, which matters only if no heap will do
	for at := range places(g) {
		h, ok := classify(at.game).(heap)
		if !ok { // a multiple
			unlisted = game.ErrManyParts
			continue
		}
		size := h.nimSize()
		gone := int64(0)
		if size.BitLen() > 1 {
			gone = 1
		}
		want := new(big.Int).Xor(size, &p.sum)
		want.Xor(want, p.lostSum(gone))
		if want.Cmp(size) < 0 {
			option, err := h.optionWorth(q, want)
			return at.move(option), err
		}
	}
	return nil, unlisted
}

package conway

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// maxOptions is the largest nimber whose options are ever listed. Larger ones
// can still be added to atoms and compared with anything.
const maxOptions = 1 << 20

// Up to this size an atom is treated move by move, like any other game.
const smallAtom = 16

// A closedForm is the number x, plus so many ups, plus a nimber.
type closedForm struct{ x, ups, star dyadic.Number }

// An atom is the closed form of a [Value].
type atom struct {
	closedForm
	listed [2]atomic.Pointer[[]*Value] // the options of a small atom, once asked for
}

var zero, star = Integer(0), closedForm{star: dyadic.One}.value()

// Integer returns the value n.
func Integer(n int64) *Value { return number(dyadic.Int(n)) }

// Number returns the value x, whose denominator must be a power of 2.
func Number(x *big.Rat) (*Value, error) { return Atom(x, nil, nil) }

// Atom returns x, plus so many ups, plus the nimber *star. Nil stands for 0.
func Atom(x *big.Rat, ups, star *big.Int) (v *Value, err error) {
	var a closedForm
	if x != nil {
		if a.x, err = dyadic.FromRat(x); err != nil {
			return nil, err
		}
	}
	if ups != nil {
		a.ups = dyadic.New(ups, 0)
	}
	if star != nil {
		a.star = dyadic.New(star, 0)
		if star.Sign() < 0 {
			return nil, errors.New("a nimber cannot be negative")
		}
	}
	return a.value(), nil
}

// Atom returns the parts of a value that is a number plus ups plus a nimber.
func (v *Value) Atom() (x *big.Rat, ups, star *big.Int, ok bool) {
	if v.atom == nil {
		return nil, nil, nil, false
	}
	return v.atom.x.Rat(), v.atom.ups.Scaled(0), v.atom.star.Scaled(0), true
}

// Number returns the number that v is, if it is one.
func (v *Value) Number() (*big.Rat, bool) {
	if !v.isNumber() {
		return nil, false
	}
	return v.atom.x.Rat(), true
}

// Nimber returns n if v is *n. Zero is a nimber.
func (v *Value) Nimber() (*big.Int, bool) {
	if v.atom == nil || !v.atom.isNimber() {
		return nil, false
	}
	return v.atom.star.Scaled(0), true
}

func number(x dyadic.Number) *Value { return closedForm{x: x}.value() }

func (v *Value) isNumber() bool  { return v.atom != nil && v.atom.isNumber() }
func (v *Value) isInteger() bool { return v.isNumber() && v.atom.x.Exp() == 0 }

// isHeap reports whether v is a number plus a nimber.
func (v *Value) isHeap() bool { return v.atom != nil && v.atom.ups.IsZero() }

func (a *closedForm) isNumber() bool { return a.ups.IsZero() && a.star.IsZero() }
func (a *closedForm) isNimber() bool { return a.ups.IsZero() && a.x.IsZero() }

// within reports whether the number of ups and the nimber are both at most size.
func (a *closedForm) within(size int) bool {
	_, fewUps := a.ups.Abs().Small(size)
	_, smallStar := a.star.Small(size)
	return fewUps && smallStar
}

func (a closedForm) neg() closedForm { return closedForm{a.x.Neg(), a.ups.Neg(), a.star} }

func (a closedForm) add(b closedForm) closedForm {
	return closedForm{a.x.Add(b.x), a.ups.Add(b.ups), a.star.Xor(b.star)}
}

// cmp is a total order, which is not that of games.
func (a *closedForm) cmp(b *closedForm) int {
	return cmp.Or(a.x.Cmp(b.x), a.ups.Cmp(b.ups), a.star.Cmp(b.star))
}

// atLeastZero reports whether a ≥ 0. Without a number, that holds for 0 itself and for one
// up or more, except that ^* is confused with 0.
func (a closedForm) atLeastZero() bool {
	switch {
	case !a.x.IsZero():
		return a.x.Sign() > 0
	case a.ups.IsZero():
		return a.star.IsZero()
	}
	return a.ups.Sign() > 0 && (a.ups != dyadic.One || a.star != dyadic.One)
}

func (a closedForm) hash() uint64 {
	return mix(mix(mix(0, a.x.Hash(mix)), a.ups.Hash(mix)), a.star.Hash(mix))
}

// value interns the atom.
func (a closedForm) value() *Value {
	key := a.hash()
	interned.Lock()
	defer interned.Unlock()
	if v := findInterned(key, func(v *Value) bool { return v.atom != nil && v.atom.cmp(&a) == 0 }); v != nil {
		return v
	}
	v := newAtom(a)
	neg := v
	if !a.isNimber() {
		neg = newAtom(a.neg())
	}
	addInternedPair(v, neg)
	return v
}

// newAtom returns a value, not yet interned. Both its stops are its number x. Its bounds lie on
// either side of x, unless it is at least x or at most x.
func newAtom(a closedForm) *Value {
	v := &Value{atom: &atom{closedForm: a}, hash: a.hash()}
	v.floor = dyadic.Section{X: a.x, Side: -1}
	v.ceiling = dyadic.Section{X: a.x, Side: 1}
	rest := closedForm{ups: a.ups, star: a.star}
	if rest.atLeastZero() {
		v.floor.Side = 1
	}
	if rest.neg().atLeastZero() {
		v.ceiling.Side = -1
	}
	return v
}

// atomOptions returns a player's canonical options in an atom, sorted.
func (c *Calculator) atomOptions(v *Value, player graph.Player) []*Value {
	if listed := v.atom.listed[player].Load(); listed != nil {
		return *listed
	}
	var list []*Value
	if player == left {
		list = c.leftOptions(v.atom.closedForm)
	} else {
		list = c.leftOptions(v.neg.atom.closedForm)
		for i, w := range list {
			list[i] = w.neg
		}
	}
	slices.SortFunc(list, compareForms)
	if !v.isNumber() && v.atom.within(smallAtom) { // others would keep long chains alive
		v.atom.listed[player].Store(&list)
	}
	return list
}

// leftOptions returns Left's canonical options in an atom.
func (c *Calculator) leftOptions(a closedForm) []*Value {
	switch {
	case a.isNumber() && a.x.Exp() == 0 && a.x.Sign() <= 0:
		return nil
	case a.isNumber():
		return []*Value{number(a.x.Sub(dyadic.Unit(a.x.Exp())))}
	case a.ups.Sign() < 0:
		return []*Value{closedForm{a.x, a.ups.Add(dyadic.One), a.star.Xor(dyadic.One)}.value()}
	case a.ups == dyadic.One && a.star == dyadic.One:
		return []*Value{number(a.x), closedForm{x: a.x, star: dyadic.One}.value()}
	case a.ups.Sign() > 0:
		return []*Value{number(a.x)}
	}
	n, ok := a.star.Small(maxOptions)
	if !ok {
		fail(fmt.Errorf("%v has too many options to list: the limit is %s", a.value(), job.Count(maxOptions)))
	}
	c.reserve(n, valueSize)
	list := make([]*Value, n)
	for k := range list {
		c.tick(valueCost)
		list[k] = closedForm{x: a.x, star: dyadic.Int(int64(k))}.value()
	}
	return list
}

// recognize returns the atom, other than a number, that has these sorted canonical options, if
// there is one. It is the inverse of leftOptions.
func recognize(o options) (a closedForm, ok bool) {
	if len(o[left]) == 0 || len(o[right]) == 0 || !o[left][0].isNumber() && !o[right][0].isNumber() {
		return a, false
	}
	if slices.Equal(o[left], o[right]) && isHeapRun(o[left]) {
		return closedForm{x: o[left][0].atom.x, star: dyadic.Int(int64(len(o[left])))}, true
	}
	if a, ok = recognizeUps(o[left], o[right], dyadic.One); ok {
		return a, true
	}
	return recognizeUps(o[right], o[left], dyadic.One.Neg())
}

// recognizeUps is recognize for ups that favour the player with the first options.
func recognizeUps(mine, yours []*Value, up dyadic.Number) (a closedForm, ok bool) {
	if len(yours) != 1 || yours[0].atom == nil || !isHeapRun(mine) || mine[0].atom.x.Cmp(yours[0].atom.x) != 0 {
		return a, false
	}
	a = yours[0].atom.closedForm
	if a.isNumber() {
		ok = len(mine) == 2
	} else {
		ok = len(mine) == 1 && a.ups.Sign() != -up.Sign()
	}
	return a.add(closedForm{ups: up, star: dyadic.One}), ok
}

// isHeapRun reports whether the list is x, x*, x*2, ... for a number x.
func isHeapRun(list []*Value) bool {
	for k, v := range list {
		if !v.isHeap() || v.atom.star != dyadic.Int(int64(k)) || v.atom.x.Cmp(list[0].atom.x) != 0 {
			return false
		}
	}
	return len(list) > 0
}

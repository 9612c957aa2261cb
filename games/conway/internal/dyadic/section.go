package dyadic

import (
	"cmp"
	"sort"
)

// A Section divides the numbers in two: just below or just above one of them, or
// beyond them all. See On Numbers and Games, chapter 9.
type Section struct {
	X        Number
	Side     int8 // -1 or 1
	infinite int8 // -1, 0 or 1
}

// The sections below and above all numbers.
var (
	Bottom = Section{infinite: -1}
	Top    = Section{infinite: 1}
)

func (s Section) neg() Section { return Section{s.X.Neg(), -s.Side, -s.infinite} }

// IsFinite reports whether s lies beside a number.
func (s Section) IsFinite() bool { return s.infinite == 0 }

// IntegerBelow returns the greatest integer below a finite section.
func (s Section) IntegerBelow() Number {
	if s.Side < 0 && s.X.Exp() == 0 {
		return s.X.Sub(One)
	}
	return s.X.RoundDown(0)
}

// Below reports whether s < t.
func (s *Section) Below(t *Section) bool {
	if s.infinite != t.infinite {
		return s.infinite < t.infinite
	}
	if s.X.wide == t.X.wide {
		return s.X.fixed < t.X.fixed || s.X.fixed == t.X.fixed && s.Side < t.Side
	}
	return cmp.Or(s.X.Cmp(t.X), int(s.Side-t.Side)) < 0
}

// Simplest returns the simplest number between two sections, of which lo is the lower. That is the
// integer nearest to 0, or else the fraction with the least denominator, found by binary search.
func Simplest(lo, hi Section) Number {
	var zero Section
	switch {
	case hi.Below(&zero):
		return Simplest(hi.neg(), lo.neg()).Neg()
	case lo.Below(&zero):
		return Number{}
	}
	next := func(exp int) Number { // the least multiple of 2^-exp above lo
		if lo.Side < 0 && lo.X.Exp() <= exp {
			return lo.X
		}
		return lo.X.RoundDown(exp).Add(Unit(exp))
	}
	return next(sort.Search(max(lo.X.Exp(), hi.X.Exp())+1, func(exp int) bool {
		return (&Section{X: next(exp)}).Below(&hi)
	}))
}

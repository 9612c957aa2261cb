package conway

import (
	"cmp"
	"slices"

	"hypergame/games/conway/internal/dyadic"
)

// options are Left's and Right's.
type options [2][]*Value

// neg returns the options of the negative.
func (o options) neg() options { return mapped(options{o[right], o[left]}, (*Value).Neg) }

func (o options) sort() {
	slices.SortFunc(o[left], compareForms)
	slices.SortFunc(o[right], compareForms)
}

func (o options) equal(p options) bool {
	return slices.Equal(o[left], p[left]) && slices.Equal(o[right], p[right])
}

// bounds returns the bounds of a game with these options. The game is a number exactly if the
// ceiling is then below the floor, and it is the simplest number between them.
func (o options) bounds() bounds {
	b := bounds{floor: dyadic.Top, ceiling: dyadic.Bottom}
	for _, v := range o[left] {
		if b.ceiling.Below(&v.floor) {
			b.ceiling = v.floor
		}
	}
	for _, v := range o[right] {
		if v.ceiling.Below(&b.floor) {
			b.floor = v.ceiling
		}
	}
	return b
}

// The kinds of value, in the order in which options are listed.
const (
	numberKind = iota
	nimberKind
	uptimalKind
	endingKind
	loopyKind
)

// kind returns the group in which v is listed among options.
func (v *Value) kind() int {
	a := v.atom
	switch {
	case v.loopy:
		return loopyKind
	case v.uptimal != nil:
		return uptimalKind
	case a == nil:
		return endingKind
	case a.isNumber():
		return numberKind
	case a.isNimber():
		return nimberKind
	}
	return uptimalKind
}

// compareForms is a total order that depends on the forms alone. It follows
// one path down them, to their first difference.
func compareForms(a, b *Value) int {
	if a == b {
		return 0
	}
	kind := a.kind()
	switch {
	case kind != b.kind():
		return kind - b.kind()
	case kind == loopyKind:
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.hash, b.hash), cmp.Compare(a.id, b.id))
	case kind != endingKind:
		return compareUptimals(a, b)
	}
	if order := slices.CompareFunc(a.options[left], b.options[left], compareForms); order != 0 {
		return order
	}
	return slices.CompareFunc(a.options[right], b.options[right], compareForms)
}

package analysis

import (
	"errors"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/misere"
)

// A part is a game as one of the kinds below. Each kind gives what it has a way of
// its own to, and for the other values returns [errByOptions].
type part interface {
	// mark returns the nim value of an impartial part.
	mark(*query) (mark, error)

	// short returns the value of a part that ends, and otherwise [graph.ErrLoopy].
	short(*query) (*conway.Value, error)

	// sides returns the sides of a part that need not end.
	sides(*query) (conway.Sides, error)

	// misere returns the form of an impartial part that ends, and otherwise [graph.ErrLoopy].
	misere(*query) (*misere.Form, error)

	// arena returns rules under which the part is one position.
	arena() (a arena, ok bool)

	// small reports whether a preview can do without the options, and if nothing
	// speaks against one.
	small() (leaf, fits bool)
}

// errByOptions says that a value must come from the options of a part.
var errByOptions = errors.New("this kind of part has no way of its own to the value")

// A heap is a part whose options can be had by nim value, however many they are.
type heap interface {
	// optionWorth returns an option with a nim value below the heap's own, or any
	// option for a negative value, or nil.
	optionWorth(*query, *big.Int) (game.Game, error)

	// counters is roughly the number of options.
	counters() float64

	// nimSize returns n for a heap of Nim itself, and otherwise nil.
	nimSize() *big.Int
}

var _ = []heap{nimber{}, ruledHeap{}}

// classify is the one place that asks what kind of game it has.
func classify(g game.Game) part {
	switch g := g.(type) {
	case game.Canonical:
		v := value{known: conway.Sides{On: g.Value, Off: g.Value}}
		if n, ok := g.Value.Nimber(); ok {
			return nimber{v, n}
		}
		return v
	case game.Sided:
		return value{known: g.Sides()}
	case game.Negative:
		return negative{of: classify(g.Of)}
	case game.Multiple:
		return multiple{game: g}
	case *game.Compound:
		if !isSum(g) {
			return compound{Compound: g}
		}
	case game.Vertex:
		return vertex{Vertex: g}
	case game.Ruled:
		return classifyRuled(g)
	}
	return form{}
}

// classifyRuled picks the kind for a position of a ruleset by what the rules can do.
func classifyRuled(g game.Ruled) part {
	base := ruled{Ruled: g}
	var byFold part = base
	if !hasWholeOptions(g) {
		byFold = splitting{base}
	}
	switch rules := g.Rules.Rules().(type) {
	case graph.NimValuer:
		return ruledHeap{byFold, g, rules}
	case conway.Valuer:
		return board{base, rules}
	}
	if graph.Decomposes(g.Rules) {
		return byFold
	}
	return plain{ruled: base}
}

// rulesAs returns the ruleset of g, if it has one of type T.
func rulesAs[T any](g game.Game) (rules T, ok bool) {
	if ruled, isRuled := g.(game.Ruled); isRuled {
		rules, ok = ruled.Rules.Rules().(T)
	}
	return rules, ok
}

// A form has nothing but its options. The other kinds embed it.
type form struct{}

func (form) mark(*query) (mark, error)           { return mark{}, errByOptions }
func (form) short(*query) (*conway.Value, error) { return nil, errByOptions }
func (form) sides(*query) (conway.Sides, error)  { return conway.Sides{}, errByOptions }
func (form) misere(*query) (*misere.Form, error) { return nil, errByOptions }
func (form) arena() (arena, bool)                { return arena{}, false }
func (form) small() (leaf, fits bool)            { return false, true }

// A compound is one that is no sum.
type compound struct {
	form
	*game.Compound
}

// A value is in its simplest form already.
type value struct {
	form
	known conway.Sides
}

func (v value) sides(*query) (conway.Sides, error) { return v.known, nil }
func (value) small() (leaf, fits bool)             { return true, true }

func (v value) short(*query) (*conway.Value, error) {
	if v.known.On == nil || v.known.On != v.known.Off || !v.known.On.Ends() {
		return nil, graph.ErrLoopy
	}
	return v.known.On, nil
}

// A nimber is the value *n.
type nimber struct {
	value
	n *big.Int
}

func (h nimber) mark(*query) (mark, error) { return finite(h.n), nil }
func (h nimber) nimSize() *big.Int         { return h.n }
func (h nimber) counters() float64         { n, _ := h.n.Float64(); return n }

func (h nimber) optionWorth(_ *query, value *big.Int) (game.Game, error) {
	switch {
	case h.n.Sign() == 0:
		return nil, nil
	case value.Sign() < 0:
		return game.Zero, nil
	}
	return game.Heap(value), nil
}

type negative struct {
	form
	of part
}

func (n negative) small() (leaf, fits bool) { return n.of.small() }

func (n negative) short(q *query) (*conway.Value, error) {
	v, err := n.of.short(q)
	if v != nil {
		v = v.Neg()
	}
	return v, err
}

// A multiple is a part only as an option of a form. The fold over forms is then
// busy, so it is valued with a cache of its own.
type multiple struct {
	form
	game game.Game
}

func (m multiple) mark(q *query) (mark, error)           { return aside(q, m.game, (*query).mark) }
func (m multiple) short(q *query) (*conway.Value, error) { return aside(q, m.game, (*query).short) }

func aside[V any](q *query, g game.Game, value func(*query, game.Game) (V, error)) (v V, err error) {
	inner := *q
	inner.cache = new(cache)
	inner.nesting = q.nesting + 1
	if inner.nesting > conway.MaxDepth {
		return v, game.ErrDeep
	}
	return value(&inner, g)
}

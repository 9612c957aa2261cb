package analysis

import (
	"errors"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/misere"
)

// A part is a game that is no sum, classified as one of the kinds that [classify] returns.
// Each kind computes the values that it has a shortcut for, and returns [errNoShortcut] for
// the others.
type part interface {
	// nimInfo returns the nim value of an impartial part.
	nimInfo(*query) (nimInfo, error)

	// short returns the canonical form of a part that ends, and otherwise [graph.ErrLoopy].
	short(*query) (*conway.Value, error)

	// sides returns the onside and offside of a part that need not end.
	sides(*query) (conway.Sides, error)

	// misere returns the form of an impartial part that ends, and otherwise [graph.ErrLoopy].
	misere(*query) (*misere.Form, error)

	// searchSpace returns rules under which the part and each of its followers is one position.
	searchSpace() (s searchSpace, ok bool)

	// small is for [Analyzer.Preview]. It reports whether the part is valued without listing
	// its options, and whether it is small enough as far as its kind can tell.
	small() (leaf, fits bool)
}

// errNoShortcut says that a value must come from the options of a part: see [fromOptions].
var errNoShortcut = errors.New("this kind of part has no shortcut to the value")

// A heap is a part that can find its option with a given nim value, however many it has.
type heap interface {
	// optionWorth returns an option with a nim value below the heap's own, or any
	// option for a negative value, or nil.
	optionWorth(*query, *big.Int) (game.Game, error)

	// totalSize is the number of counters, which is roughly the number of options.
	totalSize() float64

	// nimSize returns n for a heap of Nim itself, and otherwise nil.
	nimSize() *big.Int
}

var _ = []heap{nimber{}, ruledHeap{}}

// classify returns the kind of part that g is. A sum counts as a form.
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

// A form has nothing but its options, and so no shortcut. The other kinds embed it for their defaults.
type form struct{}

func (form) nimInfo(*query) (nimInfo, error)     { return nimInfo{}, errNoShortcut }
func (form) short(*query) (*conway.Value, error) { return nil, errNoShortcut }
func (form) sides(*query) (conway.Sides, error)  { return conway.Sides{}, errNoShortcut }
func (form) misere(*query) (*misere.Form, error) { return nil, errNoShortcut }
func (form) searchSpace() (searchSpace, bool)    { return searchSpace{}, false }
func (form) small() (leaf, fits bool)            { return false, true }

// A compound is a [game.Compound] that does not play as a sum.
type compound struct {
	form
	*game.Compound
}

// A value is a canonical form or a pair of sides, and so in its simplest form already.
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

func (h nimber) nimInfo(*query) (nimInfo, error) { return finite(h.n), nil }
func (h nimber) nimSize() *big.Int               { return h.n }
func (h nimber) totalSize() float64 {
	n, _ := h.n.Float64()
	return n
}

func (h nimber) optionWorth(_ *query, value *big.Int) (game.Game, error) {
	switch {
	case h.n.Sign() == 0:
		return nil, nil
	case value.Sign() < 0:
		return game.Zero, nil
	}
	return game.Heap(value), nil
}

// A negative is a part with the players exchanged.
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

// A multiple is a [game.Multiple]. Sums open those, so it is a part only as an option of a form.
// The fold over forms is then busy, and it is valued with a cache of its own.
type multiple struct {
	form
	game game.Game
}

func (m multiple) nimInfo(q *query) (nimInfo, error) {
	return withOwnCache(q, m.game, (*query).nimInfo)
}
func (m multiple) short(q *query) (*conway.Value, error) {
	return withOwnCache(q, m.game, (*query).short)
}

// withOwnCache calls value on g with a fresh cache. It is for a game that is met in the middle
// of a fold, which cannot be entered twice.
func withOwnCache[V any](q *query, g game.Game, value func(*query, game.Game) (V, error)) (v V, err error) {
	inner := *q
	inner.cache = new(cache)
	inner.nesting = q.nesting + 1
	if inner.nesting > conway.MaxDepth {
		return v, game.ErrDeep
	}
	return value(&inner, g)
}

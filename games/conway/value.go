// Package conway computes the values of partizan games: their canonical forms,
// sums, order, temperature and notation.
//
// # Values
//
// A [Value] is the canonical form of a game that ends, or of a stopper: a loopy
// game in which no position starts an endless alternating play. Values are
// interned, so two games are equal exactly if their values are the same
// pointer. An atom, which is a number plus some ups plus a nimber, is held in
// closed form at any size. Every other value is held as its options.
//
// The followers of a game are all that it can lead to. In comments, x^L and x^R are a Left and
// a Right option of x; ^ is up, and *n the nim heap.
//
// Any other finite hypergame is described by its [Sides]: the onside is the
// game with every endless play given to Left, and the offside with every one
// given to Right. Nearly always both are equal to stoppers.
// [Calculator.Simplify] finds them.
//
// # The calculator
//
// A [Calculator] makes, adds and compares values, and remembers what it has worked out. Its
// unexported methods are recursions that read like their definitions. They return no errors:
// an interrupt or a limit panics, and the exported method recovers that as its error. They
// count their work with tick, which is where an interrupt is noticed (calculator.go).
//
// # Games that end
//
// Three recursions call each other: the canonical form (short_canonical.go), the order
// (short_order.go) and the sum (short_sum.go). Each value carries bounds, from its stops, which
// settle most comparisons at once. Large atoms are never played move by move (short_atom.go,
// short_remote.go). The other short_*.go files are operators on top of these.
//
// # Loopy games
//
// A graph is taken one strongly connected component at a time, options first
// (loopy_simplify.go). A component with a cycle becomes a system of equations
// (loopy_system.go). Its onsides are found by sidling (loopy_sidle.go), or else by comparing
// all its positions (loopy_preorder.go) and simplifying (loopy_onside.go). An offside is the
// negative of the onside of the negative. The resulting cycles are interned (loopy_cycle.go).
//
// # Sources
//
// The theory is in Conway, On Numbers and Games; Berlekamp, Conway and Guy,
// Winning Ways; and Siegel, Coping with cycles. The notation is CGSuite's.
package conway

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/conway/internal/dyadic"
	"hypergame/games/graph"
	"hypergame/games/job"
)

const (
	left  = graph.Left
	right = graph.Right
)

// MaxDepth is the deepest that a canonical form may nest. An atom has no depth,
// and positions that lead to each other count one each. Recursion in this
// package goes at most a few times as deep.
const MaxDepth = 10_000

var errTooDeep = fmt.Errorf("the canonical form nests more than the limit of %s deep", job.Count(MaxDepth))

// A Value is a canonical form. It is immutable, safe for concurrent use, and
// freed like any other object.
type Value struct {
	id   uint64 // unique in the process; the calculator's caches use it as a key
	hash uint64 // of the form alone, so the same in every process
	neg  *Value
	bounds

	atom    *atom    // if set, options is not
	options options  // in the order of [compareForms]
	cycle   *cycle   // set if play can come back to this position
	uptimal *uptimal // set if the value is no atom but has such a name
	depth   int32    // as [MaxDepth] counts it
	loopy   bool     // whether it has a cycle among its followers
}

// bounds place a game among the numbers. It is at least each number below its floor, and at
// most each number above its ceiling. Unless it is a number itself, the floor is at its right
// stop and the ceiling at its left stop.
type bounds struct{ floor, ceiling dyadic.Section }

// A cycle is a strongly connected component of a stopper. Its members are sorted by hash.
type cycle struct{ members []*Value }

// A Valuer is a ruleset that knows a faster way to the value of a position
// that ends. It returns ok = false for a position that it leaves to the
// general method, and may return [graph.ErrLoopy] for one that need not end.
type Valuer interface {
	Value(ctx context.Context, c *Calculator, p graph.Position) (v *Value, ok bool, err error)
}

// A StopperValuer is a [Valuer] all of whose positions are stoppers, and that knows
// a faster way to the values of the loopy ones too.
type StopperValuer interface {
	Valuer
	Stopper(ctx context.Context, c *Calculator, p graph.Position) (*Value, error)
}

// ID returns a number that no other value in the process has or will have.
func (v *Value) ID() uint64 { return v.id }

// Ends reports whether every play of v ends, alternating or not.
func (v *Value) Ends() bool { return !v.loopy }

// Neg returns -v, in constant time.
func (v *Value) Neg() *Value { return v.neg }

// Options returns a player's canonical options in the order in which they are
// printed. A nimber past *1048576 is an error.
func (v *Value) Options(ctx context.Context, player graph.Player) (options []*Value, err error) {
	var c Calculator
	defer c.end(c.begin(ctx), &err)
	return slices.Clone(c.options(v, player)), nil
}

// options returns the options of any value. The caller must not change them.
func (c *Calculator) options(v *Value, player graph.Player) []*Value {
	if v.atom != nil {
		return c.atomOptions(v, player)
	}
	return v.options[player]
}

// bothOptions returns Left's and Right's.
func (c *Calculator) bothOptions(v *Value) options {
	return options{c.options(v, left), c.options(v, right)}
}

// positions returns some values and all that they lead to, short of looking into atoms.
func (c *Calculator) positions(list ...*Value) []*Value {
	return reachable(c, list, func(v *Value, add func(...*Value)) {
		add(v.options[left]...)
		add(v.options[right]...)
	})
}

// component returns the positions that v leads to and that lead back to it.
func (v *Value) component() []*Value {
	if v.cycle != nil {
		return v.cycle.members
	}
	return []*Value{v}
}

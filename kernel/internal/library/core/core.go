// Package core has what all the subjects of the library share: the cell values that wrap games,
// graphs and rulesets, and the conversions between cell values and the types of the games packages.
//
// Values. [Game], [Graph] and [Ruleset] wrap a game, a graph and an explorer. A [Sequence] is a
// lazy read-only list, and a [Record] is a result with named fields. Each implements interfaces of
// package object, such as Comparer and Attributer, which give it its Python operators. Where
// Python's default would pass for an answer, as a silent False from == would, they raise an error
// with advice instead: see [Refuse].
//
// Arguments. A type whose name ends in Arg, such as [GameArg], can be a parameter of the Impl of a
// [bind.Builtin]. Its Unpack method checks and converts what the cell passed. [WholeGraph] and
// [MoveGraph] are such types too.
//
// Results. A function whose name ends in Result, such as [GameResult], takes the two results of a
// call into the games packages and wraps them for a cell.
//
// Positions. [ToPosition] and [FromPosition] convert between Python values and the packed
// [graph.Position].
//
// Encoding. [Kinds] tells package parcel how to send these values to another process.
package core

import (
	"context"
	"fmt"
	"maps"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// Analyzer returns the session's analyzer, which caches its answers.
func Analyzer(ctx context.Context) *analysis.Analyzer {
	return cell.Local[analysis.Analyzer](cell.From(ctx))
}

// NoteUnproved prints a note that the solver's play from g keeps the outcome, but may not be the
// quickest.
func NoteUnproved(ctx context.Context, g game.Game) {
	cell.From(ctx).Frontend().Print(fmt.Sprintf("note: this play from %s keeps the outcome, but the search could not prove "+
		"that no win is quicker and no loss slower\n", game.Brief(g, 60)))
}

// Unhashable can be embedded in a value that has no == of its own. The value then cannot be a dict
// key, and cannot be compared with another of its type.
type Unhashable struct{}

// Hash implements [object.Hasher].
func (Unhashable) Hash(context.Context) (int64, error) {
	return 0, object.Errorf("TypeError", "unhashable: this kind of value cannot be a dict key or a set member")
}

// Refuse returns the results of a Compare method that rejects the comparison with a TypeError and
// some advice. It is for operands that a user may mistake v for, where False would pass for an
// answer. v == v is still True.
func Refuse(v object.Value, op object.Op, other object.Value, advice string) (result, handled bool, err error) {
	if op == object.Eq && object.Identical(v, other) {
		return true, true, nil
	}
	return false, true, object.Errorf("TypeError", "cannot compare this %s with %s: %s", v.Type(), object.Brief(other), advice)
}

// Method returns a built-in function to use as the value of an attribute. The arguments are the
// fields of a [bind.Builtin].
func Method(signature, doc string, impl any) object.Value {
	b := bind.Builtin{Signature: signature, Doc: doc, Impl: impl}
	return bind.Method(b.Name(), b)
}

// Map returns f of each item.
func Map[S, T any](items []S, f func(S) T) []T {
	results := make([]T, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Pruned returns m, or a new map if m is nil, ready for one more entry. Whenever the size of m is a
// power of two it first deletes the dead entries, so a map that grows costs constant amortized time
// for each call.
func Pruned[K comparable, V any](m map[K]V, dead func(K, V) bool) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	if len(m)&(len(m)-1) == 0 {
		maps.DeleteFunc(m, dead)
	}
	return m
}

// OrZero returns the value of an optional argument, or the zero value if the cell gave None.
func OrZero[T any](p *T) (v T) {
	if p != nil {
		return *p
	}
	return v
}

// Package core has what the subjects of the library share: games, graphs, rulesets,
// sequences and records as cells see them, and the conversions of arguments.
//
// A type named for an argument, such as [GameArg], is a parameter of a
// [bind.Builtin]. A function such as [GameResult] wraps a result and its error.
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

// Analyzer returns the session's, which remembers its answers.
func Analyzer(ctx context.Context) *analysis.Analyzer {
	return cell.Local[analysis.Analyzer](cell.From(ctx))
}

// NoteUnproved says that the solver's play from g may not be the best.
func NoteUnproved(ctx context.Context, g game.Game) {
	cell.From(ctx).Frontend().Print(fmt.Sprintf("note: this play from %s keeps the outcome, but the search could not prove "+
		"that no win is quicker and no loss slower\n", game.Brief(g, 60)))
}

// Unhashable is embedded in a value that has no == of its own. Such a value is then no
// key, and refuses to be compared with another of its type.
type Unhashable struct{}

// Hash implements [object.Hasher].
func (Unhashable) Hash(context.Context) (int64, error) {
	return 0, object.Errorf("TypeError", "unhashable: this kind of value cannot be a dict key or a set member")
}

// Refuse is the result of a Compare with what a user may mistake v for, where
// False would pass for an answer. Only v itself is known to equal v.
func Refuse(v object.Value, op object.Op, other object.Value, advice string) (result, handled bool, err error) {
	if op == object.Eq && object.Identical(v, other) {
		return true, true, nil
	}
	return false, true, object.Errorf("TypeError", "cannot compare this %s with %s: %s", v.Type(), object.Brief(other), advice)
}

// Method returns a function for an attribute.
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

// Pruned returns a map that can be added to. It drops the dead entries whenever
// the map has doubled, so that this takes constant time on average.
func Pruned[K comparable, V any](m map[K]V, dead func(K, V) bool) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	if len(m)&(len(m)-1) == 0 {
		maps.DeleteFunc(m, dead)
	}
	return m
}

// OrZero returns an optional argument, or zero for None.
func OrZero[T any](p *T) (v T) {
	if p != nil {
		return *p
	}
	return v
}

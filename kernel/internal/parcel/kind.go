package parcel

import (
	"fmt"
	"math/big"

	"hypergame/kernel/internal/cell/object"
)

// A Kind says how one type of object is encoded and decoded.
//
// A part is nil, a bool, an int, a string, a []byte, a *big.Int, or an object of some kind.
// The basic Go types among those are decoded as the corresponding cell values: see [Parts].
type Kind struct {
	Name     string // as it appears in the JSON, so it can never change
	Identity Identity

	// Split returns the parts of x, or nil if x is not of this kind. It is nil
	// for a kind that only earlier editions wrote.
	Split func(e *Encoder, x any) ([]any, error)

	// Join is the inverse of Split. It may panic on parts that Split cannot have made,
	// which [Scope.Decode] reports as damaged data. It is nil for the built-in containers,
	// which the decoder creates before it reads their items.
	Join func(d *Decoder, parts Parts) (any, error)

	// Contents and Fill, if set, are like Split and Join for the parts that are written
	// later, and that may therefore refer to x.
	Contents func(e *Encoder, x any) ([]any, error)
	Fill     func(d *Decoder, x any, parts Parts) error
}

// An Identity says when two references to one object are decoded as one object.
type Identity uint8

// The identities.
const (
	Copied Identity = iota // never: each reference gives a copy
	Shared                 // always
	PerPin                 // if both are reached through the same pin
)

// For returns the kind for the objects of the Go type T. split may return nil to leave an object to
// a later kind.
func For[T any](name string, pinnedObject Identity, split func(*Encoder, T) ([]any, error), join func(*Decoder, Parts) (any, error)) Kind {
	return Kind{Name: name, Identity: pinnedObject, Join: join, Split: func(e *Encoder, x any) ([]any, error) {
		if x, ok := x.(T); ok {
			return split(e, x)
		}
		return nil, nil
	}}
}

// Plain is like [For], for a split and a join that need no context and cannot fail.
func Plain[T any](name string, pinnedObject Identity, split func(T) []any, join func(Parts) any) Kind {
	return For(name, pinnedObject,
		func(_ *Encoder, x T) ([]any, error) { return split(x), nil },
		func(_ *Decoder, p Parts) (any, error) { return join(p), nil })
}

// Of returns the parts first, followed by items. The result is never nil, so a Split can return it.
func Of[T any](items []T, first ...any) []any {
	parts := append(make([]any, 0, len(first)+len(items)), first...)
	for _, item := range items {
		parts = append(parts, item)
	}
	return parts
}

// Parts are the decoded parts of an object. Its accessors panic if a part has another type.
type Parts []any

// Value returns the i-th part as a cell value.
func (p Parts) Value(i int) object.Value { return p[i].(object.Value) }

// Bool returns the i-th part, which was a bool.
func (p Parts) Bool(i int) bool { return bool(p[i].(object.Bool)) }

// Text returns the i-th part, which was a string.
func (p Parts) Text(i int) string { return string(p[i].(object.String)) }

// Bytes returns the i-th part, which was a []byte.
func (p Parts) Bytes(i int) []byte { return []byte(p[i].(object.Bytes)) }

// BigInt returns a copy of the i-th part, which was an int or a *big.Int.
func (p Parts) BigInt(i int) *big.Int { return new(big.Int).Set(object.ToBig(p[i].(object.Value))) }

// Int returns the i-th part, which was an int.
func (p Parts) Int(i int) int { return int(p[i].(object.Int)) }

// As converts parts that all have the type T. None becomes the zero T, unless it is a T itself.
// Any other part causes a panic.
func As[T any](parts Parts) []T {
	items := make([]T, len(parts))
	for i, part := range parts {
		item, ok := part.(T)
		if !ok && part != object.None {
			panic(fmt.Sprintf("a part is a %T", part))
		}
		items[i] = item
	}
	return items
}

package graph

import (
	"context"
	"errors"
)

// An Algebra says how values of type V arise, for a [Fold]. Only Make is required.
type Algebra[V any] struct {
	// Make returns the value of a position from those of Left's and Right's options. Under
	// impartial rules the two slices are the same. It must not keep them.
	Make func(ctx context.Context, left, right []V) (V, error)

	// Add returns the value of a sum. Without it positions are not decomposed.
	Add func(ctx context.Context, a, b V) (V, error)

	// Neg returns the value of a game's negative. Without it that is the game's own value.
	Neg func(V) V

	// Known gives the value of a part whose options are not to be asked for. It may say
	// that one has no value with [ErrLoopy].
	Known func(ctx context.Context, p Position) (v V, ok bool, err error)

	// Cycle returns the values of a strongly connected component. Without it, all
	// that can reach a cycle is [ErrLoopy].
	Cycle func(ctx context.Context, members []Member[V]) ([]V, error)
}

// A Member is a position of a strongly connected component, by each player's options.
// Under impartial rules it has only Left's.
type Member[V any] struct {
	Inner [2][]Node // those in the component, as indices of members
	Outer [2][]V    // the values of the others
}

// ErrLoopy is the error for a position that has no value in an [Algebra], because
// play from it need not end.
var ErrLoopy = errors.New("play need not end")

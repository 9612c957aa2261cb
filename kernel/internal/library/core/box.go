package core

import (
	"context"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// BoxArg is an argument that gives the sides of a box: one size, or a tuple or a list of sizes.
type BoxArg struct{ graph.Position }

// Unpack implements [bind.Unpacker].
func (b *BoxArg) Unpack(ctx context.Context, v object.Value) error {
	if !bind.HasItems(v) {
		size, err := bind.Unpack[int](ctx, v)
		b.Position = graph.Int(int64(size))
		return err
	}
	sizes, err := bind.Unpack[[]int](ctx, v)
	b.Position = graph.Ints(Map(sizes, func(size int) int64 { return int64(size) })...)
	return err
}

// Rules checks the argument v that accompanies a box, which must be a ruleset that is not stale,
// and returns its explorer.
func (*BoxArg) Rules(v object.Value) (*graph.Explorer, error) {
	if r, ok := v.(*Ruleset); ok {
		if pinner, ok := r.Rules.Rules().(Pinner); ok {
			return r.Rules, pinner.Stale()
		}
		return r.Rules, nil
	}
	return nil, object.Want("a ruleset to go with a box, as in ruleset(f)", v)
}

// Moveless is a solution that stores no moves, as that of a box or a folder, and so is not a graph.
type Moveless interface {
	// LackOfMoves returns the error to give where a graph is needed.
	LackOfMoves() error
}

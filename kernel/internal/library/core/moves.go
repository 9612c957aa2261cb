package core

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
)

// ToGraph builds a graph from one argument, for an impartial graph or moves that name their player,
// or from two, with Left's moves and Right's. Each is a dict of options, a list of moves, or None.
func ToGraph(ctx context.Context, sides ...object.Value) (_ *graph.Graph, err error) {
	b := graphBuilder{ctx: ctx, impartial: len(sides) == 1}
	for player, side := range sides {
		if side == object.None {
			continue
		}
		side, err = cpython.Convert(ctx, side, cpython.Neighbours)
		if err != nil {
			return nil, err
		}
		switch side := side.(type) {
		case *object.Dict:
			err = b.addDict(graph.Player(player), side)
		case *Graph:
			err = object.Want("a dict or a list of moves", side)
		default:
			err = bind.Each(ctx, side, func(move object.Value) error { return b.addMove(graph.Player(player), move, len(sides) == 1) })
		}
		if err != nil {
			return nil, err
		}
	}
	return b.Graph(ctx, b.impartial)
}

// A graphBuilder adds the moves that a cell gives to a graph.
type graphBuilder struct {
	graph.Builder
	ctx       context.Context
	impartial bool
	pairs     bool // whether some move has come without a player
}

func (b *graphBuilder) addDict(player graph.Player, options *object.Dict) error {
	return bind.Each(b.ctx, options, func(from object.Value) error {
		p, err := ToPosition(from)
		if err != nil {
			return err
		}
		if _, err := b.Add(b.ctx, p); err != nil {
			return err
		}
		list, err := object.From(b.ctx).Get(options, from)
		if err != nil {
			return err
		}
		err = EachOption(b.ctx, from, list, func(to object.Value) error { return b.add(player, from, to) })
		if err != nil && b.ctx.Err() == nil {
			return fmt.Errorf("the options of %s: %w", object.Brief(from), err)
		}
		return err
	})
}

func (b *graphBuilder) addMove(player graph.Player, move object.Value, mayNamePlayer bool) error {
	if triple, ok := object.Unwrap(move).(object.Tuple); ok && len(triple) == 3 && mayNamePlayer {
		name, _ := object.AsString(triple[2])
		side, err := ToPlayer("the player of a move", name)
		if err != nil {
			return err
		}
		player = side
		move = triple[:2]
		b.impartial = false
	} else {
		b.pairs = true
	}
	if mayNamePlayer && b.pairs && !b.impartial {
		return object.Errorf("ValueError", "some moves name a player and some do not")
	}
	from, to, err := UnpackPair(move, "a move as a pair (p, q)")
	if err != nil {
		return err
	}
	return b.add(player, from, to)
}

func (b *graphBuilder) add(player graph.Player, from, to object.Value) error {
	p, err := ToPosition(from)
	if err != nil {
		return err
	}
	q, err := ToPosition(to)
	if err != nil {
		return err
	}
	return b.Move(b.ctx, player, p, q)
}

// EachOption calls f for each item of options, which a rule or a dict gave as the options of p. A
// tuple or a frozenset is accepted too, unless it looks like a single position without the brackets
// of a list.
func EachOption(ctx context.Context, p, options object.Value, f func(object.Value) error) error {
	if isOnePosition(p, options) {
		return object.Errorf("TypeError", "want a list of positions, got the %s %[2]s: for one move write [%[2]s]", options.Type(), object.Brief(options))
	}
	if items, ok := options.(*object.List); ok {
		for i := 0; i < items.Len(); i++ {
			if err := f(items.Index(i)); err != nil {
				return err
			}
			if i%4096 == 4095 && ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
		return nil
	}
	if IsMapping(options) {
		return object.Want("a list of positions", options)
	}
	if !bind.HasItems(options) {
		return object.Errorf("TypeError", "want a list of positions, got %[1]s: for one move write [%[1]s]", object.Brief(options))
	}
	return bind.Each(ctx, options, f)
}

// isOnePosition reports whether options looks like one position of the same shape as p, and not
// like a collection of them.
func isOnePosition(p, options object.Value) bool {
	if kind, _ := options.Type().Record(); kind != object.NoRecord {
		return true
	}
	switch items := object.Unwrap(options).(type) {
	case object.Tuple:
		return len(items) > 0 && nesting(items[0]) < nesting(p)
	case *object.Set:
		isFrozenSet := func(v object.Value) bool { return v.Type() == object.FrozenSetType }
		return items.Frozen && isFrozenSet(p) && items.Len() > 0 && !slices.ContainsFunc(items.Keys(), isFrozenSet)
	}
	return false
}

// nesting returns how many tuples deep the first item of v is.
func nesting(v object.Value) (depth int) {
	for {
		items, ok := object.Unwrap(v).(object.Tuple)
		if !ok {
			return depth
		}
		depth++
		if len(items) == 0 {
			return depth
		}
		v = items[0]
	}
}

package core

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// Choose returns the index of value among the choices, or else a ValueError that names the keyword
// and lists them.
func Choose(keyword, value string, choices ...string) (int, error) {
	if i := slices.Index(choices, value); i >= 0 {
		return i, nil
	}
	quoted := Map(choices, strconv.Quote)
	last := len(choices) - 1
	return 0, object.Errorf("ValueError", "%s: want %s or %s, got %q", keyword, strings.Join(quoted[:last], ", "), quoted[last], value)
}

// Argument is [bind.Unpack] for a parameter that a function takes as a plain value and converts
// later. An error starts with the parameter's name, as it does for all others.
func Argument[T any](ctx context.Context, name string, v object.Value) (T, error) {
	result, err := bind.Unpack[T](ctx, v)
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return result, err
}

// A NodeFinder looks up a position in a graph, as [NodeOf] and [FindTurn] do.
type NodeFinder func(ctx context.Context, g *graph.Graph, position object.Value) (graph.Node, error)

// SequenceOfLength returns v as a sequence, and reports whether it is one with exactly n items. A
// string does not count as a sequence.
func SequenceOfLength(v object.Value, n int) (object.Sequence, bool) {
	items, ok := object.Unwrap(v).(object.Sequence)
	return items, ok && items.Len() == n
}

// UnpackPair returns the items of a tuple or a list of length two. what describes the pair for the
// error message.
func UnpackPair(v object.Value, what string) (a, b object.Value, err error) {
	if pair, ok := SequenceOfLength(v, 2); ok {
		return pair.Index(0), pair.Index(1), nil
	}
	return nil, nil, object.Errorf("TypeError", "want %s, got %s", what, object.Brief(v))
}

// Pair returns the nodes of a pair of positions of g.
func Pair(ctx context.Context, g *graph.Graph, v object.Value, find NodeFinder) (pair [2]graph.Node, err error) {
	p, q, err := UnpackPair(v, "a pair of positions (p, q)")
	if err != nil {
		return pair, err
	}
	pair[0], err = find(ctx, g, p)
	if err != nil {
		return pair, err
	}
	pair[1], err = find(ctx, g, q)
	return pair, err
}

// Pairs returns the nodes of a list of pairs of positions of g.
func Pairs(ctx context.Context, g *graph.Graph, list object.Value) (pairs [][2]graph.Node, err error) {
	if err := bind.RefuseMapping(list); err != nil {
		return nil, err
	}
	err = bind.Each(ctx, list, func(item object.Value) error {
		pair, err := Pair(ctx, g, item, NodeOf)
		pairs = append(pairs, pair)
		return err
	})
	return pairs, err
}

// LimitArg is an argument that bounds a number of positions. None means as many as memory allows.
type LimitArg int

// Unpack implements [bind.Unpacker].
func (l *LimitArg) Unpack(ctx context.Context, v object.Value) error {
	if v == object.None {
		*l = graph.MaxNodes
		return nil
	}
	n, err := bind.Unpack[int](ctx, v)
	if err != nil {
		return err
	}
	if n < 1 {
		return object.Errorf("ValueError", "want at least 1, got %d", n)
	}
	*l = min(LimitArg(n), graph.MaxNodes)
	return nil
}

// ToPlayer returns the player for the name "L" or "R". keyword is for the error message.
func ToPlayer(keyword, name string) (graph.Player, error) {
	player, err := Choose(keyword, name, "L", "R")
	return graph.Player(player), err
}

// FolderArg is an argument that names a folder for stored work.
type FolderArg string

// Unpack implements [bind.Unpacker].
func (a *FolderArg) Unpack(ctx context.Context, v object.Value) error {
	path, err := bind.Unpack[bind.Path](ctx, v)
	if err != nil {
		return err
	}
	if path == "" {
		return object.Errorf("ValueError", `want a name, or "." or None, got an empty string`)
	}
	*a = FolderArg(path)
	return nil
}

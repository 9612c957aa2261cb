package core

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// Choose returns the index of a keyword's value among those that it can have.
func Choose(keyword, value string, choices ...string) (int, error) {
	if i := slices.Index(choices, value); i >= 0 {
		return i, nil
	}
	quoted := Map(choices, strconv.Quote)
	last := len(choices) - 1
	return 0, object.Errorf("ValueError", "%s: want %s or %s, got %q", keyword, strings.Join(quoted[:last], ", "), quoted[last], value)
}

// Argument is [bind.Unpack] for a parameter that a function first looked at itself.
// An error starts with its name, as for any other.
func Argument[T any](ctx context.Context, name string, v object.Value) (T, error) {
	result, err := bind.Unpack[T](ctx, v)
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return result, err
}

// GraphArg is an argument that is a graph, or a game standing for all it can reach.
type GraphArg struct {
	graph *graph.Graph
	game  *Game
}

// Unpack implements [bind.Unpacker].
func (a *GraphArg) Unpack(_ context.Context, v object.Value) (err error) {
	switch v := object.Unwrap(v).(type) {
	case *Graph:
		a.graph = v.Graph
	case Moveless:
		return v.LackOfMoves()
	case Solved:
		a.graph = v.Solution().Graph()
	case Structured:
		return object.Errorf("TypeError", "want a graph or a game, got a %s: for its bare moves, give its .graph", v.Type())
	case *Ruleset:
		return object.Errorf("TypeError", "want a graph or a game, got a ruleset: give it a position, as in R(p) or explore(R, starts)")
	case *Game, object.Int, *object.BigInt, object.Float, object.Fraction:
		a.game, err = ToGame(v)
	default:
		return object.Want("a graph or a game", v)
	}
	return err
}

// Within returns the graph, exploring a game to at most limit positions.
func (a GraphArg) Within(ctx context.Context, limit int) (_ *graph.Graph, err error) {
	if a.game != nil {
		if a.game.reached == nil {
			if a.game.reached, err = game.Explore(ctx, a.game.Game, limit); err != nil {
				return nil, err
			}
		}
		a.graph = a.game.reached
	}
	if a.graph.Len() > limit {
		return nil, &graph.LimitError{Limit: limit}
	}
	return a.graph, nil
}

// IsGame reports whether the argument has a position to start from.
func (a GraphArg) IsGame() bool { return a.game != nil }

// IsImpartial answers without exploring.
func (a GraphArg) IsImpartial() bool {
	if a.game != nil {
		return a.game.Game.Impartial()
	}
	return a.graph.Impartial()
}

// Turns returns the graph of alternating play.
func (a GraphArg) Turns(ctx context.Context) (_ *graph.Graph, err error) {
	switch {
	case a.game != nil && a.game.turns == nil:
		a.game.turns, err = game.Turns(ctx, a.game.Game, graph.MaxNodes)
		return a.game.turns, err
	case a.game != nil:
		return a.game.turns, nil
	case a.graph.Impartial():
		return a.graph.Turns(ctx)
	}
	return analysis.Impartial(ctx, a.graph)
}

// WholeGraph is a GraphArg, explored.
type WholeGraph struct{ *graph.Graph }

// Unpack implements [bind.Unpacker].
func (g *WholeGraph) Unpack(ctx context.Context, v object.Value) error {
	a, err := bind.Unpack[GraphArg](ctx, v)
	if err == nil {
		g.Graph, err = a.Within(ctx, graph.MaxNodes)
	}
	return err
}

// MoveGraph is a WholeGraph if that is impartial, and otherwise its turns.
type MoveGraph struct{ *graph.Graph }

// Unpack implements [bind.Unpacker].
func (g *MoveGraph) Unpack(ctx context.Context, v object.Value) error {
	a, err := bind.Unpack[GraphArg](ctx, v)
	switch {
	case err != nil:
	case a.IsImpartial():
		g.Graph, err = a.Within(ctx, graph.MaxNodes)
	default:
		g.Graph, err = a.Turns(ctx)
	}
	return err
}

// SequenceOfLength returns v as a sequence if it is one of n items. A string is none.
func SequenceOfLength(v object.Value, n int) (object.Sequence, bool) {
	items, ok := object.Unwrap(v).(object.Sequence)
	return items, ok && items.Len() == n
}

// UnpackPair returns the items of a tuple or list of two.
func UnpackPair(v object.Value, what string) (a, b object.Value, err error) {
	if pair, ok := SequenceOfLength(v, 2); ok {
		return pair.Index(0), pair.Index(1), nil
	}
	return nil, nil, object.Errorf("TypeError", "want %s, got %s", what, object.Brief(v))
}

// Pair reads two positions of g, by [NodeOf] or [FindTurn].
func Pair(ctx context.Context, g *graph.Graph, v object.Value, find func(context.Context, *graph.Graph, object.Value) (graph.Node, error)) (pair [2]graph.Node, err error) {
	p, q, err := UnpackPair(v, "a pair of positions (p, q)")
	if err == nil {
		pair[0], err = find(ctx, g, p)
	}
	if err == nil {
		pair[1], err = find(ctx, g, q)
	}
	return pair, err
}

// Pairs reads a list of pairs of g's positions.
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

// errMisere refuses a misère solution where it would be taken for normal play.
var errMisere = errors.New("this is about normal play, and the solution is misère: for normal play on its graph, give its .graph")

// IsMisere reports whether v is a misère solution.
func IsMisere(v object.Value) bool {
	s, ok := v.(interface{ Misere() bool })
	return ok && s.Misere()
}

// InNormalPlay is [bind.Unpack] for a function that must refuse a misère solution.
func InNormalPlay[T any](ctx context.Context, v object.Value) (result T, err error) {
	if IsMisere(v) {
		return result, errMisere
	}
	return bind.Unpack[T](ctx, v)
}

// Solved is a value that holds a solution, and so stands for its graph too.
type Solved interface{ Solution() *solve.Solution }

// Structured is a value that is more than its graph, as a parity game is. It has
// that graph's predicates, but does not stand for it elsewhere.
type Structured interface {
	object.Value
	Moves() *graph.Graph
}

// LimitArg is a number of positions, or None for what memory allows.
type LimitArg int

// Unpack implements [bind.Unpacker].
func (l *LimitArg) Unpack(ctx context.Context, v object.Value) error {
	*l = graph.MaxNodes
	if v == object.None {
		return nil
	}
	n, err := bind.Unpack[int](ctx, v)
	if err == nil && n < 1 {
		err = object.Errorf("ValueError", "want at least 1, got %d", n)
	}
	*l = min(*l, LimitArg(n))
	return err
}

// ToPlayer reads the "L" or "R" that was given for a keyword.
func ToPlayer(keyword, name string) (graph.Player, error) {
	player, err := Choose(keyword, name, "L", "R")
	return graph.Player(player), err
}

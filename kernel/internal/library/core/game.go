package core

import (
	"context"
	"math"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// A Game is the cell value for a game. It keeps the form in which the game was given.
type Game struct {
	Game     game.Game
	isValue  bool   // whether it stands for its value, as the result of value(g) does, and so is hashable
	isNumber bool   // whether it is a numeric result, such as a mean or a temperature, or a sum of such
	isMisere bool   // whether it is a misère canonical form among impartial games
	universe string // if set, it is a misère canonical form in the universe of this name

	// Remark, if set, gives lines of text to display under the game.
	Remark func(context.Context) (string, error)

	// The graphs of its positions and of alternating play, once a [GraphArg] has explored them.
	reached, turns *graph.Graph
}

// NewGame wraps a game in any form.
func NewGame(g game.Game) *Game {
	return &Game{Game: g}
}

// NewValue wraps the simplest form of a game. Unlike other games, it is hashable.
func NewValue(g game.Game) *Game {
	return &Game{Game: g, isValue: true}
}

// NewNumber wraps a numeric result, such as a mean. It panics unless x is dyadic.
func NewNumber(x *big.Rat) *Game {
	number, err := conway.Number(x)
	if err != nil {
		panic(err)
	}
	return &Game{Game: game.Canonical{Value: number}, isValue: true, isNumber: true}
}

// GameResult wraps the results of a function of the games packages. A nil game becomes None in the
// cell.
func GameResult(g game.Game, err error) (*Game, error) {
	if g == nil || err != nil {
		return nil, err
	}
	return NewGame(g), nil
}

// GameList wraps some games as a list.
func GameList(games []game.Game) *object.List {
	return object.NewList(Map(games, func(g game.Game) object.Value { return NewGame(g) }))
}

// GameArg is an argument that is a game or a number.
type GameArg struct{ game.Game }

// Unpack implements [bind.Unpacker].
func (a *GameArg) Unpack(_ context.Context, v object.Value) error {
	g, err := ToGame(v)
	if err != nil {
		return err
	}
	a.Game = g.Game
	return nil
}

// GamesOf returns the games of some arguments.
func GamesOf(args []GameArg) []game.Game {
	return Map(args, func(a GameArg) game.Game { return a.Game })
}

// maxDenominatorBits separates a float that is meant exactly, such as 3/4, from one that has been
// rounded, such as 0.1.
const maxDenominatorBits = 32

// ToGame converts a game or a dyadic number to a game.
func ToGame(v object.Value) (*Game, error) {
	x := new(big.Rat)
	switch v := object.Unwrap(v).(type) {
	case *Game:
		return v, checkFresh(v.Game)
	case object.Int, *object.BigInt:
		x.SetInt(object.ToBig(v))
	case object.Fraction:
		x = v.Rat
		isPowerOfTwo := x.Denom().BitLen()-1 == int(x.Denom().TrailingZeroBits())
		if !isPowerOfTwo {
			return nil, object.Errorf("ValueError", "the fraction %s is not a game: its denominator must be a power of 2", x.RatString())
		}
	case object.Float:
		if x.SetFloat64(float64(v)) == nil || x.Denom().BitLen() > maxDenominatorBits+1 {
			return nil, object.Errorf("ValueError", `the float %s is not a game: its denominator must be a power of 2, at most 2^%d, as in 3/4`, object.Brief(v), maxDenominatorBits)
		}
		if math.Abs(float64(v)) > 1<<53 {
			return nil, object.Errorf("ValueError", "the float %s is not a game, as it may have been rounded: write an int", object.Brief(v))
		}
	case object.String:
		return nil, object.Errorf("TypeError", "want a game, got the string %[1]s: for notation write game(%[1]s)", object.Brief(v))
	case *Graph:
		return nil, object.Errorf("TypeError", "want a game, got a graph: choose a position, as in G[p]")
	case Solved:
		return nil, object.Errorf("TypeError", "want a game, got a solution: choose a position, as in s.graph[p] or s.play(p)")
	case *Ruleset:
		return nil, object.Errorf("TypeError", "want a game, got a ruleset: give it a position, as in R(p)")
	default:
		if v.Type() == InfinityType {
			return nil, object.Errorf("TypeError", "want a game, got the nim value %v: write star(v)", v)
		}
		return nil, object.Want("a game", v)
	}
	number, err := conway.Number(x)
	return NewGame(game.Canonical{Value: number}), err
}

// GameType is the type of a [Game] in a cell.
var GameType = object.NewType("game")

// InfinityType is the type of a nim value that is not finite, which is easily taken for a game.
var InfinityType = object.NewType("infinity")

// Type implements [object.Value].
func (*Game) Type() *object.Type { return GameType }

// AttrNames implements [object.Attributer].
func (g *Game) AttrNames() []string {
	return []string{"equations", "impartial", "left", "options", "parts", "position", "right", "tex"}
}

// Attr implements [object.Attributer].
func (g *Game) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "equations":
		return g.equations(ctx)
	case "tex":
		return g.tex(ctx)
	case "impartial":
		return object.Bool(g.Game.Impartial()), nil
	case "position":
		if err := game.Check(g.Game); err != nil {
			return nil, err
		}
		return FromPosition(g.Game.Position()), nil
	case "parts":
		if _, ok := g.Game.(game.Multiple); ok {
			return nil, game.ErrManyParts
		}
		return GameList(game.Parts(g.Game)), nil
	case "options":
		if !g.Game.Impartial() {
			return nil, object.Errorf("ValueError", "options is for impartial games, and this one is partizan: use .left or .right")
		}
		return g.options(ctx, graph.Left)
	case "left":
		return g.options(ctx, graph.Left)
	case "right":
		return g.options(ctx, graph.Right)
	}
	return nil, nil
}

func (g *Game) options(ctx context.Context, player graph.Player) (object.Value, error) {
	options, err := g.Game.Options(ctx, player)
	return GameList(options), err
}

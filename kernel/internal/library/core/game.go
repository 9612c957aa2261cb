package core

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// A Game is a game in a cell, in the form that it was given.
type Game struct {
	Game     game.Game
	isValue  bool // whether it stands for its value, and so can be a key
	isNumber bool // whether it is a measure, such as a mean, or a sum of measures
	isMisere bool // whether it is a misère canonical form

	// Remark, if set, gives lines of text to display under the game.
	Remark func(context.Context) (string, error)

	reached, turns *graph.Graph // once explored
}

// NewGame wraps any form.
func NewGame(g game.Game) *Game {
	return &Game{Game: g}
}

// NewValue wraps the simplest form of a game, which can be a key.
func NewValue(g game.Game) *Game {
	return &Game{Game: g, isValue: true}
}

// NewNumber wraps a number that came from a value, and so is dyadic.
func NewNumber(x *big.Rat) *Game {
	number, err := conway.Number(x)
	if err != nil {
		panic(err)
	}
	return &Game{Game: game.Canonical{Value: number}, isValue: true, isNumber: true}
}

// GameResult wraps what a function of the games packages returns. No game is None.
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
	if err == nil {
		a.Game = g.Game
	}
	return err
}

// GamesOf unwraps some arguments.
func GamesOf(args []GameArg) []game.Game {
	return Map(args, func(a GameArg) game.Game { return a.Game })
}

// maxDenominatorBits tells a float that was meant, such as 3/4, from one that was
// rounded, such as 0.1.
const maxDenominatorBits = 32

// ToGame reads a game or a dyadic number.
func ToGame(v object.Value) (*Game, error) {
	x := new(big.Rat)
	switch v := object.Unwrap(v).(type) {
	case *Game:
		return v, checkFresh(v.Game)
	case object.Int, *object.BigInt:
		x.SetInt(object.ToBig(v))
	case object.Fraction:
		x = v.Rat
		if x.Denom().BitLen()-1 != int(x.Denom().TrailingZeroBits()) {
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

// IsTrue holds for all but a value or a measure that is zero. A form that merely
// equals zero is true, since "if best_move(g):" asks whether there is a move.
func (g *Game) IsTrue(ctx context.Context) (bool, error) {
	if !g.isNumber && !g.isValue {
		return true, nil
	}
	return object.From(ctx).Compare(object.Ne, g, object.MakeInt(0))
}

// Has implements [object.Container].
func (g *Game) Has(context.Context, object.Value) (bool, error) {
	return false, object.Errorf("TypeError", "a game has no items: write h in g.left, h in g.parts, or p in explore(g)")
}

// CacheKey implements [object.Keyer].
func (g *Game) CacheKey() string { return fmt.Sprint(g.isValue, g.isNumber, g.isMisere, g.Game.Key()) }

// Notation is cut off with "…" beyond these lengths. Repr has all of it or fails.
const (
	maxQuotedGame    = 1 << 14
	maxDisplayedGame = 600
	maxTypesetGame   = 1500
)

func (g *Game) String() string { return game.Brief(g.Game, maxQuotedGame) }

// Repr implements [object.Reprer].
func (g *Game) Repr(ctx context.Context) (string, error) { return game.Text(ctx, g.Game) }

// TeX implements [object.Texer].
func (g *Game) TeX() string {
	if tex, ok := game.TeX(g.Game, 1<<20); ok {
		return "$" + tex + "$"
	}
	return ""
}

// Display shows the form, and if that is cheap the value and a definition too.
func (g *Game) Display(ctx context.Context) (*repl.Bundle, error) {
	if g.isMisere {
		return displayMisere(ctx, g.Game)
	}
	simplest := Analyzer(ctx).Glance(ctx, g.Game)
	var bundle *repl.Bundle
	if simplest != nil { // and so no rule of the user's will run
		bundle = g.displayDefined(ctx, simplest)
	}
	if bundle == nil {
		boards, err := Boards(g.Game)
		if err != nil {
			return nil, err
		}
		bundle = g.displayAs(ctx, g.Game, simplest, boards)
	}
	if g.Remark == nil {
		return bundle, nil
	}
	remark, err := g.Remark(ctx)
	addRemark(bundle, remark)
	return bundle, err
}

// displayAs shows g in one form, and in its simplest unless that is nil.
func (g *Game) displayAs(ctx context.Context, shown, simplest game.Game, boards [][]string) *repl.Bundle {
	forms := []game.Game{shown}
	if v, ok := g.Game.(game.Vertex); ok {
		if form := spellOut(ctx, v); form != nil {
			forms = append(forms, form)
		}
	}
	relation := " = "
	if simplest != nil && game.Brief(simplest, maxDisplayedGame) != game.Brief(g.Game, maxDisplayedGame) {
		forms = append(forms, simplest)
		if _, finite := simplest.(game.Canonical); !finite && g.Game.Impartial() {
			relation = " ≈ " // the same in impartial sums only
		}
	}
	join := func(texts []string) string {
		last := len(texts) - 1
		if last == 0 {
			return texts[0]
		}
		return strings.Join(texts[:last], " = ") + relation + texts[last]
	}

	text := join(Map(forms, func(g game.Game) string { return game.Brief(g, maxDisplayedGame) }))
	bundle := repl.Text(text)
	if boards != nil {
		bundle.Data["text/html"] = boardsHTML(boards, game.Diagrams(g.Game), text)
		return bundle
	}
	typeset := true
	tex := join(Map(forms, func(g game.Game) string {
		tex, ok := game.TeX(g, maxTypesetGame)
		typeset = typeset && ok
		return tex
	}))
	if typeset {
		bundle.Data["text/latex"] = "$" + strings.ReplaceAll(tex, "≈", `\approx`) + "$"
	}
	return bundle
}

// spellOut returns a position of a graph as its options, unless they are many.
func spellOut(ctx context.Context, v game.Vertex) game.Game {
	var options [2][]game.Game
	for player := range options {
		if len(v.Graph.Relation(graph.Player(player)).From(v.Node)) > SummaryOptions {
			return nil
		}
		options[player], _ = v.Options(ctx, graph.Player(player))
	}
	form, _ := game.Braces(ctx, options[graph.Left], options[graph.Right])
	return form
}

// Hash implements [object.Hasher]. A value that is a number hashes as that number.
func (g *Game) Hash(ctx context.Context) (int64, error) {
	if !g.isValue {
		return 0, object.Errorf("TypeError", "unhashable: equal games can differ in form, so only value(g) can be a dict key or a set member")
	}
	value := g.Game
	if _, canonical := value.(game.Canonical); !canonical {
		var err error
		value, err = Analyzer(ctx).Value(ctx, value)
		if err != nil {
			return 0, err
		}
	}
	switch value := value.(type) {
	case game.Canonical:
		if x, ok := value.Value.Number(); ok {
			return object.From(ctx).Hash(object.Fraction{Rat: x})
		}
	case game.Sided:
		if value.Sides().On == nil || value.Sides().Off == nil {
			return 0, object.Errorf("TypeError", "unhashable: this game has no canonical form, as one of its sides is not a stopper")
		}
	}
	return HashText(game.Brief(value, maxDisplayedGame)), nil
}

// Compare implements [object.Comparer].
func (g *Game) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	switch other.(type) {
	case *Game, object.Int, *object.BigInt, object.Float, object.Fraction, object.Bool, object.String, *Graph, *Ruleset, Solved, Moveless:
	default:
		if looksLikePosition(other) {
			return Refuse(g, op, other, "its position is g.position, and its options are g.left and g.right")
		}
		return false, false, nil
	}
	h, err := ToGame(other)
	if err == nil {
		err = checkFresh(g.Game)
	}
	if err != nil {
		return false, true, err
	}
	x, y := g.Game, h.Game
	if op == object.Le || op == object.Lt {
		x, y = y, x
	}
	atLeast, err := Analyzer(ctx).AtLeast(ctx, x, y)
	if !atLeast || op == object.Ge || op == object.Le {
		return atLeast, true, err
	}
	atMost, err := Analyzer(ctx).AtLeast(ctx, y, x)
	if atMost && op == object.Eq && err == nil {
		err = checkMisere(ctx, g, h)
	}
	return atMost == (op == object.Eq), true, err
}

// looksLikePosition reports whether v is a container or a record, which a user may take for a game.
func looksLikePosition(v object.Value) bool {
	switch v.(type) {
	case object.Tuple, *object.List, *object.Set:
		return true
	}
	kind, _ := v.Type().Record()
	return kind != object.NoRecord
}

// Unary implements [object.UnaryOperand].
func (g *Game) Unary(_ context.Context, op object.Op) (object.Value, error) {
	switch op {
	case object.Neg:
		return resultOf(g)(game.Neg(g.Game), nil)
	case object.Pos:
		return g, nil
	}
	return nil, nil
}

// Binary implements [object.BinaryOperand].
func (g *Game) Binary(_ context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	if _, ok := object.Unwrap(other).(*object.Instance); ok { // whose class may know how
		return nil, nil
	}
	switch op {
	case object.Mul:
		n := object.ToBig(object.Unwrap(other))
		if n == nil {
			return nil, object.Errorf("TypeError", "a game can only be multiplied by an int, not by a %s", other.Type())
		}
		return resultOf(g)(game.Times(n, g.Game))
	case object.Add, object.Sub:
		h, err := ToGame(other)
		if err != nil {
			return nil, err
		}
		x, y := g.Game, h.Game
		if side == object.Right {
			x, y = y, x
		}
		if op == object.Sub {
			y = game.Neg(y)
		}
		return resultOf(g, other)(game.Add(x, y))
	}
	return nil, nil
}

// Sum implements [object.Summer].
func (g *Game) Sum(ctx context.Context, items []object.Value) (object.Value, error) {
	games, err := bind.Unpack[[]GameArg](ctx, object.Tuple(items))
	if err != nil {
		return nil, err
	}
	return resultOf(items...)(game.Add(GamesOf(games)...))
}

// resultOf is GameResult for arithmetic, which makes measures of measures. It makes
// values of values, also together with games that are canonical anyway.
func resultOf(operands ...object.Value) func(game.Game, error) (*Game, error) {
	measures := true
	someValue := false
	allValues := true
	for _, v := range operands {
		if g, ok := v.(*Game); ok {
			_, canonical := g.Game.(game.Canonical)
			measures = measures && g.isNumber
			someValue = someValue || g.isValue
			allValues = allValues && (g.isValue || canonical)
		}
	}
	return func(g game.Game, err error) (*Game, error) {
		return &Game{Game: g, isValue: someValue && allValues, isNumber: measures}, err
	}
}

// Float implements [object.Floater].
func (g *Game) Float(ctx context.Context) (float64, error) {
	x, err := NumberOf(ctx, g.Game)
	if err != nil {
		return 0, err
	}
	f, _ := x.Float64()
	return f, nil
}

// Rational implements [object.Rationaler].
func (g *Game) Rational(ctx context.Context) (*big.Rat, error) { return NumberOf(ctx, g.Game) }

// NumberOf returns the number that a game equals, or an error.
func NumberOf(ctx context.Context, g game.Game) (*big.Rat, error) {
	sides, err := Analyzer(ctx).Sides(ctx, g)
	if err != nil {
		return nil, err
	}
	if sides.On != nil && sides.On == sides.Off {
		if x, ok := sides.On.Number(); ok {
			return x, nil
		}
	}
	return nil, object.Errorf("ValueError", "the game %s is not a number", game.Brief(g, 60))
}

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

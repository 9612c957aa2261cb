package core

import (
	"context"
	"fmt"
	"math/big"

	"hypergame/games/game"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// This file has Python's operators on a [Game]: truth, hashing, order, arithmetic and conversion to
// a number.

// IsTrue implements [object.Truther]. Only a value or a numeric result that is zero is false. Any
// other form that equals zero is true, since "if best_move(g):" asks whether there is a move.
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
func (g *Game) CacheKey() string {
	return fmt.Sprint(g.isValue, g.isNumber, g.isMisere, g.universe, g.Game.Key())
}

// Hash implements [object.Hasher]. A value that is a number hashes as that number.
func (g *Game) Hash(ctx context.Context) (int64, error) {
	if g.universe != "" {
		return HashText(game.Brief(g.Game, maxDisplayedGame)), nil
	}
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

// Compare implements [object.Comparer], with the partial order of games.
func (g *Game) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	switch other.(type) {
	case *Game, object.Int, *object.BigInt, object.Float, object.Fraction:
	case object.Bool, object.String, *Graph, *Ruleset, Solved, Moveless:
		// These are easily mistaken for games, and ToGame has an error for each.
	default:
		if looksLikePosition(other) {
			return Refuse(g, op, other, "its position is g.position, and its options are g.left and g.right")
		}
		return false, false, nil
	}
	h, err := ToGame(other)
	if err != nil {
		return false, true, err
	}
	if err := checkFresh(g.Game); err != nil {
		return false, true, err
	}

	if g.universe != "" || h.universe != "" {
		result, err = compareInUniverse(op, g, h)
		return result, true, err
	}

	// With the operands in this order, every operator needs x ≥ y.
	x, y := g.Game, h.Game
	if op == object.Le || op == object.Lt {
		x, y = y, x
	}
	atLeast, err := Analyzer(ctx).AtLeast(ctx, x, y)
	if err != nil || !atLeast || op == object.Ge || op == object.Le {
		return atLeast, true, err
	}
	equal, err := Analyzer(ctx).AtLeast(ctx, y, x)
	switch {
	case err != nil:
		return false, true, err
	case op != object.Eq:
		return !equal, true, nil
	case equal:
		return true, true, checkMisere(ctx, g, h)
	}
	return false, true, nil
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
		return arithmeticResult(g)(game.Neg(g.Game), nil)
	case object.Pos:
		return g, nil
	}
	return nil, nil
}

// Binary implements [object.BinaryOperand].
func (g *Game) Binary(_ context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	if _, ok := object.Unwrap(other).(*object.Instance); ok { // its class may have the reflected method
		return nil, nil
	}
	switch op {
	case object.Mul:
		n := object.ToBig(object.Unwrap(other))
		if n == nil {
			return nil, object.Errorf("TypeError", "a game can only be multiplied by an int, not by a %s", other.Type())
		}
		return arithmeticResult(g)(game.Times(n, g.Game))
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
		return arithmeticResult(g, other)(game.Add(x, y))
	}
	return nil, nil
}

// Sum implements [object.Summer].
func (g *Game) Sum(ctx context.Context, items []object.Value) (object.Value, error) {
	games, err := bind.Unpack[[]GameArg](ctx, object.Tuple(items))
	if err != nil {
		return nil, err
	}
	return arithmeticResult(items...)(game.Add(GamesOf(games)...))
}

// arithmeticResult returns a function like [GameResult] for arithmetic on some operands. The result
// is numeric if all the games among them are. It is a value if some are values and the rest canonical.
func arithmeticResult(operands ...object.Value) func(game.Game, error) (*Game, error) {
	allNumbers := true
	someValue := false
	allValues := true
	for _, v := range operands {
		if g, ok := v.(*Game); ok {
			_, canonical := g.Game.(game.Canonical)
			allNumbers = allNumbers && g.isNumber
			someValue = someValue || g.isValue
			allValues = allValues && (g.isValue || canonical)
		}
	}
	return func(g game.Game, err error) (*Game, error) {
		return &Game{Game: g, isValue: someValue && allValues, isNumber: allNumbers}, err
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

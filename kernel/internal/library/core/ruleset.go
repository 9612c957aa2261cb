package core

import (
	"context"
	"fmt"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// A Ruleset is the cell value for the rules of a game. Its explorer keeps all the positions that
// have been explored.
type Ruleset struct {
	name  string
	Rules *graph.Explorer
}

// RulesetType is the type of a [Ruleset] in a cell.
var RulesetType = object.NewType("ruleset")

// Type implements [object.Value].
func (*Ruleset) Type() *object.Type { return RulesetType }

// Name implements [object.Callable].
func (r *Ruleset) Name() string { return r.name }

// CacheKey implements [object.Keyer].
func (r *Ruleset) CacheKey() string { return fmt.Sprintf("%p", r.Rules) }

func (r *Ruleset) String() string {
	return fmt.Sprintf("<%s ruleset %s>", kindOf(r.Rules.Impartial()), r.name)
}

// Sample returns a value of the type of R(p), for completion.
func (r *Ruleset) Sample() object.Value { return new(Game) }

// AttrNames implements [object.Attributer].
func (r *Ruleset) AttrNames() []string { return []string{"engine", "impartial", "why_slow"} }

// Attr implements [object.Attributer].
func (r *Ruleset) Attr(_ context.Context, name string) (object.Value, error) {
	engine, whySlow := "built-in", ""
	if own, ok := r.Rules.Rules().(Engine); ok {
		engine, whySlow = own.Engine()
	}
	switch name {
	case "impartial":
		return object.Bool(r.Rules.Impartial()), nil
	case "engine":
		return object.String(engine), nil
	case "why_slow":
		if whySlow == "" {
			return object.None, nil
		}
		return object.String(whySlow), nil
	}
	return nil, nil
}

// Call implements [object.Callable]. R(p) is the game at the position p, and R(a, b) that at (a,
// b).
func (r *Ruleset) Call(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	if len(args) == 0 || len(kwargs) > 0 {
		return nil, object.Errorf("TypeError", "a ruleset takes a position, as in R(p) or R(a, b)")
	}
	var position object.Value = args
	if len(args) == 1 {
		position = args[0]
	}
	p, err := ToPosition(position)
	if err != nil {
		return nil, err
	}
	return GameResult(game.At(t.Context(), r.Rules, p))
}

// NewRuleset wraps an explorer as a ruleset with a name.
func NewRuleset(name string, rules *graph.Explorer) *Ruleset {
	return &Ruleset{name, rules}
}

// Compare implements [object.Comparer]. A ruleset equals itself. Whether two different ones are
// equal cannot be decided, and is an error.
func (r *Ruleset) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	s, ok := other.(*Ruleset)
	if ok && r.Rules != s.Rules {
		return Refuse(r, op, other, "compare them from some starts, as in explore(R, starts) == explore(S, starts), or write R is S")
	}
	return ok, ok && op == object.Eq, nil
}

// Has implements [object.Container].
func (r *Ruleset) Has(context.Context, object.Value) (bool, error) {
	return false, object.Errorf("TypeError", "a ruleset does not list its positions: write p in explore(R, starts)")
}

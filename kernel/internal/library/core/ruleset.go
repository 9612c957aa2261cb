package core

import (
	"context"
	"fmt"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// A Ruleset is rules in a cell, with all that has been explored of them.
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

// Sample tells completion what R(p) is.
func (r *Ruleset) Sample() object.Value { return new(Game) }

// AttrNames implements [object.Attributer].
func (r *Ruleset) AttrNames() []string { return []string{"engine", "impartial", "why_slow"} }

// Attr implements [object.Attributer].
func (r *Ruleset) Attr(_ context.Context, name string) (object.Value, error) {
	engine, why := "built-in", ""
	if own, ok := r.Rules.Rules().(Engine); ok {
		engine, why = own.Engine()
	}
	switch {
	case name == "impartial":
		return object.Bool(r.Rules.Impartial()), nil
	case name == "engine":
		return object.String(engine), nil
	case name != "why_slow":
		return nil, nil
	case why == "":
		return object.None, nil
	}
	return object.String(why), nil
}

// An Engine is rules that the user wrote.
type Engine interface {
	// Engine says what runs them, and what keeps them slow if anything does.
	Engine() (name, whySlow string)
}

// CellRules are rules that the user wrote in Python.
type CellRules interface {
	// Classes returns those that the rules can reach.
	Classes() []*object.Type

	// GaveGames reports whether the rules have given a game in place of a position.
	GaveGames() bool
}

// A Pinner is rules that keep the user's variables as they stood.
type Pinner interface {
	// Stale returns an error if the rules are no longer what the user's code says.
	Stale() error

	// Afresh calls work with all undone that the rules have written, such as a memo.
	Afresh(work func() error) error
}

// Afresh calls work while the rules of all g's parts are as they were made.
func Afresh(g game.Game, work func() error) error {
	met := map[*graph.Explorer]bool{}
	for leaf := range game.Leaves(g) {
		ruled, ok := leaf.(game.Ruled)
		if !ok || met[ruled.Rules] {
			continue
		}
		met[ruled.Rules] = true
		if pinner, ok := ruled.Rules.Rules().(Pinner); ok {
			inner := work
			work = func() error { return pinner.Afresh(inner) }
		}
	}
	return work()
}

// checkFresh refuses a game whose rules are stale, though its answers may be remembered.
func checkFresh(g game.Game) error {
	for leaf := range game.Leaves(g) {
		ruled, ok := leaf.(game.Ruled)
		if !ok {
			continue
		}
		if pinner, ok := ruled.Rules.Rules().(Pinner); ok && pinner.Stale() != nil {
			return pinner.Stale()
		}
	}
	return nil
}

// A Drawer is rules whose boards come from a function of the user's, which may fail.
type Drawer interface {
	// Draw returns the rows of p, or nil if it has no board.
	Draw(p graph.Position) ([]string, error)
}

// Boards is [game.Boards] for the user's rules too.
func Boards(g game.Game) (boards [][]string, err error) {
	for _, part := range game.Parts(g) {
		own := game.Boards(part)
		if ruled, ok := part.(game.Ruled); ok {
			if drawer, ok := ruled.Rules.Rules().(Drawer); ok {
				own = make([][]string, 1)
				own[0], err = drawer.Draw(ruled.At)
			}
		}
		if len(own) != 1 || own[0] == nil || err != nil {
			return nil, err
		}
		boards = append(boards, own[0])
	}
	return boards, nil
}

// Call returns the game at a position, or at the tuple of the arguments.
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

// NewRuleset returns the ruleset whose positions an explorer keeps.
func NewRuleset(name string, rules *graph.Explorer) *Ruleset {
	return &Ruleset{name, rules}
}

// Compare knows only that a ruleset equals itself.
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

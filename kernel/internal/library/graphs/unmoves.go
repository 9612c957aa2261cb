package graphs

import (
	"context"

	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// unmovesArg is the functions that list the positions with a move to a given one: one for an
// impartial game, or Left's and Right's.
type unmovesArg []object.Callable

// Unpack implements [bind.Unpacker].
func (a *unmovesArg) Unpack(ctx context.Context, v object.Value) (err error) {
	if object.IsCallable(v) {
		*a = unmovesArg{v.(object.Callable)}
		return nil
	}
	*a, err = bind.Unpack[[]object.Callable](ctx, v)
	if err != nil || len(*a) != 2 {
		return object.Want("a function from a position to those with a move to it, or a pair of such for Left and Right", v)
	}
	return nil
}

// check returns an error unless the functions, if there are any, suit the rules of so many players.
func (a unmovesArg) check(players int, splits bool) error {
	switch {
	case len(a) == 0:
		return nil
	case splits:
		return object.Errorf("TypeError", "unmoves= lists positions, and with splits=True a move leads to a list of them: give parts= instead")
	case len(a) < players:
		return object.Errorf("TypeError", "a partizan game needs the unmoves of each player: write unmoves=(f, g), "+
			"where f(p) lists the positions from which Left can move to p, and g(p) those for Right")
	case len(a) > players:
		return object.Errorf("TypeError", "an impartial game has one function for its unmoves, and not a pair")
	}
	return nil
}

// reversed returns the rules that have some unmoves as their moves, or nil if there are none.
// They share d's pinned variables, and are compiled and checked for state as any rules are.
func (d *definition) reversed(unmoves unmovesArg) *cellRules {
	if len(unmoves) == 0 {
		return nil
	}
	back := &definition{session: d.session, pinned: d.pinned, draws: d.draws, moves: unmoves}
	return back.rules(nil)
}

var _ box.Reversible = (*cellRules)(nil)

// BothWays implements [box.Reversible].
func (r *cellRules) BothWays() (moves, unmoves graph.Ruleset) {
	switch {
	case r.unmoves == nil:
		return nil, nil
	case r.canonical == nil:
		return r, r.unmoves
	}
	return r.rules(nil), r.unmoves
}

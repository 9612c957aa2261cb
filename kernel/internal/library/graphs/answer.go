package graphs

import (
	"context"
	"errors"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/rules"
)

// This file reads what a rule returns.

// ask calls a rule about one position, unless its answer is given.
func (r *cellRules) ask(ctx context.Context, rule object.Callable, p graph.Position, answer object.Value, out *graph.Options, add func(object.Value) error) (err error) {
	if p == (graph.Position{}) && r.none.Ends {
		return nil
	}
	var position object.Value
	if answer == nil {
		position = core.FromPosition(p)
		answer, err = r.session.Call(rule, position)
		if err != nil {
			return err
		}
	}
	if answer == object.None {
		return object.Errorf("TypeError", "the rule returned None: return a list of positions, or [] where there is no move")
	}
	if verdict, ok := object.Unwrap(answer).(object.String); ok {
		return r.addVerdict(p, verdict, out)
	}
	returned, err := eachYielded(ctx, position, answer, add)
	if returned == nil {
		return err
	}
	return r.ask(ctx, rule, p, returned, out, add)
}

// addVerdict adds the moves that "win", "lose" or "draw" stands for at p.
func (r *cellRules) addVerdict(p graph.Position, verdict object.String, out *graph.Options) error {
	switch verdict {
	case "lose":
		return nil
	case "win":
		p = graph.Position{}
		r.none.Ends = true
	case "draw":
	default:
		return object.Errorf("TypeError", `want a list of positions, or "win", "lose" or "draw", got %[1]s: for one move write [%[1]s]`, object.Brief(verdict))
	}
	if r.splits {
		p = graph.Tuple(p)
	}
	out.Add(p)
	return nil
}

// eachYielded calls add for the items of an answer about a position. If that is a generator
// which yields nothing and returns a value, the value is the real answer, and is given back.
func eachYielded(ctx context.Context, position, answer object.Value, add func(object.Value) error) (returned object.Value, err error) {
	generator, ok := answer.(object.Returner)
	if !ok {
		return nil, core.EachOption(ctx, position, answer, add)
	}
	yielded := false
	err = core.EachOption(ctx, position, answer, func(item object.Value) error {
		yielded = true
		return add(item)
	})
	if err != nil {
		return nil, err
	}
	returned = generator.Returned()
	isAnswer, err := object.From(ctx).Truth(returned)
	switch {
	case err != nil || !isAnswer:
		return nil, err
	case yielded:
		return nil, object.Errorf("TypeError", "it yields positions and then returns %s, which can only stand in their place", object.Brief(returned))
	}
	return returned, nil
}

// A noneCheck sees that None is not both the dead end after "win" and a position with moves.
type noneCheck struct {
	rules.NoneUse
	checked bool
	err     error
}

var errNoneTwice = errors.New(`"win" is a move to the dead end None, but this ruleset also has moves from None`)

// checkNone returns an error if None has both uses, whichever came first.
func (r *cellRules) checkNone(ctx context.Context) error {
	use := &r.none
	if use.checked || !use.Ends || !use.Given {
		return use.err
	}
	for _, rule := range r.moves {
		var out graph.Options
		use.Ends = false
		err := r.interpreter(ctx, rule, &out)(graph.Position{})
		use.Ends = true
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		out.Next()
		if err == nil && len(out.Of(0)) > 0 { // a rule that fails at None means it as an end
			use.err = errNoneTwice
		}
	}
	use.checked = true
	return use.err
}

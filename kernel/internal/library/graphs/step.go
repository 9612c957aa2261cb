package graphs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/payoff"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/rules"
)

// StepRules returns the rules of a payoff game from its step function, which is pinned,
// compiled and checked for state as the functions of a ruleset are.
func StepRules(ctx context.Context, step object.Callable, start graph.Position) (payoff.Rules, error) {
	if fn, ok := step.(*interp.Function); ok && fn.Positional > 1 && fn.Default(1) == nil {
		return nil, object.Errorf("TypeError", "a step takes one position, which may be a tuple: write def step(p), and in it a, b = p")
	}
	session := cell.From(ctx)
	d := &definition{session: session, pinned: session.Pin(step), draws: cell.Local[stdlib.DrawWatch](session)}
	if err := core.CheckClasses(start, d.pinned.Classes); err != nil {
		return nil, err
	}
	d.pinClasses(start)
	compiled := rules.New(d.pinned, rules.Spec{Function: step, Shape: rules.Step})
	return func(ctx context.Context, from []graph.Position, out *graph.Options) error {
		interpreter := func(out *graph.Options) rules.Interpreter {
			return func(p graph.Position) error {
				return blame(ctx, step, p, d.withoutChance(func() error { return d.askStep(ctx, step, p, out) }))
			}
		}
		first := out.Len()
		return d.run(ctx, func() error {
			if err := compiled.Ask(ctx, from, out, interpreter(out)); err != nil {
				return err
			}
			return d.checkState(ctx, step, from, func(i int) []graph.Position { return out.Of(first + i) }, interpreter, describeStep)
		})
	}, nil
}

// askStep calls a step function in the interpreter, and adds its answer to out.
func (d *definition) askStep(ctx context.Context, step object.Callable, p graph.Position, out *graph.Options) error {
	position := core.FromPosition(p)
	answer, err := d.session.Call(step, position)
	if err != nil {
		return err
	}
	s, err := toStep(ctx, position, answer)
	if err != nil {
		return err
	}
	s.AddTo(out)
	return nil
}

// toStep reads what a step function has returned for a position.
func toStep(ctx context.Context, position, answer object.Value) (s payoff.Step, err error) {
	if number, ok := core.ToNumber(answer); ok {
		return payoff.Step{Owner: payoff.End, Amounts: []payoff.Number{number}}, nil
	}
	who, options, err := core.UnpackPair(answer, `a number, or a pair (who, options)`)
	if err != nil {
		return s, err
	}
	name, _ := object.AsString(who)
	owner := slices.Index([]string{"L", "R", "chance"}, name)
	if owner < 0 {
		return s, object.Errorf("ValueError", `who moves is "L", "R" or "chance", not %s`, object.Brief(who))
	}
	s.Owner = payoff.Owner(owner)
	addOption := func(option object.Value) error {
		p, err := core.ToPositionWithin(ctx, option)
		s.Options = append(s.Options, p)
		return err
	}
	if !core.IsMapping(options) {
		err = core.EachOption(ctx, position, options, addOption)
		return s, err
	}
	err = object.From(ctx).Pairs(options, func(option, amount object.Value) error {
		number, ok := core.ToNumber(amount)
		if !ok {
			return object.Errorf("TypeError", "want a number for the option %s, got %s", object.Brief(option), object.Brief(amount))
		}
		s.Amounts = append(s.Amounts, number)
		return addOption(option)
	})
	return s, err
}

// describeStep writes a step without regard to the order and the spelling of its options.
func describeStep(row []graph.Position) string {
	s := payoff.ReadStep(row)
	if s.Owner == payoff.End {
		return s.Amounts[0].String()
	}
	texts := core.Map(s.Options, func(p graph.Position) string { return p.Plain().String() })
	for i, amount := range s.Amounts {
		texts[i] += ": " + amount.String()
	}
	slices.Sort(texts)
	return fmt.Sprintf("%q, %s", s.Owner, strings.Join(texts, ", "))
}

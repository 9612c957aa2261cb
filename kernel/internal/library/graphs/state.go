package graphs

import (
	"context"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/rules"
)

// A rule must give the same options whenever it is asked. This file catches those that do not.

// withoutChance makes a call of the user's functions, which fails if they draw random numbers.
func (d *definition) withoutChance(call func() error) (err error) {
	if d.draws.Draws(func() { err = call() }) && err == nil {
		return object.Errorf("RuntimeError", "it draws random numbers, and so need not give the same answer twice: "+
			"draw them before you make the ruleset, or from a generator that the call seeds, as in random.Random(n)")
	}
	return err
}

// checkState catches a function whose answers depend on earlier calls. Writing to a memo
// does no harm, and cannot be told from keeping state by the look of it. So once the rules
// have written to anything, some positions of each batch are asked about again, with all
// those writes undone. The answers must be the same.
func (d *definition) checkState(ctx context.Context, f object.Callable, from []graph.Position,
	answered func(i int) []graph.Position, interpreter func(*graph.Options) rules.Interpreter, describe func([]graph.Position) string,
) error {
	if !d.pinned.KeepsState() || d.stateErr != nil {
		return d.stateErr
	}
	return d.repeats.Spend(ctx, func(ctx context.Context) error {
		for i, p := range slices.Backward(from) {
			if !d.repeats.Step(1) {
				break
			}
			if d.Embedded(p) != nil {
				continue
			}
			var out graph.Options
			err := d.run(ctx, func() error {
				return d.pinned.RunAfresh(func() error { return interpreter(&out)(p) })
			})
			if err != nil { // it may rely on its memo, as to keep its recursion shallow
				continue
			}
			out.Next()
			given, fresh := describe(answered(i)), describe(out.Of(0))
			if given != fresh {
				d.stateErr = object.Errorf("RuntimeError", "%s(%s) gave [%s], but as a first call it gives [%s]: a rule must not depend on what earlier calls have left "+
					"in a variable or a default argument", f.Name(), core.Shorten(p.String()), core.Shorten(given), core.Shorten(fresh))
				break
			}
		}
		return d.stateErr
	})
}

// describeOptions writes some positions without regard to order, repeats and spelling.
func describeOptions(positions []graph.Position) string {
	texts := core.Map(positions, func(p graph.Position) string { return p.Plain().String() })
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), ", ")
}

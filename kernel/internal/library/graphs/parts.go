package graphs

import (
	"context"

	"hypergame/games/analysis"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/rules"
)

var components = bind.Builtin{
	Signature: "components(vertices, neighbours)",
	Doc: "The connected parts among `vertices`, as a sorted list of sorted tuples. `neighbours` is a dict or a function " +
		"that lists those of a vertex. Any that are not among `vertices` are ignored, and so is direction. It suits the " +
		"`parts` of a ruleset.",
	Example: `components([7, 1, 2, 4, 6], lambda v: [v - 1, v + 1])
# => [(1, 2), (4,), (6, 7)]`,
	Impl: stdlib.FromPython("components"),
}

// partedRules are rules with a function for the parts of a position. The symmetry
// is then one of parts, and whole positions stay as the moves leave them.
type partedRules struct {
	*cellRules
	parts, canonicalPart object.Callable // the second may be nil
	compiledParts        *rules.Rule
}

var _ graph.Decomposer = (*partedRules)(nil)

func newPartedRules(d *definition, parts, canonical object.Callable) *partedRules {
	spec := rules.Spec{Function: parts, Shape: rules.List, Canonical: canonical, None: &d.none.NoneUse}
	r := &partedRules{d.rules(nil), parts, canonical, rules.New(d.pinned, spec)}
	r.compiled = append(r.compiled, r.compiledParts)
	hints := "parts"
	if canonical != nil {
		hints = "parts or canonical"
	}
	r.check = analysis.NewHintCheck(hints, r, d.rules(nil))
	return r
}

func (r *partedRules) Parts(ctx context.Context, from []graph.Position, out *graph.Sums) error {
	interpreter := func(out *graph.Options) rules.Interpreter {
		return func(p graph.Position) error {
			return blame(ctx, r.parts, p, r.withoutChance(func() error { return r.askParts(ctx, p, nil, out) }))
		}
	}
	first := out.Len()
	return r.run(ctx, func() error {
		err := r.inRuns(from,
			func(run []graph.Position) error {
				return r.compiledParts.Ask(ctx, run, &out.Options, interpreter(&out.Options))
			},
			func(p graph.Position) error {
				out.Add(p)
				out.Next()
				return nil
			})
		if err != nil {
			return err
		}
		return r.checkState(ctx, r.parts, from, func(i int) []graph.Position { return out.Of(first + i) }, interpreter, describeOptions)
	})
}

// askParts calls the function about one position, unless its answer is given.
func (r *partedRules) askParts(ctx context.Context, p graph.Position, answer object.Value, out *graph.Options) (err error) {
	if p == (graph.Position{}) && r.none.Ends {
		return nil
	}
	position := core.FromPosition(p)
	if answer == nil {
		answer, err = r.session.Call(r.parts, position)
		if err != nil {
			return err
		}
	}
	switch object.Unwrap(answer).(type) {
	case object.Constant, object.String, object.Int, *object.BigInt, *core.Game:
		return object.Errorf("TypeError", "want a list of parts, got %s: for a position that does not split, return [p]", object.Brief(answer))
	}
	returned, err := eachYielded(ctx, position, answer, func(v object.Value) error {
		part, err := r.representative(v, r.canonicalPart)
		out.Add(part)
		return err
	})
	if returned == nil {
		return err
	}
	return r.askParts(ctx, p, returned, out)
}

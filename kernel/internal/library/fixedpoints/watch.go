package fixedpoints

import (
	"context"
	"fmt"

	"hypergame/games/fixpoint"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var watch = bind.Builtin{
	Signature: "watch(f)",
	Doc: "Calls `f()`, and records every `mu`, `nu` and `iterate` within it, those of `holds` too. `.result` is what it " +
		"returned. `.steps` are those of all the iterations in the order reached, each without its final repeat. A step has " +
		"its `.size`, its `.operator`, and its `.level`: how many iterations were under way around its own. " +
		"`plot_convergence` draws them.",
	Example: `G = graph({1: [2], 2: [3], 4: [4]})
Some, All = transformers(G)
w = watch(lambda: nu(transformer(G, lambda X: mu([2, 4] & Some(X) | Some))))
list(w.result), [(s.level, s.size) for s in w.steps[:5]]
# => ([4], [(0, 4), (1, 0), (1, 2), (1, 3), (0, 3)])`,
	Makes: watchType,
	Impl: func(ctx context.Context, f object.Value) (*Watched, error) {
		if _, isTransformer := f.(*transformerValue); isTransformer || !object.IsCallable(f) {
			return nil, object.Want("a function without arguments, as in watch(lambda: mu(f))", f)
		}
		watching, record := fixpoint.Watch(ctx)
		leave := object.From(ctx).Enter(watching)
		defer leave()
		result, err := cell.From(ctx).Call(f)
		return newWatched(result, record.Steps), err
	},
}

// Watched is the result of watch.
type Watched struct {
	*core.Record
	Steps []fixpoint.Step
}

func newWatched(result object.Value, steps []fixpoint.Step) *Watched {
	records := core.NewSequence(len(steps), func(i int) object.Value { return stepRecord(steps[i]) })
	r := core.NewRecord("watch", core.Constant("result", result), core.Constant("steps", records))
	r.Text = func() string {
		runs, levels := 0, 0
		for _, s := range steps {
			runs = max(runs, s.Run+1)
			levels = max(levels, s.Level+1)
		}
		return fmt.Sprintf("<%s of %s on %s, giving %s>",
			core.Plural(len(steps), "step"), core.Plural(runs, "iteration"), core.Plural(levels, "level"), object.Brief(result))
	}
	return &Watched{r, steps}
}

var operatorNames = [...]string{fixpoint.Plain: "iterate", fixpoint.Mu: "mu", fixpoint.Nu: "nu"}

func stepRecord(step fixpoint.Step) *core.Record {
	return &core.Record{Kind: "step", True: true, Fields: []core.Field{
		core.Constant("level", object.MakeInt(step.Level)),
		core.Constant("size", object.MakeInt(step.Size)),
		core.Constant("operator", object.String(operatorNames[step.Operator])),
	}}
}

var watchType = core.RecordType("watch")

// Type implements [object.Value].
func (*Watched) Type() *object.Type { return watchType }

// AttrNames implements [object.Attributer]. It works on a nil receiver, as completion requires.
func (*Watched) AttrNames() []string { return []string{"result", "steps"} }

// Has implements [object.Container].
func (*Watched) Has(context.Context, object.Value) (bool, error) {
	return false, object.Errorf("TypeError", "a watch has no items: look in its .result or its .steps")
}

// Compare implements [object.Comparer].
func (w *Watched) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(w, op, other, "compare its .result or its .steps")
}

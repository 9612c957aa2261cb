package laws

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var refute = bind.Builtin{
	Signature: "refute(law, over, limit=None)",
	Doc: "Tries `law`, a function of one or more arguments that returns True or False, on tuples from `over`, which may hold " +
		"anything. All tuples of earlier items come before any with a later one, so a list that is in order of size gives a " +
		"smallest counterexample. At most `limit` tuples are tried.\n\n`.counterexample` is a tuple or None, `.tried` counts " +
		"tuples, and `.exhaustive` says that the law held on every one. Games are displayed as equations and a figure, which " +
		"are also `.equations`, `.tex` and `.figure`.",
	Example: `refute(lambda x: x - x == 0, hypergames(2)).counterexample
# => (on,)`,
	Gives: []string{"counterexample", "tried", "exhaustive", "equations", "tex", "figure"},
	Impl: func(ctx context.Context, law object.Callable, over object.Value, limit *int) (*refutation, error) {
		if limit != nil && *limit < 0 {
			return nil, object.Errorf("ValueError", "limit: want at least 0, got %d", *limit)
		}
		names, err := parameters(law)
		if err != nil {
			return nil, err
		}
		source, err := object.From(ctx).Iter(over)
		if err != nil {
			return nil, fmt.Errorf("over: %w", err)
		}
		t := &trial{law: law, names: names}
		if err := t.run(ctx, source, limit); err != nil {
			return nil, err
		}
		return newRefutation(t), nil
	},
}

// parameters returns the names of the arguments that a law needs.
func parameters(law object.Callable) (names []string, err error) {
	function := object.Value(law)
	receivers := 0
	if method, ok := law.(*object.Bound); ok {
		function, receivers = method.Function, 1
	} else if call := object.Special(law, object.Select("__call__")); call != nil {
		function, receivers = call, 1
	}
	if f, ok := function.(*interp.Function); ok {
		tree, _ := f.Source()
		for i, p := range tree.Params[:tree.Positional] {
			if i >= receivers && f.Default(i) == nil {
				names = append(names, p.Name)
			}
		}
	}
	if names == nil {
		return nil, object.Errorf("TypeError", "law: cannot tell how many games %s takes: name them, as in lambda x, y: ...", law.Name())
	}
	return names, nil
}

// A trial is a law, and what came of trying it.
type trial struct {
	law   object.Callable
	names []string

	tried, items   int // the tuples tried, and the items of which all tuples were
	counterexample object.Tuple
	exhaustive     bool
}

// run takes one item at a time, so that the source may be endless.
func (t *trial) run(ctx context.Context, source object.Value, limit *int) error {
	thread := object.From(ctx)
	meter := job.Start(ctx, "trying the law", "tuples")
	var items []object.Value
	for args := make(object.Tuple, len(t.names)); ; t.items++ {
		item, err := thread.Next(source)
		t.exhaustive = item == nil
		if t.exhaustive || err != nil {
			return err
		}
		items = append(items, item)
		for indices := range tuplesWith(t.items, len(args)) {
			if limit != nil && t.tried == *limit {
				return nil
			}
			for i, index := range indices {
				args[i] = items[index]
			}
			holds, err := t.holds(thread, args)
			if err == nil {
				t.tried++
				if !holds {
					t.counterexample = args
					return nil
				}
				err = cmp.Or(meter.Add(1), meter.Check()) // a law may be slow
			}
			if err != nil && ctx.Err() != nil {
				return fmt.Errorf("no counterexample among the first %s: %w", core.Plural(t.tried, "tuple"), context.Cause(ctx))
			} else if err != nil {
				return fmt.Errorf("with %s: %w", t.spell(args), err)
			}
		}
	}
}

func (t *trial) holds(thread *object.Thread, args object.Tuple) (bool, error) {
	result, err := thread.Apply(t.law, args, nil)
	holds, ok := result.(object.Bool)
	if err == nil && !ok {
		err = object.Errorf("TypeError", "the law must return True or False, got %s", object.Brief(result))
	}
	return bool(holds), err
}

// spell writes a tuple under the law's names for its items.
func (t *trial) spell(args object.Tuple) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = t.names[i] + " = " + core.Text(arg)
		if _, isGame := arg.(*core.Game); !isGame {
			texts[i] = t.names[i] + " = " + object.Brief(arg)
		}
	}
	return strings.Join(texts, ", ")
}

// tuplesWith yields, in lexicographic order, the tuples of n indices whose greatest is top.
func tuplesWith(top, n int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for indices := make([]int, n); ; {
			if !slices.Contains(indices[:n-1], top) {
				indices[n-1] = top
			}
			if !yield(indices) {
				return
			}
			i := n - 1
			for ; i >= 0 && indices[i] == top; i-- {
				indices[i] = 0
			}
			if i < 0 {
				return
			}
			indices[i]++
		}
	}
}

package laws

import (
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

// parameters returns the names of the positional parameters of a law that have no default.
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

// A trial is a law together with the result of trying it.
type trial struct {
	law   object.Callable
	names []string // of its parameters

	tried          int          // how many tuples were tried
	items          int          // all tuples of the first so many items were tried
	counterexample object.Tuple // or nil
	exhaustive     bool         // whether the law held on all tuples
}

// run tries the law on tuples of the items of an iterator. It takes one item at a time
// and tries all the new tuples with it, so the iterator may be endless.
func (t *trial) run(ctx context.Context, source object.Value, limit *int) error {
	thread := object.From(ctx)
	meter := job.Start(ctx, "trying the law", "tuples")
	var items []object.Value
	args := make(object.Tuple, len(t.names))
	for {
		item, err := thread.Next(source)
		if err != nil {
			return err
		}
		if item == nil {
			t.exhaustive = true
			return nil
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
			if err != nil {
				return t.explainError(ctx, args, err)
			}
			t.tried++
			if !holds {
				t.counterexample = args
				return nil
			}
			if err := meter.Add(1); err != nil {
				return t.explainError(ctx, args, err)
			}
			if err := meter.Check(); err != nil { // after every call, since a law may be slow
				return t.explainError(ctx, args, err)
			}
		}
		t.items++
	}
}

// explainError adds to an error how far the trial got if it was interrupted, and otherwise the arguments.
func (t *trial) explainError(ctx context.Context, args object.Tuple, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("no counterexample among the first %s: %w", core.Plural(t.tried, "tuple"), context.Cause(ctx))
	}
	return fmt.Errorf("with %s: %w", t.formatArgs(args), err)
}

// holds calls the law, which must return a bool.
func (t *trial) holds(thread *object.Thread, args object.Tuple) (bool, error) {
	result, err := thread.Apply(t.law, args, nil)
	if err != nil {
		return false, err
	}
	holds, ok := result.(object.Bool)
	if !ok {
		return false, object.Errorf("TypeError", "the law must return True or False, got %s", object.Brief(result))
	}
	return bool(holds), nil
}

// formatArgs writes arguments with the names of the law's parameters, as in "x = 1, y = *".
func (t *trial) formatArgs(args object.Tuple) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		text := object.Brief(arg)
		if _, isGame := arg.(*core.Game); isGame {
			text = core.Text(arg) // in full, so that it can be pasted
		}
		texts[i] = t.names[i] + " = " + text
	}
	return strings.Join(texts, ", ")
}

// tuplesWith yields, in lexicographic order, the tuples of n indices whose greatest is top.
func tuplesWith(top, n int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		indices := make([]int, n)
		for {
			// If no earlier index is top, the last one must be.
			if !slices.Contains(indices[:n-1], top) {
				indices[n-1] = top
			}
			if !yield(indices) {
				return
			}
			// Count up in base top+1.
			i := n - 1
			for i >= 0 && indices[i] == top {
				indices[i] = 0
				i--
			}
			if i < 0 {
				return
			}
			indices[i]++
		}
	}
}

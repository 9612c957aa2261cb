// Package fixedpoints has the cell functions for the calculus of games/fixpoint: predicates, which
// are sets of the positions of a graph; relations, which are sets of pairs of positions;
// transformers, which map predicates to predicates; and the iteration of a transformer to a fixed
// point or a cycle.
//
// Each has a type here that gives it Python's operators. Wherever a predicate or a relation is
// expected, a cell may also give a plain collection of positions or pairs.
package fixedpoints

import (
	"context"
	"fmt"

	"hypergame/games/fixpoint"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Fixed points", Builtins: []bind.Builtin{{
		Signature: "predicate(G, x)",
		Doc: "A set of a graph's positions, from a list of them, a dict of bools, a function, True or False. It has `len`, `in`, " +
			"iteration, `&`, `|`, `^`, `-`, `~`, `==` and `<=` (implies). In an `if` it is true when not empty, but see `holds`. True " +
			"and False stand for predicates anywhere, and graphs with the same positions share predicates. Here and " +
			"below, a partizan graph stands for `turns(G)`, and a parity game or a transition system for its graph.",
		Example: `list(~predicate(graph({1: [2, 3]}), lambda p: p % 2 == 1))
# => [2]`,
		Makes: predicateType,
		Impl: func(ctx context.Context, g domainArg, x object.Value) (*Predicate, error) {
			return predicateResult(Select(ctx, g.Graph, x))
		},
	}, {
		Signature: "everywhere(p)",
		Doc:       "Whether a predicate holds at every position: the paper's square brackets.",
		Example: `s = solve(nim(1, 2))
everywhere(s.win | s.lose)
# => True`,
		Impl: func(_ context.Context, p object.Value) (bool, error) {
			switch p := p.(type) {
			case *Predicate:
				return p.Predicate.Everywhere(), nil
			case object.Bool:
				return bool(p), nil
			}
			return false, object.Want("a predicate", p)
		},
	}, {
		Signature: "transformers(G)",
		Doc: "The pair Some, All: `Some(p)` holds where some move leads into `p`, and `All(p)` where every move does. " +
			"`G` may also be a relation. `Some * All` composes them, All first. `f | g` and `f & g` join what two give, " +
			"and there a predicate stands for the transformer that always gives it. Transformers cannot be compared.",
		Example: `Some, All = transformers(graph({1: [2], 2: [3]}))
list(All(False)), list((Some * All)(False))
# => ([3], [2])`,
		Impl: transformers,
	}, {
		Signature: "transformer(G, fn)",
		Doc:       "One's own transformer, from a function on the predicates of a graph.",
		Example: `G = graph({1: [2], 2: [3], 4: [4]})
Some, All = transformers(G)
list(mu(transformer(G, lambda p: All(False) | Some(p))))
# => [1, 2, 3]`,
		Makes: transformerType,
		Impl:  makeTransformer,
	}, {
		Signature: "conjugate(f)",
		Doc:       "The transformer ¬ • f • ¬.",
		Example: `Some, All = transformers(graph({1: [2]}))
conjugate(Some)(False) == All(False)
# => True`,
		Impl: func(_ context.Context, f transformerArg) (*transformerValue, error) {
			return &transformerValue{f.transformer.Conjugate(), core.Shorten("¬•" + f.name + "•¬")}, nil
		},
	}, {
		Signature: "mu(f)",
		Doc:       "The least fixed point of a transformer. It is an error if the iteration shows that `f` is not monotone.",
		Example: `G = random_graph(100, 2)
Some, All = transformers(G)
mu(Some * All) == solve(G).win
# => True`,
		Impl: func(ctx context.Context, f transformerArg) (*Predicate, error) {
			return predicateResult(fixpoint.Least(ctx, f.transformer))
		},
	}, {
		Signature: "nu(f)",
		Doc: "The greatest fixed point of a transformer. It is an error if the iteration shows that `f` is not " +
			"monotone.",
		Example: `Some, All = transformers(graph({1: [2], 3: [3]}))
list(nu(Some))
# => [3]`,
		Impl: func(ctx context.Context, f transformerArg) (*Predicate, error) {
			return predicateResult(fixpoint.Greatest(ctx, f.transformer))
		},
	}, {
		Signature: "iterate(f, start, engine=None)",
		Doc: "Applies a transformer until a step repeats. `.steps` is start, f(start), … without that repeat, and " +
			"`.sizes` their sizes. `.period` is the length of the cycle reached, and `.limit` the fixed point if that " +
			"is 1, else None. The engine is `\"dense\"`, on gonum's matrices, or `\"sparse\"`; both give the same steps, " +
			"and by default the size decides.\n\nFor value iteration, see `payoff_game`.",
		Example: `Some, All = transformers(graph({1: [2], 2: [1]}))
it = iterate(Some, [1])
it.sizes, it.period, it.limit
# => ([1, 1], 2, None)`,
		Gives: new(Iteration).AttrNames(),
		Impl:  iterate,
	}, {
		Signature: "iterate_many(f, starts, engine=None)",
		Doc:       "A list of iterations, one for each start, computed together as matrix–matrix products.",
		Example: `Some, All = transformers(graph({1: [2], 3: [3]}))
[it.sizes for it in iterate_many(Some * All, [False, True])]
# => [[0, 1], [3, 2]]`,
		Impl: iterateMany,
	}, watch, matrix, relation, kernels, {
		Signature: "rounds(G)",
		Doc: "The algorithm in section 3 of Backhouse and Michaelis: its state before the loop, and then after each " +
			"round. A state has the predicates `.l`, `.w` and `.b` and the graph `.m`.",
		Example: `[(list(r.l), list(r.w)) for r in rounds(graph({1: [2], 2: [3]}))]
# => [([], []), ([3], [2]), ([1, 3], [2])]`,
		Impl: rounds,
	}, {
		Signature: "truncate(G)",
		Doc: "The truncated move relation of Theorem 15: the graph without its moves between drawn positions and the " +
			"others.",
		Example: `truncate(graph({1: [2, 3], 3: [3]})).moves
# => [(1, 2), (3, 3)]`,
		Impl: func(ctx context.Context, g core.MoveGraph) (*core.Graph, error) {
			return core.GraphResult(fixpoint.Truncate(ctx, g.Graph))
		},
	}}}
}

// domainArg is an argument that gives the graph on which predicates live. Unlike a
// [core.MoveGraph], it may be a parity game or a transition system.
type domainArg struct{ core.MoveGraph }

func (a *domainArg) Unpack(ctx context.Context, v object.Value) error {
	if s, ok := v.(core.Structured); ok {
		a.Graph = s.Moves()
		return nil
	}
	return a.MoveGraph.Unpack(ctx, v)
}

// transformers returns the pair (Some, All) of a relation, or of the moves of a graph.
func transformers(ctx context.Context, what object.Value) (object.Tuple, error) {
	pair := func(some fixpoint.Transformer) object.Tuple {
		return object.Tuple{&transformerValue{some, "Some"}, &transformerValue{some.Conjugate(), "All"}}
	}
	if r, ok := what.(*relationValue); ok {
		some, err := r.relation.Some(ctx)
		if err != nil {
			return nil, err
		}
		return pair(some), nil
	}
	g, err := core.Argument[domainArg](ctx, "G", what)
	if err != nil {
		return nil, err
	}
	return pair(fixpoint.Some(g.Graph)), nil
}

var kernels = bind.Builtin{
	Signature: "kernels(G, limit=None)",
	Doc: "A list of the graph's kernels, or of the first `limit`: each is a predicate `L` such that `~L` and `L` solve the " +
		"win-lose equations (9). So no move joins two of its positions, and from every other a move leads into it. Without " +
		"draws there is just one. In general the question is NP-complete.",
	Example: `[list(L) for L in kernels(graph({1: [2], 2: [1]}))], kernels(graph({1: [1]}))
# => ([[1], [2]], [])`,
	Impl: func(ctx context.Context, what object.Value, limit core.LimitArg) ([]*Predicate, error) {
		g, err := core.InNormalPlay[domainArg](ctx, what)
		if err != nil {
			return nil, err
		}
		all, err := fixpoint.Kernels(ctx, g.Graph, int(limit))
		return core.Map(all, func(p fixpoint.Predicate) *Predicate { return NewPredicate(p) }), err
	},
}

func makeTransformer(_ context.Context, g domainArg, fn object.Callable) (*transformerValue, error) {
	f := fixpoint.Func(g.Graph, func(ctx context.Context, p fixpoint.Predicate) (fixpoint.Predicate, error) {
		image, err := cell.From(ctx).Call(fn, NewPredicate(p))
		if err != nil {
			return p, err
		}
		q, err := toPredicate(ctx, g.Graph, image)
		if err != nil {
			return q, fmt.Errorf("the result of %s: %w", fn.Name(), err)
		}
		return q, nil
	})
	return &transformerValue{f, fn.Name()}, nil
}

// A valueIterator is a game whose map is on numbers, and not on predicates.
type valueIterator interface {
	IterateValues(ctx context.Context, start object.Value) (object.Value, error)
}

func iterate(ctx context.Context, what, start object.Value, engine *string) (object.Value, error) {
	if g, ok := what.(valueIterator); ok {
		if engine != nil {
			return nil, object.Errorf("ValueError", "value iteration has no choice of engine")
		}
		return g.IterateValues(ctx, start)
	}
	f, err := core.Argument[transformerArg](ctx, "f", what)
	if err != nil {
		return nil, err
	}
	its, err := iterateMany(ctx, f, []object.Value{start}, engine)
	if err != nil {
		return nil, err
	}
	return its[0], nil
}

func iterateMany(ctx context.Context, f transformerArg, starts []object.Value, engineName *string) (_ []*Iteration, err error) {
	engine := fixpoint.BySize
	if engineName != nil {
		i, err := core.Choose("engine", *engineName, "dense", "sparse")
		if err != nil {
			return nil, err
		}
		engine = []fixpoint.Engine{fixpoint.Dense, fixpoint.Sparse}[i]
	}
	predicates := make([]fixpoint.Predicate, len(starts))
	for i, start := range starts {
		predicates[i], err = toPredicate(ctx, f.transformer.Graph(), start)
		if err != nil {
			return nil, fmt.Errorf("start: %w", err)
		}
	}
	its, err := fixpoint.Iterate(ctx, f.transformer, engine, predicates...)
	if job.OverBudget(err) && engine == fixpoint.Dense {
		err = fmt.Errorf(`%w; engine="sparse" gives the same steps`, err)
	}
	return core.Map(its, func(it *fixpoint.Iteration) *Iteration { return newIteration(f.name, it) }), err
}

func rounds(ctx context.Context, what object.Value) (*core.Sequence, error) {
	g, err := core.InNormalPlay[core.MoveGraph](ctx, what)
	if err != nil {
		return nil, err
	}
	h, err := fixpoint.Rounds(ctx, g.Graph)
	if err != nil {
		return nil, err
	}
	states := core.NewSequence(h.Len(), func(k int) object.Value {
		predicate := func(name string, at func(int) fixpoint.Predicate) core.Field {
			return core.Field{Name: name, Get: func(context.Context) (object.Value, error) { return &Predicate{Predicate: at(k)}, nil }}
		}
		return &core.Record{
			Kind: "state", True: true,
			Fields: []core.Field{
				predicate("l", h.L), predicate("w", h.W), predicate("b", h.B),
				{Name: "m", Get: func(ctx context.Context) (object.Value, error) { return core.GraphResult(h.M(ctx, k)) }},
			},
			Text: func() string {
				l, w, b := h.Sizes(k)
				return fmt.Sprintf("<state %d: |l| = %d, |w| = %d, |b| = %d>", k, l, w, b)
			},
		}
	})
	states.Source = h
	return states, nil
}

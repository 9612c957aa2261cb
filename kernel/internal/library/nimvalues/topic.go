// Package nimvalues has the cell functions for the nim values of impartial games and for their
// periods. A finite nim value is a Python int. An infinite one, which a position on a cycle can
// have, is an [Infinity].
package nimvalues

import (
	"context"
	"math/big"
	"weak"

	"hypergame/games/analysis"
	"hypergame/games/box"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/nim"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Nim values", Builtins: []bind.Builtin{{
		Signature: "nim_value(g, misere=False)",
		Doc: "The nim value of an impartial game: an int, or an infinite value such as `∞{1,2}`. That of a sum comes " +
			"from its parts. 0 loses and other ints win; `∞{K}` wins if 0 is in K and draws otherwise. " +
			"The misère nim value, of a game that ends, is the mex of those of the options, but 1 where there are none. It is 0 " +
			"where misère play is lost, and does not add: see `genus`.",
		Example: `G = graph({"a": ["a", "b"], "b": ["end"]})
[nim_value(g) for g in [G["b"], G["a"], G["a"] + G["b"]]]
# => [1, ∞{1}, ∞{0}]`,
		Gives: new(Infinity).AttrNames(),
		Impl: func(ctx context.Context, g core.GameArg, misere bool) (object.Value, error) {
			if misere {
				genus, err := core.Analyzer(ctx).Genus(ctx, g.Game)
				if err != nil {
					return nil, err
				}
				return object.MakeBigInt(genus.Exponents[0]), nil
			}
			v, err := core.Analyzer(ctx).NimValue(ctx, g.Game)
			return FromNim(v), err
		},
	}, {
		Signature: "nim_values(G, n=None, box=None)",
		Doc: "The nim values of a graph, as a mapping from every position; or, for a ruleset and `n`, the list for " +
			"heaps 0 to n − 1. Moves may lead above `n` or round a cycle, but a cycle through a real split is an " +
			"error.\n\nFor a ruleset and a `box`, as in `solve`, it is the mapping from every position of the box. " +
			"These rules may split, if the parts have finite values.",
		Example: `nim_values(graph({"a": ["a", "b"], "b": ["end"]}))
# => {'a': ∞{1}, 'b': 1, 'end': 0}`,
		Gives: new(Mapping).AttrNames(),
		Makes: nimValuesType,
		Impl: func(ctx context.Context, what object.Value, n *int, sides *core.BoxArg) (object.Value, error) {
			switch {
			case sides == nil:
				return NimValues(ctx, what, n)
			case n != nil:
				return nil, object.Errorf("TypeError", "give a number of heaps or a box, but not both")
			}
			return boxValues(ctx, what, sides)
		},
	}, {
		Signature: "infinity(*exits)",
		Doc:       "The infinite nim value with these exits, which `.exits` lists in order. `^` is the generalised nim sum. There is no `<`.",
		Example: `2 ^ infinity(1, 2), infinity(1) ^ infinity(2)
# => (∞{0,3}, ∞)`,
		Makes: core.InfinityType,
		Impl:  makeInfinity,
	}, {
		Signature: "nim_sum(values)",
		Doc:       "The generalised nim sum of some nim values.",
		Example: `nim_sum([1, 3, infinity(0)])
# => ∞{2}`,
		Gives: new(Infinity).AttrNames(),
		Impl: func(_ context.Context, values []nimArg) (object.Value, error) {
			var total nim.Value
			for _, v := range values {
				total = total.Xor(v.Value)
			}
			return FromNim(total), nil
		},
	}, {
		Signature: "mex(values)",
		Doc:       "The least natural number that is not among some nim values.",
		Example: `mex([0, 1, 3])
# => 2`,
		Impl: func(_ context.Context, values []nimArg) (int, error) { return nim.Mex(nimsOf(values)), nil },
	}, {
		Signature: "star(v)",
		Doc: "The simplest game with a nim value: the heap `*n`, or `*∞{K}`, whose options are `*∞` and the heaps in " +
			"K.",
		Example: `star(1) + star(3) == star(2)
# => True`,
		Impl: func(_ context.Context, v nimArg) (*core.Game, error) {
			return core.NewGame(game.Star(v.Value)), nil
		},
	}, {
		Signature: "marking(G)",
		Doc: "Smith's algorithm step by step: the pairs of a position and its nim value in the order of marking, with " +
			"the infinite ones last.",
		Example: `marking(graph({"a": ["a", "b"], "b": ["end"]}))
# => [('end', 0), ('b', 1), ('a', ∞{1})]`,
		Impl: marking,
	}, {
		Signature: "period(R, limit=1000000)",
		Doc: "The least `.period` of a ruleset's nim values and its least `.preperiod`, if the heaps below `limit` " +
			"prove them, and otherwise None. A stretch that merely repeats is no proof, so this is for `octal` and " +
			"`subtraction` games, and an error for rules that no theorem covers.",
		Example: `period(octal("0.77"))
# => period(preperiod=71, period=12)`,
		Gives: []string{"preperiod", "period"},
		Makes: core.RecordType("period"),
		Impl:  period,
	}, guessPeriod, nimProduct}}
}

// NimValues returns a [Mapping] for a graph, or a list for a ruleset and n heaps.
func NimValues(ctx context.Context, what object.Value, n *int) (object.Value, error) {
	r, isRuleset := what.(*core.Ruleset)
	if isRuleset != (n != nil) {
		return nil, object.Errorf("TypeError", "want a graph or a game alone, or a ruleset and a number of heaps or a box")
	}
	if isRuleset {
		return heapValues(ctx, r.Rules, *n)
	}
	g, err := bind.Unpack[impartialGraph](ctx, what)
	if err != nil {
		return nil, err
	}
	values, err := analysis.NimValues(ctx, g.Graph)
	return &Mapping{core.Positioned{Graph: g.Graph}, values}, err
}

func boxValues(ctx context.Context, rules object.Value, sides *core.BoxArg) (object.Value, error) {
	r, err := sides.Rules(rules)
	if err != nil {
		return nil, err
	}
	values, err := box.NimValues(ctx, r, sides.Position)
	if err != nil {
		return nil, err
	}
	return &Mapping{core.Positioned{Graph: values.Positions()}, values}, nil
}

// impartialGraph is an argument like [core.WholeGraph] that must be impartial, and not a misère
// solution.
type impartialGraph struct{ *graph.Graph }

// Unpack implements [bind.Unpacker].
func (g *impartialGraph) Unpack(ctx context.Context, v object.Value) error {
	a, err := core.InNormalPlay[core.GraphArg](ctx, v)
	if err != nil {
		return err
	}
	if !a.IsImpartial() {
		return nim.ErrPartizan
	}
	g.Graph, err = a.Within(ctx, graph.MaxNodes)
	return err
}

func heapValues(ctx context.Context, rules *graph.Explorer, n int) (*object.List, error) {
	if err := job.Reserve(ctx, n, 16); err != nil {
		return nil, err
	}
	at, err := core.Analyzer(ctx).HeapValues(ctx, rules, n)
	if err != nil {
		return nil, err
	}
	list, err := core.NewSequence(n, func(heap int) object.Value { return FromNim(at(heap)) }).List(ctx)
	known := cell.Local[origins](cell.From(ctx))
	*known = core.Pruned(*known, func(list weak.Pointer[object.List], _ periodic) bool { return list.Value() == nil })
	if heaps, ok := rules.Rules().(periodic); ok {
		(*known)[weak.Make(list)] = heaps
	}
	return list, err
}

func makeInfinity(ctx context.Context, args []object.Value) (*Infinity, error) {
	var listed object.Value = object.Tuple(args)
	if len(args) == 1 && bind.HasItems(args[0]) {
		listed = args[0]
	}
	values, err := bind.Unpack[[]nimArg](ctx, listed)
	if err != nil {
		return nil, err
	}
	exits := make([]*big.Int, len(values))
	for i, v := range values {
		var finite bool
		exits[i], finite = v.Finite()
		if !finite {
			return nil, object.Errorf("ValueError", "an exit must be finite, not %v", v.Value)
		}
	}
	return &Infinity{value: nim.Infinity(exits...)}, nil
}

// A MarkingOrder is the [core.Sequence.Source] of the sequence that marking returns.
type MarkingOrder struct {
	*nim.Marking
	Nodes []graph.Node
}

func marking(ctx context.Context, g impartialGraph) (*core.Sequence, error) {
	m, err := analysis.Marking(ctx, g.Graph)
	if err != nil {
		return nil, err
	}
	order, err := m.Order(ctx)
	steps := core.NewSequence(len(order), func(i int) object.Value {
		return object.Tuple{core.FromPosition(g.Position(order[i])), FromNim(m.At(order[i]))}
	})
	steps.Source = MarkingOrder{m, order}
	return steps, err
}

package hypergames

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
)

// newDescent returns the iteration of Φ as a cell sees it. Each step is a record of two relations.
func newDescent(d *hyper.Descent) *fixedpoints.Iteration {
	return &fixedpoints.Iteration{
		Name: "Φ", Period: 1, Relations: d,
		Sizes: core.NewSequence(d.Len(), func(k int) object.Value {
			return object.Tuple{object.MakeInt(d.Sizes(0)[k]), object.MakeInt(d.Sizes(1)[k])}
		}),
		Steps: core.NewSequence(d.Len(), func(k int) object.Value {
			return &core.Record{Kind: "relations", True: true, Fields: []core.Field{
				core.Constant("r1", &relationValue{d, 0, k}), core.Constant("r2", &relationValue{d, 1, k}),
			}}
		}),
	}
}

// A relationValue is one of Φ's two relations at one step.
type relationValue struct {
	descent        *hyper.Descent
	relation, step int
}

var relationType = object.NewType("relation")

func (*relationValue) Type() *object.Type { return relationType }
func (r *relationValue) Len() int         { return r.descent.Sizes(r.relation)[r.step] }

func (r *relationValue) String() string {
	return fmt.Sprintf("<%s: {%s}>", core.Plural(r.Len(), "pair"), core.Excerpt(r, 6))
}

func (r *relationValue) Has(ctx context.Context, v object.Value) (bool, error) {
	pair, err := core.Pair(ctx, r.descent.Graph(), v, core.NodeOf)
	return err == nil && r.descent.Holds(r.relation, r.step, hyper.Pair{X: pair[0], Y: pair[1]}), err
}

func (r *relationValue) Iterate() object.Iterator {
	g := r.descent.Graph()
	n := g.Len()
	next := 0 // the index of the next pair to test, row by row
	return core.NewIterator(func() object.Value {
		for next < n*n {
			p := hyper.Pair{X: graph.Node(next / n), Y: graph.Node(next % n)}
			next++
			if r.descent.Holds(r.relation, r.step, p) {
				return object.Tuple{core.FromPosition(g.Position(p.X)), core.FromPosition(g.Position(p.Y))}
			}
		}
		return nil
	})
}

func (r *relationValue) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	if !bind.HasItems(other) {
		return core.Refuse(r, op, other, "compare it with a set of pairs, or write len(r)")
	}
	var sets [2]object.Value
	for i, pairs := range []object.Value{r, other} {
		sets[i], err = object.From(ctx).NewSet(pairs)
		if err != nil {
			return false, true, err
		}
	}
	result, err = object.From(ctx).Compare(op, sets[0], sets[1])
	return result, true, err
}

func toPairs(ctx context.Context, g *graph.Graph, list object.Value) ([]hyper.Pair, error) {
	pairs, err := core.Pairs(ctx, g, list)
	return core.Map(pairs, func(p [2]graph.Node) hyper.Pair { return hyper.Pair{X: p[0], Y: p[1]} }), err
}

// Export implements [cpython.Exporter].
func (r *relationValue) Export(ctx context.Context) (object.Value, error) {
	return core.ExportRelation(ctx, r.descent.Graph(), func(v, w graph.Node) bool {
		return r.descent.Holds(r.relation, r.step, hyper.Pair{X: v, Y: w})
	})
}

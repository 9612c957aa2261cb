package fixedpoints

import (
	"context"
	"fmt"
	"strings"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

var matrix = bind.Builtin{
	Signature: "matrix(G)",
	Doc: "The move relation, which is a matrix of 0 and 1. Besides what any `relation` has, it has `.shape`, `M[i, j]` in " +
		"the order of `G.positions`, and `.spectral_radius()`, which is 0 exactly when every play ends.",
	Example: `M = matrix(graph({"a": ["a", "b"], "b": ["a"]}))
M[0, 1], M.spectral_radius()
# => (1, 1.6180339887)`,
	Makes: matrixType,
	Impl: func(_ context.Context, g domainArg) (*relationValue, error) {
		return &relationValue{fixpoint.Moves(g.Graph), true}, nil
	},
}

var relation = bind.Builtin{
	Signature: "relation(G, pairs)",
	Doc: "A set of pairs of a graph's positions, as a matrix like `matrix(G)`. It has `len`, iteration, `(p, q) in R`, `|`, " +
		"`&`, `-`, `~`, `==` and `<=`, and in an `if` it is true when not empty. `R * S` is a step of `R` and then one of " +
		"`S`, `R.T` is the converse, and `R.closure()` the reflexive and transitive closure. A list of pairs, or a dict from pairs to bools, stands for a relation.",
	Example: `G = graph({1: [2], 2: [3]})
M = matrix(G)
list(M * M), M.closure() & M.closure().T == relation(G, [(p, p) for p in G])
# => ([(1, 3)], True)`,
	Impl: func(ctx context.Context, g domainArg, pairs object.Value) (*relationValue, error) {
		r, err := toRelation(ctx, g.Graph, pairs)
		return &relationValue{r, false}, err
	},
}

// A relationValue is the cell value for a relation on the positions of a graph, a matrix of 0 and 1.
type relationValue struct {
	relation fixpoint.Relation
	moves    bool // whether it is the move relation of its graph
}

func relationResult(r fixpoint.Relation, err error) (object.Value, error) {
	return &relationValue{r, false}, err
}

// toRelation converts a relation or a collection of pairs of positions to a relation on g.
func toRelation(ctx context.Context, g *graph.Graph, v object.Value) (fixpoint.Relation, error) {
	if r, ok := v.(*relationValue); ok {
		return r.relation.On(ctx, g)
	}
	if !bind.HasItems(v) {
		return fixpoint.Relation{}, object.Want("a relation or a list of pairs of positions", v)
	}
	items, err := members(ctx, v)
	if err != nil {
		return fixpoint.Relation{}, err
	}
	pairs, err := core.Pairs(ctx, g, items)
	if err != nil {
		return fixpoint.Relation{}, err
	}
	return fixpoint.Pairs(ctx, g, pairs)
}

var matrixType = object.NewType("matrix")

func (*relationValue) Type() *object.Type { return matrixType }
func (m *relationValue) Len() int         { return m.relation.Len() }
func (m *relationValue) side() int        { return m.relation.Graph().Len() }

func (m *relationValue) String() string {
	if m.moves {
		return fmt.Sprintf("<%[1]s × %[1]s move matrix with %s>", job.Count(m.side()), core.Plural(m.Len(), "one"))
	}
	return fmt.Sprintf("<%s of %s: {%s}>", core.Plural(m.Len(), "pair"), core.Plural(m.side(), "position"), core.Excerpt(m, 10))
}

func (m *relationValue) Iterate() object.Iterator {
	g := m.relation.Graph()
	v := graph.NoNode
	var row []graph.Node
	return core.NewIterator(func() object.Value {
		for len(row) == 0 {
			if int(v)+1 == g.Len() {
				return nil
			}
			v++
			row = m.relation.From(v)
		}
		w := row[0]
		row = row[1:]
		return object.Tuple{core.FromPosition(g.Position(v)), core.FromPosition(g.Position(w))}
	})
}

func (m *relationValue) Has(ctx context.Context, v object.Value) (bool, error) {
	pair, err := core.Pair(ctx, m.relation.Graph(), v, core.FindTurn)
	if err != nil || pair[0] == graph.NoNode || pair[1] == graph.NoNode {
		return false, err
	}
	return m.relation.At(int(pair[0]), int(pair[1])) == 1, nil
}

func (m *relationValue) Unary(ctx context.Context, op object.Op) (object.Value, error) {
	if op != object.Invert {
		return nil, nil
	}
	return relationResult(m.relation.Not(ctx))
}

func (m *relationValue) Binary(ctx context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	if op != object.Or && op != object.And && op != object.Sub && op != object.Mul {
		return nil, nil
	}
	if _, ok := other.(*Predicate); ok {
		return nil, object.Errorf("TypeError", "a relation acts on a predicate through Some, All = transformers(R)")
	}
	left := m.relation
	right, err := toRelation(ctx, left.Graph(), other)
	if err != nil {
		return nil, err
	}
	if side == object.Right {
		left, right = right, left
	}
	switch op {
	case object.Or:
		return relationResult(left.Or(ctx, right))
	case object.And:
		return relationResult(left.And(ctx, right))
	case object.Sub:
		return relationResult(left.Without(ctx, right))
	}
	return relationResult(left.Compose(ctx, right, fixpoint.BySize))
}

// Compare orders relations by inclusion.
func (m *relationValue) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	small := m.relation
	large, err := toRelation(ctx, small.Graph(), other)
	if err != nil {
		return false, true, err
	}
	if op == object.Ge || op == object.Gt {
		small, large = large, small
	}
	sameSize := small.Len() == large.Len()
	strict := op == object.Lt || op == object.Gt
	if (op == object.Eq && !sameSize) || (strict && sameSize) {
		return false, true, nil
	}
	excess, err := small.Without(ctx, large)
	return excess.Len() == 0, true, err
}

// maxDisplayedMatrix is the largest side of a matrix that is shown in full.
const maxDisplayedMatrix = 24

func (m *relationValue) Display(context.Context) (*repl.Bundle, error) {
	if m.side() > maxDisplayedMatrix || m.side() == 0 {
		return repl.Text(m.String()), nil
	}
	rows := make([]string, m.side())
	for i := range rows {
		for j := range m.side() {
			rows[i] += fmt.Sprint(" ", m.relation.At(i, j))
		}
		rows[i] = rows[i][1:]
	}
	bundle := repl.Text(strings.Join(rows, "\n"))
	bundle.Data["text/latex"] = `$\left(\begin{array}{` + strings.Repeat("c", m.side()) + "}" +
		strings.ReplaceAll(strings.Join(rows, `\\`), " ", "&") + `\end{array}\right)$`
	return bundle, nil
}

func (m *relationValue) Get(ctx context.Context, key object.Value) (object.Value, bool, error) {
	index, err := bind.Unpack[[]int](ctx, key)
	if err != nil || len(index) != 2 {
		return nil, false, object.Errorf("TypeError", "a matrix takes two ints, as in M[i, j], not %s", object.Brief(key))
	}
	for k, i := range index {
		if i < -m.side() || i >= m.side() {
			return nil, false, object.Errorf("IndexError", "matrix index %d out of range: the side is %d", i, m.side())
		}
		index[k] = (i + m.side()) % m.side()
	}
	return object.MakeInt(int(m.relation.At(index[0], index[1]))), true, nil
}

func (m *relationValue) AttrNames() []string {
	return []string{"T", "closure", "shape", "spectral_radius"}
}

func (m *relationValue) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "T":
		return relationResult(m.relation.Converse(ctx))
	case "closure":
		return core.Method("closure()", "The reflexive and transitive closure.", func(ctx context.Context) (object.Value, error) {
			return relationResult(m.relation.Closure(ctx))
		}), nil
	case "shape":
		return object.Tuple{object.MakeInt(m.side()), object.MakeInt(m.side())}, nil
	case "spectral_radius":
		return core.Method("spectral_radius()", "The greatest modulus of an eigenvalue, to 11 digits.", m.relation.SpectralRadius), nil
	}
	return nil, nil
}

// Export implements [cpython.Exporter].
func (m *relationValue) Export(ctx context.Context) (object.Value, error) {
	return core.ExportRelation(ctx, m.relation.Graph(), func(v, w graph.Node) bool { return m.relation.At(int(v), int(w)) == 1 })
}

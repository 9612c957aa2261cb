package fixpoint

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/boolmat"
	"hypergame/games/job"
)

// A Relation is an immutable set of pairs of a graph's positions. It is a gonum
// matrix, with a 1 for each pair. Those of its operations that take another
// relation need it to be on the same graph: see [Relation.On].
type Relation struct {
	Matrix
	graph *graph.Graph
}

// Moves returns the move relation of g. Of a partizan graph it takes Left's.
func Moves(g *graph.Graph) Relation { return Relation{Matrix{g.Relation(graph.Left)}, g} }

// Pairs returns the relation of some pairs of g's nodes, which may repeat.
func Pairs(ctx context.Context, g *graph.Graph, pairs [][2]graph.Node) (Relation, error) {
	pairs = slices.Clone(pairs)
	slices.SortFunc(pairs, func(p, q [2]graph.Node) int { return int(p[0] - q[0]) })
	return byRows(ctx, g, func(v graph.Node, row *row) {
		for ; len(pairs) > 0 && pairs[0][0] == v; pairs = pairs[1:] {
			row.add(pairs[0][1])
		}
	})
}

// Graph returns the graph whose positions r relates.
func (r Relation) Graph() *graph.Graph { return r.graph }

// Len returns the number of pairs.
func (r Relation) Len() int { return len(r.moves.To) }

// From returns the nodes to which r relates v. The caller must not change them.
func (r Relation) From(v graph.Node) []graph.Node { return r.moves.From(v) }

// Some returns the transformer that holds where r leads into a predicate. Its
// conjugate is All.
func (r Relation) Some(ctx context.Context) (Transformer, error) {
	g, err := graph.New(ctx, r.graph.Labels(), r.moves)
	return Transformer{graph: r.graph, stages: []stage{{some: g}}}, err
}

// On returns r as a relation on g, which must have the same positions.
func (r Relation) On(ctx context.Context, g *graph.Graph) (Relation, error) {
	_, err := Constant(r.graph, false).On(ctx, g) // which checks the positions
	if err != nil || r.graph.Labels() == g.Labels() {
		return Relation{r.Matrix, g}, err
	}
	if err := job.Reserve(ctx, g.Len(), 8); err != nil {
		return Relation{}, err
	}
	old := make([]graph.Node, g.Len())
	renumbered := make([]graph.Node, g.Len())
	for v := range graph.Node(g.Len()) {
		w, err := r.graph.Labels().Find(ctx, g.Position(v))
		if err != nil {
			return Relation{}, err
		}
		old[v] = w
		renumbered[w] = v
	}
	return byRows(ctx, g, func(v graph.Node, row *row) {
		for _, w := range r.From(old[v]) {
			row.add(renumbered[w])
		}
	})
}

// Converse returns r with each pair turned round: its transpose.
func (r Relation) Converse(ctx context.Context) (Relation, error) {
	reversed, err := r.moves.Reverse(ctx)
	return Relation{Matrix{reversed}, r.graph}, err
}

// Or returns the union of r and s.
func (r Relation) Or(ctx context.Context, s Relation) (Relation, error) {
	r.match(s)
	return byRows(ctx, r.graph, func(v graph.Node, row *row) {
		row.add(r.From(v)...)
		row.add(s.From(v)...)
	})
}

// And returns the intersection of r and s.
func (r Relation) And(ctx context.Context, s Relation) (Relation, error) { return r.sift(ctx, s, true) }

// Without returns the pairs of r that s lacks.
func (r Relation) Without(ctx context.Context, s Relation) (Relation, error) {
	return r.sift(ctx, s, false)
}

// sift returns the pairs of r that s has too, or with shared false those that it lacks.
func (r Relation) sift(ctx context.Context, s Relation, shared bool) (Relation, error) {
	r.match(s)
	other := newRow(r.graph.Len())
	return byRows(ctx, r.graph, func(v graph.Node, row *row) {
		other.add(s.From(v)...)
		for _, w := range r.From(v) {
			if other.has.Has(w) == shared {
				row.add(w)
			}
		}
		row.work += len(r.From(v)) + other.clear()
	})
}

// Not returns the pairs that r lacks. Of a sparse relation that is nearly all n².
func (r Relation) Not(ctx context.Context) (Relation, error) {
	n := r.graph.Len()
	pairs := int64(n)*int64(n) - int64(r.Len())
	if pairs > graph.MaxMoves {
		return Relation{}, errTooManyPairs
	}
	if err := job.Reserve(ctx, int(pairs), 4); err != nil {
		return Relation{}, err
	}
	mine := newRow(n)
	return byRows(ctx, r.graph, func(v graph.Node, row *row) {
		mine.add(r.From(v)...)
		for w := range mine.has.Complement(n).All() {
			row.add(w)
		}
		row.work += mine.clear()
	})
}

// Compose returns the pairs (u, w) for which some v has (u, v) in r and (v, w) in
// s: the Boolean product of the matrices.
func (r Relation) Compose(ctx context.Context, s Relation, engine Engine) (Relation, error) {
	r.match(s)
	n := r.graph.Len()
	if !engine.dense(n) {
		return byRows(ctx, r.graph, func(u graph.Node, row *row) {
			for _, v := range r.From(u) {
				row.add(s.From(v)...)
				if len(row.nodes) == n {
					break
				}
			}
		})
	}
	a, err := boolmat.Moves(ctx, r.moves)
	if err != nil {
		return Relation{}, err
	}
	b, err := boolmat.Moves(ctx, s.moves)
	if err != nil {
		return Relation{}, err
	}
	product, err := boolmat.New(ctx, n, n)
	if err == nil {
		err = boolmat.Mul(ctx, product, a, b)
	}
	if err != nil {
		return Relation{}, err
	}
	return byRows(ctx, r.graph, func(u graph.Node, row *row) {
		for w, paths := range product.RawRowView(int(u)) {
			if paths > 0 {
				row.add(graph.Node(w))
			}
		}
	})
}

// Closure returns the least reflexive and transitive relation that holds r, by a
// search from each node.
func (r Relation) Closure(ctx context.Context) (Relation, error) {
	return byRows(ctx, r.graph, func(v graph.Node, row *row) {
		row.add(v)
		for i := 0; i < len(row.nodes) && len(row.nodes) < r.graph.Len(); i++ {
			row.add(r.From(row.nodes[i])...)
		}
	})
}

// match panics unless r and s are on the same positions.
func (r Relation) match(s Relation) {
	if r.graph.Labels() != s.graph.Labels() {
		panic("fixpoint: relations on different graphs")
	}
}

var errTooManyPairs = fmt.Errorf("a relation can have at most %s pairs", job.Count(int64(graph.MaxMoves)))

// byRows makes a relation by filling the row of each node in turn.
func byRows(ctx context.Context, g *graph.Graph, fill func(graph.Node, *row)) (_ Relation, err error) {
	if err := job.Reserve(ctx, g.Len(), 13); err != nil {
		return Relation{}, err
	}
	pairs := graph.Relation{First: make([]uint32, 1, g.Len()+1)}
	row := newRow(g.Len())
	meter := job.Start(ctx, "relating", "positions")
	for v := range graph.Node(g.Len()) {
		fill(v, row)
		if int64(len(pairs.To)+len(row.nodes)) > graph.MaxMoves {
			return Relation{}, errTooManyPairs
		}
		if pairs.To, err = job.Grow(ctx, pairs.To, len(row.nodes)); err != nil {
			return Relation{}, meter.Explain(err)
		}
		slices.Sort(row.nodes)
		pairs.To = append(pairs.To, row.nodes...)
		pairs.First = append(pairs.First, uint32(len(pairs.To)))
		if err := meter.Work(1, row.clear()); err != nil {
			return Relation{}, err
		}
	}
	return Relation{Matrix{pairs}, g}, nil
}

// A row is a set of nodes that can be listed and emptied at the cost of its size.
type row struct {
	nodes []graph.Node
	has   bitset.Set
	work  int
}

func newRow(n int) *row { return &row{has: bitset.New(n)} }

func (r *row) add(nodes ...graph.Node) {
	for _, v := range nodes {
		if !r.has.Has(v) {
			r.has.Add(v)
			r.nodes = append(r.nodes, v)
		}
	}
	r.work += len(nodes)
}

// clear empties the row, and returns the work that went into it.
func (r *row) clear() (work int) {
	for _, v := range r.nodes {
		r.has.Remove(v)
	}
	work = r.work
	r.nodes = r.nodes[:0]
	r.work = 0
	return work
}

package analysis

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/nim"
	"hypergame/games/rules"
)

// These are the kinds of part that are positions of a graph or a ruleset.

// Keys of what is kept with them.
type (
	nimKey    struct{}
	wholeKey  struct{}
	markedKey struct{}
	shortKey  struct{}
)

type vertex struct {
	form
	game.Vertex
}

func (v vertex) small() (leaf, fits bool) { return v.Impartial(), v.Graph.Len() <= previewGraph }

func (v vertex) arena() (arena, bool) {
	return arena{rules: v.Graph, store: v.Graph.Memo()}, v.Impartial()
}

func (v vertex) mark(q *query) (m mark, err error) {
	values, err := NimValues(q.ctx, v.Graph)
	if err != nil {
		return m, err
	}
	m.Value = values.At(v.Node)
	if !values.Ends() {
		m.loopy = v.Vertex
	}
	return m, nil
}

func (v vertex) short(q *query) (*conway.Value, error) {
	return evaluate(q, v.Graph, v.Graph.Memo(), shortKey{}, q.calculator.Algebra(), v.Position())
}

// A ruled part is valued by a fold over its rules.
type ruled struct {
	form
	game.Ruled
}

// rules returns what a fold is to ask. An explorer would keep all the options of a
// position that splits, which are far more than their parts.
func (r ruled) rules() graph.Ruleset {
	if graph.Decomposes(r.Rules) {
		return r.Rules.Rules()
	}
	return r.Rules
}

// whole returns the rules without their parts.
func (r ruled) whole() graph.Ruleset { return struct{ graph.Ruleset }{r.Rules} }

func (ruled) small() (leaf, fits bool) { return true, false }

func (r ruled) arena() (arena, bool) {
	e := r.Rules
	if !r.Impartial() {
		e = e.Turns()
	}
	return arena{rules: e, store: e.Memo(), partizan: !r.Impartial()}, true
}

func (r ruled) mark(q *query) (mark, error) {
	loopy, err := r.hidesCycle(q)
	if err != nil {
		return mark{}, err
	}
	if loopy {
		entry, err := evaluate(q, r.whole(), r.Rules.Memo(), wholeKey{}, r.nimAlgebra(q), r.At)
		return mark{Entry: entry, plain: true}, err
	}
	entry, err := evaluate(q, r.rules(), r.Rules.Memo(), nimKey{}, r.nimAlgebra(q), r.At)
	return mark{Entry: entry, hidden: entry.Cycle > 0}, err
}

func (r ruled) short(q *query) (*conway.Value, error) {
	if loopy, err := r.hidesCycle(q); loopy || err != nil {
		return nil, cmp.Or(err, graph.ErrLoopy)
	}
	algebra := q.calculator.Algebra()
	algebra.Known = func(_ context.Context, p graph.Position) (*conway.Value, bool, error) {
		g := game.Ruled{Rules: r.Rules, At: p}.Embedded()
		if g == nil {
			return nil, false, nil
		}
		v, err := aside(q, g, (*query).short)
		return v, true, err
	}
	return evaluate(q, r.rules(), r.Rules.Memo(), shortKey{}, algebra, r.At)
}

// nimAlgebra knows the embedded heaps. Other games may have cycles, which a move must see.
func (r ruled) nimAlgebra(q *query) graph.Algebra[nim.Entry] {
	algebra := nim.Algebra()
	algebra.Known = func(_ context.Context, p graph.Position) (nim.Entry, bool, error) {
		g := game.Ruled{Rules: r.Rules, At: p}.Embedded()
		if g == nil {
			return nim.Entry{}, false, nil
		}
		for at := range places(g) {
			if _, ok := classify(at.game).(heap); !ok {
				return nim.Entry{}, false, nil
			}
		}
		m, err := aside(q, g, (*query).mark)
		return m.Entry, true, err
	}
	return algebra
}

// A plain part has rules that only give moves.
type plain struct {
	ruled
	peers []graph.Position // to be explored along with it
}

// A marked ruleset has the last graph of it that was marked whole, which is far
// quicker than a fold, and the values of positions just above that.
type marked struct {
	graph *graph.Graph
	above graph.Fold[nim.Entry]
}

func (p plain) mark(q *query) (m mark, err error) {
	if q.forMove { // which needs to know the cycles
		m, err = p.ruled.mark(q)
		return mark{Entry: m.Entry, plain: true}, err
	}
	known := kept[marked](q, p.Rules.Memo(), markedKey{})
	algebra := nim.Algebra()
	algebra.Known = func(ctx context.Context, at graph.Position) (nim.Entry, bool, error) {
		v, err := known.graph.Labels().Find(ctx, at)
		if v == graph.NoNode {
			return nim.Entry{}, false, err
		}
		m, err := vertex{Vertex: game.Vertex{Graph: known.graph, Node: v}}.mark(q)
		return m.Entry, true, err
	}
	if known.graph != nil {
		var inGraph bool
		if m.Entry, inGraph, err = algebra.Known(q.ctx, p.At); !inGraph && err == nil {
			most := min(increment(known.graph.Len()+known.above.Len()), q.limit.Positions)
			m.Entry, err = known.above.Value(q.ctx, p.Rules, algebra, p.At, graph.Limit{Positions: most})
		}
		if err == nil || q.ctx.Err() != nil {
			return m, err
		}
	}
	whole, err := p.Rules.Explore(q.ctx, append([]graph.Position{p.At}, p.peers...), q.limit.Positions)
	if err != nil {
		return m, err
	}
	known.graph, q.explored = whole, q.explored+whole.Len()
	return vertex{Vertex: game.Vertex{Graph: whole}}.mark(q)
}

// increment is how many positions are worth adding one by one to so many that are
// known. Beyond that, starting over is about as quick.
func increment(known int) int { return min(firstLimit+known/8, 1<<16) }

// A ruledHeap has rules that know their nim values.
type ruledHeap struct {
	part // ruled or splitting, for all other values
	game.Ruled
	valuer graph.NimValuer
}

func (h ruledHeap) mark(q *query) (mark, error) {
	n, err := h.valuer.NimValue(q.ctx, h.At)
	return finite(n), err
}

func (h ruledHeap) short(q *query) (*conway.Value, error) {
	n, err := h.valuer.NimValue(q.ctx, h.At)
	if err != nil {
		return nil, err
	}
	return game.Heap(n).Value, nil
}

func (h ruledHeap) optionWorth(q *query, value *big.Int) (game.Game, error) {
	p, ok, err := h.valuer.OptionWorth(q.ctx, h.At, value)
	if !ok {
		return nil, err
	}
	return h.Option(p), err
}

func (h ruledHeap) nimSize() *big.Int {
	if h.valuer != graph.NimValuer(rules.Nim) {
		return nil
	}
	n, _ := h.At.BigInt()
	return n
}

// sizes returns the numbers in the position.
func (h ruledHeap) sizes() (sizes []float64) {
	items, _ := h.At.Items()
	for _, item := range append(items, h.At) {
		if n, ok := item.BigInt(); ok {
			x, _ := n.Float64()
			sizes = append(sizes, x)
		}
	}
	return sizes
}

func (h ruledHeap) counters() (total float64) {
	for _, size := range h.sizes() {
		total += size
	}
	return total
}

func (h ruledHeap) small() (leaf, fits bool) {
	sizes := h.sizes()
	return true, len(sizes) > 0 && slices.Max(sizes) <= previewHeap
}

// A board has rules that know their canonical forms.
type board struct {
	ruled
	valuer conway.Valuer
}

// value keeps to the query's limit if a depth-first search can take over. It does not for
// a move, as what the rules remember would then decide who chooses that.
func (b board) value(q *query) (*conway.Value, bool, error) {
	if g, ok := b.valuer.(rules.BoardGame); ok && g.Ends() && !q.forMove {
		return g.ValueWithin(q.ctx, &q.calculator, b.At, graph.Limit{Positions: max(q.limit.Positions, firstDescent)})
	}
	return b.valuer.Value(q.ctx, &q.calculator, b.At)
}

func (b board) mark(q *query) (mark, error) {
	v, ok, err := b.value(q)
	if err != nil {
		return mark{}, err
	}
	if ok {
		if n, ok := v.Nimber(); ok {
			return finite(n), nil
		}
	}
	return b.ruled.mark(q)
}

func (b board) short(q *query) (*conway.Value, error) {
	if v, ok, err := b.value(q); ok || err != nil {
		return v, err
	}
	return b.ruled.short(q)
}

func (b board) sides(q *query) (conway.Sides, error) {
	valuer, ok := b.valuer.(conway.StopperValuer)
	if !ok {
		return conway.Sides{}, errByOptions
	}
	v, err := valuer.Stopper(q.ctx, &q.calculator, b.At)
	return conway.Sides{On: v, Off: v}, err
}

func (b board) small() (leaf, fits bool) {
	text, _ := b.At.Text()
	return true, len(text) <= previewBoard
}

// A splitting part has rules that give each option as a sum of games. So no game that it
// leads to has parts within it, and a position of the rules cannot stand for a whole option.
type splitting struct{ ruled }

func (splitting) arena() (arena, bool) { return arena{}, false }

func (s splitting) mark(q *query) (mark, error) {
	m, err := s.ruled.mark(q)
	m.hidden = false
	return m, err
}

// hasWholeOptions reports whether g is a position of a ruleset, and so is each of its options.
func hasWholeOptions(g game.Game) bool {
	r, ok := g.(game.Ruled)
	return ok && !r.Splits()
}

package analysis

import (
	"cmp"
	"context"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/nim"
)

// These are the kinds of part that are positions of a graph or a ruleset.

// The keys of what is kept in their stores.
type (
	nimKey      struct{} // the fold of nim values
	wholeKey    struct{} // the same without parts
	exploredKey struct{} // exploredValues
	shortKey    struct{} // the fold of canonical forms
)

// A vertex is a node of a graph.
type vertex struct {
	form
	game.Vertex
}

func (v vertex) small() (leaf, fits bool) { return v.Impartial(), v.Graph.Len() <= previewGraph }

func (v vertex) searchSpace() (searchSpace, bool) {
	return searchSpace{rules: v.Graph, store: v.Graph.Memo()}, v.Impartial()
}

func (v vertex) nimInfo(q *query) (m nimInfo, err error) {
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

// A ruled part is a position of a ruleset, and is valued by a fold over that. The kinds
// below refine it.
type ruled struct {
	form
	game.Ruled
}

// rules returns what a fold is to ask. Rules with parts are asked directly: their explorer
// would keep all the options, which are far more than their parts.
func (r ruled) rules() graph.Ruleset {
	if graph.Decomposes(r.Rules) {
		return r.Rules.Rules()
	}
	return r.Rules
}

// whole returns the rules without their parts.
func (r ruled) whole() graph.Ruleset { return struct{ graph.Ruleset }{r.Rules} }

func (ruled) small() (leaf, fits bool) { return true, false }

func (r ruled) searchSpace() (searchSpace, bool) {
	e := r.Rules
	if !r.Impartial() {
		e = e.Turns()
	}
	return searchSpace{rules: e, store: e.Memo(), partizan: !r.Impartial()}, true
}

func (r ruled) nimInfo(q *query) (nimInfo, error) {
	loopy, err := r.hidesCycle(q)
	if err != nil {
		return nimInfo{}, err
	}
	if loopy {
		entry, err := evaluate(q, r.whole(), r.Rules.Memo(), wholeKey{}, r.nimAlgebra(q), r.At)
		return nimInfo{Entry: entry, plain: true}, err
	}
	entry, err := evaluate(q, r.rules(), r.Rules.Memo(), nimKey{}, r.nimAlgebra(q), r.At)
	return nimInfo{Entry: entry, hidden: entry.Cycle > 0}, err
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
		v, err := withOwnCache(q, g, (*query).short)
		return v, true, err
	}
	return evaluate(q, r.rules(), r.Rules.Memo(), shortKey{}, algebra, r.At)
}

// nimAlgebra returns the algebra of nim values, in which an embedded sum of heaps is known at
// once. Other embedded games are played out, as they may have cycles that a move must see.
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
		m, err := withOwnCache(q, g, (*query).nimInfo)
		return m.Entry, true, err
	}
	return algebra
}

// A plain part has rules that only give moves.
type plain struct {
	ruled
	peers []graph.Position // other parts of the sum with the same rules, to be explored along with it
}

// exploredValues are the nim values that are known of a plain ruleset. To explore a graph and
// value it whole is far quicker than a fold, so most are in the latest such graph.
type exploredValues struct {
	graph *graph.Graph
	above graph.Fold[nim.Entry] // the few positions that later questions have needed beyond it
}

// inGraph looks a position up in the graph.
func (e *exploredValues) inGraph(q *query, at graph.Position) (entry nim.Entry, ok bool, err error) {
	v, err := e.graph.Labels().Find(q.ctx, at)
	if v == graph.NoNode {
		return nim.Entry{}, false, err
	}
	info, err := vertex{Vertex: game.Vertex{Graph: e.graph, Node: v}}.nimInfo(q)
	return info.Entry, true, err
}

// extendTo returns the value of p if it is in the graph or a few positions from it, and
// otherwise an error.
func (e *exploredValues) extendTo(q *query, p game.Ruled) (nim.Entry, error) {
	entry, ok, err := e.inGraph(q, p.At)
	if ok || err != nil {
		return entry, err
	}
	algebra := nim.Algebra()
	algebra.Known = func(_ context.Context, at graph.Position) (nim.Entry, bool, error) { return e.inGraph(q, at) }
	most := min(maxIncrement(e.graph.Len()+e.above.Len()), q.limit.Positions)
	return e.above.Value(q.ctx, p.Rules, algebra, p.At, graph.Limit{Positions: most})
}

func (p plain) nimInfo(q *query) (nimInfo, error) {
	if q.forMove { // a move needs to know the cycles, which only the fold gives
		info, err := p.ruled.nimInfo(q)
		return nimInfo{Entry: info.Entry, plain: true}, err
	}
	known := cached[exploredValues](q, p.Rules.Memo(), exploredKey{})
	if known.graph != nil {
		entry, err := known.extendTo(q, p.Ruled)
		if err == nil || q.ctx.Err() != nil {
			return nimInfo{Entry: entry}, err
		}
	}
	whole, err := p.Rules.Explore(q.ctx, append([]graph.Position{p.At}, p.peers...), q.limit.Positions)
	if err != nil {
		return nimInfo{}, err
	}
	known.graph = whole
	q.explored += whole.Len()
	return vertex{Vertex: game.Vertex{Graph: whole}}.nimInfo(q)
}

// maxIncrement is how many positions are worth adding one by one to so many that are
// known. Beyond that, starting over is about as quick.
func maxIncrement(known int) int { return min(firstLimit+known/8, 1<<16) }

// A splitting part has rules that give each option as a sum of games. So no game that it
// leads to has parts within it, and a position of the rules cannot stand for a whole option.
type splitting struct{ ruled }

func (splitting) searchSpace() (searchSpace, bool) { return searchSpace{}, false }

func (s splitting) nimInfo(q *query) (nimInfo, error) {
	m, err := s.ruled.nimInfo(q)
	m.hidden = false // any cycle is one of whole games
	return m, err
}

// hasWholeOptions reports whether g is a position of a ruleset, and so is each of its options.
func hasWholeOptions(g game.Game) bool {
	r, ok := g.(game.Ruled)
	return ok && !r.Splits()
}

// Package analysis answers questions about any [game.Game]. It picks the
// algorithm and owns the caches.
//
// The parts of a game are classified once (part.go), and the question goes to the
// first row of a table of theorems that can settle it (theorem.go). So a sum is
// answered by nim values if it is impartial, and by canonical forms if it ends. The
// last row searches breadth first, ever further, so an infinite game is answered
// exactly when a finite part of it settles the matter. A depth-first search takes turns
// with them all (race.go). Nothing is ever concluded from a search that was cut off.
package analysis

import (
	"cmp"
	"context"
	"errors"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/job"
	"hypergame/games/misere"
)

// An Analyzer remembers values and outcomes from one question to the next, to save
// time only: no answer depends on them. The zero value is ready. It is not safe for
// concurrent use.
//
// What concerns one graph or ruleset is kept with it instead, and goes when it does.
type Analyzer struct {
	cache *cache // nil during a question, so that one asked by a rule has its own
}

type cache struct {
	calculator conway.Calculator
	misere     misere.Calculator
	terms      terms
	layouts    memo.Store              // of searches on grids
	loopy      map[string]conway.Sides // the sides of parts, by key
}

// maxRemembered bounds each part of the cache once a question is answered.
const maxRemembered = 1 << 20

// A query is one question under way.
type query struct {
	*cache
	ctx      context.Context
	limit    graph.Limit // on any one part
	explored int
	forMove  bool
	listing  bool                        // whether a move must not come from a depth-first search
	nesting  int                         // of multiples within options
	private  map[*memo.Store]*memo.Store // unless nil, stand-ins for what is kept with rulesets
}

var unlimited = graph.Limit{Positions: graph.MaxNodes}

// ask runs a question. Afterwards it trims the cache, unless that holds interrupted work.
func ask[T any](ctx context.Context, a *Analyzer, question func(*query) (T, error)) (T, error) {
	c := cmp.Or(a.cache, new(cache))
	a.cache = nil
	answer, err := question(&query{cache: c, ctx: ctx, limit: unlimited})
	a.cache = c
	switch {
	case job.OverBudget(err) || ctx.Err() == nil && c.terms.size+len(c.loopy)+c.misere.Size() > maxRemembered:
		a.cache = nil
	case ctx.Err() != nil:
		c.terms.interrupted = true
	default:
		c.terms.release()
		if c.calculator.Size() > maxRemembered/4 {
			c.calculator = conway.Calculator{}
		}
	}
	return answer, err
}

// afresh returns a query that knows nothing of earlier ones. It is for the answers
// that depend on how far a search has to go.
func (q *query) afresh() *query {
	return &query{cache: new(cache), ctx: q.ctx, limit: q.limit, forMove: q.forMove, listing: q.listing, private: map[*memo.Store]*memo.Store{}}
}

// kept returns what is kept in a store under a key, which starts as T's zero value.
func kept[T any](q *query, store *memo.Store, key any) *T {
	if q.private != nil {
		q.private[store] = cmp.Or(q.private[store], new(memo.Store))
		store = q.private[store]
	}
	result, _ := memo.Get(store, key, func() (*T, error) { return new(T), nil })
	return result
}

// evaluate returns the value of p in the fold that is kept in a store under a key.
func evaluate[V any](q *query, rules graph.Ruleset, store *memo.Store, key any, a graph.Algebra[V], p graph.Position) (V, error) {
	fold := kept[graph.Fold[V]](q, store, key)
	if !graph.Decomposes(rules) {
		defer func(before int) { q.explored += fold.Len() - before }(fold.Len())
	}
	return fold.Value(q.ctx, rules, a, p, q.limit)
}

func overLimit(err error) bool {
	_, ok := errors.AsType[*graph.LimitError](err)
	return ok || errors.Is(err, conway.ErrOutOfSteps)
}

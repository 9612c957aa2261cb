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
	cache *cache // nil during a question, so that a user's rule that asks one gets a cache of its own
}

// A cache is what an analyzer remembers that belongs to no one graph or ruleset.
type cache struct {
	calculator   conway.Calculator
	misere       misere.Calculator
	terms        terms
	gridSearches memo.Store              // the depth-first searches on built-in boards
	loopy        map[string]conway.Sides // the sides of loopy parts, by the game's key
}

// maxRemembered bounds each part of the cache once a question is answered.
const maxRemembered = 1 << 20

// A query is the state of one call of an [Analyzer]. A step that needs another limit or
// mode works on a copy, which shares the cache.
type query struct {
	*cache
	ctx          context.Context
	limit        graph.Limit // on any one part
	explored     int         // positions whose options were needed, for a [Decision]
	forMove      bool        // whether a move is wanted, and not just an outcome
	noDepthFirst bool        // whether that move must not come from a depth-first search
	nesting      int         // how many calls of withOwnCache are under way

	// Unless it is nil, this gives a fresh store to use in place of each graph's or ruleset's own.
	privateStores map[*memo.Store]*memo.Store
}

var unlimited = graph.Limit{Positions: graph.MaxNodes}

// ask runs a question. Afterwards it trims the cache, unless that holds interrupted work.
func ask[T any](ctx context.Context, a *Analyzer, question func(*query) (T, error)) (T, error) {
	c := cmp.Or(a.cache, new(cache))
	a.cache = nil
	answer, err := question(&query{cache: c, ctx: ctx, limit: unlimited})
	a.cache = c
	switch {
	case job.OverBudget(err):
		a.cache = nil
	case ctx.Err() != nil:
		c.terms.interrupted = true
	case c.terms.size+len(c.loopy)+c.misere.Size() > maxRemembered:
		a.cache = nil
	default:
		c.terms.release()
		if c.calculator.Size() > maxRemembered/4 {
			c.calculator = conway.Calculator{}
		}
	}
	return answer, err
}

// withoutCaches returns a query that knows nothing of earlier ones. It is for answers that
// depend on how far a search has to go, which anything remembered would change.
func (q *query) withoutCaches() *query {
	return &query{
		cache:         new(cache),
		ctx:           q.ctx,
		limit:         q.limit,
		forMove:       q.forMove,
		noDepthFirst:  q.noDepthFirst,
		privateStores: map[*memo.Store]*memo.Store{},
	}
}

// cached returns the variable that a store holds under a key. It starts as T's zero value.
func cached[T any](q *query, store *memo.Store, key any) *T {
	if q.privateStores != nil {
		q.privateStores[store] = cmp.Or(q.privateStores[store], new(memo.Store))
		store = q.privateStores[store]
	}
	result, _ := memo.Get(store, key, func() (*T, error) { return new(T), nil })
	return result
}

// evaluate returns the value of p in an algebra, by the fold that a store holds under a key.
func evaluate[V any](q *query, rules graph.Ruleset, store *memo.Store, key any, a graph.Algebra[V], p graph.Position) (V, error) {
	fold := cached[graph.Fold[V]](q, store, key)
	before := fold.Len()
	value, err := fold.Value(q.ctx, rules, a, p, q.limit)
	if !graph.Decomposes(rules) { // parts do not count as explored positions
		q.explored += fold.Len() - before
	}
	return value, err
}

// overLimit reports whether err says only that the query's limit was reached, so that a
// higher one may succeed.
func overLimit(err error) bool {
	_, ok := errors.AsType[*graph.LimitError](err)
	return ok || errors.Is(err, conway.ErrOutOfSteps)
}

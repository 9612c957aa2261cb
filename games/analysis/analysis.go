// Package analysis answers questions about any [game.Game]. It picks the
// algorithm and owns the caches.
//
// A sum is answered from its parts wherever theory allows: by nim values if it
// is impartial, and by canonical forms if it ends. Otherwise the game is
// searched, ever further, until there is a proof, so an infinite game is
// answered exactly when a finite part of it settles the matter. Nothing is ever
// concluded from a search that was cut off.
package analysis

import (
	"context"
	"errors"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/job"
	"hypergame/games/nim"
	"hypergame/games/solve"
)

// An Analyzer remembers values and winning plans from one question to the next.
// The zero value is ready. It is not safe for concurrent use.
//
// What concerns one graph or ruleset is kept with it instead, and goes when it does.
type Analyzer struct {
	calculator *conway.Calculator
	values     map[string]*conway.Value // by key; nil for a game that may not end
	plans      map[string]string        // see search.go
}

// maxRemembered is how many results an analyzer keeps once a question is answered.
const maxRemembered = 1 << 18

// A query is one question under way.
type query struct {
	*Analyzer
	ctx      context.Context
	limit    int // on the positions of any one part
	explored int

	calculator *conway.Calculator // the analyzer's may be dropped by a question that a rule asks
	catalog    *game.Catalog      // with forms, for impartial games that are not positions
	forms      *nim.Heaps
}

// ask runs a question, and afterwards drops the caches if they have grown large,
// unless they hold the work of an interrupted question.
func ask[T any](ctx context.Context, a *Analyzer, question func(*query) (T, error)) (T, error) {
	if a.calculator == nil {
		a.calculator, a.values = new(conway.Calculator), map[string]*conway.Value{}
	}
	answer, err := question(&query{Analyzer: a, ctx: ctx, limit: graph.MaxNodes, calculator: a.calculator})
	if a.calculator.Size()+len(a.values) > maxRemembered && (err == nil || job.OverBudget(err)) {
		a.calculator, a.values = new(conway.Calculator), map[string]*conway.Value{}
	}
	return answer, err
}

func overLimit(err error) bool {
	_, ok := errors.AsType[*graph.LimitError](err)
	return ok
}

// explore is [game.Explore] within the query's limit.
func (q *query) explore(g game.Game) (*graph.Graph, error) {
	reached, err := game.Explore(q.ctx, g, q.limit)
	if err == nil {
		q.explored += reached.Len()
	}
	return reached, err
}

// Keys of what is kept with a graph or a ruleset.
type (
	turnsKey    struct{}
	solutionKey struct{ misere bool }
	valuesKey   struct{}
	markingKey  struct{}
	heapsKey    struct{}
	latestKey   struct{}
	searchKey   struct{ misere bool }
	inferredKey struct{ misere bool }
)

// Impartial returns g if it is impartial, and otherwise the graph of its turns.
func Impartial(ctx context.Context, g *graph.Graph) (*graph.Graph, error) {
	if g.Impartial() {
		return g, nil
	}
	return memo.Get(g.Memo(), turnsKey{}, func() (*graph.Graph, error) { return g.Turns(ctx) })
}

// Solve returns the solution of [Impartial](g).
func Solve(ctx context.Context, g *graph.Graph, misere bool) (*solve.Solution, error) {
	g, err := Impartial(ctx, g)
	if err != nil {
		return nil, err
	}
	return memo.Get(g.Memo(), solutionKey{misere}, func() (*solve.Solution, error) { return solve.Graph(ctx, g, misere) })
}

// Remember has [Solve] give s from now on, as when it was read from a file.
func Remember(s *solve.Solution) { s.Graph().Memo().Put(solutionKey{s.Misere()}, s) }

// NimValues returns the nim values of an impartial graph.
func NimValues(ctx context.Context, g *graph.Graph) (*nim.Values, error) {
	return memo.Get(g.Memo(), valuesKey{}, func() (*nim.Values, error) { return nim.OfGraph(ctx, g) })
}

// Marking returns Smith's marking of an impartial graph.
func Marking(ctx context.Context, g *graph.Graph) (*nim.Marking, error) {
	return memo.Get(g.Memo(), markingKey{}, func() (*nim.Marking, error) { return nim.Mark(ctx, g) })
}

// A summand is a game that is no sum, and how often it occurs in one.
type summand struct {
	game  game.Game
	count *big.Int
}

// summands returns the distinct parts of g, in order, looking into all that
// plays as a sum.
func summands(g game.Game) []summand {
	var all []summand
	index := map[string]int{}
	for todo := []summand{{g, big.NewInt(1)}}; len(todo) > 0; todo = todo[1:] {
		s := todo[0]
		if m, ok := s.game.(game.Multiple); ok {
			todo = append(todo, summand{m.Of, new(big.Int).Mul(m.N, s.count)})
		} else if isSum(s.game) {
			for _, part := range game.Parts(s.game) {
				todo = append(todo, summand{part, s.count})
			}
		} else if i, ok := index[s.game.Key()]; ok {
			all[i].count = new(big.Int).Add(all[i].count, s.count)
		} else {
			index[s.game.Key()], all = len(all), append(all, s)
		}
	}
	return all
}

func isSum(g game.Game) bool {
	if c, ok := g.(*game.Compound); ok {
		move, ending := c.Rule()
		return move == game.One && ending == game.Long
	}
	_, ok := g.(*game.Sum)
	return ok
}

// rulesAs returns the ruleset of g, if it has one of type T.
func rulesAs[T any](g game.Game) (rules T, ok bool) {
	if ruled, isRuled := g.(game.Ruled); isRuled {
		rules, ok = ruled.Rules.Rules().(T)
	}
	return rules, ok
}

// isPlain reports whether g is a position of a graph, or of rules that do not split.
func isPlain(g game.Game) bool {
	if ruled, ok := g.(game.Ruled); ok {
		return !ruled.Splits()
	}
	_, ok := g.(game.Vertex)
	return ok
}

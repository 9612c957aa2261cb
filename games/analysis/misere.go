package analysis

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/misere"
)

var errMiserePartizan = errors.New(`this is for impartial games, and the game is partizan: only comparisons and canonical forms are known for those, ` +
	`in a universe such as "dicot"`)

// Genus returns the genus of an impartial game that ends. Its first exponent is the
// misère nim value.
func (a *Analyzer) Genus(ctx context.Context, g game.Game) (misere.Genus, error) {
	return askMisere(ctx, a, g.Impartial(), func(q *query) (misere.Genus, error) {
		if p, err := q.asNim(g); p != nil {
			return misere.NimGenus(&p.sum, p.large.Sign() > 0), err
		}
		f, err := q.misereForm(g)
		if err != nil {
			return misere.Genus{}, err
		}
		return q.misere.Genus(ctx, f)
	})
}

// MisereForm returns the misère canonical form of an impartial game that ends.
func (a *Analyzer) MisereForm(ctx context.Context, g game.Game) (game.Game, error) {
	return askMisere(ctx, a, g.Impartial(), func(q *query) (game.Game, error) {
		f, err := q.misereForm(g)
		if err != nil {
			return nil, err
		}
		f, err = q.misere.Canonical(ctx, f)
		if err != nil {
			return nil, err
		}
		return q.misere.Game(ctx, f)
	})
}

// MisereEqual reports whether two impartial games that end have the same misère
// outcome beside every other.
func (a *Analyzer) MisereEqual(ctx context.Context, g, h game.Game) (bool, error) {
	return askMisere(ctx, a, g.Impartial() && h.Impartial(), func(q *query) (bool, error) {
		x, err := q.misereForm(g)
		if err != nil {
			return false, err
		}
		y, err := q.misereForm(h)
		if err != nil {
			return false, err
		}
		return q.misere.Equal(ctx, x, y)
	})
}

// MisereQuotient returns the misère quotient of the heaps 0 to n of an impartial ruleset, as
// [misere.Calculator.Quotient] does.
func (a *Analyzer) MisereQuotient(ctx context.Context, rules *graph.Explorer, n int) (*misere.Quotient, error) {
	if n < 0 {
		return nil, fmt.Errorf("the largest heap cannot be negative: %d", n)
	}
	return askMisere(ctx, a, rules.Impartial(), func(q *query) (*misere.Quotient, error) {
		met := map[string]bool{}
		return q.misere.Quotient(ctx, n, func(heap int) ([]*misere.Form, error) {
			g, err := game.At(ctx, rules, graph.Int(int64(heap)))
			if err != nil {
				return nil, err
			}
			return q.followerForms(g, met)
		})
	})
}

// followerForms returns the form of g, and then those of the parts of all that it can
// reach. It leaves out the games whose keys were met before, and adds to those.
func (q *query) followerForms(g game.Game, met map[string]bool) (forms []*misere.Form, err error) {
	met[g.Key()] = true
	for todo := []game.Game{g}; len(todo) > 0; todo = todo[1:] {
		form, err := q.misereForm(todo[0])
		if err != nil {
			return nil, err
		}
		forms = append(forms, form)
		if nimSize(classify(todo[0])) != nil { // its form has all its followers
			continue
		}
		options, err := todo[0].Options(q.ctx, graph.Left)
		if err != nil {
			return nil, err
		}
		for _, option := range options {
			for at := range places(option) {
				if key := at.game.Key(); !met[key] {
					met[key] = true
					todo = append(todo, at.game)
				}
			}
		}
	}
	return forms, nil
}

// askMisere is [ask] for a question of misère theory, which needs impartial games that end.
func askMisere[T any](ctx context.Context, a *Analyzer, impartial bool, question func(*query) (T, error)) (answer T, err error) {
	if !impartial {
		return answer, errMiserePartizan
	}
	answer, err = ask(ctx, a, func(q *query) (T, error) {
		q.limitMisere()
		return question(q)
	})
	if errors.Is(err, graph.ErrLoopy) {
		err = fmt.Errorf("misère theory is for games that end, and here %w", err)
	}
	return answer, err
}

// limitMisere holds the misère calculator to the query's limit, from now on.
func (q *query) limitMisere() {
	const perPosition = 64
	q.misere.Limit = q.limit.Work
	if q.limit.Work == 0 && q.limit != unlimited {
		q.misere.Limit = q.misere.Work() + perPosition*q.limit.Positions
	}
}

// misereForm returns the form of any impartial game that ends, and otherwise
// [graph.ErrLoopy].
func (q *query) misereForm(g game.Game) (*misere.Form, error) {
	parts, err := q.summands(g)
	if err != nil {
		return nil, err
	}
	if err := hintErrors(g, []aspect{miserePlay}); err != nil {
		return nil, err
	}
	forms := make([]*misere.Form, len(parts))
	for i, s := range parts {
		f, err := s.part.misere(q)
		if errors.Is(err, errNoShortcut) {
			f, err = fromOptions(q, s.game, misereKey{}, true, q.misere.Algebra(), part.misere)
		}
		if err != nil {
			return nil, err
		}
		if q.ctx.Err() != nil {
			return nil, context.Cause(q.ctx)
		}
		forms[i], err = q.misere.Times(s.count, f)
		if err != nil {
			return nil, err
		}
	}
	return q.misere.Add(q.ctx, forms...)
}

// A misereKey names a fold by the store of its rules, or by 0 for terms.
type misereKey struct{ store uint64 }

// foldMisere returns the form of a position of some rules. Its fold is kept in the analyzer's
// cache and not in the rules' store, as forms are of no use without their calculator.
func (q *query) foldMisere(rules graph.Ruleset, store *memo.Store, p graph.Position) (*misere.Form, error) {
	key := misereKey{store.ID()}
	fold := cached[graph.Fold[*misere.Form]](q, &q.terms.memo, key)
	defer func(before int) { q.terms.size += fold.Len() - before }(fold.Len())
	return evaluate(q, rules, &q.terms.memo, key, q.misere.Algebra(), p)
}

func (h nimber) misere(q *query) (*misere.Form, error) { return q.misere.Heap(h.n) }

func (v vertex) misere(q *query) (*misere.Form, error) {
	return q.foldMisere(v.Graph, v.Graph.Memo(), v.Position())
}

func (r ruled) misere(q *query) (*misere.Form, error) {
	if hasHintedParts(r.Ruled) { // which hold in normal play only
		return q.foldMisere(r.whole(), r.Rules.Memo(), r.At)
	}
	return q.foldMisere(r.rules(), r.Rules.Memo(), r.At)
}

func (h ruledHeap) misere(q *query) (*misere.Form, error) {
	if n := h.nimSize(); n != nil {
		return q.misere.Heap(n)
	}
	return h.part.misere(q)
}

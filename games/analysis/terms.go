package analysis

import (
	"context"
	"errors"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
)

// terms numbers games of any kind, so that they can be folded and searched as
// positions are. What is worked out about the numbers outlasts a question. The games
// do not, as they would keep their rulesets alive.
type terms struct {
	numbers     map[string]int64 // by key
	games       map[int64]*term
	memo        memo.Store
	size        int  // of numbers and memo, roughly
	interrupted bool // whether a fold may still need the games
}

// A term is a game that is no sum, with its options once they have been listed.
type term struct {
	game    game.Game
	options [2][][]int64 // by player, each as the numbers of its parts; nil until they are listed
}

// release drops the games at the end of a question, unless interrupted work may need them.
func (t *terms) release() {
	if !t.interrupted {
		t.games = nil
	}
}

// number returns the numbers of the parts of g, in increasing order.
func (t *terms) number(ctx context.Context, g game.Game) (numbers []int64, err error) {
	if err := game.Check(g); err != nil {
		return nil, err
	}
	if t.numbers == nil {
		t.numbers = map[string]int64{}
	}
	if t.games == nil {
		t.games = map[int64]*term{}
	}
	for at := range places(g) {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		key := at.game.Key()
		n, ok := t.numbers[key]
		if !ok {
			n = int64(len(t.numbers))
			t.numbers[key] = n
			t.size++
		}
		numbers = append(numbers, n)
		if t.games[n] == nil {
			t.games[n] = &term{game: at.game}
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

// options returns a player's options in term n, each as the numbers of its parts.
func (t *terms) options(ctx context.Context, n int64, player graph.Player) ([][]int64, error) {
	if known := t.games[n].options[player]; known != nil {
		return known, nil
	}
	options, err := t.games[n].game.Options(ctx, player)
	if err != nil {
		return nil, err
	}
	numbered := make([][]int64, len(options))
	for i, option := range options {
		numbered[i], err = t.number(ctx, option)
		if err != nil {
			return nil, err
		}
	}
	t.games[n].options[player] = numbered
	return numbered, nil
}

// fromOptions returns the value in an algebra of a game that is no sum, by the fold over terms
// that is cached under a key. It tries the shortcut on each part before it looks at its options.
func fromOptions[V any](
	q *query, g game.Game, key any, impartial bool, a graph.Algebra[V], shortcut func(part, *query) (V, error),
) (v V, err error) {
	a.Known = func(_ context.Context, p graph.Position) (V, bool, error) {
		n, _ := p.Int()
		v, err := shortcut(classify(q.terms.games[n].game), q)
		if errors.Is(err, errNoShortcut) {
			return v, false, nil
		}
		return v, true, err
	}
	numbers, err := q.terms.number(q.ctx, g)
	if err != nil {
		return v, err
	}
	return evaluate(q, termRules{&q.terms, impartial}, &q.terms.memo, key, a, graph.Int(numbers[0]))
}

// termRules is the ruleset on the numbers of terms. An option is a tuple of those, its parts.
type termRules struct {
	*terms
	impartial bool
}

var _ graph.Decomposer = termRules{}

func (r termRules) Impartial() bool { return r.impartial }

func (r termRules) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		n, _ := p.Int()
		options, err := r.options(ctx, n, player)
		if err != nil {
			return err
		}
		for _, option := range options {
			out.AddInts(option...)
		}
		out.Next()
	}
	return nil
}

func (termRules) Parts(_ context.Context, from []graph.Position, out *graph.Sums) error {
	for _, p := range from {
		parts, isSum := p.Items()
		if !isSum {
			out.Add(p)
		}
		for _, part := range parts {
			out.Add(part)
		}
		out.Next()
	}
	return nil
}

package analysis

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/job"
	"hypergame/games/nim"
)

// NimValue returns the nim value of an impartial game. That of a sum comes from
// its parts.
func (a *Analyzer) NimValue(ctx context.Context, g game.Game) (nim.Value, error) {
	if !g.Impartial() {
		return nim.Value{}, nim.ErrPartizan
	}
	return ask(ctx, a, func(q *query) (nim.Value, error) { return q.nimValue(g) })
}

// A sequencer is a ruleset with a fast way to the values of all small heaps.
type sequencer interface {
	Values(ctx context.Context, n int) ([]int32, error)
}

// HeapValues returns a function that gives the nim value of each of the heaps
// 0..n-1 under an impartial ruleset.
func (a *Analyzer) HeapValues(ctx context.Context, rules *graph.Explorer, n int) (func(heap int) nim.Value, error) {
	if !rules.Impartial() {
		return nil, nim.ErrPartizan
	}
	if n < 0 {
		return nil, fmt.Errorf("the number of heaps cannot be negative: %d", n)
	}
	if fast, ok := rules.Rules().(sequencer); ok {
		values, err := fast.Values(ctx, n)
		return func(heap int) nim.Value { return nim.Int(int(values[heap])) }, err
	}
	if err := job.Reserve(ctx, n, 200); err != nil {
		return nil, err
	}
	values, err := ask(ctx, a, func(q *query) (values []nim.Value, err error) {
		heaps := make([]game.Game, n)
		meter := job.Start(ctx, "marking", "heaps")
		for i := range heaps {
			if heaps[i], err = game.At(ctx, rules, graph.Int(int64(i))); err == nil {
				err = meter.Work(0, 1)
			}
			if err != nil {
				return nil, err
			}
		}
		if err := q.exploreTogether(heaps); err != nil {
			return nil, err
		}
		for _, heap := range heaps {
			m, err := q.mark(heap)
			if err == nil {
				err = meter.Step(1)
			}
			if err != nil {
				return nil, meter.Explain(err)
			}
			values = append(values, m.Value)
		}
		return values, nil
	})
	return func(heap int) nim.Value { return values[heap] }, err
}

func (q *query) nimValue(g game.Game) (total nim.Value, err error) {
	parts := summands(g)
	games := make([]game.Game, len(parts))
	for i, s := range parts {
		games[i] = s.game
	}
	if err := q.exploreTogether(games); err != nil {
		return total, err
	}
	for _, s := range parts {
		m, err := q.mark(s.game)
		if err == nil {
			err = context.Cause(q.ctx)
		}
		if err != nil {
			return total, err
		}
		// Two copies cancel if they are finite, and otherwise absorb any more.
		if !s.count.IsInt64() || s.count.Int64() > 1 {
			total = total.Xor(m.Value).Xor(m.Value)
		}
		if s.count.Bit(0) == 1 {
			total = total.Xor(m.Value)
		}
	}
	return total, nil
}

// A mark is the nim value of a game that is no sum, and where it came from.
type mark struct {
	nim.Entry
	heaps *nim.Heaps   // that gave the entry, if any
	graph *graph.Graph // that has the game as a node, if any, and has a cycle
	node  graph.Node
}

func (q *query) mark(g game.Game) (m mark, err error) {
	switch g := g.(type) {
	case game.Canonical:
		n, _ := g.Value.Nimber()
		m.Value = nim.Finite(n)
		return m, nil
	case game.Multiple, *game.Sum:
		m.Value, err = q.nimValue(g)
		return m, err
	case game.Vertex:
		return q.markNode(g.Graph, g.Node)
	case game.Ruled:
		return q.markRuled(g)
	}
	if q.forms == nil {
		q.catalog = game.NewCatalog(true)
		q.forms = nim.NewHeaps(splitting{q.catalog})
		q.forms.Known = q.known
	}
	m.heaps = q.forms
	m.Entry, err = q.forms.Mark(q.ctx, q.catalog.Label(g), q.limit)
	return m, err
}

// known gives the values of those options of forms that have a way of their own.
func (q *query) known(p graph.Position) (nim.Value, bool, error) {
	switch g := q.catalog.Game(p); g.(type) {
	case game.Canonical, game.Vertex, game.Ruled:
		m, err := q.mark(g)
		return m.Value, true, err
	}
	return nim.Value{}, false, nil
}

// splitting gives each option in a catalog as the tuple of its parts.
type splitting struct{ *game.Catalog }

func (s splitting) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		options, err := s.Game(p).Options(ctx, player)
		if err != nil {
			return err
		}
		for _, option := range options {
			var parts []graph.Position
			for _, part := range leaves(option) {
				parts = append(parts, s.Label(part))
			}
			out.Add(graph.Tuple(parts...))
		}
		out.Next()
	}
	return nil
}

func (q *query) markNode(g *graph.Graph, v graph.Node) (m mark, err error) {
	values, err := NimValues(q.ctx, g)
	if err != nil {
		return m, err
	}
	if m.Value = values.At(v); !values.Ends() {
		m.graph, m.node = g, v
	}
	return m, nil
}

func (q *query) markRuled(g game.Ruled) (m mark, err error) {
	if valuer, ok := rulesAs[graph.NimValuer](g); ok {
		n, err := valuer.NimValue(q.ctx, g.At)
		m.Value = nim.Finite(n)
		return m, err
	}
	if g.Splits() {
		m.heaps, _ = memo.Get(g.Rules.Memo(), heapsKey{}, func() (*nim.Heaps, error) { return nim.NewHeaps(g.Rules.Rules()), nil })
		m.Entry, err = m.heaps.Mark(q.ctx, g.At, q.limit)
		return m, err
	}
	if m, ok, err := q.recallMark(g); ok || err != nil {
		return m, err
	}
	latest, err := q.exploreAsLatest(g.Rules, []graph.Position{g.At})
	if err != nil {
		return m, err
	}
	return q.markNode(latest, 0)
}

// recallMark looks for g in the last graph of its rules that was marked, or just
// above it. A position above it is on no cycle.
func (q *query) recallMark(g game.Ruled) (m mark, ok bool, err error) {
	latest, ok := memo.Load[*graph.Graph](g.Rules.Memo(), latestKey{})
	if !ok {
		return m, false, nil
	}
	find := func(p graph.Position) (m mark, ok bool, err error) {
		v, err := latest.Labels().Find(q.ctx, p)
		if v != graph.NoNode {
			m, err = q.markNode(latest, v)
		}
		return m, v != graph.NoNode, err
	}
	if m, ok, err = find(g.At); ok || err != nil {
		return m, ok, err
	}
	m.Value, ok, err = infer(q.ctx, g.Rules, valuesKey{}, g.At, latest.Len(), func(p graph.Position) (nim.Value, bool, error) {
		m, ok, err := find(p)
		return m.Value, ok, err
	}, nim.OfOptions)
	return m, ok, err
}

func (q *query) exploreAsLatest(rules *graph.Explorer, starts []graph.Position) (*graph.Graph, error) {
	latest, err := rules.Explore(q.ctx, starts, q.limit)
	if err == nil {
		q.explored += latest.Len()
		rules.Memo().Put(latestKey{}, latest)
	}
	return latest, err
}

// exploreTogether puts the games that share plain rules in one graph, so that it
// is marked once and not once for each.
func (q *query) exploreTogether(games []game.Game) error {
	starts := map[*graph.Explorer][]graph.Position{}
	var stale []*graph.Explorer
	for _, g := range games {
		ruled, ok := g.(game.Ruled)
		if _, valued := rulesAs[graph.NimValuer](g); !ok || valued || ruled.Splits() || !g.Impartial() {
			continue
		}
		starts[ruled.Rules] = append(starts[ruled.Rules], ruled.At)
		if slices.Contains(stale, ruled.Rules) {
			continue
		}
		if _, known, err := q.recallMark(ruled); err != nil {
			return err
		} else if !known {
			stale = append(stale, ruled.Rules)
		}
	}
	for _, rules := range stale {
		if _, err := q.exploreAsLatest(rules, starts[rules]); err != nil {
			return err
		}
	}
	return nil
}

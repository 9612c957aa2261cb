package analysis

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/nim"
	"hypergame/games/rules"
)

// NimValue returns the nim value of an impartial game. That of a sum comes from
// its parts.
func (a *Analyzer) NimValue(ctx context.Context, g game.Game) (nim.Value, error) {
	if !g.Impartial() {
		return nim.Value{}, nim.ErrPartizan
	}
	return askHinted(ctx, a, g, nil, func(q *query) (nim.Value, error) { return q.nimValue(g) })
}

// nimValue returns the nim value of an impartial game. Unlike [query.nimInfo] it lets a
// depth-first search compete for each large part.
func (q *query) nimValue(g game.Game) (total nim.Value, err error) {
	parts, err := q.summands(g)
	if err != nil {
		return total, err
	}
	if len(parts) > 1 { // first try them together, as they may share an exploration
		inner := *q
		inner.limit = quickLimit
		m, err := inner.nimInfo(g)
		if !overLimit(err) && !errors.Is(err, rules.ErrOutOfReach) {
			return m.Value, err
		}
	}
	for _, s := range parts {
		v, err := q.nimValueOfPart(s.game)
		if err != nil {
			return total, err
		}
		total = total.Xor(copies(v, s.count))
	}
	return total, nil
}

// nimValueOfPart races the part's own way to its nim value against a depth-first search.
func (q *query) nimValueOfPart(g game.Game) (nim.Value, error) {
	var m nimInfo
	c := contest{firstRound: quickLimit.Positions, limit: graph.MaxNodes}
	if endsOnBoards(g) {
		c.firstRound = firstDepthFirstRound
	}
	c.newDepthFirst = func() *depthFirstSearch { return q.newDepthFirstForValue(g) }
	c.rival = func(int) (done bool, err error) {
		m, err = q.nimInfo(g)
		return rivalResult(q, err)
	}
	d, err := q.race(c)
	if d != nil {
		return nim.Int(d.total), nil
	}
	return m.Value, err
}

// copies returns the nim value of so many copies of a game. Two copies cancel if the value
// is finite. Otherwise they are ∞, which absorbs any more.
func copies(v nim.Value, count *big.Int) (total nim.Value) {
	if count.BitLen() > 1 {
		total = v.Xor(v)
	}
	if count.Bit(0) == 1 {
		total = total.Xor(v)
	}
	return total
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
	if fast, ok := rules.Rules().(graph.Sequencer); ok {
		values, err := fast.Values(ctx, n)
		return func(heap int) nim.Value { return nim.Int(int(values[heap])) }, err
	}
	if err := job.Reserve(ctx, n, 200); err != nil {
		return nil, err
	}
	infos, err := ask(ctx, a, func(q *query) ([]nimInfo, error) {
		heaps := make([]summand, n)
		for i := range heaps {
			g, err := game.At(ctx, rules, graph.Int(int64(i)))
			if err != nil {
				return nil, err
			}
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			heaps[i] = summand{game: g, part: classify(g)}
		}
		return q.nimInfos(heaps)
	})
	return func(heap int) nim.Value { return infos[heap].Value }, err
}

// A nimInfo is a nim value, with what the choice of a move needs to know of the cycles below it.
type nimInfo struct {
	nim.Entry
	loopy game.Vertex // the game, if it is a node of a graph with a cycle
	plain bool        // whether the value was found on whole positions, without parts

	// hidden says that the cycles are within the parts of a position, where the
	// progress of a move cannot be seen.
	hidden bool
}

func finite(n *big.Int) nimInfo { return nimInfo{Entry: nim.Entry{Value: nim.Finite(n)}} }

// nimInfo returns the nim value of any impartial game.
func (q *query) nimInfo(g game.Game) (nimInfo, error) {
	m, _, err := q.nimInfoOfSum(g)
	return m, err
}

// nimInfoOfSum is [query.nimInfo], and also returns the value of each part.
func (q *query) nimInfoOfSum(g game.Game) (total nimInfo, values []PartValue, err error) {
	parts, err := q.summands(g)
	if err != nil {
		return total, nil, err
	}
	infos, err := q.nimInfos(parts)
	for i, info := range infos {
		count := parts[i].count
		if len(infos) == 1 && count.BitLen() == 1 { // the only part, whose cycles are the game's
			total = info
		} else {
			total.Value = total.Value.Xor(copies(info.Value, count))
			total.hidden = total.hidden || info.hidden
		}
		values = append(values, PartValue{parts[i].game, info.Value, count})
	}
	return total, values, err
}

// nimInfos returns the nim value of each part. Those that share plain rules are explored
// together, so that one graph serves them all.
func (q *query) nimInfos(parts []summand) (infos []nimInfo, err error) {
	peers := map[*graph.Explorer][]graph.Position{}
	for _, s := range parts {
		if p, ok := s.part.(plain); ok {
			peers[p.Rules] = append(peers[p.Rules], p.At)
		}
	}
	meter := job.Start(q.ctx, "marking", "heaps")
	for _, s := range parts {
		if p, ok := s.part.(plain); ok {
			s.part = plain{p.ruled, peers[p.Rules]}
		}
		m, err := s.part.nimInfo(q)
		if errors.Is(err, errNoShortcut) {
			m.Entry, err = fromOptions(q, s.game, nimKey{}, true, nim.Algebra(), func(p part, q *query) (nim.Entry, error) {
				m, err := p.nimInfo(q)
				return nim.Entry{Value: m.Value}, err
			})
		}
		if err == nil {
			err = meter.Step(1)
		}
		if err != nil {
			return nil, meter.Explain(err)
		}
		infos = append(infos, m)
	}
	return infos, nil
}

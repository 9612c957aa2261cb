package nim

import (
	"context"
	"slices"
	"sync/atomic"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/retrograde"
)

// An Entry is the nim value of a position, as a fold finds it.
type Entry struct {
	Value Value

	// Cycle is above 0 if the position can reach a cycle. Positions that can reach each other
	// share it, and have a Counter like [Marking.Counter] for the moves between them.
	Cycle, Counter int
}

// cycles gives out the numbers for [Entry.Cycle].
var cycles atomic.Int64

// Algebra returns nim values as the algebra of a [graph.Fold]: the mex of the
// options, the nim sum of the parts, and Smith's marking on cycles.
func Algebra() graph.Algebra[Entry] {
	var values []Value
	return graph.Algebra[Entry]{
		Make: func(_ context.Context, options, _ []Entry) (e Entry, _ error) {
			values = values[:0]
			for _, option := range options {
				values = append(values, option.Value)
				if option.Cycle > 0 && e.Cycle == 0 {
					e.Cycle = int(cycles.Add(1))
				}
			}
			e.Value = ofOptions(values)
			return e, nil
		},
		Add: func(_ context.Context, a, b Entry) (Entry, error) {
			sum := Entry{Value: a.Value.Xor(b.Value)}
			if a.Cycle+b.Cycle > 0 {
				sum.Cycle = int(cycles.Add(1))
			}
			return sum, nil
		},
		Cycle: markComponent,
	}
}

// markComponent is Smith's marking on a strongly connected component, whose other options have
// their values. Pass k marks the members of value k, and finds some that are stuck: they can
// never be marked, and so have an infinite value. See [Values.markBySmith].
func markComponent(ctx context.Context, members []graph.Member[Entry]) ([]Entry, error) {
	n := len(members)
	cycle := int(cycles.Add(1))
	marks := make([]Entry, n)
	marked := bitset.New(n)
	stuck := bitset.New(n)
	for k := 0; marked.Count()+stuck.Count() < n; k++ {
		depth, err := retrograde.Depths(ctx, pass(k, members, marked, stuck))
		if err != nil {
			return nil, err
		}
		for v := range graph.Node(n) {
			switch {
			case marked.Has(v):
			case depth[v] == retrograde.Draw:
				stuck.Add(v)
			case depth[v]%2 == 0:
				marked.Add(v)
				marks[v] = Entry{Int(k), cycle, int(depth[v])}
			}
		}
	}
	for v := range stuck.All() {
		var options []Value
		for _, option := range members[v].Outer[graph.Left] {
			options = append(options, option.Value)
		}
		for _, w := range members[v].Inner[graph.Left] {
			if marked.Has(w) {
				options = append(options, marks[w].Value)
			}
		}
		marks[v] = Entry{Value: infinityOver(options), Cycle: cycle}
	}
	return marks, nil
}

// pass returns the game whose lost positions get the value k. One more node, a dead end, stands
// for all the outer options that have that value. A member is safe, and so cannot be lost, if
// it is settled already or has an infinite outer option with no move to k.
func pass(k int, members []graph.Member[Entry], marked, stuck bitset.Set) retrograde.Game {
	n := graph.Node(len(members))
	value := Int(k)
	game := retrograde.Game{Relation: graph.Relation{First: []uint32{0}}, Safe: bitset.New(len(members) + 1)}
	for v := range n {
		for _, w := range members[v].Inner[graph.Left] {
			if !marked.Has(w) {
				game.To = append(game.To, w)
			}
		}
		outer := members[v].Outer[graph.Left]
		if slices.ContainsFunc(outer, func(o Entry) bool { return o.Value.Equal(value) }) {
			game.To = append(game.To, n)
		}
		escapes := slices.ContainsFunc(outer, func(o Entry) bool { return o.Value.infinite && !o.Value.hasExit(value.n) })
		if escapes || stuck.Has(v) || marked.Has(v) {
			game.Safe.Add(v)
		}
		game.First = append(game.First, uint32(len(game.To)))
	}
	game.First = append(game.First, uint32(len(game.To)))
	return game
}

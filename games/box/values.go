package box

import (
	"context"
	"fmt"
	"math/big"

	"hypergame/games/graph"
	"hypergame/games/nim"
)

// Values holds the nim value of every position of a box.
type Values struct {
	shape     shape
	positions *graph.Graph
	table     table    // of 2k+1 for the value k, and 2i for infinite[i]
	infinite  []string // the exits of each, as a bitmap
}

// NimValues returns the nim values in a box, which is as for [Solve]. The rules may
// split, as long as the parts of each sum have finite values.
func NimValues(ctx context.Context, rules graph.Ruleset, box graph.Position) (*Values, error) {
	if !rules.Impartial() {
		return nil, nim.ErrPartizan
	}
	source, err := newSource(rules, box)
	if err != nil {
		return nil, err
	}
	m := &marks{table: newTable(source.Len()), source: source, stuck: graph.NoNode}
	if err := m.set(ctx, source.none(), finite(0)); err != nil {
		return nil, err
	}
	fresh := run[*marks]{method: m, nodes: source.Len()}
	return complete(ctx, newTask(rules, box, "marking"), fresh, func(m *marks) (*Values, error) {
		if m.stuck != graph.NoNode {
			return nil, fmt.Errorf("a move from %v leads to a sum with a part that may never end, which a box cannot value", source.At(m.stuck))
		}
		return m.values(), nil
	})
}

// Positions returns the box, as a graph that is [graph.Unexplored].
func (vs *Values) Positions() *graph.Graph { return vs.positions }

// At returns the value of v.
func (vs *Values) At(v graph.Node) nim.Value { return vs.value(vs.table.get(v)) }

func (vs *Values) value(entry uint64) nim.Value {
	if isFinite(entry) {
		return nim.Int(int(entry / 2))
	}
	var exits []*big.Int
	set := vs.infinite[entry/2]
	for k := range 8 * len(set) {
		if contains(set, k) {
			exits = append(exits, big.NewInt(int64(k)))
		}
	}
	return nim.Infinity(exits...)
}

// Census returns the [nim.Census.Tallies] of all positions.
func (vs *Values) Census(ctx context.Context) ([]nim.Tally, error) {
	counts, err := vs.table.count(ctx, vs.positions.Len())
	var c nim.Census
	for entry, count := range counts {
		if count > 0 {
			c.Add(vs.value(uint64(entry)), count)
		}
	}
	return c.Tallies(), err
}

package box

import (
	"context"
	"fmt"
	"math/big"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/nim"
)

// Values holds the nim value of every position of a box.
type Values struct {
	positions *graph.Graph
	marks     *marks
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
	fresh := &marks{table: newTable(source.Len()), splits: source.splits, stuck: graph.NoNode}
	if err := fresh.set(ctx, source.none(), finite(0)); err != nil {
		return nil, err
	}
	return answer(ctx, newTask(rules, box, "marking"), source, fresh, func(m *marks) (*Values, error) {
		if m.stuck != graph.NoNode {
			return nil, fmt.Errorf("a move from %v leads to a sum with a part that may never end, which a box cannot value", source.At(m.stuck))
		}
		return &Values{graph.Unexplored(source.shape), m}, nil
	})
}

// marks is Smith's marking, for all values at once. A node gets the mex of its marked
// options, its exits, once each unmarked option has an exit of that value. So that
// this needs no options of options, an unmarked node notes its exits, which in the
// end are the set of its infinite value.
type marks struct {
	table  // of 2k+1 for the value k; 0 for no exits; or 4i+2g for sets[g][i-1]
	splits bool

	// Each sweep notes every unmarked node anew, so it can drop the sets of the sweep
	// before the last.
	sets       [2][]string
	generation uint64
	numbers    map[string]uint64 // the entry for each set of this generation
	size       int               // of those sets, in bytes, since memory was last reserved

	open, changed bool       // in this sweep, some node stayed unmarked, or learnt something
	stuck         graph.Node // likewise, one had a sum with an unmarked part

	exits    []byte // scratch: a set, as a bitmap that ends in no zero byte
	unmarked []uint64
}

func finite(k uint64) uint64 { return 2*k + 1 }

func (m *marks) settled(v graph.Node, _ int) bool { return m.get(v)&1 == 1 }

// exitsOf returns the set for the entry of an unmarked node.
func (m *marks) exitsOf(entry uint64) string {
	if entry == 0 {
		return ""
	}
	return m.sets[entry/2%2][entry/4-1]
}

func (m *marks) update(ctx context.Context, v graph.Node, options []graph.Node) error {
	exits, unmarked := m.exits[:0], m.unmarked[:0]
	for i := 0; i < len(options); i++ {
		var entry uint64
		if m.splits {
			entry, i = m.sum(v, options, i)
		} else {
			entry = m.get(options[i])
		}
		if entry&1 == 0 {
			unmarked = append(unmarked, entry)
			continue
		}
		for uint64(len(exits)) <= entry/16 {
			exits = append(exits, 0)
		}
		exits[entry/16] |= 1 << (entry / 2 % 8)
	}
	m.exits, m.unmarked = exits, unmarked

	k := mex(exits)
	for _, entry := range unmarked {
		if set := m.exitsOf(entry); k/8 >= len(set) || set[k/8]>>(k%8)&1 == 0 {
			return m.note(ctx, v, exits)
		}
	}
	m.changed = true
	return m.set(ctx, v, finite(uint64(k)))
}

// sum returns the entry of the option of v whose parts start at i, and where they end.
func (m *marks) sum(v graph.Node, parts []graph.Node, start int) (entry uint64, end int) {
	marked := uint64(1)
	for end = start; parts[end] != endOfSum; end++ {
		part := m.get(parts[end])
		entry, marked = entry^part, marked&part
	}
	if marked == 0 && end-start > 1 {
		m.stuck = v
		return 0, end
	}
	return entry | marked, end
}

func mex(set []byte) int {
	for i, b := range set {
		if b != 0xFF {
			return 8*i + bits.TrailingZeros8(^b)
		}
	}
	return 8 * len(set)
}

// note records the exits of a node that stays unmarked.
func (m *marks) note(ctx context.Context, v graph.Node, exits []byte) error {
	m.open, m.changed = true, m.changed || m.exitsOf(m.get(v)) != string(exits)
	entry, known := m.numbers[string(exits)]
	if !known {
		m.size += len(exits) + 64
		if m.size > 1<<20 {
			if err := job.Reserve(ctx, len(m.numbers)+m.size/64, 64); err != nil { // the map may double
				return err
			}
			m.size = 0
		}
		if m.numbers == nil {
			m.numbers = map[string]uint64{}
		}
		set := string(exits)
		sets := &m.sets[m.generation]
		*sets = append(*sets, set)
		entry = 4*uint64(len(*sets)) + 2*m.generation
		m.numbers[set] = entry
	}
	return m.set(ctx, v, entry)
}

func (m *marks) endSweep() (again bool) {
	m.generation ^= 1
	m.sets[m.generation], m.numbers = nil, nil
	again = m.open && m.changed
	if again {
		m.open = false
		m.changed = false
		m.stuck = graph.NoNode
	}
	return again
}

// Positions returns the box, as a graph that is [graph.Unexplored].
func (vs *Values) Positions() *graph.Graph { return vs.positions }

// At returns the value of v.
func (vs *Values) At(v graph.Node) nim.Value { return vs.value(vs.marks.get(v)) }

func (vs *Values) value(entry uint64) nim.Value {
	if entry&1 == 1 {
		return nim.Int(int(entry / 2))
	}
	var exits []*big.Int
	set := vs.marks.exitsOf(entry)
	for k := range 8 * len(set) {
		if set[k/8]>>(k%8)&1 == 1 {
			exits = append(exits, big.NewInt(int64(k)))
		}
	}
	return nim.Infinity(exits...)
}

// Census returns the [nim.Census.Tallies] of all positions.
func (vs *Values) Census(ctx context.Context) ([]nim.Tally, error) {
	counts, err := vs.marks.count(ctx, vs.positions.Len())
	var c nim.Census
	for entry, count := range counts {
		if count > 0 {
			c.Add(vs.value(uint64(entry)), count)
		}
	}
	return c.Tallies(), err
}

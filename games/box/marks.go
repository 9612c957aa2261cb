package box

import (
	"context"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// marks is the method for nim values: Smith's marking (see package nim), for all values at
// once. A node gets the mex of its marked options, its exits, once each unmarked option
// has an exit of that value. So that this needs no options of options, an unmarked node
// notes its exits, which in the end are the set of its infinite value.
//
// A mark is final. Each pass asks the rules about every node that has none.
//
// An odd entry of the table, 2k+1, is the mark k. An even one belongs to a node without a mark. It is 0 if that
// has no exits, and otherwise refers to their set: 4i+2g means sets[g][i-1].
type marks struct {
	table
	source *source

	// Each pass notes every unmarked node anew, so it can drop the sets of the pass
	// before the last.
	sets       [2][]string       // as bitmaps that end in no zero byte
	generation uint64            // which of the two this pass adds to
	numbers    map[string]uint64 // the entry for each set of this generation
	size       int               // of those sets, in bytes, since memory was last reserved

	open    bool       // in this pass, some node stayed unmarked
	changed bool       // likewise, one got a mark or another exit
	stuck   graph.Node // likewise, one had a sum with an unmarked part; or else NoNode

	// Scratch space for update.
	exits    []byte
	unmarked []uint64
}

// finite returns the entry for the value k.
func finite(k uint64) uint64 { return 2*k + 1 }

func isFinite(entry uint64) bool { return entry&1 == 1 }

func (m *marks) settled(v graph.Node, _ pass) bool { return isFinite(m.get(v)) }

func (m *marks) visit(ctx context.Context, batch []graph.Node, _ pass) (load, error) {
	return updateEach(ctx, m.source, batch, m.update)
}

// exitsOf returns the set for the entry of an unmarked node.
func (m *marks) exitsOf(entry uint64) string {
	if entry == 0 {
		return ""
	}
	return m.sets[entry/2%2][entry/4-1]
}

// update marks v if its options allow, and otherwise notes its exits.
func (m *marks) update(ctx context.Context, v graph.Node, options []graph.Node) error {
	exits := m.exits[:0]
	unmarked := m.unmarked[:0]
	for i := 0; i < len(options); i++ {
		var entry uint64
		if m.source.splits {
			entry, i = m.sum(v, options, i)
		} else {
			entry = m.get(options[i])
		}
		if !isFinite(entry) {
			unmarked = append(unmarked, entry)
			continue
		}
		k := entry / 2
		for uint64(len(exits)) <= k/8 {
			exits = append(exits, 0)
		}
		exits[k/8] |= 1 << (k % 8)
	}
	m.exits = exits
	m.unmarked = unmarked

	k := mex(exits)
	for _, entry := range unmarked {
		if !contains(m.exitsOf(entry), k) {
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
		entry ^= part
		marked &= part
	}
	if marked == 0 && end-start > 1 {
		m.stuck = v
		return 0, end
	}
	return entry | marked, end
}

// contains reports whether a bitmap has the member k.
func contains(set string, k int) bool { return k/8 < len(set) && set[k/8]>>(k%8)&1 == 1 }

// mex returns the least number that a bitmap lacks.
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
	m.open = true
	if m.exitsOf(m.get(v)) != string(exits) {
		m.changed = true
	}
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

func (m *marks) endPass() (again bool) {
	m.generation ^= 1
	m.sets[m.generation] = nil
	m.numbers = nil
	again = m.open && m.changed
	if again {
		m.open = false
		m.changed = false
		m.stuck = graph.NoNode
	}
	return again
}

// values returns the result, once the passes are over. It takes over the table, and gives
// the unmarked nodes the entries that [Values] has for them.
func (m *marks) values() *Values {
	vs := &Values{shape: m.source.shape, table: m.table, infinite: m.sets[m.generation^1]}
	vs.positions = graph.Unexplored(vs.shape)
	if !m.open {
		return vs
	}
	for v := range graph.Node(vs.shape.Len()) {
		if entry := m.get(v); !isFinite(entry) {
			m.put(v, 2*(entry/4-1))
		}
	}
	return vs
}

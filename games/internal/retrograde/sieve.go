package retrograde

import (
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
)

const (
	sieveBits  = 19             // of a node, that may choose a byte
	maxSieve   = 1 << sieveBits // bytes, which fit in the second cache
	sieveChunk = 1 << 11        // nodes that are looked through at a time
)

// A sieve finds the members of a sparse set among many nodes, where the set itself is too
// large for the cache. It is a Bloom filter with one hash: a node's low bits choose a byte
// of a small table, and three higher ones a bit. Only a node whose bit is set is looked up.
//
// If most of the bytes are 0, the nodes are first tried eight at a time by their bytes
// alone, which takes little more than a cycle each.
type sieve struct {
	set    bitset.Set
	marks  []byte // as many as a power of 2
	sparse bool   // few of the bytes are marked
}

// A chunkIndex is the place of a node in a chunk.
type chunkIndex = uint16

// load makes s the sieve of a set with count members, if they are few enough.
func (s *sieve) load(set bitset.Set, count int) bool {
	nodes := 64 * len(set)
	if count > min(nodes/32, 4*maxSieve) {
		return false
	}
	s.set = set
	size := 1 << bits.Len(uint(min(256*max(count, 64), nodes, maxSieve-1)))
	s.sparse = count <= size/32
	if size > cap(s.marks) {
		s.marks = make([]byte, size)
	}
	s.marks = s.marks[:size]
	clear(s.marks)
	for v := range set.All() {
		s.marks[int(v)&(size-1)] |= 1 << (v >> sieveBits & 7)
	}
	return true
}

// members returns, in space, the indices of those of a chunk of nodes that are in the set.
func (s *sieve) members(nodes []graph.Node, space *[sieveChunk]chunkIndex) []chunkIndex {
	marked := uint(0)
	if s.sparse {
		var groups [sieveChunk / 8]chunkIndex
		for _, start := range s.markedGroups(nodes, &groups) {
			marked = s.addMarked(nodes[:min(int(start)+8, len(nodes))], int(start), space, marked)
		}
	} else {
		marked = s.addMarked(nodes, 0, space, 0)
	}
	// The look-ups have a loop of their own, so that their cache misses overlap.
	var found [sieveChunk]uint8
	set := s.set
	for k, i := range space[:marked] {
		found[k] = uint8(set.Bit(nodes[i]))
	}
	count := 0
	for k, i := range space[:marked] {
		space[count] = i
		count += int(found[k])
	}
	return space[:count]
}

// addMarked adds to a list of some length the indices of the nodes, from start on, whose bits
// are set. It returns the new length.
func (s *sieve) addMarked(nodes []graph.Node, start int, list *[sieveChunk]chunkIndex, length uint) uint {
	marks := s.marks
	mask := uint(len(marks) - 1)
	_ = marks[mask] // so that the loop checks no bounds
	for i := start; i < len(nodes); i++ {
		v := uint(nodes[i])
		list[length%sieveChunk] = chunkIndex(i)
		length += oneIf(uint32(marks[v&mask])&(1<<(v>>sieveBits&7)) != 0)
	}
	return length
}

// markedGroups returns, in space, the starts of the groups of eight nodes that may hold a member.
func (s *sieve) markedGroups(nodes []graph.Node, space *[sieveChunk / 8]chunkIndex) []chunkIndex {
	warm(nodes)
	marks := s.marks
	mask := uint(len(marks) - 1)
	_ = marks[mask] // so that the loop checks no bounds
	count := uint(0)
	i := 0
	for ; i+8 <= len(nodes); i += 8 {
		v := (*[8]graph.Node)(nodes[i : i+8])
		union := marks[uint(v[0])&mask] | marks[uint(v[1])&mask] | marks[uint(v[2])&mask] | marks[uint(v[3])&mask] |
			marks[uint(v[4])&mask] | marks[uint(v[5])&mask] | marks[uint(v[6])&mask] | marks[uint(v[7])&mask]
		space[uint8(count)] = chunkIndex(i)
		count += oneIf(union != 0)
	}
	if i < len(nodes) {
		space[count] = chunkIndex(i)
		count++
	}
	return space[:count]
}

// members is [sieve.members] for a set of any size.
func members(set bitset.Set, nodes []graph.Node, space *[sieveChunk]chunkIndex) []chunkIndex {
	warm(nodes)
	count := uint(0)
	for i, v := range nodes {
		space[count%sieveChunk] = chunkIndex(i)
		count += uint(set.Bit(v))
	}
	return space[:count]
}

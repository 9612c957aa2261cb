package retrograde

import (
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
)

const (
	maxSieve   = 1 << 19 // bytes, which fit in the second cache
	sieveChunk = 1 << 11 // nodes that are looked through at a time
)

// A sieve finds the members of a sparse set among many nodes. It folds the set
// into a small table of bytes, where eight look-ups take little more than a
// cycle each, and asks the set itself only if one of them hits.
type sieve struct {
	set   bitset.Set
	marks []byte
}

// load makes s the sieve of a set with count members, if they are few enough.
func (s *sieve) load(set bitset.Set, count int) bool {
	size := min(1<<bits.Len(uint(min(max(count, 64), maxSieve)*256)), 64<<bits.Len(uint(len(set))), maxSieve)
	if count > min(size, 64*len(set))/16 {
		return false
	}
	if size > cap(s.marks) {
		s.marks = make([]byte, size)
	}
	s.set, s.marks = set, s.marks[:size]
	clear(s.marks)
	for v := range set.All() {
		s.marks[int(v)&(size-1)] = 1
	}
	return true
}

// members returns, in space, the indices of those of a chunk of nodes that are
// in the set.
func (s *sieve) members(nodes []graph.Node, space *[sieveChunk]uint16) []uint16 {
	var suspects [sieveChunk / 8]uint16
	marked := uint(0)
	marks := s.marks
	for _, start := range suspects[:s.sift(nodes, &suspects)] {
		for i, v := range nodes[start:min(int(start)+8, len(nodes))] {
			space[marked%sieveChunk] = start + uint16(i)
			marked += uint(marks[int(v)&(len(marks)-1)])
		}
	}
	count, set := 0, s.set
	for _, i := range space[:marked] {
		space[count] = i
		count += int(set.Bit(nodes[i]))
	}
	return space[:count]
}

// sift lists where the groups of eight start that may hold a member, and counts them.
func (s *sieve) sift(nodes []graph.Node, suspects *[sieveChunk / 8]uint16) int {
	warm(nodes)
	marks, mask := s.marks, uint(len(s.marks)-1)
	_ = marks[mask]
	total, i := 0, 0
	for ; i+8 <= len(nodes); i += 8 {
		v := (*[8]graph.Node)(nodes[i : i+8])
		suspects[uint8(total)] = uint16(i)
		total += int(marks[uint(v[0])&mask] | marks[uint(v[1])&mask] | marks[uint(v[2])&mask] | marks[uint(v[3])&mask] |
			marks[uint(v[4])&mask] | marks[uint(v[5])&mask] | marks[uint(v[6])&mask] | marks[uint(v[7])&mask])
	}
	if i < len(nodes) {
		suspects[total], total = uint16(i), total+1
	}
	return total
}

// members is [sieve.members] for a set of any size.
func members(set bitset.Set, nodes []graph.Node, space *[sieveChunk]uint16) []uint16 {
	warm(nodes)
	count := uint(0)
	for i, v := range nodes {
		space[count%sieveChunk] = uint16(i)
		count += uint(set.Bit(v))
	}
	return space[:count]
}

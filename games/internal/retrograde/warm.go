package retrograde

import (
	"sync/atomic"

	"hypergame/games/graph"
)

// Go cannot prefetch. But in a loop that does nothing but read, the cache misses
// overlap, which saves more than a second pass costs. These loops return sums, and
// are not inlined, so that the compiler keeps the reads.

// warm reads each cache line of some nodes.
//
//go:noinline
func warm(nodes []graph.Node) (sum graph.Node) { //nolint:unparam // see above
	for i := 0; i < len(nodes); i += 16 {
		sum += nodes[i]
	}
	return sum
}

// warmAt reads the entries of some nodes, which other cores may be writing.
//
//go:noinline
func warmAt(entries []int32, nodes []graph.Node) (sum int32) { //nolint:unparam // see above
	for _, v := range nodes {
		sum += atomic.LoadInt32(&entries[v])
	}
	return sum
}

// A span is where a row lies among the moves.
type span struct{ start, end uint32 }

// A short is as much of a row as is copied at a time. Copying a fixed size
// mispredicts nothing.
type short [8]graph.Node

func copyShort(to, from []graph.Node) {
	nodes := short(from) // without the variable, Go would call memmove
	*(*short)(to) = nodes
}

// findRows returns, in space, the rows of some nodes.
//
//go:noinline
func findRows(first []uint32, nodes []graph.Node, space []span) []span {
	space = space[:len(nodes)]
	for i, v := range nodes {
		space[i] = span{first[v], first[v+1]}
	}
	return space
}

// warmRows reads both ends of each row, or of the [short] that holds it.
//
//go:noinline
func warmRows(moves []graph.Node, rows []span) (sum graph.Node) { //nolint:unparam // see above
	for _, row := range rows {
		if last := max(int(row.end), int(row.start)+len(short{})) - 1; last < len(moves) {
			sum += moves[row.start] + moves[last]
		}
	}
	return sum
}

// warm reads the ranks of some nodes.
//
//go:noinline
func (r ranks) warm(nodes []graph.Node) (sum graph.Node) { //nolint:unparam // see above
	for _, v := range nodes {
		sum += r[uint32(v)>>6].before
	}
	return sum
}

// oneIf is for loops that avoid branches: it compiles to none.
func oneIf(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}

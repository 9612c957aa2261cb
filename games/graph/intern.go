package graph

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"hypergame/games/internal/parallel"
	"hypergame/internal/packed"
)

// An interner numbers a batch of options on all cores. It gives the nodes that [table.intern]
// would give them one by one, however many cores there are.
//
// It works in two phases. First all cores look the options up. One that is missing claims a free
// slot by compare-and-swap, with the provisional node base+k, where k is its index in the batch.
// Equal options meet in that slot, so afterwards they have one provisional node, though chance
// decides whose. Then one core goes through the options in order, and gives each provisional node
// the next number at its first mention. That phase neither hashes nor compares, and takes a few
// instructions for an option.
type interner struct {
	table   *table
	options *Options
	stores  [2]codeStore // of the table, and of the options
	base    Node         // the number of nodes before the batch
	varied  atomic.Bool  // whether a code that is not plain has been claimed or met

	nodes   []uint32 // by option: its node, which may be provisional
	claims  []uint32 // by option: the slot that it has claimed, if any
	numbers []Node   // by provisional node, from index 1: its number, or 0 while it has none
	firsts  []uint32 // by new node: the option that first mentions it; and a spare place after those
	added   int      // how many nodes are new
}

// A codeStore has the codes of the nodes from a first on, and padding after them.
type codeStore struct {
	codes []byte
	ends  []int
	first uint32
}

const (
	internBlock   = 1 << 10 // options that a core takes at once
	internerBytes = 16      // that an interner takes for each option
	internChunk   = 128     // options whose cache misses overlap
)

// lookUp is the first phase. There must be room in the table for all the options, and it must
// have a node. Until [interner.commit] the table may not be used otherwise.
func (in *interner) lookUp(t *table, options *Options) {
	n := len(options.ends)
	in.table, in.options, in.base, in.added = t, options, Node(t.len()), 0
	options.codes = slices.Grow(options.codes, padding)
	in.stores = [2]codeStore{
		{t.codes[:cap(t.codes)], t.ends, 0},
		{options.codes[:cap(options.codes)], options.ends, uint32(in.base)},
	}
	in.varied.Store(false)
	in.nodes = slices.Grow(in.nodes[:0], n)[:n]
	in.claims = slices.Grow(in.claims[:0], n)[:n]
	in.firsts = slices.Grow(in.firsts[:0], n+1)[:n+1]
	in.numbers = slices.Grow(in.numbers[:0], n+1)[:n+1]
	clear(in.numbers)
	in.numbers[0] = NoNode
	if n <= internBlock {
		in.lookUpBlock(0, n)
		return
	}
	_ = parallel.For(context.Background(), n, internBlock, in.lookUpBlock) // an interrupt would leave claims behind
}

func (in *interner) lookUpBlock(first, end int) {
	for k := first; k < end; k += internChunk {
		in.lookUpChunk(k, min(k+internChunk, end))
	}
}

// lookUpChunk finds the nodes of some options. In a large table one look-up is three cache
// misses, each waiting for the last. Made a step at a time for many codes, in short loops without
// calls or branches that depend on the data, the misses overlap.
func (in *interner) lookUpChunk(first, end int) {
	var hashes [internChunk]uint32
	var missed [internChunk]uint8
	nodes := in.nodes[first:end]
	in.hashAll(hashes[:len(nodes)], first)
	in.table.guess(nodes, hashes[:len(nodes)])
	count := in.verify(nodes, first, &missed)

	start, _ := span(in.options.ends, first)
	mayVary := !in.table.varied && packed.MayBeSpelt(in.options.codes[start:in.options.ends[end-1]])
	for _, i := range missed[:count] {
		nodes[i] = in.findOrClaim(first+int(i), uint64(hashes[i]), mayVary)
	}
}

// guess sets each node to one with the same hash, if that lies in its home slot or just
// after, as most do. Otherwise it sets it to 0.
func (t *table) guess(nodes, hashes []uint32) {
	const window = 4
	slots, shift := t.slots, t.shift()&31
	last := len(slots) - window
	for _, h := range hashes { // only to bring both ends of each window into the cache
		near := (*[window]uint64)(slots[min(int(h>>shift), last):])
		atomic.LoadUint64(&near[0])
		atomic.LoadUint64(&near[window-1])
	}
	for i, h := range hashes[:len(nodes)] {
		near := (*[window]uint64)(slots[min(int(h>>shift), last):])
		// Less this, a slot with the hash is its node. Any other is larger than all nodes.
		own := uint64(h)<<32 + 1
		v := min(atomic.LoadUint64(&near[0])-own, atomic.LoadUint64(&near[1])-own, atomic.LoadUint64(&near[2])-own, atomic.LoadUint64(&near[3])-own)
		nodes[i] = uint32(v) & uint32(-oneIf(v < math.MaxUint32))
	}
}

// verify lists the options, from the first on, whose nodes are wrong. It returns their number.
func (in *interner) verify(nodes []uint32, first int, missed *[internChunk]uint8) (count int) {
	var offsets [internChunk]int
	base := uint32(in.base)
	for i, v := range nodes {
		store := &in.stores[oneIf(v >= base)]
		index := int(v - store.first)
		offsets[i] = store.ends[max(index-1, 0)] & -oneIf(index > 0)
	}
	var touched byte
	for i, v := range nodes {
		touched |= in.stores[oneIf(v >= base)].codes[offsets[i]]
	}
	runtime.KeepAlive(touched) // the reads bring the codes into the cache
	codes := in.stores[1].codes
	start, _ := span(in.options.ends, first)
	for i, end := range in.options.ends[first:][:len(nodes)] {
		others := in.stores[oneIf(nodes[i] >= base)].codes
		offset := offsets[i]
		wrong := 1
		if offset+end-start+padding <= len(others) {
			wrong = oneIf(difference(codes, start, end, others, offset) != 0)
		}
		missed[uint(count)%internChunk] = uint8(i)
		count += wrong
		start = end
	}
	return count
}

// hashAll is [table.likelyHash] for the options from the first on.
func (in *interner) hashAll(hashes []uint32, first int) {
	if in.table.varied {
		for i := range hashes {
			hashes[i] = uint32(plainHash(in.options.code(first + i)))
		}
		return
	}
	codes := in.stores[1].codes
	start, _ := span(in.options.ends, first)
	for i, end := range in.options.ends[first:][:len(hashes)] {
		hashes[i] = uint32(hashPadded(codes, start, end))
		start = end
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// code returns that of a node, which may be provisional.
func (in *interner) code(v uint32) string {
	if v >= uint32(in.base) {
		return in.options.code(int(v - uint32(in.base)))
	}
	return in.table.code(Node(v))
}

// findOrClaim returns the node of the k-th option, which is provisional if the table lacked it.
// If mayVary is set, the hash takes it on trust that the code is plain.
func (in *interner) findOrClaim(k int, h uint64, mayVary bool) uint32 {
	t := in.table
	own := uint32(in.base) + uint32(k)
	mask := uint64(len(t.slots) - 1)
	for i := t.home(h); ; i = (i + 1) & mask {
		slot := atomic.LoadUint64(&t.slots[i])
		if slot == 0 {
			if mayVary && !packed.IsPlain(in.code(own)) {
				in.varied.Store(true)
				return in.findOrClaim(k, plainHash(in.code(own)), false)
			}
			if atomic.CompareAndSwapUint64(&t.slots[i], 0, h<<32|uint64(own+1)) {
				in.claims[k] = uint32(i)
				return own
			}
			slot = atomic.LoadUint64(&t.slots[i])
		}
		if slot>>32 != h {
			continue
		}
		v := uint32(slot) - 1
		code, other := in.code(own), in.code(v)
		if code == other || !t.exact && packed.ComparePlain(code, other) == 0 {
			return v
		}
	}
}

// number is the second phase, for some options. It appends their nodes.
func (in *interner) number(to []Node, first, end int) []Node {
	numbers, firsts, base, added := in.numbers, in.firsts, int(in.base), in.added
	for i, v := range in.nodes[first:end] {
		// An old node has the index 0, whose number is not 0. This too is written without branches.
		index := max(int(v)-base+1, 0)
		number := int(numbers[index])
		isNew := oneIf(number == 0)
		number += (base + added) & -isNew
		numbers[index] = Node(number)
		firsts[added] = uint32(first + i)
		added += isNew
		to = append(to, Node(number&-oneIf(index > 0)|int(v)&-oneIf(index == 0)))
	}
	in.added = added
	return to
}

// commit adds the new positions to the table, each as it was first spelt. All options must be numbered.
func (in *interner) commit() {
	t := in.table
	for _, k := range in.firsts[:in.added] {
		slot := &t.slots[in.claims[in.nodes[k]-uint32(in.base)]]
		*slot = *slot>>32<<32 | uint64(t.push(in.options.code(int(k)))+1)
	}
	t.varied = t.varied || in.varied.Load()
	in.stores = [2]codeStore{} // or they would keep the codes alive once the table has outgrown them
}

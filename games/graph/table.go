package graph

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"hypergame/games/job"
	"hypergame/internal/hugepage"
	"hypergame/internal/packed"
)

// A table numbers positions in order of first mention, and keeps the first spelling of
// each. It holds no pointers per position, so the garbage collector never scans it.
type table struct {
	codes []byte // end to end, and never overwritten
	ends  []int  // where each code ends

	// An open-addressed index. A slot is the 32-bit hash of a plain code above node+1, or 0.
	slots []uint64

	spelling
}

// A spelling says how a table treats codes that are not plain.
type spelling struct {
	varied bool // it has met one
	exact  bool // each spelling gets a node of its own
}

// likelyHash is plainHash, but takes it on trust that a code is plain if all so far have been.
// So most games pay for spellings only when [table.intern] adds a position.
func (t *table) likelyHash(code string) uint64 {
	if t.varied {
		return plainHash(code)
	}
	return hash(code)
}

func (t *table) len() int { return len(t.ends) }

func (t *table) code(v Node) string {
	start := 0
	if v > 0 {
		start = t.ends[v-1]
	}
	return unsafe.String(&t.codes[start], t.ends[v]-start)
}

func (t *table) at(v Node) Position { return fromCode(t.code(v)) }

// home is the first slot to try. It grows with the hash, so moving to a larger
// index reads and writes memory in order.
func (t *table) home(h uint64) uint64 { return h >> t.shift() }

func (t *table) shift() uint { return uint(33 - bits.Len(uint(len(t.slots)))) }

// probe returns the node of a code, or else NoNode and a free slot. In that case it also returns
// the first node with another spelling of the position, if there is one.
func (t *table) probe(code string, h uint64) (v, other Node, free uint64) {
	other = NoNode
	for i := t.home(h); ; i = (i + 1) & uint64(len(t.slots)-1) {
		slot := t.slots[i]
		if slot == 0 {
			return NoNode, other, i
		}
		if slot>>32 != h {
			continue
		}
		v := Node(slot) - 1
		if t.code(v) == code {
			return v, NoNode, i
		}
		if (other == NoNode || v < other) && packed.ComparePlain(t.code(v), code) == 0 {
			other = v
		}
	}
}

// find returns the node of a position, and prefers one that is spelt alike.
func (t *table) find(code string) Node {
	v, other, _ := t.probe(code, plainHash(code))
	return max(v, other)
}

// spellsOtherwise reports whether t has one of some positions only in another spelling.
func (t *table) spellsOtherwise(positions ...Position) bool {
	return t.slots != nil && slices.ContainsFunc(positions, func(p Position) bool {
		v := t.find(p.bytes())
		return v != NoNode && t.at(v) != p
	})
}

// intern returns the node of a code, adding it if it is new. The hash is one that
// [table.likelyHash] has given. There must be room: see reserve.
func (t *table) intern(code string, h uint64) Node {
	v, other, free := t.probe(code, h)
	if v != NoNode {
		return v
	}
	if other == NoNode && !packed.IsPlain(code) {
		t.varied = true
		if right := plainHash(code); right != h {
			return t.intern(code, right)
		}
	}
	if other != NoNode && !t.exact {
		return other
	}
	v = t.push(code)
	t.slots[free] = h<<32 | uint64(v+1)
	return v
}

// push adds a code without indexing it. Unless it is plain, the caller must set varied.
func (t *table) push(code string) Node {
	t.codes = append(t.codes, code...)
	t.ends = append(t.ends, len(t.codes))
	return Node(len(t.ends) - 1)
}

// add is intern for one position at a time.
func (t *table) add(ctx context.Context, p Position) (Node, error) {
	code := p.bytes()
	if err := t.reserve(ctx, 1, len(code)); err != nil {
		return NoNode, err
	}
	return t.intern(code, t.likelyHash(code)), nil
}

// reserve makes room to intern n more codes of the given total size.
func (t *table) reserve(ctx context.Context, n, size int) error {
	if err := t.grow(ctx, n, size); err != nil {
		return err
	}
	return t.reindex(ctx, t.len()+n)
}

// grow makes room to push n more codes of the given total size.
func (t *table) grow(ctx context.Context, n, size int) (err error) {
	if t.len()+n > MaxNodes {
		return fmt.Errorf("a graph can have at most %s positions", job.Count(MaxNodes))
	}
	if t.codes, err = job.Grow(ctx, t.codes, size); err != nil {
		return err
	}
	t.ends, err = job.Grow(ctx, t.ends, n)
	return err
}

// reindex sees that there is an index, at most three quarters full with n codes.
func (t *table) reindex(ctx context.Context, n int) error {
	if n < len(t.slots)/4*3 {
		return nil
	}
	size := max(8, 1<<bits.Len(uint(n/3*4+4)))
	if err := job.Reserve(ctx, size, 8); err != nil {
		return err
	}
	next := table{slots: hugepage.Make[uint64](size)}
	// A new page that is read before it is written costs two faults, and is then no huge page.
	for part := range slices.Chunk(next.slots, 1<<20) {
		clear(part)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	count := len(t.slots)
	slotAt := func(i int) uint64 { return t.slots[i] }
	if t.slots == nil {
		count = t.len()
		slotAt = func(v int) uint64 { return t.likelyHash(t.code(Node(v)))<<32 | uint64(v+1) }
	}
	for k := range count {
		if k&0xFFFF == 0xFFFF && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if slot := slotAt(k); slot != 0 {
			i := next.home(slot >> 32)
			for next.slots[i] != 0 {
				i = (i + 1) & uint64(size-1)
			}
			next.slots[i] = slot
		}
	}
	t.slots = next.slots
	return nil
}

// labels returns the first n positions. They share the table's bytes and stay
// valid as it grows.
func (t *table) labels(n int) *Labels {
	kept := spelling{varied: t.varied, exact: t.exact && t.varied}
	return &Labels{n: n, packed: &table{codes: t.codes, ends: t.ends[:n], spelling: kept}}
}

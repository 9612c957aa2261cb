package box

import (
	"context"
	"encoding/binary"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/job"
)

const (
	// pageSize is a count of entries, with which the spare bytes of a page still fit in
	// a whole number of the allocator's pages. Files depend on it.
	pageSize = 1<<16 - 64

	spareBytes = 8  // at the end of a page, so that an entry is always one load
	maxWidth   = 57 // bits that such a load covers, wherever in a byte they start
)

// A table holds a number for each node, at first 0. Each page has as many bits
// for an entry as its greatest needs, or as the page before has if that is more.
type table []page

// A page holds its entries end to end, each from its lowest bit up.
type page struct {
	data  []byte
	width uint // of an entry, in bits
}

// newTable returns a table for n nodes and the one after them.
func newTable(n int) table {
	t := make(table, n/pageSize+1)
	empty := make([]byte, spareBytes)
	for i := range t {
		t[i].data = empty
	}
	return t
}

func (t table) get(v graph.Node) uint64 { return t[uint32(v)/pageSize].get(uint(uint32(v) % pageSize)) }

// put is set for an entry that is known to fit its page.
func (t table) put(v graph.Node, entry uint64) {
	t[uint32(v)/pageSize].put(uint(uint32(v)%pageSize), entry)
}

// set changes the entry of v, and widens its page if need be.
func (t table) set(ctx context.Context, v graph.Node, entry uint64) error {
	i := uint32(v) / pageSize
	if p := &t[i]; entry>>p.width != 0 {
		// The page before is a good guess, which saves widening bit by bit.
		if err := p.widen(ctx, max(uint(bits.Len64(entry)), t[max(i, 1)-1].width)); err != nil {
			return err
		}
	}
	t.put(v, entry)
	return nil
}

func (p *page) mask() uint64 { return 1<<(p.width&63) - 1 }

func (p *page) get(i uint) uint64 {
	at := i * p.width
	return binary.LittleEndian.Uint64(p.data[at/8:]) >> (at % 8) & p.mask()
}

func (p *page) put(i uint, entry uint64) {
	at := i * p.width
	word := p.data[at/8:]
	others := binary.LittleEndian.Uint64(word) &^ (p.mask() << (at % 8))
	binary.LittleEndian.PutUint64(word, others|entry<<(at%8))
}

func (p *page) widen(ctx context.Context, width uint) error {
	if err := job.Reserve(ctx, pageSize, 8); err != nil { // more than it takes, as a trifle would go unseen
		return err
	}
	wider := page{make([]byte, pageSize/8*width+spareBytes), width}
	for i := uint(0); i < pageSize && p.width > 0; i++ {
		if entry := p.get(i); entry != 0 {
			wider.put(i, entry)
		}
	}
	*p = wider
	return nil
}

// count returns how often each entry occurs among the first n nodes.
func (t table) count(ctx context.Context, n int) (counts []int, err error) {
	meter := job.Start(ctx, "counting", "positions")
	for first := 0; first < n; first += pageSize {
		p := t[first/pageSize]
		entries := min(pageSize, n-first)
		for i := range uint(entries) {
			entry := int(p.get(i))
			if entry >= len(counts) {
				counts, err = job.Grow(ctx, counts, entry+1-len(counts))
				if err != nil {
					return nil, err
				}
				counts = counts[:entry+1]
			}
			counts[entry]++
		}
		if err := meter.Add(entries); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

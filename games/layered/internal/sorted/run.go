// Package sorted holds large sets of positions in a few bytes each.
//
// A [Run] is a set in the order of its keys, which are the plain codes of package packed.
// Each key is stored as the bytes by which it differs from the one before, as in the tables of
// a log-structured merge tree. Beside its key, a position has a spelling: what equality ignores, such as that a 1
// was written True, or that a tuple was a named one. For most positions it is empty.
//
// No key is a prefix of another. Nothing here hashes: positions are told apart by sorting a
// [Batch] of them, and looked up by going through that and a run together.
package sorted

import (
	"context"
	"encoding/binary"

	"hypergame/games/layered/internal/pagefile"
)

// A Run is an immutable set of positions, in memory or in a file. It is safe for concurrent use.
type Run struct {
	index []pagefile.Entry
	pages []*page // or nil, if they are in the file
	file  *pagefile.File
	cache *pagefile.Cache
}

// FromFile returns the run that [Run.Write] wrote. The cache may be nil.
func FromFile(f *pagefile.File, cache *pagefile.Cache) *Run {
	return &Run{index: f.Pages, file: f, cache: cache}
}

// Write writes r to a file with a header, and returns the file's size.
func (r *Run) Write(ctx context.Context, path string, header any) (int64, error) {
	if r.file != nil {
		return r.file.Copy(ctx, path, header)
	}
	return pagefile.Write(ctx, path, header, r.index, func(i int) []byte { return r.pages[i].data })
}

// Len returns the number of positions.
func (r *Run) Len() int { return pagefile.Len(r.index) }

func (r *Run) page(i int) (*page, error) {
	if r.file == nil {
		return r.pages[i], nil
	}
	return pagefile.Load(r.cache, r.file, i, decodePage)
}

// A page ends when it has so many records, or so many bytes.
const (
	pageRecords = 1 << 12
	pageBytes   = 1 << 16
)

// restartEvery is the distance between the records that hold their whole key.
const restartEvery = 16

// A page is some records, end to end. Each has two varints: the length of the prefix that its
// key shares with the last, and twice the length of the rest. The rest follows. If 1 was added to
// the second varint, the length of a spelling and its bytes come after that.
type page struct {
	data     []byte
	restarts []uint32 // the offsets of the records that hold their whole key
}

// record returns the parts of the record at an offset, and the offset of the next.
func (p *page) record(at int) (shared int, rest, spelling []byte, next int) {
	shared, size := int(p.data[at]), int(p.data[at+1])
	if (shared|size)&0x80 != 0 || size&1 != 0 {
		return p.longRecord(at)
	}
	next = at + 2 + size/2
	return shared, p.data[at+2 : next], nil, next
}

// longRecord is record for any record. If that is malformed, the next offset is past the data.
func (p *page) longRecord(at int) (shared int, rest, spelling []byte, next int) {
	number := func() int {
		n, size := binary.Uvarint(p.data[min(at, len(p.data)):])
		if size <= 0 || n > 1<<31 {
			at = len(p.data) + 1
			return 0
		}
		at += size
		return int(n)
	}
	take := func(size int) []byte {
		at += size
		if at > len(p.data) {
			return nil
		}
		return p.data[at-size : at]
	}
	shared = number()
	size := number()
	rest = take(size / 2)
	if size&1 != 0 {
		spelling = take(number())
	}
	return shared, rest, spelling, at
}

// decodePage finds the restarts of a page from a file, and checks that each record lies within it.
func decodePage(data []byte, count int) (p *page, size int, ok bool) {
	p = &page{data: data, restarts: make([]uint32, 0, min(count, len(data))/restartEvery+1)}
	at, keySize := 0, 0
	for i := range count {
		if i%restartEvery == 0 {
			p.restarts = append(p.restarts, uint32(at))
			keySize = 0
		}
		if at+2 > len(data) {
			return nil, 0, false
		}
		shared := int(data[at])
		restSize := int(data[at+1]) / 2
		if (data[at]|data[at+1])&0x80 == 0 && data[at+1]&1 == 0 {
			at += 2 + restSize
		} else {
			var rest []byte
			shared, rest, _, at = p.longRecord(at)
			restSize = len(rest)
		}
		if shared > keySize {
			return nil, 0, false
		}
		keySize = shared + restSize
	}
	return p, cap(data) + 4*len(p.restarts), at == len(data) && count > 0
}

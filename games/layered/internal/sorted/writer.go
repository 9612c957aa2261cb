package sorted

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"hypergame/games/layered/internal/pagefile"
)

// A Writer makes a run in memory. The zero value is empty.
type Writer struct {
	run   Run
	page  page // that is being filled
	count int  // of its records
	last  []byte
	splitter
}

// AddCode is [Writer.Add] for a position as it is spelt.
func (w *Writer) AddCode(code []byte) { w.Add(w.split(code)) }

// Add adds a position, whose key must be greater than those so far.
func (w *Writer) Add(key, spelling []byte) {
	if w.count == pageRecords || len(w.page.data) >= pageBytes {
		w.endPage()
	}
	data := w.page.data
	shared := 0
	if w.count%restartEvery == 0 {
		w.page.restarts = append(w.page.restarts, uint32(len(data)))
	} else {
		shared = commonPrefix(w.last, key)
	}
	rest := key[shared:]
	data = binary.AppendUvarint(data, uint64(shared))
	data = binary.AppendUvarint(data, uint64(2*len(rest)+min(len(spelling), 1)))
	data = appendKey(data, rest)
	if len(spelling) > 0 {
		data = binary.AppendUvarint(data, uint64(len(spelling)))
		data = append(data, spelling...)
	}
	w.page.data = data
	w.count++
	w.last = appendKey(w.last[:0], key)
}

func (w *Writer) endPage() {
	full := &page{slices.Clone(w.page.data), slices.Clone(w.page.restarts)}
	_, first, _, _ := full.record(0)
	w.run.add(pagefile.Entry{Count: w.count, First: first}, full)
	w.page = page{w.page.data[:0], w.page.restarts[:0]}
	w.count = 0
}

// Run returns the positions that were added. No more may be added.
func (w *Writer) Run() *Run {
	if w.count > 0 {
		w.endPage()
	}
	run := w.run
	return &run
}

// add appends a page to a run that is being made.
func (r *Run) add(e pagefile.Entry, p *page) {
	e.Start = r.Len()
	r.index = append(r.index, e)
	r.pages = append(r.pages, p)
}

// commonPrefix returns the number of bytes at the start of a and b that are equal.
func commonPrefix(a, b []byte) int {
	n := 0
	size := min(len(a), len(b))
	for ; n+8 <= size; n += 8 {
		differ := binary.BigEndian.Uint64(a[n:]) ^ binary.BigEndian.Uint64(b[n:])
		if differ != 0 {
			return n + bits.LeadingZeros64(differ)/8
		}
	}
	for n < size && a[n] == b[n] {
		n++
	}
	return n
}

// appendKey is append for a few bytes. Where both slices have the room, it copies a
// fixed number, which is several times as quick as a call to memmove.
func appendKey(to, key []byte) []byte {
	const size = 16
	end := len(to)
	if len(key) > size || cap(key) < size || cap(to)-end < size {
		return append(to, key...)
	}
	bytes := [size]byte(key[:size])
	*(*[size]byte)(to[end : end+size]) = bytes
	return to[:end+len(key)]
}

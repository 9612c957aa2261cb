package sorted

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"hypergame/internal/packed"
)

// A Batch is a list of positions, perhaps with repeats, that can be sorted. They must come to
// less than 4 GB. The zero value is empty.
type Batch struct {
	data  []byte // for each: the sizes of its key and its spelling, in 4 bytes each, and then those two
	items []item
	spare []item
	splitter
}

// An item stands for a position while a batch is sorted.
type item struct {
	word   uint64 // eight bytes of its key, so that most steps need not look at the key
	offset uint32 // in the data
	number uint32 // in order of adding
}

// Reset empties b, and keeps its memory.
func (b *Batch) Reset() {
	b.data = b.data[:0]
	b.items = b.items[:0]
}

// Add adds a position, given as its key and its spelling.
func (b *Batch) Add(key, spelling []byte) {
	offset := len(b.data)
	data := slices.Grow(packed.GrowAhead(b.data), 8+len(key)+len(spelling)+8) // so that word may read past the end
	data = binary.LittleEndian.AppendUint64(data, uint64(len(key))|uint64(len(spelling))<<32)
	data = append(data, key...)
	if len(spelling) > 0 {
		data = append(data, spelling...)
	}
	b.data = data
	it := item{offset: uint32(offset), number: uint32(len(b.items))}
	it.word = word(b.key(it), 0)
	b.items = append(packed.GrowAhead(b.items), it)
}

// AddCode adds a position, given as it is spelt.
func (b *Batch) AddCode(code []byte) { b.Add(b.split(code)) }

// A splitter is the memory for taking a code apart.
type splitter struct{ parts []byte }

// split returns the key and the spelling of a code, valid until the next call.
func (s *splitter) split(code []byte) (key, spelling []byte) {
	if packed.IsPlain(unsafe.String(&code[0], len(code))) {
		return code, nil
	}
	s.parts, _ = packed.AppendPlain(s.parts[:0], code)
	size := len(s.parts)
	s.parts = packed.AppendSpelling(s.parts, code)
	return s.parts[:size], s.parts[size:]
}

func (b *Batch) key(it item) []byte {
	start := it.offset + 8
	return b.data[start : start+binary.LittleEndian.Uint32(b.data[it.offset:])]
}

func (b *Batch) spelling(it item) []byte {
	sizes := binary.LittleEndian.Uint64(b.data[it.offset:])
	start := it.offset + 8 + uint32(sizes)
	return b.data[start : start+uint32(sizes>>32)]
}

// word returns eight bytes of a key in a batch as a number, with zeros past its end.
func word(key []byte, from int) uint64 {
	w := binary.BigEndian.Uint64(key[from : from+8])
	return w &^ (^uint64(0) >> (8 * uint(min(len(key)-from, 8))))
}

// Sort puts the positions in the order of their keys.
//
// It is a radix sort that takes the most significant byte first, and caches eight bytes of
// each key beside its item. Its time is linear in the bytes that tell the keys apart.
func (b *Batch) Sort() {
	b.spare = slices.Grow(b.spare[:0], len(b.items))[:len(b.items)]
	b.sort(b.items, 0)
}

// fewItems are quicker to sort by insertion.
const fewItems = 32

// sort sorts items whose keys agree before an offset, and whose words start there.
func (b *Batch) sort(items []item, from int) {
	if len(items) <= fewItems {
		b.sortFew(items, from)
		return
	}
	var differ uint64
	for _, it := range items {
		differ |= it.word ^ items[0].word
	}
	if differ == 0 {
		b.sortTies(items, from)
		return
	}

	shift := uint(max(bits.Len64(differ)-8, 0)) & 63
	var ends [256]uint32
	for _, it := range items {
		ends[uint8(it.word>>shift)]++
	}
	total := uint32(0)
	for digit, count := range ends {
		ends[digit] = total
		total += count
	}
	spare := b.spare[:len(items)]
	copy(spare, items)
	for _, it := range spare {
		end := &ends[uint8(it.word>>shift)]
		items[*end] = it
		*end++
	}

	start := uint32(0)
	for _, end := range &ends {
		if end-start > 1 {
			b.sort(items[start:end], from)
		}
		start = end
	}
}

func (b *Batch) sortFew(items []item, from int) {
	for i, it := range items {
		for ; i > 0 && items[i-1].word > it.word; i-- {
			items[i] = items[i-1]
		}
		items[i] = it
	}
	for start := 0; start < len(items); {
		end := start + 1
		for end < len(items) && items[end].word == items[start].word {
			end++
		}
		if end-start > 1 {
			b.sortTies(items[start:end], from)
		}
		start = end
	}
}

// sortTies sorts items whose words are equal too. If one key ends there, all do.
func (b *Batch) sortTies(items []item, from int) {
	for differ := uint64(0); differ == 0; {
		from += 8
		if from >= len(b.key(items[0])) {
			return
		}
		for i, it := range items {
			items[i].word = word(b.key(it), from)
			differ |= items[i].word ^ items[0].word
		}
	}
	b.sort(items, from)
}

// Distinct returns the positions of a sorted batch.
func (b *Batch) Distinct() *Run {
	var w Writer
	b.writeDistinct(&w)
	return w.Run()
}

// writeDistinct adds the distinct positions of a sorted batch to w. Of several spellings it takes the
// greatest, so that the choice does not depend on their order, and a named tuple beats a plain one.
func (b *Batch) writeDistinct(w *Writer) {
	for i := 0; i < len(b.items); {
		first := b.items[i]
		key := b.key(first)
		spelling := b.spelling(first)
		for i++; i < len(b.items) && b.items[i].word == first.word && bytes.Equal(b.key(b.items[i]), key); i++ {
			if other := b.spelling(b.items[i]); bytes.Compare(other, spelling) > 0 {
				spelling = other
			}
		}
		w.Add(key, spelling)
	}
}

// Join calls match for each position of a sorted batch that is in a run, in order. It gives
// the position's number in order of adding, and its index in the run.
//
// Each side skips ahead to the other, as in a leapfrog join, so the time is about that for the shorter.
func (b *Batch) Join(r *Run, match func(number, index int)) error {
	c := r.Cursor()
	for items := b.items; len(items) > 0; {
		if c.Seek(b.key(items[0])) {
			match(int(items[0].number), c.Index)
			items = items[1:]
			continue
		}
		if c.Ended() {
			break
		}
		items = items[1:]
		skip := gallop(len(items), func(i int) bool { return bytes.Compare(b.key(items[i]), c.Key) < 0 })
		items = items[skip:]
	}
	return c.Err()
}

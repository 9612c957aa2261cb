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
	data   []byte // for each: the sizes of its key and its spelling, in 4 bytes each, and then those two
	items  []item
	spare  []item
	counts []uint32
	sink   byte // keeps the compiler from dropping the reads of warm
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
	if room := 8 + len(key) + len(spelling) + 16; cap(b.data)-offset < room { // word and appendKey go past the end
		b.data = slices.Grow(b.data, max(room, offset/2))
	}
	data := binary.LittleEndian.AppendUint64(b.data, uint64(len(key))|uint64(len(spelling))<<32)
	data = appendKey(data, key)
	if len(spelling) > 0 {
		data = append(data, spelling...)
	}
	b.data = data
	b.items = append(b.items, item{word(data[offset+8:][:len(key)], 0), uint32(offset), uint32(len(b.items))})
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
// It is a radix sort that takes the most significant digit first, and caches eight bytes of
// each key beside its item. Its time is linear in the bytes that tell the keys apart.
func (b *Batch) Sort() {
	b.spare = slices.Grow(b.spare[:0], len(b.items))[:len(b.items)]
	b.sort(b.items, 0)
}

// fewItems are quicker to sort by insertion.
const fewItems = 24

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

	// A digit has about as many values as there are items, since few of them tend to occur.
	width := min(bits.Len(uint(len(items)))+1, maxDigit)
	shift := uint(max(bits.Len64(differ)-width, 0)) & 63
	b.distribute(items, shift, differ>>shift)

	for start := 0; start < len(items); {
		digit := items[start].word >> shift
		end := start + 1
		for end < len(items) && items[end].word>>shift == digit {
			end++
		}
		bucket := items[start:end]
		if len(items) > inCache && len(bucket) <= inCache {
			b.warm(bucket)
		}
		if len(bucket) > 1 {
			b.sort(bucket, from)
		}
		start = end
	}
}

// maxDigit is the most bits that one pass sorts by.
const maxDigit = 16

// distribute sorts items by counting. Their digits are the bits of a mask, in their words after a shift.
func (b *Batch) distribute(items []item, shift uint, mask uint64) {
	b.counts = slices.Grow(b.counts[:0], int(mask)+1)[:mask+1]
	next, spare := b.counts, b.spare[:len(items)]
	clear(next)
	shift &= 63
	for i, it := range items {
		next[it.word>>shift&mask]++
		spare[i] = it
	}
	total := uint32(0)
	for digit, count := range next {
		next[digit] = total
		total += count
	}
	for _, it := range spare {
		at := &next[it.word>>shift&mask]
		items[*at] = it
		*at++
	}
}

// inCache is a number of items whose keys fit in the cache.
const inCache = 1 << 12

// warm reads the keys of some items. In a loop that does nothing else the cache misses overlap,
// so this and the work on those keys together take less time than that work alone would.
func (b *Batch) warm(items []item) {
	sum := byte(0)
	for _, it := range items {
		sum += b.data[it.offset] + b.data[it.offset+8]
	}
	b.sink = sum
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

// warmAhead warms the next items from the i-th on, unless that has been done. It is given
// and returns the end of those that have been warmed.
func (b *Batch) warmAhead(i, warmed int) int {
	if i < warmed {
		return warmed
	}
	warmed = min(i+128, len(b.items))
	b.warm(b.items[i:warmed])
	return warmed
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
	for i, warmed := 0, 0; i < len(b.items); {
		warmed = b.warmAhead(i, warmed)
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
	warmed := 0
	for items := b.items; len(items) > 0; {
		warmed = b.warmAhead(len(b.items)-len(items), warmed)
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

package graph

import (
	"slices"
	"unsafe"

	"hypergame/internal/packed"
)

// Options collects a ruleset's answers for a batch of positions. It holds the codes of all the
// options end to end, so that a batch needs no allocation for each. The zero value is empty.
type Options struct {
	codes []byte
	ends  []int // where each option ends in codes
	rows  []int // where the options of each position end in ends
}

// Add adds an option to the current position.
func (o *Options) Add(p Position) { o.end(p.appendTo(o.codes)) }

// AddInt is Add(Int(n)) without the garbage.
func (o *Options) AddInt(n int64) { o.end(packed.AppendInt(o.codes, n)) }

// AddInts is Add(Ints(items...)) without the garbage.
func (o *Options) AddInts(items ...int64) { o.end(appendInts(o.codes, items)) }

// AddString is Add(String(s)) without the garbage.
func (o *Options) AddString(s string) {
	o.end(append(packed.AppendHead(o.codes, packed.String, len(s)), s...))
}

// AddBinary adds options that [Position.AppendBinary] wrote one after another, each
// up to its offset in ends. It does not check the bytes.
func (o *Options) AddBinary(codes []byte, ends []int) {
	o.codes, o.ends = packed.GrowAhead(o.codes), packed.GrowAhead(o.ends)
	for _, end := range ends {
		o.ends = append(o.ends, len(o.codes)+end)
	}
	o.codes = append(o.codes, codes...)
}

// AddBinaryRows adds the options of several positions, as [Options.AddBinary] and [Options.Next]
// would for each. The options of a position go up to its index in rows, which counts the ends.
func (o *Options) AddBinaryRows(codes []byte, ends, rows []int) {
	o.rows = appendShifted(o.rows, rows, len(o.ends))
	o.ends = appendShifted(o.ends, ends, len(o.codes))
	o.codes = append(packed.GrowAhead(o.codes), codes...)
}

// appendShifted appends each of some offsets plus a base.
func appendShifted(all, offsets []int, base int) []int {
	n := len(all)
	all = slices.Grow(packed.GrowAhead(all), len(offsets))[:n+len(offsets)]
	added := all[n:][:len(offsets)]
	for i, offset := range offsets {
		added[i] = base + offset
	}
	return all
}

// end takes the codes with one more option appended.
func (o *Options) end(codes []byte) {
	o.codes = codes
	o.ends = append(o.ends, len(codes))
}

// Next ends the options of the current position.
func (o *Options) Next() { o.rows = append(o.rows, len(o.ends)) }

// Len returns the number of positions answered.
func (o *Options) Len() int { return len(o.rows) }

// Of returns the options of the i-th position.
func (o *Options) Of(i int) []Position {
	start, end := span(o.rows, i)
	options := make([]Position, 0, end-start)
	for k := start; k < end; k++ {
		from, to := span(o.ends, k)
		options = append(options, fromCode(string(o.codes[from:to])))
	}
	return options
}

// code returns the bytes of the k-th option, valid until the next reset.
func (o *Options) code(k int) string {
	from, to := span(o.ends, k)
	return unsafe.String(&o.codes[from], to-from)
}

// Binary returns the options of the i-th position as [Position.AppendBinary] would
// write them, one after another. The bytes are valid until the next Reset.
func (o *Options) Binary(i int) []byte {
	first, last := span(o.rows, i)
	if first == last {
		return nil
	}
	start, _ := span(o.ends, first)
	return o.codes[start:o.ends[last-1]]
}

// Count returns the number of options of the i-th position.
func (o *Options) Count(i int) int {
	first, last := span(o.rows, i)
	return last - first
}

// First returns the index of the i-th position's first option, among all the options.
// First(Len()) is their number.
func (o *Options) First(i int) int {
	if i == 0 {
		return 0
	}
	return o.rows[i-1]
}

// Size returns the bytes in the codes of all the options.
func (o *Options) Size() int { return len(o.codes) }

// Code returns the k-th of all the options as [Position.AppendBinary] would write it.
// The bytes are valid until the next Reset.
func (o *Options) Code(k int) []byte {
	start, end := span(o.ends, k)
	return o.codes[start:end]
}

// Reset empties o, and keeps its memory for the next batch.
func (o *Options) Reset() { *o = Options{o.codes[:0], o.ends[:0], o.rows[:0]} }

// span returns the range of the i-th item, given where each item ends.
func span(ends []int, i int) (start, end int) {
	if i > 0 {
		start = ends[i-1]
	}
	return start, ends[i]
}

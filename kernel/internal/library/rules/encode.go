package rules

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	"hypergame/games/graph"
	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/int192"
	"hypergame/kernel/internal/cell/object"
)

// maxCode is the size of the largest position that is not left to the interpreter, which knows the limits.
const maxCode = 1 << 19

// smallPoints has the bits in which the points from (0, 0) to (127, 127) differ from the first.
const smallPoints = 0x7F<<36 | 0x7F<<8

// encode appends the code of a position, which lies within depth others.
func (w *worker) encode(code []byte, x word.Word, depth int) []byte {
	switch x.Kind() {
	case word.TupleKind:
		return w.encodeItems(appendHead(code, packed.Tuple, x.Length()), w.Items(x), depth)
	case word.IntKind:
		return packed.AppendInt(code, int64(x>>1))
	case word.PointKind:
		first, second := x.Coordinates()
		code = append(code, packed.Tuple, 2)
		code = packed.AppendInt(code, int64(first>>1))
		return packed.AppendInt(code, int64(second>>1))
	case word.TextKind, word.CharKind:
		return w.encodeText(code, x)
	case word.WideKind:
		return appendWide(code, w.Wide(x))
	case word.FrozenSetKind:
		return w.encodeSet(code, x, depth)
	case word.ObjectKind, word.RecordKind:
		return w.encodeInstance(code, x, depth)
	case word.NoneKind:
		return append(code, packed.None)
	case word.BoolKind:
		return append(code, packed.False+byte(x.Offset()))
	}
	arena.Require(x.Is(word.NumberKind))
	n := object.ToBig(w.Box(x))
	arena.Require(n != nil)
	code = append(code, graph.BigInt(n).Code()...)
	w.checkSize(code, 0)
	return code
}

// checkSize bails out if the option in hand is too large with n more bytes.
func (w *worker) checkSize(code []byte, n int) {
	if len(code)+n > w.codeLimit {
		arena.Bail(arena.TooLarge)
	}
}

func (w *worker) encodeItems(code []byte, items []word.Word, depth int) []byte {
	if depth > maxNesting {
		arena.Bail(arena.TooLarge)
	}
	w.checkSize(code, len(items))
	for _, item := range items {
		switch {
		case isOwnCode(item):
			code = append(code, byte(item>>1))
		case item&^smallPoints == word.Origin:
			code = append(code, packed.Tuple, 2, byte(item>>36), byte(item>>8))
		case item&1 == 0:
			code = packed.AppendInt(code, int64(item>>1))
		default:
			code = w.encode(code, item, depth+1)
		}
	}
	return code
}

// appendHead is [packed.AppendHead], with the common case inlined.
func appendHead(code []byte, tag byte, n int) []byte {
	if n < 0x80 {
		return append(code, tag, byte(n))
	}
	return packed.AppendHead(code, tag, n)
}

func (w *worker) encodeText(code []byte, x word.Word) []byte {
	chars := []word.Word{x}
	if x.Is(word.TextKind) {
		chars = w.Items(x)
	}
	w.checkSize(code, len(chars))
	all := slices.Grow(appendHead(code, packed.String, len(chars)), len(chars))
	if putASCII(all[len(all):cap(all)], chars) {
		return all[:len(all)+len(chars)]
	}
	return append(code, graph.String(w.Text(x)).Code()...)
}

func appendWide(code []byte, n int192.Int) []byte {
	if n.IsInt64() {
		return packed.AppendInt(code, int64(n.Low))
	}
	if n.Middle|n.High == 0 { // a board of 64 bits
		return binary.BigEndian.AppendUint64(append(code, packed.Positive, 8), n.Low)
	}
	tag := byte(packed.Positive)
	if n.Negative() {
		tag = packed.Negative
	}
	magnitude := n.Bytes()
	size := (n.BitLength() + 7) / 8
	return append(append(code, tag, byte(size)), magnitude[len(magnitude)-size:]...)
}

func (w *worker) encodeInstance(code []byte, x word.Word, depth int) []byte {
	class := x.Length()
	if head := w.classes.heads[class]; head != "" {
		return w.encodeItems(append(code, head...), w.Fields(x), depth)
	}
	members := w.classes.members[class]
	arena.Require(len(members) > 0)
	i := w.MemberIndex(x)
	arena.Require(i >= 0 && members[i] != "")
	return append(code, members[i]...)
}

// A codedMember says where the code of a set's member lies, and where its plain code does.
type codedMember struct{ start, end, plainStart, plainEnd int }

// encodeSet appends a frozenset, whose members stand in the order of their plain codes.
func (w *worker) encodeSet(code []byte, set word.Word, depth int) []byte {
	mark := w.Mark()
	members := w.Items(w.Members(set))
	code = appendHead(code, packed.Set, len(members))
	var union, differences word.Word
	for _, member := range members {
		union |= member
		differences |= member ^ word.Origin
	}
	if union&^0xFE == 0 || differences&^smallPoints == 0 { // their codes are in the order of their words
		word.Sort(members)
		code = w.encodeItems(code, members, depth)
	} else {
		code = w.encodeSorted(code, members, depth)
	}
	w.Release(mark)
	return code
}

// encodeSorted appends some members in the order of their plain codes.
func (w *worker) encodeSorted(code []byte, members []word.Word, depth int) []byte {
	first, start := len(w.members), len(code)
	for i := range members {
		before := len(code)
		code = w.encodeItems(code, members[i:i+1], depth)
		w.members = append(w.members, codedMember{start: before - start, end: len(code) - start})
	}
	coded := w.members[first:]
	scratch := append(w.scratch[:0], code[start:]...)
	for i := range coded {
		c := &coded[i]
		c.plainStart = len(scratch)
		scratch, _ = packed.AppendPlain(scratch, code[start+c.start:start+c.end])
		c.plainEnd = len(scratch)
	}
	slices.SortFunc(coded, func(a, b codedMember) int {
		return bytes.Compare(scratch[a.plainStart:a.plainEnd], scratch[b.plainStart:b.plainEnd])
	})
	code = code[:start]
	for _, c := range coded {
		code = append(code, scratch[c.start:c.end]...)
	}
	w.members = w.members[:first]
	w.scratch = scratch
	return code
}

// encodeCommon is the fast case of [worker.encode], for a whole array of options. It knows ints,
// bools, ASCII strings and tuples. It makes no call, and so keeps its variables in registers.
//
// It writes to a buffer from an offset on, and where each option ends to ends. It returns how many
// it has done when it meets anything else, or lacks room.
func encodeCommon(heap []word.Word, options word.Word, buffer []byte, at int, ends []int) (count int) {
	const (
		short   = 0x80 // a length below this is one byte
		maxSize = 24   // of any token but a string
	)
	var outer [8]struct{ next, end int32 } // where to go on in the tuples that are open
	depth := 0
	next, end := options.Offset(), options.Offset()+options.Length()
	for next < end && at+maxSize <= len(buffer) {
		x := heap[next]
		next++
		switch {
		case isOwnCode(x):
			buffer[at] = byte(x >> 1)
			at++
		case x&^smallPoints == word.Origin:
			binary.LittleEndian.PutUint32(buffer[at:], packed.Tuple|2<<8|uint32(x>>36)<<16|uint32(x>>8)<<24)
			at += 4
		case x.Is(word.TupleKind) && x.Length() < short && depth < len(outer):
			buffer[at], buffer[at+1] = packed.Tuple, byte(x.Length())
			at += 2
			outer[depth].next, outer[depth].end = int32(next), int32(end)
			depth++
			next, end = x.Offset(), x.Offset()+x.Length()
		case x&1 == 0:
			at = putInt(buffer, at, x)
		case x.Is(word.PointKind):
			first, second := x.Coordinates()
			buffer[at], buffer[at+1] = packed.Tuple, 2
			at = putInt(buffer, putInt(buffer, at+2, first), second)
		case x.Is(word.TextKind) && x.Length() < short && at+2+x.Length() <= len(buffer):
			buffer[at], buffer[at+1] = packed.String, byte(x.Length())
			if !putASCII(buffer[at+2:], heap[x.Offset():][:x.Length()]) {
				return count
			}
			at += 2 + x.Length()
		case x.Is(word.CharKind) && x.Offset() < utf8.RuneSelf:
			buffer[at], buffer[at+1], buffer[at+2] = packed.String, 1, byte(x.Offset())
			at += 3
		case x.Is(word.BoolKind):
			buffer[at] = packed.False + byte(x.Offset())
			at++
		default:
			return count
		}
		if next < end && depth > 0 {
			continue
		}
		for next == end && depth > 0 {
			depth--
			next, end = int(outer[depth].next), int(outer[depth].end)
		}
		if depth == 0 {
			ends[count] = at
			count++
		}
	}
	return count
}

// isOwnCode reports whether x is an int whose code is that byte.
func isOwnCode(x word.Word) bool { return bits.RotateLeft64(uint64(x), -1) < packed.None }

// putInt is [packed.AppendInt] for the word of an int, where there is room. It returns the end.
func putInt(buffer []byte, at int, x word.Word) int {
	rest := uint64(x) >> 1
	if rest >= packed.None {
		buffer[at] = packed.Int
		at++
		for rest = uint64(x ^ x>>63); rest >= 0x80; rest >>= 7 { // the word is the int's zigzag form, but for its sign
			buffer[at] = byte(rest) | 0x80
			at++
		}
	}
	buffer[at] = byte(rest)
	return at + 1
}

// putASCII writes a byte for each character, and reports whether that is their UTF-8.
func putASCII(text []byte, chars []word.Word) bool {
	var union word.Word
	text = text[:len(chars)]
	for i, c := range chars {
		text[i] = byte(c >> 32)
		union |= c
	}
	return union.Offset() < utf8.RuneSelf
}

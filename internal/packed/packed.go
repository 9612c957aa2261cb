// Package packed has the canonical bytes of a position, for those who read and
// write them directly. The .hgame format stores them, so they can never change.
package packed

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"
)

// The first byte of a code. A byte below None is that integer.
const (
	None     = 0xF0 + iota
	False    // nothing follows
	True     // nothing follows
	Int      // a signed varint
	Positive // beyond int64: a length, then big-endian bytes
	Negative // likewise
	String   // a length, then the bytes
	Tuple    // a count, then the items
	Set      // a count, then the members, in the order of their plain codes
	Record   // a length, the label of a class, then a tuple of fields or the name of an enum's member
	Alias    // likewise, but it equals the code after the label, as a named tuple does
)

// AppendHead appends a tag with its length or count.
func AppendHead(code []byte, tag byte, n int) []byte {
	return binary.AppendUvarint(append(code, tag), uint64(n))
}

// AppendInt appends the code of n.
func AppendInt(code []byte, n int64) []byte {
	if 0 <= n && n < None {
		return append(code, byte(n))
	}
	zigzag := uint64(n<<1 ^ n>>63)
	for code = append(code, Int); zigzag >= 0x80; zigzag >>= 7 { // binary.AppendVarint, which would not be inlined
		code = append(code, byte(zigzag)|0x80)
	}
	return append(code, byte(zigzag))
}

// Token returns the size of the tag that starts code with the bytes that belong to it, and
// the number of codes that follow as its items or its content.
func Token[T string | []byte](code T) (size, inner int) {
	tag := code[0]
	if tag < Int {
		return 1, 0
	}
	n, size := ReadHead(code)
	switch tag {
	case Int:
		return size, 0
	case Tuple, Set:
		return size, int(n)
	case Record, Alias:
		return size + int(n), 1
	}
	return size + int(n), 0
}

// Size returns the length of the first code in some bytes.
func Size[T string | []byte](code T) int {
	at := 0
	for pending := 1; pending > 0; pending-- {
		if code[at] < Int {
			at++
			continue
		}
		size, inner := Token(code[at:])
		at += size
		pending += inner
	}
	return at
}

// Tokens yields each [Token] with one of some tags, in any number of codes.
func Tokens(codes string, tags ...byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		occurs := func(tag byte) bool { return strings.IndexByte(codes, tag) >= 0 }
		if !slices.ContainsFunc(tags, occurs) { // which is far quicker than the walk
			return
		}
		for at := 0; at < len(codes); {
			size, _ := Token(codes[at:])
			if slices.Contains(tags, codes[at]) && !yield(codes[at:at+size]) {
				return
			}
			at += size
		}
	}
}

// GrowAhead doubles a small buffer that is nearly full. Left to append, it would grow by quarters
// and leave five times its size in garbage.
func GrowAhead[T any](s []T) []T {
	if len(s) > cap(s)-cap(s)/8 && len(s) < 1<<20 {
		return slices.Grow(s, cap(s))
	}
	return s
}

// ReadHead returns the varint after the tag, and the size of the two.
func ReadHead[T string | []byte](code T) (n uint64, size int) {
	for shift := 0; ; shift += 7 {
		size++
		n |= uint64(code[size]&0x7F) << shift
		if code[size] < 0x80 {
			return n, size + 1
		}
	}
}

// ReadInt reads a 64-bit integer from the start of code. The size is 0 if
// something else stands there.
func ReadInt[T string | []byte](code T) (n int64, size int) {
	switch tag := code[0]; {
	case tag < None:
		return int64(tag), 1
	case tag == Int:
		zigzag, size := ReadHead(code)
		return int64(zigzag>>1) ^ -int64(zigzag&1), size
	}
	return 0, 0
}

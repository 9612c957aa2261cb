// Package packed defines the byte encoding of a position, called its code, for the packages that
// read and write it directly. The .hgame format stores codes, so the encoding can never change.
//
// A code is a tree written in prefix order. Each node is a token: a tag byte, with a length or a
// count and any bytes of its own. The codes of a tuple's items follow its token. No code is a
// prefix of another, so codes can be concatenated without separators.
//
// Positions that are equal in Python can have different codes: True equals 1, and a named tuple
// equals the tuple of its fields. The plain form of a code removes such differences, and its
// spelling is what the plain form leaves out. See [AppendPlain] and [AppendSpelling].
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
	// This is binary.AppendVarint, written out so that AppendInt can be inlined.
	code = append(code, Int)
	zigzag := uint64(n<<1 ^ n>>63)
	for ; zigzag >= 0x80; zigzag >>= 7 {
		code = append(code, byte(zigzag)|0x80)
	}
	return append(code, byte(zigzag))
}

// Token returns the size of the first token of code, and the number of codes that follow as its
// children: the items of a tuple or a set, or the content of a record or an alias.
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

// Tokens yields each [Token] that has one of the given tags. codes may be any number of codes,
// concatenated.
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

// GrowAhead doubles the capacity of a slice that is nearly full, unless it is already large. append
// alone would grow it by quarters, and leave five times its size in garbage.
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

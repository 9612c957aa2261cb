package graph

import (
	"encoding/binary"
	"math/big"
	"strconv"
	"strings"
)

// A Position is None, a bool, an integer of any size, a string, or a tuple of
// positions. Positions compare with == and can be map keys. The zero value is
// None.
type Position struct {
	code string // canonical bytes; empty for None
}

// The first byte of a code. A byte below tagNone is that integer. The .hgame
// format stores codes, so they can never change.
const (
	tagNone     = 0xF0 + iota
	tagFalse    // nothing follows
	tagTrue     // nothing follows
	tagInt      // a signed varint
	tagPositive // beyond int64: a length, then big-endian bytes
	tagNegative // likewise
	tagString   // a length, then the bytes
	tagTuple    // a count, then the items
)

// A Kind is one of the five sorts of position.
type Kind uint8

// The kinds of position.
const (
	NoneKind Kind = iota
	BoolKind
	IntKind
	StringKind
	TupleKind
)

// Bool returns b as a position.
func Bool(b bool) Position {
	if b {
		return Position{string([]byte{tagTrue})}
	}
	return Position{string([]byte{tagFalse})}
}

// Int returns n as a position.
func Int(n int64) Position {
	return Position{string(appendInt(make([]byte, 0, 16), n))}
}

// BigInt returns n as a position.
func BigInt(n *big.Int) Position {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	tag := byte(tagPositive)
	if n.Sign() < 0 {
		tag = tagNegative
	}
	digits := n.Bytes()
	return Position{string(append(appendHead(nil, tag, len(digits)), digits...))}
}

// String returns s as a position.
func String(s string) Position {
	return Position{string(appendHead(make([]byte, 0, 16), tagString, len(s))) + s}
}

// Tuple returns the tuple of the items.
func Tuple(items ...Position) Position {
	code := appendHead(make([]byte, 0, 64), tagTuple, len(items))
	for _, item := range items {
		code = item.appendTo(code)
	}
	return Position{string(code)}
}

// Ints returns a tuple of integers.
func Ints(items ...int64) Position {
	return Position{string(appendInts(make([]byte, 0, 64), items))}
}

func appendHead(code []byte, tag byte, n int) []byte {
	return binary.AppendUvarint(append(code, tag), uint64(n))
}

func appendInt(code []byte, n int64) []byte {
	if 0 <= n && n < tagNone {
		return append(code, byte(n))
	}
	return binary.AppendVarint(append(code, tagInt), n)
}

func appendInts(code []byte, items []int64) []byte {
	code = appendHead(code, tagTuple, len(items))
	for _, n := range items {
		code = appendInt(code, n)
	}
	return code
}

func (p Position) appendTo(code []byte) []byte { return append(code, p.bytes()...) }

// bytes returns the code, with None spelt out.
func (p Position) bytes() string {
	if p.code == "" {
		return "\xF0"
	}
	return p.code
}

// fromCode is the inverse of bytes.
func fromCode(code string) Position {
	if code[0] == tagNone {
		return Position{}
	}
	return Position{code}
}

// Kind returns the sort of position that p is.
func (p Position) Kind() Kind {
	switch p.bytes()[0] {
	case tagNone:
		return NoneKind
	case tagFalse, tagTrue:
		return BoolKind
	case tagString:
		return StringKind
	case tagTuple:
		return TupleKind
	}
	return IntKind
}

// Int returns p if it is an integer that fits in 64 bits.
func (p Position) Int() (int64, bool) {
	n, size := readInt(p.bytes())
	return n, size > 0
}

// readInt reads a 64-bit integer from the start of code. The size is 0 if
// something else stands there.
func readInt(code string) (n int64, size int) {
	switch tag := code[0]; {
	case tag < tagNone:
		return int64(tag), 1
	case tag == tagInt:
		zigzag, size := readHead(code)
		return int64(zigzag>>1) ^ -int64(zigzag&1), size
	}
	return 0, 0
}

// readHead returns the varint after the tag, and the size of the two.
func readHead(code string) (n uint64, size int) {
	for shift := 0; ; shift += 7 {
		size++
		n |= uint64(code[size]&0x7F) << shift
		if code[size] < 0x80 {
			return n, size + 1
		}
	}
}

// BigInt returns p if it is an integer.
func (p Position) BigInt() (*big.Int, bool) {
	if n, ok := p.Int(); ok {
		return big.NewInt(n), true
	}
	if p.Kind() != IntKind {
		return nil, false
	}
	_, size := readHead(p.code)
	n := new(big.Int).SetBytes([]byte(p.code[size:]))
	if p.code[0] == tagNegative {
		n.Neg(n)
	}
	return n, true
}

// Text returns p if it is a string.
func (p Position) Text() (string, bool) {
	if p.Kind() != StringKind {
		return "", false
	}
	_, size := readHead(p.code)
	return p.code[size:], true
}

// Items returns the items of p if it is a tuple.
func (p Position) Items() ([]Position, bool) {
	if p.Kind() != TupleKind {
		return nil, false
	}
	count, at := readHead(p.code)
	items := make([]Position, count)
	for i := range items {
		end := at + codeSize(p.code[at:])
		items[i], at = fromCode(p.code[at:end]), end
	}
	return items, true
}

// AppendInts appends the items of p to dst if p is a tuple of 64-bit integers.
// Unlike [Position.Items] it need not allocate.
func (p Position) AppendInts(dst []int64) ([]int64, bool) {
	if p.Kind() != TupleKind {
		return dst, false
	}
	all := dst
	for _, at := readHead(p.code); at < len(p.code); {
		n, size := readInt(p.code[at:])
		if size == 0 {
			return dst, false
		}
		all, at = append(all, n), at+size
	}
	return all, true
}

// codeSize returns the length of the position that starts code.
func codeSize(code string) int {
	at := 0
	for pending := 1; pending > 0; pending-- {
		tag := code[at]
		if tag < tagInt {
			at++
			continue
		}
		n, size := readHead(code[at:])
		at += size
		if tag == tagTuple {
			pending += int(n)
		} else if tag != tagInt {
			at += int(n)
		}
	}
	return at
}

// String returns p as it is written in a cell.
func (p Position) String() string {
	switch p.Kind() {
	case NoneKind:
		return "None"
	case BoolKind:
		if p == Bool(true) {
			return "True"
		}
		return "False"
	case IntKind:
		n, _ := p.BigInt()
		return n.String()
	case StringKind:
		text, _ := p.Text()
		return strconv.Quote(text)
	}
	items, _ := p.Items()
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	if len(items) == 1 {
		return "(" + words[0] + ",)"
	}
	return "(" + strings.Join(words, ", ") + ")"
}

// Label is like [Position.String], but leaves a plain string unquoted.
func (p Position) Label() string {
	if text, ok := p.Text(); ok {
		return text
	}
	return p.String()
}

package graph

import (
	"math/big"
	"slices"
	"unsafe"

	"hypergame/internal/packed"
)

// A Position is None, a bool, an integer of any size, a string, a tuple or a [Set] of
// positions, a [Record] or an [Alias]. The zero value is None.
//
// As in Python, True and 1 are two spellings of one position, and so are an alias and its
// content. Go's == compares spellings. [Position.Same] compares positions, and
// [Position.Plain] makes a map key. The accessors take any spelling.
type Position struct {
	code string // canonical bytes; empty for None
}

// A Kind is the sort of position that a spelling is.
type Kind uint8

// The kinds of position.
const (
	NoneKind Kind = iota
	BoolKind
	IntKind
	StringKind
	TupleKind
	SetKind
	RecordKind
	AliasKind
)

// Bool returns b as a position.
func Bool(b bool) Position {
	if b {
		return Position{string([]byte{packed.True})}
	}
	return Position{string([]byte{packed.False})}
}

// Int returns n as a position.
func Int(n int64) Position {
	return Position{string(packed.AppendInt(make([]byte, 0, 16), n))}
}

// BigInt returns n as a position.
func BigInt(n *big.Int) Position {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	tag := byte(packed.Positive)
	if n.Sign() < 0 {
		tag = packed.Negative
	}
	digits := n.Bytes()
	return Position{string(append(packed.AppendHead(nil, tag, len(digits)), digits...))}
}

// String returns s as a position.
func String(s string) Position {
	return Position{string(packed.AppendHead(make([]byte, 0, 16), packed.String, len(s))) + s}
}

// Tuple returns the tuple of the items.
func Tuple(items ...Position) Position {
	code := packed.AppendHead(make([]byte, 0, 64), packed.Tuple, len(items))
	for _, item := range items {
		code = item.appendTo(code)
	}
	return Position{string(code)}
}

// Set returns the frozenset of the members. Of those that are the same it keeps the first.
func Set(members ...Position) Position {
	members = slices.Clone(members)
	slices.SortStableFunc(members, func(p, q Position) int { return packed.ComparePlain(p.bytes(), q.bytes()) })
	members = slices.CompactFunc(members, Position.Same)
	code := packed.AppendHead(make([]byte, 0, 64), packed.Set, len(members))
	for _, member := range members {
		code = member.appendTo(code)
	}
	return Position{string(code)}
}

// Ints returns a tuple of integers.
func Ints(items ...int64) Position {
	return Position{string(appendInts(make([]byte, 0, 64), items))}
}

func appendInts(code []byte, items []int64) []byte {
	code = packed.AppendHead(code, packed.Tuple, len(items))
	for _, n := range items {
		code = packed.AppendInt(code, n)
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
	if code[0] == packed.None {
		return Position{}
	}
	return Position{code}
}

// view returns some bytes as a string, which is valid for as long as they do not change.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Same reports whether p and q are one position, however they are spelt.
func (p Position) Same(q Position) bool {
	a, b := p.bytes(), q.bytes()
	if a[0] != b[0] && packed.IsPlainTag(a[0]) && packed.IsPlainTag(b[0]) {
		return false
	}
	return a == b || packed.ComparePlain(a, b) == 0
}

// Plain returns the spelling of p that has no bool and no alias.
func (p Position) Plain() Position {
	if packed.IsPlain(p.code) {
		return p
	}
	plain, _ := packed.AppendPlain(make([]byte, 0, 64), p.code)
	return Position{string(plain)}
}

// unalias returns the content of an alias, and any other position as it is.
func (p Position) unalias() Position {
	if p.code == "" {
		return p
	}
	return Position{packed.Unalias(p.code)}
}

// Kind returns the sort of position that p is.
func (p Position) Kind() Kind { return kindOf(p.bytes()[0]) }

func kindOf(tag byte) Kind {
	switch tag {
	case packed.None:
		return NoneKind
	case packed.False, packed.True:
		return BoolKind
	case packed.String:
		return StringKind
	case packed.Tuple:
		return TupleKind
	case packed.Set:
		return SetKind
	case packed.Record:
		return RecordKind
	case packed.Alias:
		return AliasKind
	}
	return IntKind
}

// Int returns p if it is an integer that fits in 64 bits.
func (p Position) Int() (int64, bool) {
	n, size := packed.ReadInt(p.bytes())
	if size == 0 {
		n, size = packed.ReadIntLike(p.bytes())
	}
	return n, size > 0
}

// BigInt returns p if it is an integer.
func (p Position) BigInt() (*big.Int, bool) {
	if n, ok := p.Int(); ok {
		return big.NewInt(n), true
	}
	p = p.unalias()
	if p.Kind() != IntKind {
		return nil, false
	}
	_, size := packed.ReadHead(p.code)
	n := new(big.Int).SetBytes([]byte(p.code[size:]))
	if p.code[0] == packed.Negative {
		n.Neg(n)
	}
	return n, true
}

// Text returns p if it is a string.
func (p Position) Text() (string, bool) {
	p = p.unalias()
	if p.Kind() != StringKind {
		return "", false
	}
	_, size := packed.ReadHead(p.code)
	return p.code[size:], true
}

// Items returns the items of p if it is a tuple.
func (p Position) Items() ([]Position, bool) {
	p = p.unalias()
	if p.Kind() != TupleKind {
		return nil, false
	}
	return p.inner(), true
}

// Members returns the members of p in the order of [Compare], if it is a set.
func (p Position) Members() ([]Position, bool) {
	if p.Kind() != SetKind {
		return nil, false
	}
	members := p.inner()
	slices.SortFunc(members, Compare)
	return members, true
}

// inner returns the items of a tuple or the members of a set, in the order of its code.
func (p Position) inner() []Position {
	count, at := packed.ReadHead(p.code)
	items := make([]Position, count)
	for i := range items {
		end := at + packed.Size(p.code[at:])
		items[i] = fromCode(p.code[at:end])
		at = end
	}
	return items
}

// AppendInts appends the items of p to dst if p is a tuple of 64-bit integers.
// Unlike [Position.Items] it need not allocate.
func (p Position) AppendInts(dst []int64) ([]int64, bool) {
	p = p.unalias()
	if p.Kind() != TupleKind {
		return dst, false
	}
	all := dst
	for _, at := packed.ReadHead(p.code); at < len(p.code); {
		n, size := packed.ReadInt(p.code[at:])
		if size == 0 {
			n, size = packed.ReadIntLike(p.code[at:])
		}
		if size == 0 {
			return dst, false
		}
		all = append(all, n)
		at += size
	}
	return all, true
}

// AppendBinary appends the canonical bytes of p, which [UnpackLabels] reads.
// The error is always nil.
func (p Position) AppendBinary(b []byte) ([]byte, error) { return p.appendTo(b), nil }

// Code returns the same bytes as [Position.AppendBinary], without a copy.
func (p Position) Code() string { return p.bytes() }

// FromBinary is the inverse of [Position.AppendBinary]. It does not check the bytes.
func FromBinary[Code []byte | string](code Code) Position { return fromCode(string(code)) }

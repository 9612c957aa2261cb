package graph

import (
	"encoding/binary"
	"errors"

	"hypergame/internal/packed"
)

var errBadCode = errors.New("not a valid position")

// A checker validates codes that come from a file. It accepts only canonical ones, as each
// spelling of a position must have just one code.
type checker struct {
	varied bool // some code was not plain
}

// check returns the size in bytes of the position that starts code, which is nested so deep.
func (c *checker) check(code []byte, depth int) (int, error) {
	if len(code) == 0 || code[0] > packed.Alias || depth > MaxNesting {
		return 0, errBadCode
	}
	tag := code[0]
	if tag < packed.Int {
		c.varied = c.varied || tag > packed.None
		return 1, nil
	}
	n, size := binary.Uvarint(code[1:])
	if size <= 0 || size > 1 && code[size] == 0 { // cut short, or not in the fewest bytes
		return 0, errBadCode
	}
	at := 1 + size
	if tag == packed.Int {
		if n&1 == 0 && n>>1 < packed.None { // a small number, whose code is one byte
			return 0, errBadCode
		}
		return at, nil
	}
	if n > uint64(len(code)-at) {
		return 0, errBadCode
	}
	var err error
	size = int(n)
	switch tag {
	case packed.Tuple, packed.Set:
		size, err = c.checkItems(tag, code[at:], size, depth)
	case packed.Record, packed.Alias:
		at += size
		size, err = c.checkContent(tag, code[at:], depth)
	case packed.Positive, packed.Negative:
		p := Position{string(code[:at+size])}
		if value, _ := p.BigInt(); BigInt(value) != p {
			err = errBadCode
		}
	}
	return at + size, err
}

// checkItems returns the size of the items of a tuple, or of the members of a set.
func (c *checker) checkItems(tag byte, code []byte, count, depth int) (int, error) {
	previous, at := 0, 0
	for range count {
		size, err := c.check(code[at:], depth+1)
		if err != nil {
			return 0, err
		}
		// The members of a set must be distinct and sorted.
		if tag == packed.Set && at > 0 && packed.ComparePlain(view(code[previous:at]), view(code[at:at+size])) >= 0 {
			return 0, errBadCode
		}
		previous = at
		at += size
	}
	return at, nil
}

// checkContent returns the size of what follows the label of a record or an alias.
func (c *checker) checkContent(tag byte, code []byte, depth int) (int, error) {
	if len(code) == 0 {
		return 0, errBadCode
	}
	kind := kindOf(code[0])
	if kind != TupleKind && kind != StringKind && (kind != IntKind || tag != packed.Alias) {
		return 0, errBadCode
	}
	c.varied = c.varied || tag == packed.Alias
	return c.check(code, depth)
}

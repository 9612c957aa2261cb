package search

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// This file has the positions of a [Sums] searcher, and their keys.

// A sum is a position of a sumTree. Left is always to move: when it is Right's turn, the
// sum is the negative of the game.
type sum struct {
	atom   valueID   // the total of the numbers, ups and nimbers
	values []valueID // all others
	parts  []part    // those that are too large for a value
}

// A part is a code with a sign.
type part struct {
	code    []byte
	sign    Sign
	bounded bool     // whether floors are known yet
	floors  [2]Floor // of the code, whatever the sign
}

func compareParts(p, q part) int {
	if order := bytes.Compare(p.code, q.code); order != 0 {
		return order
	}
	return int(p.sign) - int(q.sign)
}

// encode sorts a sum, and appends its key.
func (s *sum) encode(key []byte) []byte {
	slices.Sort(s.values)
	if len(s.parts) > 1 {
		slices.SortFunc(s.parts, compareParts)
	}
	key = binary.AppendUvarint(key, uint64(s.atom))
	key = binary.AppendUvarint(key, uint64(len(s.values)))
	for _, id := range s.values {
		key = binary.AppendUvarint(key, uint64(id))
	}
	return appendParts(key, s.parts)
}

func appendParts(key []byte, parts []part) []byte {
	for i := range parts {
		key = binary.AppendUvarint(key, uint64(len(parts[i].code))<<2|uint64(parts[i].sign))
		key = append(key, parts[i].code...)
	}
	return key
}

// decode is the inverse of encode. The codes of the parts stay in the key.
func (s *sum) decode(key []byte) {
	next := func() int {
		n, size := binary.Uvarint(key)
		key = key[size:]
		return int(n)
	}
	*s = sum{valueID(next()), s.values[:0], s.parts[:0]}
	for range next() {
		s.values = append(s.values, valueID(next()))
	}
	for len(key) > 0 {
		head := next()
		s.parts = append(s.parts, part{code: key[:head>>2], sign: Sign(head & 3)})
		key = key[head>>2:]
	}
}

package box

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"hypergame/games/graph"
)

// An Encoding is a [Solution] or some [Values] as a file holds them, packed as they are in
// memory. See ".hgame" in docs/formats.md.
type Encoding struct {
	Box      graph.Position
	Partizan bool
	Misere   bool

	// Table is the bytes of the answers, in pieces. Decoding keeps them, and is quickest
	// with one piece. They must not be changed.
	Table [][]byte
}

// Encode returns the encoding of s, which shares its memory.
func (s *Solution) Encode() Encoding {
	return Encoding{s.shape.box(), s.shape.players == 2, s.misere, s.table.encode(s.Len())}
}

// Encode returns the encoding of vs, which shares its memory.
func (vs *Values) Encode() Encoding {
	sets := binary.AppendUvarint(nil, uint64(len(vs.infinite)))
	for _, set := range vs.infinite {
		sets = binary.AppendUvarint(sets, uint64(len(set)))
		sets = append(sets, set...)
	}
	return Encoding{Box: vs.shape.box(), Table: append([][]byte{sets}, vs.table.encode(vs.shape.Len())...)}
}

// encode returns the pages of the first n nodes: for each its width, and its entries.
func (t table) encode(n int) (pieces [][]byte) {
	for first := 0; first < n; first += pageSize {
		p := t[first/pageSize]
		size := uint(min(pageSize, n-first)) * p.width // in bits
		pieces = append(pieces, []byte{byte(p.width)}, p.data[:size/8])
		if size%8 != 0 {
			pieces = append(pieces, []byte{p.data[size/8] & (1<<(size%8) - 1)})
		}
	}
	return pieces
}

var errBadTable = errors.New("the table does not fit the box")

// bytes returns the table in one piece.
func (e Encoding) bytes() []byte {
	if len(e.Table) == 1 {
		return e.Table[0]
	}
	return slices.Concat(e.Table...)
}

// Solution is the inverse of [Solution.Encode], but the result has no rules. Without them, it
// can only check that the encoding is well formed.
func (e Encoding) Solution(ctx context.Context) (*Solution, error) {
	s, err := newShape(e.Box, !e.Partizan)
	if err != nil {
		return nil, err
	}
	// No depth exceeds the number of nodes.
	t, err := decodeTable(e.bytes(), s.Len(), uint(bits.Len(uint(s.Len()+1))))
	if err != nil {
		return nil, err
	}
	return newSolution(ctx, s, t, e.Misere, nil)
}

// Values is the inverse of [Values.Encode], as far as [Encoding.Solution] is for a solution.
func (e Encoding) Values(ctx context.Context) (*Values, error) {
	if e.Partizan || e.Misere {
		return nil, errors.New("nim values are for impartial games in normal play")
	}
	s, err := newShape(e.Box, true)
	if err != nil {
		return nil, err
	}
	infinite, rest, err := decodeSets(e.bytes())
	if err != nil {
		return nil, err
	}
	t, err := decodeTable(rest, s.Len(), maxWidth)
	if err != nil {
		return nil, err
	}
	counts, err := t.count(ctx, s.Len())
	if err != nil {
		return nil, err
	}
	for entry := 2 * len(infinite); entry < len(counts); entry += 2 {
		if counts[entry] > 0 {
			return nil, fmt.Errorf("the table has infinite value number %d, and only %d are listed", entry/2, len(infinite))
		}
	}
	return &Values{s, graph.Unexplored(s), t, infinite}, nil
}

// decodeSets returns the bitmaps that start data, and what follows them.
func decodeSets(data []byte) (sets []string, rest []byte, err error) {
	count, size := binary.Uvarint(data)
	if size <= 0 {
		return nil, nil, errBadTable
	}
	rest = data[size:]
	for range count {
		length, size := binary.Uvarint(rest)
		if size <= 0 || length > uint64(len(rest)-size) {
			return nil, nil, errBadTable
		}
		end := size + int(length)
		sets = append(sets, string(rest[size:end]))
		rest = rest[end:]
	}
	return sets, rest, nil
}

// decodeTable is the inverse of [table.encode], for pages up to some width. They stay where
// they lie in data, and the next page serves as their spare bytes.
func decodeTable(data []byte, n int, widest uint) (t table, err error) {
	for first := 0; first < n; first += pageSize {
		if len(data) == 0 || uint(data[0]) > widest {
			return nil, errBadTable
		}
		p := page{data: data[1:], width: uint(data[0])}
		size := (min(pageSize, n-first)*int(p.width) + 7) / 8
		if size > len(p.data) {
			return nil, errBadTable
		}
		data = p.data[size:]
		if len(data) < spareBytes {
			p.data = slices.Concat(p.data, make([]byte, spareBytes))
		}
		t = append(t, p)
	}
	if len(data) > 0 {
		return nil, errBadTable
	}
	return t, nil
}

package search

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/graph"
)

// This file writes the key of a sum for a journal, and reads it back.
//
// A key names values by numbers, which depend on the order in which the values were met. So an
// exported sum is the count of its values, each of them written out, and then its parts as in
// a key. A value is written in one of two ways, with numbers as varints:
//
//	0, the length of a text, and the text "number ups nimber"    an atom
//	1 + the count of Left's options, that of Right's, and those    any other

// maxExported bounds the bytes of a sum. Forms share their options, which this writing does not.
const maxExported = 1 << 14

func (t *sumTree) export(ctx context.Context, to, key []byte) (_ []byte, ok bool) {
	var s sum
	s.decode(key)
	if slices.ContainsFunc(s.parts, func(p part) bool { return !t.rules.Portable(p.code) }) {
		return nil, false
	}
	to = binary.AppendUvarint(to, uint64(1+len(s.values)))
	for _, id := range append(s.values, s.atom) {
		to, ok = appendForm(ctx, to, t.values.all[id].form)
		if !ok {
			return nil, false
		}
	}
	return appendParts(to, s.parts), true
}

// appendForm writes a value out. It reports false if that would be too long.
func appendForm(ctx context.Context, to []byte, v *conway.Value) (_ []byte, ok bool) {
	if x, ups, star, ok := v.Atom(); ok {
		text := fmt.Sprint(x.RatString(), " ", ups, " ", star)
		to = binary.AppendUvarint(append(to, 0), uint64(len(text)))
		return append(to, text...), true
	}
	left, leftErr := v.Options(ctx, graph.Left)
	right, rightErr := v.Options(ctx, graph.Right)
	to = binary.AppendUvarint(to, uint64(1+len(left)))
	to = binary.AppendUvarint(to, uint64(len(right)))
	if leftErr != nil || rightErr != nil || len(to) >= maxExported {
		return nil, false
	}
	for _, option := range slices.Concat(left, right) {
		to, ok = appendForm(ctx, to, option)
		if !ok {
			return nil, false
		}
	}
	return to, true
}

func (t *sumTree) restore(ctx context.Context, exported []byte) ([]byte, error) {
	r := formReader{&t.values.calculator, exported}
	t.begin()
	for range r.number() {
		form, err := r.form(ctx)
		if err != nil {
			return nil, err
		}
		if err := t.addValue(ctx, t.values.id(form)); err != nil {
			return nil, err
		}
	}
	return append(t.next.encode(nil), r.rest...), nil
}

// A formReader is the inverse of appendForm.
type formReader struct {
	calculator *conway.Calculator
	rest       []byte
}

var errMalformed = errors.New("a record of the journal is malformed")

// number reads a count. If it is malformed or exceeds the bytes that are left, it returns 0 and
// drops those.
func (r *formReader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > uint64(len(r.rest)-size) {
		r.rest = nil
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *formReader) form(ctx context.Context) (*conway.Value, error) {
	lefts := r.number() - 1
	length := r.number() // of the text, or of Right's options
	if lefts < 0 {
		x := new(big.Rat)
		ups := new(big.Int)
		star := new(big.Int)
		if _, err := fmt.Sscan(string(r.rest[:length]), x, ups, star); err != nil {
			return nil, errMalformed
		}
		r.rest = r.rest[length:]
		return conway.Atom(x, ups, star)
	}
	options := make([]*conway.Value, lefts+length)
	for i := range options {
		var err error
		options[i], err = r.form(ctx)
		if err != nil {
			return nil, err
		}
	}
	return r.calculator.Make(ctx, options[:lefts], options[lefts:])
}

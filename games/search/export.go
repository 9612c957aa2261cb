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

// The numbers of values depend on the order in which they were met. So in a journal a sum
// has its values written out, and then its parts as in a key. A value is 0 and the text of
// an atom, or else 1 more than the number of its Left options, the number of its Right
// options, and those.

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
	ok = leftErr == nil && rightErr == nil && len(to) < maxExported
	for _, option := range slices.Concat(left, right) {
		if ok {
			to, ok = appendForm(ctx, to, option)
		}
	}
	return to, ok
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

// number returns 0 for one that cannot be a count of what is left.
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
	length := r.number()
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

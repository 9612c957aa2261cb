package cell

import (
	"context"
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
)

// inOrder reports whether x <= y. In a partial order the answer no must mean
// x > y, so two values that are not related either way are an error.
func (s *Session) inOrder(x, y starlark.Value) (bool, error) {
	if err := s.poll(); err != nil {
		return false, err
	}
	below, err := s.compare(syntax.LE, x, y, 0)
	if below || err != nil || is[starlark.Int](x) && is[starlark.Int](y) {
		return below, err
	}
	above, err := s.compare(syntax.GE, x, y, 0)
	if !above && err == nil {
		err = Errorf("ValueError", "%s and %s cannot be compared: neither is at most the other", Brief(x), Brief(y))
	}
	return false, err
}

// A ranked is an item with the key that it is ordered by.
type ranked struct{ key, item starlark.Value }

func (s *Session) rank(item, key starlark.Value) (ranked, error) {
	if key == starlark.None {
		return ranked{item, item}, nil
	}
	k, err := starlark.Call(s.thread, key, starlark.Tuple{item}, nil)
	return ranked{k, item}, err
}

// precedes reports whether a may stay before b.
func (s *Session) precedes(a, b ranked, reverse bool) (bool, error) {
	if reverse {
		a, b = b, a
	}
	return s.inOrder(a.key, b.key)
}

// sorted returns the items in a stable order. A sort compares every two items
// that end up as neighbours, so success proves that they form a chain.
func (s *Session) sorted(iterable, key starlark.Value, reverse bool) ([]starlark.Value, error) {
	items, err := Collect(s.ctx, iterable)
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(s.ctx, len(items), 3*valueSize); err != nil {
		return nil, err
	}
	all := make([]ranked, len(items)+len(items)/2)
	for i, item := range items {
		if all[i], err = s.rank(item, key); err != nil {
			return nil, err
		}
		if err := s.poll(); err != nil {
			return nil, err
		}
	}
	if err := s.mergeSort(all[:len(items)], all[len(items):], reverse); err != nil {
		return nil, err
	}
	for i := range items {
		items[i] = all[i].item
	}
	return items, nil
}

// mergeSort is used since the standard sorts cannot stop at an error.
func (s *Session) mergeSort(items, scratch []ranked, reverse bool) error {
	if len(items) < 2 {
		return nil
	}
	half := len(items) / 2
	for _, part := range [][]ranked{items[:half], items[half:]} {
		if err := s.mergeSort(part, scratch, reverse); err != nil {
			return err
		}
	}
	left, right := scratch[:copy(scratch, items[:half])], items[half:]
	for len(left) > 0 && len(right) > 0 {
		first, err := s.precedes(left[0], right[0], reverse)
		if err != nil {
			return err
		}
		if first {
			items[0], left = left[0], left[1:]
		} else {
			items[0], right = right[0], right[1:]
		}
		items = items[1:]
	}
	copy(items, left)
	return nil
}

// extremum returns min or max.
func extremum(greatest bool) func(ctx context.Context, args starlark.Tuple, key, fallback starlark.Value) (starlark.Value, error) {
	return func(ctx context.Context, args starlark.Tuple, key, fallback starlark.Value) (starlark.Value, error) {
		s := From(ctx)
		var iterable starlark.Value = args
		if len(args) == 1 {
			iterable = args[0]
		}
		var best ranked
		err := Each(ctx, iterable, func(item starlark.Value) error {
			next, err := s.rank(item, key)
			stays := false
			if err == nil && best.item != nil {
				stays, err = s.precedes(best, next, greatest)
			}
			if !stays {
				best = next
			}
			return err
		})
		switch {
		case err != nil || best.item != nil:
			return best.item, err
		case fallback == nil:
			return nil, errors.New("there are no items, and no default= is given")
		}
		return fallback, nil
	}
}

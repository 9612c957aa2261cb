package cell

import (
	"math"

	"go.starlark.net/starlark"

	"hypergame/games/job"
)

// maxKeyParts bounds the work of one hash. Tuples that share their parts can be
// far larger than the memory they take.
const maxKeyParts = 4_000_000

// checkKey must pass a value before Starlark hashes it, which it does by
// unbounded recursion. It also notes the keys that equal numbers, for lookup.
func (s *Session) checkKey(key starlark.Value) error {
	parts := 0
	return s.checkKeyPart(key, 0, &parts)
}

func (s *Session) checkKeyPart(key starlark.Value, depth int, parts *int) error {
	switch k := key.(type) {
	case starlark.Int, starlark.String:
	case starlark.Tuple:
		if depth >= MaxDepth {
			return TooDeep()
		}
		if *parts += len(k); *parts > maxKeyParts {
			return Errorf("ValueError", "a tuple of more than %s parts is too large for a key", job.Count(maxKeyParts))
		}
		for _, item := range k {
			if err := s.checkKeyPart(item, depth+1, parts); err != nil {
				return err
			}
		}
	case Comparer:
		if _, err := key.Hash(); err != nil {
			return err
		}
		if number, ok := starlark.AsFloat(s.asNumber(key)); ok {
			s.numberKeys[number] = key
		}
	}
	return nil
}

// asNumber returns the int or float that a Comparer stands for, or else x.
func (s *Session) asNumber(x starlark.Value) starlark.Value {
	if floater, ok := x.(Floater); ok && is[Comparer](x) {
		if f, err := floater.Float(s.ctx); err == nil && !math.IsNaN(f) {
			if n, err := starlark.NumberToInt(starlark.Float(f)); err == nil && f == math.Trunc(f) {
				return n
			}
			return starlark.Float(f)
		}
	}
	return x
}

// asComparer returns the Comparer key that stands for a number, or else x.
func (s *Session) asComparer(x starlark.Value) starlark.Value {
	if f, ok := starlark.AsFloat(x); ok && s.numberKeys[f] != nil {
		return s.numberKeys[f]
	}
	return x
}

// convert applies f to a key, or to all that a tuple key holds.
func convert(key starlark.Value, f func(starlark.Value) starlark.Value) starlark.Value {
	tuple, ok := key.(starlark.Tuple)
	if !ok {
		return f(key)
	}
	converted := make(starlark.Tuple, len(tuple))
	for i, item := range tuple {
		converted[i] = convert(item, f)
	}
	return converted
}

// lookup finds a key in a dict or set. Equal values of two types hash apart, so
// to miss a key whose twin is there is an error rather than a wrong "no".
func (s *Session) lookup(table, key starlark.Value) (value starlark.Value, found bool, err error) {
	if err := s.checkKey(key); err != nil {
		return nil, false, err
	}
	value, found, err = probe(table, key)
	if found || err != nil || len(s.numberKeys) == 0 {
		return value, found, err
	}
	for _, twin := range []starlark.Value{convert(key, s.asNumber), convert(key, s.asComparer)} {
		if _, there, _ := probe(table, twin); !there {
			continue
		}
		equal, err := s.equal(key, twin, 0)
		if equal {
			err = Errorf("TypeError", "the %s has a key that equals %s but is of another type, and such keys are kept apart: "+
				"use plain numbers throughout, or none", table.Type(), Brief(key))
		}
		return nil, false, err
	}
	return nil, false, nil
}

func probe(table, key starlark.Value) (starlark.Value, bool, error) {
	if dict, ok := table.(*starlark.Dict); ok {
		return dict.Get(key)
	}
	found, err := table.(*starlark.Set).Has(key)
	return starlark.None, found, err
}

func (s *Session) insert(set *starlark.Set, member starlark.Value) error {
	if err := s.checkKey(member); err != nil {
		return err
	}
	if err := s.roomToGrow(set.Len(), true); err != nil {
		return err
	}
	return set.Insert(member)
}

func (s *Session) put(dict *starlark.Dict, key, value starlark.Value) error {
	if err := s.checkKey(key); err != nil {
		return err
	}
	if err := s.roomToGrow(dict.Len(), true); err != nil {
		return err
	}
	return dict.SetKey(key, value)
}

// update adds to a dict a mapping or an iterable of pairs, or nil, then keywords.
func (s *Session) update(dict *starlark.Dict, from starlark.Value, keywords []starlark.Tuple) error {
	if from != nil && from != starlark.Value(dict) {
		mapping, isMapping := from.(starlark.IterableMapping)
		err := Each(s.ctx, from, func(item starlark.Value) error {
			if isMapping {
				value, _, err := mapping.Get(item)
				if err != nil {
					return err
				}
				return s.put(dict, item, value)
			}
			pair, ok := item.(starlark.Indexable)
			if !ok || pair.Len() != 2 {
				return Errorf("TypeError", "want pairs of a key and a value, got %s", Brief(item))
			}
			return s.put(dict, pair.Index(0), pair.Index(1))
		})
		if err != nil {
			return err
		}
	}
	for _, pair := range keywords {
		if err := dict.SetKey(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// index is x[key].
func (s *Session) index(x, key starlark.Value) (starlark.Value, error) {
	var (
		value starlark.Value
		found bool
		err   error
	)
	switch c := x.(type) {
	case starlark.Tuple:
		i, err := position(x, len(c), key)
		if err != nil {
			return nil, err
		}
		return c[i], nil
	case *starlark.Dict:
		value, found, err = s.lookup(c, key)
	case starlark.Mapping:
		value, found, err = c.Get(key)
	case starlark.Indexable:
		if text, ok := x.(starlark.String); ok {
			if wide := s.texts.wide(text); wide != nil {
				c = wide
			}
		}
		i, err := position(x, c.Len(), key)
		if err != nil {
			return nil, err
		}
		return c.Index(i), nil
	default:
		return nil, Errorf("TypeError", "a value of type %s cannot be indexed", x.Type())
	}
	if !found && err == nil {
		err = Errorf("KeyError", "key %s not in %s", Brief(key), x.Type())
	}
	return value, err
}

// position returns the index that key names in a sequence of length n.
func position(sequence starlark.Value, n int, key starlark.Value) (int, error) {
	index, ok := key.(starlark.Int)
	if !ok {
		if index, ok = BoolAsInt(key).(starlark.Int); !ok {
			return 0, Errorf("TypeError", "%s index: want an int, got %s", sequence.Type(), key.Type())
		}
	}
	i, ok := index.Int64()
	if i < 0 {
		i += int64(n)
	}
	if !ok || i < 0 || i >= int64(n) {
		return 0, Errorf("IndexError", "%s index %s out of range: the length is %d", sequence.Type(), Brief(key), n)
	}
	return int(i), nil
}

// store is x[key] = value.
func (s *Session) store(x, key, value starlark.Value) error {
	switch c := x.(type) {
	case *starlark.Dict:
		before := c.Len()
		if err := s.put(c, key, value); err != nil {
			return err
		}
		s.changing(c, c.Len() > before)
		return nil
	case starlark.HasSetKey:
		return c.SetKey(key, value)
	case starlark.HasSetIndex:
		i, err := position(x, c.Len(), key)
		if err != nil {
			return err
		}
		s.changing(c, c.Index(i) == starlark.None)
		return c.SetIndex(i, value)
	}
	return Errorf("TypeError", "a %s cannot be changed: make a new one, as in p[:i] + (x,) + p[i + 1:] for a tuple", x.Type())
}

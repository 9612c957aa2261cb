package object

// count adds to or subtracts from a Counter: the counts of a mapping, or an iterable's items.
func (t *Thread) count(d *Dict, op Op, from Value, keywords []Keyword) error {
	tally := func(key, n Value) error {
		i, hash, err := d.locate(t, key)
		if err != nil {
			return err
		}
		version := d.version
		before := MakeInt(0)
		if i >= 0 {
			before = d.entries[i].value
		}
		n, err = t.Binary(op, before, n)
		if err != nil {
			return err
		}
		if d.version != version { // an __add__ has changed its keys
			return t.Put(d, key, n)
		}
		return t.putAt(d, i, dictEntry{n, key, hash})
	}
	isMapping, err := t.IsMapping(from)
	if from != nil && IsForeign(from) {
		isMapping = from.Type().mirrorsMapping()
	}
	if isMapping && err == nil {
		err = t.Pairs(from, tally)
	} else if from != nil && from != None && err == nil {
		err = t.Each(from, func(key Value) error { return tally(key, MakeInt(1)) })
	}
	for i := 0; i < len(keywords) && err == nil; i++ {
		err = tally(String(keywords[i].Name), keywords[i].Value)
	}
	return err
}

// countPairs calls f for each key of two Counters, with its two counts.
func (t *Thread) countPairs(x, y *Dict, f func(key, m, n Value) error) error {
	keys := new(Dict)
	for _, d := range []*Dict{x, y} {
		if err := t.overwrite(keys, d, nil); err != nil {
			return err
		}
	}
	return t.Each(keys, func(key Value) error {
		m, err := t.dictIndex(x, key)
		if err != nil {
			return err
		}
		n, err := t.dictIndex(y, key)
		if err != nil {
			return err
		}
		return f(key, m, n)
	})
}

// combineCounts is x op y for Counters, which keeps the positive counts.
func (t *Thread) combineCounts(op Op, x, y *Dict) (*Dict, error) {
	d := &Dict{Kind: CounterType}
	return d, t.countPairs(x, y, func(key, m, n Value) (err error) {
		if op == Add || op == Sub {
			m, err = t.Binary(op, m, n)
		} else {
			m, err = t.Extreme(Tuple{m, n}, None, op == Or)
		}
		if err != nil {
			return err
		}
		if positive, err := t.Compare(Gt, m, Int(0)); !positive || err != nil {
			return err
		}
		return t.Put(d, key, m)
	})
}

// compareCounts compares Counters as multisets.
func (t *Thread) compareCounts(op Op, x, y *Dict) (bool, error) {
	below, above := false, false
	err := t.countPairs(x, y, func(_, m, n Value) error {
		m, n = BoolAsInt(m), BoolAsInt(n)
		if !isNumber(m) || !isNumber(n) {
			return Errorf("TypeError", "the counts of a Counter must be numbers")
		}
		sign, _ := compareNumbers(m, n)
		below = below || sign < 0
		above = above || sign > 0
		return nil
	})
	t.partial = true
	if below && above {
		return op == Ne, err
	}
	return op.Holds(count(above) - count(below)), err
}

// mostCommon returns a Counter's pairs of a key and its count, with the greatest counts first.
func (t *Thread) mostCommon(d *Dict) ([]Value, error) {
	var counts, pairs []Value
	for key, n := range d.each {
		counts = append(counts, n)
		pairs = append(pairs, Tuple{key, n})
	}
	return pairs, t.sortBy(pairs, counts, true)
}

func counterElements(t *Thread, d *Dict, _ Tuple) (Value, error) {
	all := new(List)
	err := t.Pairs(d, func(key, n Value) error {
		copies, err := t.Binary(Mul, Tuple{key}, n)
		if err != nil {
			return err
		}
		return t.Extend(all, copies)
	})
	if err != nil {
		return nil, err
	}
	return t.Iter(all)
}

func init() {
	CounterType.define(members{
		"elements": method(0, 0, counterElements),
		"subtract": variadic(func(t *Thread, d *Dict, args Tuple, kwargs []Keyword) (Value, error) {
			return nil, t.count(d, Sub, argument(args, 0, nil), kwargs)
		}),
		"total": method(0, 0, func(t *Thread, d *Dict, _ Tuple) (Value, error) {
			total := Value(Int(0))
			err := t.Pairs(d, func(_, n Value) (err error) {
				total, err = t.Binary(Add, total, n)
				return err
			})
			return total, err
		}),
		"most_common": method(0, 1, func(t *Thread, d *Dict, args Tuple) (Value, error) {
			n, err := t.bound(argument(args, 0, None), d.Len())
			if err != nil {
				return nil, err
			}
			pairs, err := t.mostCommon(d)
			return NewList(pairs[:min(max(n, 0), len(pairs))]), err
		}).named("n"),
	})
}

package object

import (
	"cmp"
	"slices"
)

// precedes reports whether x may stay before y, which is whether y < x does not hold. A sort
// in a partial order would depend on its algorithm, so two values of this package or of
// another that are not related either way are an error.
func (t *Thread) precedes(x, y Value, reverse bool) (bool, error) {
	if reverse {
		x, y = y, x
	}
	if sign, ok := compareSimple(x, y, true); ok {
		return sign <= 0, t.Poll()
	}
	t.partial = false
	above, err := t.compare(Lt, y, x, 0)
	if above || err != nil || !t.partial {
		return !above, cmp.Or(err, t.Poll())
	}
	related, err := t.compare(Le, x, y, 0)
	if !related && err == nil {
		err = Errorf("ValueError", "%s and %s cannot be compared: neither is at most the other", Brief(x), Brief(y))
	}
	return true, err
}

// SortFlat sorts numbers, strings or tuples of them by insertion, if that is quick. Otherwise it
// returns false, having sorted only some of the first items.
func SortFlat(items []Value, reverse bool) bool {
	moves := 16 * len(items)
	for i := 1; i < len(items) && moves > 0; i++ {
		item := items[i]
		j := i
		for ; j > 0; j-- {
			sign, ok := compareSimple(items[j-1], item, true)
			if !ok {
				items[j] = item
				return false
			}
			if sign == 0 || sign > 0 == reverse {
				break
			}
			items[j] = items[j-1]
			moves--
		}
		items[j] = item
	}
	return moves > 0 || len(items) == 0
}

// Sorted returns the items in a stable order. A sort compares every two items
// that end up as neighbours, so success proves that they form a chain.
func (t *Thread) Sorted(iterable, key Value, reverse bool) (*List, error) {
	list, err := t.NewList(iterable)
	items := list.Items
	if err == nil {
		err = t.Reserve(len(items), 4*valueSize)
	}
	if err != nil {
		return nil, err
	}
	if key == None && len(items) <= 64 && SortFlat(items, reverse) {
		return list, nil
	}
	keys := items
	if key != None {
		keys = slices.Clone(items)
		for i := range keys {
			keys[i], err = t.Apply(key, items[i:i+1], nil)
			if err != nil {
				return nil, err
			}
		}
	}
	return list, t.sortBy(items, keys, reverse)
}

// A ranked is an item with the key that it is ordered by.
type ranked struct{ key, item Value }

func (t *Thread) sortBy(items, keys []Value, reverse bool) error {
	if len(items) > 64 && len(items) < 1<<22 && sortByInts(items, keys, reverse) {
		return t.Poll()
	}
	var room [24]ranked // which spares a short sort an allocation
	all := slices.Grow(room[:0], len(items)+len(items)/2)[:len(items)+len(items)/2]
	for i, item := range items {
		all[i] = ranked{keys[i], item}
	}
	err := t.mergeSort(all[:len(items)], all[len(items):], reverse)
	for i := range items {
		items[i] = all[i].item
	}
	return err
}

// sortByInts is sortBy if all keys are ints, and reports whether they are. It is a radix
// sort from the lowest byte, which leaves out the bytes in which all keys agree.
func sortByInts(items, keys []Value, reverse bool) bool {
	type numbered struct {
		key   uint64
		index int
	}
	from := make([]numbered, len(items))
	var differing uint64
	for i, key := range keys {
		n, ok := key.(Int)
		if !ok {
			return false
		}
		if reverse {
			n = ^n
		}
		from[i] = numbered{uint64(n) ^ 1<<63, i}
		differing |= from[i].key ^ from[0].key
	}
	to := make([]numbered, len(items))
	for shift := 0; shift < 64; shift += 8 {
		if byte(differing>>shift) == 0 {
			continue
		}
		var next [257]int // where the next item with each byte goes
		for _, x := range from {
			next[1+int(byte(x.key>>shift))]++
		}
		for b := range 256 {
			next[b+1] += next[b]
		}
		for _, x := range from {
			b := byte(x.key >> shift)
			to[next[b]] = x
			next[b]++
		}
		from, to = to, from
	}
	unsorted := slices.Clone(items)
	for i, x := range from {
		items[i] = unsorted[x.index]
	}
	return true
}

// mergeSort is used since the standard sorts cannot stop at an error.
func (t *Thread) mergeSort(items, scratch []ranked, reverse bool) error {
	const few = 8
	if len(items) <= few {
		return t.insertionSort(items, reverse)
	}
	half := len(items) / 2
	for _, part := range [2][]ranked{items[:half], items[half:]} {
		if err := t.mergeSort(part, scratch, reverse); err != nil {
			return err
		}
	}
	if done, err := t.precedes(items[half-1].key, items[half].key, reverse); done || err != nil {
		return err
	}
	left := scratch[:copy(scratch, items[:half])]
	right := items[half:]
	for len(left) > 0 && len(right) > 0 {
		first, err := t.precedes(left[0].key, right[0].key, reverse)
		if err != nil {
			return err
		}
		if first {
			items[0] = left[0]
			left = left[1:]
		} else {
			items[0] = right[0]
			right = right[1:]
		}
		items = items[1:]
	}
	copy(items, left)
	return nil
}

func (t *Thread) insertionSort(items []ranked, reverse bool) error {
	for i := 1; i < len(items); i++ {
		for j := i; j > 0; j-- {
			stays, err := t.precedes(items[j-1].key, items[j].key, reverse)
			if err != nil {
				return err
			}
			if stays {
				break
			}
			items[j-1], items[j] = items[j], items[j-1]
		}
	}
	return nil
}

// Extreme returns the first least or greatest item, or nil if there is none.
func (t *Thread) Extreme(iterable, key Value, greatest bool) (Value, error) {
	var best ranked
	err := t.Each(iterable, func(item Value) (err error) {
		next := ranked{item, item}
		better := best.item == nil
		if key != None {
			next.key, err = t.Call(key, item)
		}
		if err == nil && !better {
			better, err = t.outdoes(next.key, best.key, greatest)
		}
		if better {
			best = next
		}
		return err
	})
	return best.item, err
}

// outdoes reports whether x is to replace the best so far. The values of other packages
// must be related, as in a sort.
func (t *Thread) outdoes(x, best Value, greatest bool) (bool, error) {
	if sign, ok := compareSimple(x, best, true); ok {
		return sign != 0 && sign > 0 == greatest, nil
	}
	if holdsComparer(x) || holdsComparer(best) {
		stays, err := t.precedes(best, x, greatest)
		return !stays, err
	}
	if greatest {
		return t.compare(Gt, x, best, 0)
	}
	return t.compare(Lt, x, best, 0)
}

// holdsComparer reports whether x is a [Comparer], or a tuple or a list that has one as an item.
func holdsComparer(x Value) bool {
	items := Tuple{x}
	switch x := x.(type) {
	case Int, Float:
		return false
	case Tuple:
		items = x
	case *List:
		items = x.Items
	}
	return slices.ContainsFunc(items, func(item Value) bool { return !is[Int](item) && is[Comparer](item) })
}

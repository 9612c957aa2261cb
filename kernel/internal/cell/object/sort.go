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
	if sign, ok := CompareSimple(x, y); ok {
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

// SortFlat sorts numbers, strings or tuples of them, if that is quick. Otherwise it returns
// false, having sorted at most some of the first items.
func SortFlat(items []Value, reverse bool) bool {
	const few = 12 // which are sorted by insertion
	if len(items) > few {
		return sortByRanks(items, func(i int) Value { return items[i] }, reverse)
	}
	for i := 1; i < len(items); i++ {
		item := items[i]
		n, isInt := item.(Int)
		j := i
		for ; j > 0; j-- {
			m, ok := items[j-1].(Int)
			sign := count(m > n) - count(m < n)
			if !ok || !isInt {
				sign, ok = CompareSimple(items[j-1], item)
			}
			if !ok {
				items[j] = item
				return false
			}
			if sign == 0 || sign > 0 == reverse {
				break
			}
			items[j] = items[j-1]
		}
		items[j] = item
	}
	return true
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
	if isNone(key) && SortFlat(items, reverse) {
		return list, t.Poll()
	}
	if isNone(key) {
		return list, t.sortByComparing(items, items, reverse)
	}
	keys := t.BorrowList()
	defer t.ReturnList(keys)
	keys.Items = slices.Grow(keys.Items, len(items))[:len(items)]
	for i := range items {
		keys.Items[i], err = t.Apply(key, items[i:i+1], nil)
		if err != nil {
			return nil, err
		}
	}
	return list, t.sortBy(items, keys.Items, reverse)
}

// A ranked is an item with the key that it is ordered by.
type ranked struct{ key, item Value }

func (t *Thread) sortBy(items, keys []Value, reverse bool) error {
	if sortByRanks(items, func(i int) Value { return keys[i] }, reverse) {
		return t.Poll()
	}
	return t.sortByComparing(items, keys, reverse)
}

// sortByComparing is sortBy for keys that have no ranks.
func (t *Thread) sortByComparing(items, keys []Value, reverse bool) error {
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
	if items, ok := iterable.(Tuple); ok {
		return t.ExtremeOfItems(items, key, greatest)
	}
	if list, ok := iterable.(*List); ok && isNone(key) && len(list.Items) < large {
		if best := SimpleExtreme(list.Items, greatest); best != nil {
			return best, nil
		}
	}
	var best ranked
	err := t.Each(iterable, func(item Value) error { return t.challenge(&best, item, key, greatest) })
	return best.item, err
}

// ExtremeOfItems is Extreme for a tuple.
func (t *Thread) ExtremeOfItems(items Tuple, key Value, greatest bool) (Value, error) {
	if isNone(key) && len(items) < large {
		if best := SimpleExtreme(items, greatest); best != nil {
			return best, nil
		}
	}
	var best ranked
	for _, item := range items {
		if err := cmp.Or(t.challenge(&best, item, key, greatest), t.Poll()); err != nil {
			return nil, err
		}
	}
	return best.item, nil
}

// challenge makes an item the best so far, if it is.
func (t *Thread) challenge(best *ranked, item, key Value, greatest bool) (err error) {
	next := ranked{item, item}
	better := best.item == nil
	if !isNone(key) {
		next.key, err = t.Call(key, item)
	}
	if err == nil && !better {
		better, err = t.outdoes(next.key, best.key, greatest)
	}
	if better {
		*best = next
	}
	return err
}

// SimpleExtreme is Extreme for ints, floats, strings or tuples of such. For other items it returns nil.
func SimpleExtreme(items []Value, greatest bool) (best Value) {
	for i, item := range items {
		if i == 0 {
			best = item
			continue
		}
		n, isInt := item.(Int)
		m, ok := best.(Int)
		sign := count(n > m) - count(n < m)
		if !ok || !isInt {
			sign, ok = CompareSimple(item, best)
		}
		if !ok {
			return nil
		}
		if sign != 0 && sign > 0 == greatest {
			best = item
		}
	}
	return best
}

// outdoes reports whether x is to replace the best so far. The values of other packages
// must be related, as in a sort.
func (t *Thread) outdoes(x, best Value, greatest bool) (bool, error) {
	if sign, ok := CompareSimple(x, best); ok {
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

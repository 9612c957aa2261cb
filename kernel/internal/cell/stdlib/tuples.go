package stdlib

import (
	"context"
	"errors"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// A Selection is an order on tuples of indices: those of a product, or of the
// combinations or permutations of one pool.
type Selection struct {
	Kind  string // the name in itertools
	Sizes []int  // of the pool that each place draws from
}

// First returns the first indices, perhaps with more after them, or nil if there
// are none. It reuses the array that it is given.
func (s Selection) First(indices []int) []int {
	width := len(s.Sizes)
	if s.Kind == "permutations" && width > 0 {
		width = s.Sizes[0] // the indices past the tuple's are the unused ones, in order
	}
	indices = append(slices.Grow(indices[:0], 1), make([]int, max(width, len(s.Sizes)))...)
	for i := range indices {
		if s.Kind == "combinations" || s.Kind == "permutations" {
			indices[i] = i
		}
		if i < len(s.Sizes) && indices[i] >= s.Sizes[i] {
			return nil
		}
	}
	return indices
}

// Next steps the indices on, and reports whether there were more.
func (s *Selection) Next(indices []int) bool {
	switch s.Kind {
	case "product":
		return nextInProduct(indices, s.Sizes)
	case "permutations":
		return nextPermutation(indices, len(s.Sizes))
	case "combinations":
		return nextCombination(indices, s.Sizes, 1)
	}
	return nextCombination(indices, s.Sizes, 0)
}

func nextInProduct(indices, sizes []int) bool {
	for i := len(sizes) - 1; i >= 0; i-- {
		indices[i]++
		if indices[i] < sizes[i] {
			return true
		}
		indices[i] = 0
	}
	return false
}

// nextPermutation takes r indices, after which the unused ones stand in order.
func nextPermutation(indices []int, r int) bool {
	for i := r - 1; i >= 0; i-- {
		old := indices[i]
		from := i + 1
		if unused := indices[from:]; len(unused) > 8 {
			smaller, _ := slices.BinarySearch(unused, old)
			from += smaller
		}
		for j := from; j < len(indices); j++ {
			if indices[j] > old {
				indices[i], indices[j] = indices[j], old
				return true
			}
		}
		for j := i + 1; j < len(indices); j++ { // old is the largest, and so goes to the end
			indices[j-1], indices[j] = indices[j], old
		}
	}
	return false
}

// nextCombination takes indices that rise by at least a gap.
func nextCombination(indices, sizes []int, gap int) bool {
	r := len(sizes)
	for i := r - 1; i >= 0; i-- {
		if index := indices[i] + 1; index+gap*(r-1-i) < sizes[i] {
			for j := i; j < r; j, index = j+1, index+gap {
				indices[j] = index
			}
			return true
		}
	}
	return false
}

// A tuples is the iterator of a selection.
type tuples struct {
	Selection
	pools   [][]object.Value
	indices []int // nil after the last

	// The room for a short one.
	fewPools   [3][]object.Value
	fewSizes   [3]int
	fewIndices [3]int
}

var tuplesType = object.NewIteratorType("itertools.selection")

func (*tuples) Type() *object.Type { return tuplesType }

func (it *tuples) Next(t *object.Thread) (object.Value, error) { return t.NextRow(it) }

// Width implements [object.RowIterator].
func (it *tuples) Width() int { return len(it.pools) }

// Fill implements [object.RowIterator].
func (it *tuples) Fill(_ *object.Thread, row object.Tuple) (bool, error) {
	if it.indices == nil {
		return false, nil
	}
	for i, pool := range it.pools {
		row[i] = pool[it.indices[i]]
	}
	if !it.Selection.Next(it.indices) {
		it.indices = nil
	}
	return true, nil
}

func itertoolsPrimitives(context.Context) bind.Members {
	return append(selections(), groupbyBuiltin, selection("combinations_with_replacement(iterable, r)", "The tuples of `r` of the items, in their order, with repeats.", ""))
}

// selection describes a function of itertools.
func selection(signature, doc, example string) bind.Builtin {
	kind, _, _ := strings.Cut(signature, "(")
	return bind.Builtin{Signature: signature, Doc: doc, Example: example, Impl: bind.Direct(func(t *object.Thread, args bind.Args) (object.Value, error) {
		iterables := args.Rest()
		if kind != "product" {
			iterables = object.Tuple{args.At(0)}
		}
		return newTuples(t, kind, iterables, args.At(1))
	})}
}

func selections() []bind.Builtin {
	return []bind.Builtin{
		selection("combinations(iterable, r)", "The tuples of `r` of the items, in their order, made one at a time.",
			"list(combinations([1, 2, 3], 2))\n# => [(1, 2), (1, 3), (2, 3)]"),
		selection("permutations(iterable, r=None)", "The tuples of `r` of the items, or of all, in every order, made one at a time.",
			"list(permutations([1, 2]))\n# => [(1, 2), (2, 1)]"),
		selection("product(*iterables, repeat=1)", "The tuples with an item from each iterable, made one at a time as a loop asks for them.",
			"list(product([0, 1], repeat=2))\n# => [(0, 0), (0, 1), (1, 0), (1, 1)]"),
	}
}

func newTuples(t *object.Thread, kind string, iterables object.Tuple, times object.Value) (_ *tuples, err error) {
	var room [4][]object.Value
	pools := slices.Grow(room[:0], len(iterables))[:len(iterables)]
	for i, iterable := range iterables {
		if items, ok := iterable.(object.Tuple); ok {
			pools[i] = items
			continue
		}
		pools[i], err = t.Collect(iterable)
		if err != nil {
			return nil, err
		}
	}
	if times == object.None && kind == "permutations" {
		times = object.MakeInt(len(pools[0]))
	}
	r, err := toShortInt(t, times)
	if err != nil {
		return nil, err
	}
	if r < 0 {
		return nil, errors.New("the number of items must not be negative")
	}
	if kind == "combinations" || kind == "permutations" {
		r = min(r, len(pools[0])+1)
	}
	if err := t.Reserve(r, 64*len(pools)); err != nil {
		return nil, err
	}
	all := &tuples{Selection: Selection{Kind: kind}}
	all.pools = slices.Grow(all.fewPools[:0], r*len(pools))
	all.Sizes = slices.Grow(all.fewSizes[:0], r*len(pools))
	for i := range r * len(pools) {
		all.pools = append(all.pools, pools[i%len(pools)])
		all.Sizes = append(all.Sizes, len(all.pools[i]))
	}
	all.indices = all.First(all.fewIndices[:0])
	return all, nil
}

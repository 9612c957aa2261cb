package convenience

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/repl"
)

// A tuples is a sequence of tuples that are made as they are asked for. Unlike
// Python's iterators it has a length and can be gone through again.
type tuples struct {
	unhashable
	kind  string
	count int                // or -1 for more than an int holds
	pools [][]starlark.Value // what each place of a tuple draws from

	// A tuple is a list of indices into the pools, perhaps with more after them.
	first []int
	next  func(indices []int) bool // false after the last
}

func (t *tuples) Type() string         { return t.kind }
func (t *tuples) Len() int             { return t.count }
func (t *tuples) Truth() starlark.Bool { return t.count != 0 }

func (t *tuples) String() string {
	if t.count < 0 {
		return fmt.Sprintf("<%s: too many tuples to count>", t.kind)
	}
	return fmt.Sprintf("<%s: %s tuples>", t.kind, job.Count(t.count))
}

// Display shows a few tuples as a list.
func (t *tuples) Display(ctx context.Context) (*repl.Bundle, error) {
	if t.count < 0 || t.count > 1000 {
		return repl.Text(t.String()), nil
	}
	items, err := cell.Collect(ctx, t)
	if err != nil {
		return nil, err
	}
	return cell.Display(ctx, starlark.NewList(items))
}

// Compare treats the sequence as the list that it displays as.
func (t *tuples) Compare(ctx context.Context, op syntax.Token, other starlark.Value) (result, handled bool, err error) {
	switch other.(type) {
	case *starlark.List, *tuples:
		items, err := cell.Collect(ctx, t)
		if err == nil {
			result, err = cell.Compare(ctx, op, starlark.NewList(items), other)
		}
		return result, true, err
	}
	return false, false, nil
}

func (t *tuples) Iterate() starlark.Iterator {
	return &tupleIterator{t, slices.Clone(t.first), t.count != 0}
}

type tupleIterator struct {
	*tuples
	indices []int
	more    bool
}

func (it *tupleIterator) Done() {}

func (it *tupleIterator) Next(p *starlark.Value) bool {
	if !it.more {
		return false
	}
	tuple := make(starlark.Tuple, len(it.pools))
	for i, pool := range it.pools {
		tuple[i] = pool[it.indices[i]]
	}
	*p, it.more = tuple, it.next(it.indices)
	return true
}

// times multiplies counts, where -1 stands for too many.
func times(a, b int) int {
	switch {
	case a == 0 || b == 0:
		return 0
	case a < 0 || a > math.MaxInt/b:
		return -1
	}
	return a * b
}

func product(ctx context.Context, pools [][]starlark.Value, repeat int) (*tuples, error) {
	if repeat < 0 {
		return nil, errors.New("repeat must not be negative")
	}
	if err := job.Reserve(ctx, repeat, 64*len(pools)); err != nil {
		return nil, err
	}
	t := &tuples{kind: "product", count: 1, pools: slices.Repeat(pools, repeat), first: make([]int, len(pools)*repeat)}
	for _, pool := range t.pools {
		t.count = times(t.count, len(pool))
	}
	t.next = func(indices []int) bool {
		for i := len(indices) - 1; i >= 0; i-- {
			if indices[i]++; indices[i] < len(t.pools[i]) {
				return true
			}
			indices[i] = 0
		}
		return false
	}
	return t, nil
}

// selections starts a sequence of r of the items, with the indices 0 to width-1.
func selections(ctx context.Context, kind string, items []starlark.Value, r, width int) (*tuples, error) {
	switch {
	case r < 0:
		return nil, errors.New("r must not be negative")
	case r > len(items):
		return &tuples{kind: kind}, nil
	}
	if err := job.Reserve(ctx, width, 48); err != nil {
		return nil, err
	}
	t := &tuples{kind: kind, count: 1, pools: slices.Repeat([][]starlark.Value{items}, r), first: make([]int, width)}
	for i := range t.first {
		t.first[i] = i
	}
	return t, nil
}

func combinations(ctx context.Context, items []starlark.Value, r int) (*tuples, error) {
	t, err := selections(ctx, "combinations", items, r, r)
	if err != nil || t.count == 0 {
		return t, err
	}
	n := len(items)
	if t.count = -1; min(r, n-r) < 64 { // else there are at least 2^64
		if count := new(big.Int).Binomial(int64(n), int64(r)); count.IsInt64() {
			t.count = int(count.Int64())
		}
	}
	t.next = func(indices []int) bool {
		for i := r - 1; i >= 0; i-- {
			if indices[i] < n-r+i {
				for j, index := i, indices[i]+1; j < r; j, index = j+1, index+1 {
					indices[j] = index
				}
				return true
			}
		}
		return false
	}
	return t, nil
}

func permutations(ctx context.Context, items []starlark.Value, size *int) (*tuples, error) {
	n, r := len(items), len(items)
	if size != nil {
		r = *size
	}
	t, err := selections(ctx, "permutations", items, r, n)
	if err != nil || t.count == 0 {
		return t, err
	}
	for i := range r {
		t.count = times(t.count, n-i)
	}
	// The indices past the first r are the unused ones, in order.
	t.next = func(indices []int) bool {
		for i := r - 1; i >= 0; i-- {
			unused := indices[i+1:]
			if j, _ := slices.BinarySearch(unused, indices[i]); j < len(unused) {
				indices[i], unused[j] = unused[j], indices[i]
				return true
			}
			largest := indices[i]
			copy(indices[i:], unused)
			indices[n-1] = largest
		}
		return false
	}
	return t, nil
}

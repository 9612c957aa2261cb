package nim

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"math/big"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A Tally says how often a value occurs.
type Tally struct {
	Value Value
	Count int
}

// A Census counts values. The zero value is empty.
type Census struct{ tallies map[string]Tally }

// Add counts a value so many times.
func (c *Census) Add(v Value, count int) {
	if c.tallies == nil {
		c.tallies = map[string]Tally{}
	}
	key := v.String()
	c.tallies[key] = Tally{v, c.tallies[key].Count + count}
}

// Census returns the [Census.Tallies] of all positions.
func (vs *Values) Census(ctx context.Context) ([]Tally, error) {
	var finite []int
	infinite := map[string]*Tally{}
	var exits []int32
	var key []byte
	meter := job.Start(ctx, "counting", "positions")
	for v := range graph.Node(len(vs.marks)) {
		if err := meter.Work(1, len(vs.options(v))); err != nil {
			return nil, err
		}
		if mark := int(vs.marks[v]); mark != unmarked {
			finite = append(finite, make([]int, max(0, mark+1-len(finite)))...)
			finite[mark]++
			continue
		}
		exits = exits[:0]
		key = key[:0]
		for _, w := range vs.options(v) {
			if vs.marks[w] != unmarked {
				exits = append(exits, vs.marks[w])
			}
		}
		slices.Sort(exits)
		for _, k := range slices.Compact(exits) {
			key = binary.AppendUvarint(key, uint64(k))
		}
		if infinite[string(key)] == nil {
			infinite[string(key)] = &Tally{Value: vs.At(v)}
		}
		infinite[string(key)].Count++
	}
	var c Census
	for mark, count := range finite { // by mex, none is missing
		c.Add(Int(mark), count)
	}
	for _, t := range infinite {
		c.Add(t.Value, t.Count)
	}
	return c.Tallies(), nil
}

// Tallies returns the finite values in order, and then the infinite ones by their sets.
func (c *Census) Tallies() []Tally {
	return slices.SortedFunc(maps.Values(c.tallies), func(a, b Tally) int {
		m, aFinite := a.Value.Finite()
		n, bFinite := b.Value.Finite()
		switch {
		case aFinite && bFinite:
			return m.Cmp(n)
		case aFinite:
			return -1
		case bFinite:
			return 1
		}
		k, h := a.Value.exits, b.Value.exits
		return cmp.Or(cmp.Compare(len(k), len(h)), slices.CompareFunc(k, h, (*big.Int).Cmp))
	})
}

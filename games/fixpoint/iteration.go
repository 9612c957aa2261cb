package fixpoint

import (
	"context"
	"slices"
	"sync"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// An Iteration is start, f.start, f.(f.start), … up to but without the first
// repeat. It stores only what changes at each step, so a monotone run of k
// steps on n positions takes O(n + k) memory.
type Iteration struct {
	graph  *graph.Graph
	flips  []graph.Node // the nodes that change, step after step
	ends   []int        // in flips: step k is the start with flips[:ends[k]] applied
	sizes  []int
	period int

	// The step last asked for, so that going through them in order is cheap.
	mu     sync.Mutex
	cursor bitset.Set
	at     int
}

// Len returns the number of steps.
func (it *Iteration) Len() int { return len(it.sizes) }

// Graph returns the graph that the steps are predicates on.
func (it *Iteration) Graph() *graph.Graph { return it.graph }

// Step returns the k-th step, counting the start as 0.
func (it *Iteration) Step(k int) Predicate {
	it.mu.Lock()
	defer it.mu.Unlock()
	it.seek(k)
	return Predicate{it.graph, slices.Clone(it.cursor)}
}

// Holds is Step(k).Holds(v) without the copy.
func (it *Iteration) Holds(k int, v graph.Node) bool {
	it.mu.Lock()
	defer it.mu.Unlock()
	it.seek(k)
	return it.cursor.Has(v)
}

// seek moves the cursor to step k, by flipping what changes on the way.
func (it *Iteration) seek(k int) {
	for _, v := range it.flips[it.ends[min(k, it.at)]:it.ends[max(k, it.at)]] {
		it.cursor.Flip(v)
	}
	it.at = k
}

// Sizes returns the number of positions where each step holds. The caller must
// not change it.
func (it *Iteration) Sizes() []int { return it.sizes }

// Period returns the length of the cycle that the steps end in.
func (it *Iteration) Period() int { return it.period }

// Limit returns the fixed point reached, if the period is 1.
func (it *Iteration) Limit() (Predicate, bool) {
	if it.period != 1 {
		return Predicate{}, false
	}
	return it.Step(it.Len() - 1), true
}

// A run is an iteration under way. It finds a repeat by Zobrist hashing: the hash of a step is the
// xor of those of the nodes that have changed, so a step costs only its changes.
type run struct {
	*Iteration
	last Predicate
	hash uint64           // of last, relative to the start
	seen map[uint64][]int // the steps with each hash

	watcher *watcher
}

func newRun(start Predicate) *run {
	return &run{
		Iteration: &Iteration{graph: start.graph, ends: []int{0}, sizes: []int{start.Len()}, cursor: slices.Clone(start.nodes)},
		last:      Predicate{start.graph, slices.Clone(start.nodes)},
		seen:      map[uint64][]int{0: {0}},
	}
}

// step adds the step that differs from the last at some nodes, or, if that is a
// repeat, sets the period.
func (r *run) step(ctx context.Context, flips []graph.Node) (err error) {
	size := r.sizes[r.Len()-1]
	for _, v := range flips {
		r.last.nodes.Flip(v)
		size += 2*int(r.last.nodes.Bit(v)) - 1
		r.hash ^= scramble(v)
	}
	for _, k := range r.seen[r.hash] {
		r.seek(k)
		if slices.Equal(r.cursor, r.last.nodes) {
			r.period = r.Len() - k
			return nil
		}
	}
	if r.flips, err = job.Grow(ctx, r.flips, len(flips)); err != nil {
		return err
	}
	r.seen[r.hash] = append(r.seen[r.hash], r.Len())
	r.flips = append(r.flips, flips...)
	r.ends = append(r.ends, len(r.flips))
	r.sizes = append(r.sizes, size)
	return nil
}

// latest returns the nodes that changed at the last step.
func (r *run) latest() []graph.Node { return r.flips[r.ends[r.Len()-2]:] }

// scramble gives a node a hash whose bits are as good as independent.
func scramble(v graph.Node) uint64 {
	h := uint64(v) + 1
	for range 3 {
		h *= 0x9E3779B97F4A7C15
		h ^= h >> 31
	}
	return h
}

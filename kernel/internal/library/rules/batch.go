package rules

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
)

// A batch is some positions that workers answer together. Each takes a block of them at a time.
type batch struct {
	from     []graph.Position
	shares   int // a block is one of so many parts of what is left
	minBlock int

	firstBailout atomic.Int64                // the least index at which there was one
	exhausted    atomic.Bool                 // whether a position has filled a stack or a heap; the batch then ends
	unknownType  atomic.Pointer[object.Type] // of a position, which the program has not laid out
	fault        atomic.Pointer[object.Panic]

	_     [64]byte     // keeps the counter out of the cache line of the fields that are mostly read
	taken atomic.Int64 // positions
	_     [64]byte
}

func (b *batch) start(from []graph.Position) {
	*b = batch{from: from, shares: 1, minBlock: 1}
	b.firstBailout.Store(math.MaxInt64)
}

// finish lets go of the positions, which may lie in a large table.
func (b *batch) finish() { b.from = nil }

// take returns the indices of the next block, which is empty if none is left. Blocks shrink as the
// batch runs out, so that they are few and the workers still end together.
func (b *batch) take() (first, end int) {
	size := max(b.minBlock, (len(b.from)-int(b.taken.Load()))/b.shares)
	end = int(b.taken.Add(int64(size)))
	return end - size, min(end, len(b.from))
}

func (b *batch) noteBailout(index int) {
	for {
		first := b.firstBailout.Load()
		if first <= int64(index) || b.firstBailout.CompareAndSwap(first, int64(index)) {
			return
		}
	}
}

// runBatch has as many workers answer a batch as that repays, and returns them.
func (r *Rule) runBatch(ctx context.Context, b *batch) []*worker {
	const (
		wakeTime   = 20 * time.Microsecond // of another core, about
		timedEvery = 16                    // of small batches, for which the clock is costly
	)
	expected := r.cost * time.Duration(len(b.from))
	r.batches++
	if r.cost > 0 && expected < wakeTime && r.batches%timedEvery != 0 {
		r.workers[0].work(ctx)
		r.spent += expected
		return r.workers[:1]
	}
	wanted := min(runtime.GOMAXPROCS(0), len(b.from), 1+int(expected/(2*wakeTime)))
	if r.spent < r.soloUntil {
		wanted = 1
	}
	workers := r.startWorkers(ctx, wanted)
	b.shares = 4 * len(workers)
	b.minBlock = max(1, min(len(b.from)/b.shares, int(wakeTime/(r.cost+1))))
	began := time.Now()
	var others sync.WaitGroup
	for _, w := range workers[1:] {
		others.Go(func() { w.work(ctx) })
	}
	workers[0].work(ctx)
	others.Wait()
	took := time.Since(began) * time.Duration(len(workers))
	r.cost = took / time.Duration(len(b.from))
	r.spent += took
	return workers
}

// startWorkers returns n workers, or as many as fit in the memory budget.
func (r *Rule) startWorkers(ctx context.Context, n int) []*worker {
	first := r.workers[0]
	for len(r.workers) < n && job.Reserve(ctx, first.Size(), 32) == nil {
		r.workers = append(r.workers, newWorker(first.Clone(), first.classes, first.shape, first.batch))
	}
	return r.workers[:min(n, len(r.workers))]
}

// goSolo reports whether the workers of a batch have mostly repeated each other's work. They do if
// each result of a cached function needs the one before: every worker then recurses through the
// blocks that it has skipped. In that case the one that remembers most goes on alone, for several
// times as long as the program has run so far. The next helpers start from its memos.
func (r *Rule) goSolo(workers []*worker, positions int) bool {
	deepMisses := 0
	for _, w := range workers {
		deepMisses += w.DeepMisses
	}
	if len(workers) == 1 || deepMisses <= positions/4 {
		return false
	}
	r.workers = []*worker{slices.MaxFunc(workers, func(a, b *worker) int { return a.Remembered - b.Remembered })}
	r.soloUntil = 8 * r.spent
	return true
}

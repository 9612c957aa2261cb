// Package parallel spreads a loop over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work on blocks [lo, hi) that cover 0..n-1, in no fixed order. The
// blocks do not depend on the number of cores. It stops early if the context
// ends. A panic in work is raised again in the caller, who can recover it.
func For(ctx context.Context, n, block int, work func(lo, hi int)) error {
	var next atomic.Int64
	var panicked atomic.Pointer[any]
	worker := func() {
		defer func() {
			if p := recover(); p != nil {
				panicked.Store(&p)
			}
		}()
		for ctx.Err() == nil {
			lo := int(next.Add(int64(block))) - block
			if lo >= n {
				return
			}
			work(lo, min(lo+block, n))
		}
	}
	var others sync.WaitGroup
	if n > block {
		for range min(runtime.GOMAXPROCS(0), (n+block-1)/block) - 1 {
			others.Go(worker)
		}
	}
	worker()
	others.Wait()
	if p := panicked.Load(); p != nil {
		panic(*p)
	}
	return context.Cause(ctx)
}

// Each calls work for each of 0..n-1, as [For] does for blocks. It stops at an error, and
// returns that.
func Each(ctx context.Context, n int, work func(i int) error) error {
	var failure atomic.Pointer[error]
	err := For(ctx, n, 1, func(i, _ int) {
		if failure.Load() != nil {
			return
		}
		if err := work(i); err != nil {
			failure.CompareAndSwap(nil, &err)
		}
	})
	if failed := failure.Load(); failed != nil {
		return *failed
	}
	return err
}

package memory

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"hypergame/games/job"
)

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// live returns the bytes that the last garbage collection found in use.
func live() int64 {
	return metric("/gc/heap/live:bytes") + metric("/memory/classes/heap/stacks:bytes")
}

// held returns the bytes that the process has from the operating system.
func held() int64 {
	return metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
}

// Plentiful reports whether so little is in use that some may be wasted for speed.
func Plentiful(budget int64) bool { return live() < min(budget/32, 64<<20) }

// TuneGC adjusts how often the garbage collector runs, and should be called about every 10 ms.
// While many small objects are being allocated, and for a second after, it lets a small heap grow
// up to ninefold between collections, by at most 128 MB. By default Go would collect whenever it
// has doubled, which would take a third of the interpreter's time. [Limit] still holds the heap to
// the budget. It does nothing if the user has set GOGC.
func TuneGC() {
	const (
		busy   = 5000      // allocations between two calls
		linger = 100       // calls
		growth = 128 << 20 // bytes
	)
	allocations := metric("/gc/heap/allocs:objects")
	previous := tuning.allocations.Swap(allocations)
	if allocations-previous > busy {
		tuning.busyFor.Store(linger)
	}
	extra := int64(0)
	if tuning.busyFor.Add(-1) > 0 {
		factor := min(max(growth/(live()+1), 1), 8)
		extra = 100 * (factor - 1)
	}
	changed := tuning.extra.Swap(extra) != extra
	if changed && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100 + int(extra))
	}
}

// tuning is the state of [TuneGC] at its previous call.
var tuning struct {
	allocations atomic.Int64 // the number of objects allocated so far
	busyFor     atomic.Int64 // how many more calls count as busy
	extra       atomic.Int64 // what it added to the default GC percentage of 100
}

const minRelease = 64 << 20 // bytes; to free less is not worth a garbage collection

// Release returns unused memory to the operating system, unless the process holds little. That
// costs a garbage collection.
func Release() {
	if held() > minRelease {
		debug.FreeOSMemory()
	}
}

// ReleaseForChild returns unused memory to the operating system if a child process of the given
// size would not otherwise fit in the budget. Unlike this process, a child cannot reuse what the
// garbage collector has freed.
func ReleaseForChild(size, budget int64) {
	if size > minRelease && held()-job.InUse() > minRelease && held() > budget-size {
		debug.FreeOSMemory()
	}
}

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

// TuneGC is to be called every 10 ms or so. While many small objects are being made, it
// lets a small heap grow by some 12 MB between collections. Go would collect every 4 MB
// or sooner, and so take much of the interpreter's time.
func TuneGC() {
	percent := 100
	made := metric("/gc/heap/allocs:objects")
	if made-pace.made.Swap(made) > 10_000 {
		percent *= int(min(max((12<<20)/(live()+1), 1), 3))
	}
	if old := pace.extra.Swap(int64(percent - 100)); old != int64(percent-100) && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

var pace struct{ made, extra atomic.Int64 }

const much = 64 << 20 // less is not worth a garbage collection

// Release gives unused memory back to the operating system if the process
// holds much. It then costs a garbage collection.
func Release() {
	if held() > much {
		debug.FreeOSMemory()
	}
}

// ReleaseForChild makes room for a child process of a size that shares the budget. Unlike
// this process, a child cannot reuse what the garbage collector has freed.
func ReleaseForChild(size, budget int64) {
	if size > much && held()-job.InUse() > much && held() > budget-size {
		debug.FreeOSMemory()
	}
}

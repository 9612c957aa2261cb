package memory

import (
	"runtime/debug"
	"runtime/metrics"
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

// Release gives unused memory back to the operating system if the process
// holds much. It then costs a garbage collection.
func Release() {
	const much = 64 << 20
	if metric("/memory/classes/total:bytes")-metric("/memory/classes/heap/released:bytes") > much {
		debug.FreeOSMemory()
	}
}

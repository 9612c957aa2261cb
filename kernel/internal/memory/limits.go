package memory

import (
	"cmp"
	"io/fs"
	"math"
	"strconv"
	"strings"
)

// jobLimit returns the memory that Slurm or JupyterHub has granted, or
// math.MaxInt64. Not every site backs the grant with a control group.
func jobLimit(getenv func(string) string) int64 {
	variable := func(name string) int64 { return number(getenv(name)) }
	cores := cmp.Or(variable("SLURM_CPUS_ON_NODE"), variable("SLURM_CPUS_PER_TASK"), 1)
	slurm := cmp.Or(variable("SLURM_MEM_PER_NODE"), variable("SLURM_MEM_PER_CPU")*cores) << 20
	return min(cmp.Or(slurm, math.MaxInt64), cmp.Or(variable("MEM_LIMIT"), math.MaxInt64))
}

// processLimit returns how much memory fits in what is left of `ulimit -v` and
// `ulimit -d`, or math.MaxInt64. Both count addresses, of which the Go runtime
// has taken a gigabyte or so before any is used.
func processLimit(root fs.FS) int64 {
	limits := read(root, "/proc/self/limits")
	status := read(root, "/proc/self/status")
	least := int64(math.MaxInt64)
	for name, used := range map[string]string{"Max address space": "VmSize:", "Max data size": "VmData:"} {
		if limit := numberAfter(name, limits); limit > 0 {
			// The heap never gives addresses back, and an array that has outgrown
			// its place leaves a gap too small for it.
			least = min(least, (limit-numberAfter(used, status)<<10)/3*2)
		}
	}
	return least
}

// numberAfter returns the number that follows a label in a text, or 0.
func numberAfter(label, text string) int64 {
	_, rest, _ := strings.Cut(text, label)
	for word := range strings.FieldsSeq(rest) {
		return number(word)
	}
	return 0
}

// number returns 0 for anything but a natural number, such as "unlimited".
func number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0
	}
	return max(n, 0)
}

// Package memory decides how much memory the kernel may use, and keeps the process within that
// budget.
//
// The [Default] budget is a share of the smallest limit that the machine, its control groups, the
// job's scheduler and ulimit set. The rest is headroom: for garbage, for child processes, and for
// the time between an allocation and the [Check] that notices it. [Limit] and [TuneGC] configure
// the garbage collector, and [Release] returns free memory to the system.
package memory

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"

	sysmem "github.com/pbnjay/memory"

	"hypergame/games/job"
	"hypergame/internal/resume"
)

// Variable names the environment variable that overrides the default budget.
const Variable = "HYPERGAME_MEMORY"

// MinBudget is the smallest budget. Below it no cell could run to raise it again.
const MinBudget = 32_000_000

// Default returns the budget that [Variable] gives, or else three fifths of
// the memory available. With an error about the variable it returns the latter.
func Default() (int64, error) {
	share := available() / 5 * 3
	text := os.Getenv(Variable)
	if text == "" {
		return share, nil
	}
	size, err := Parse(text)
	if err != nil {
		return share, fmt.Errorf("%s: %w", Variable, err)
	}
	return size, nil
}

var available = sync.OnceValue(func() int64 {
	machine := int64(sysmem.TotalMemory())
	if machine <= 0 {
		machine = 4 << 30 // unknown: assume a small laptop
	}
	root := os.DirFS("/")
	return max(min(machine, cgroupLimit(root), jobLimit(os.Getenv), processLimit(root)), 2*MinBudget)
})

// Parse reads a budget such as "4GB", "1.5 GB" or "512MiB". A bare letter, as
// in "4G", is binary, as it is for Docker and Slurm.
func Parse(text string) (int64, error) {
	parts := regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *(?:([kmgt])(b|ib?)?|b|bytes)?$`).
		FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, fmt.Errorf(`want a size such as "4GB" or "512MiB", got %.40q`, text)
	}
	size, _ := strconv.ParseFloat(parts[1], 64) // +Inf when out of range
	if parts[2] != "" {
		base := 1024.0
		if parts[3] == "b" {
			base = 1000
		}
		size *= math.Pow(base, float64(1+strings.Index("kmgt", parts[2])))
	}
	switch {
	case size < MinBudget:
		return 0, fmt.Errorf("%s is too small a budget: the least is %s", job.Bytes(int64(size)), job.Bytes(MinBudget))
	case size > 1e18:
		return 0, fmt.Errorf("%.40s is more than any machine has", text)
	}
	return int64(size), nil
}

// Limit makes the garbage collector keep the process near a budget. The collector's limit is set a
// little higher, or it would run continuously as a job nears the budget.
func Limit(budget int64) {
	debug.SetMemoryLimit(budget + budget/8 + 16<<20)
}

// Check returns a [*job.MemoryError] if more than the budget is in use even
// after a garbage collection. Within the budget it costs about a microsecond.
func Check(budget int64) error {
	// What is allocated while a collection runs outlives it, garbage or not, so
	// one collection alone can overstate.
	for range 2 {
		if job.InUse() <= budget {
			return nil
		}
		runtime.GC()
	}
	if inUse := min(job.InUse(), live()); inUse > budget {
		if resume.Forget() {
			return Check(budget)
		}
		return &job.MemoryError{InUse: inUse, Budget: budget}
	}
	return nil
}

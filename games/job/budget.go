package job

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"unsafe"

	"hypergame/internal/hugepage"
	"hypergame/internal/resume"
)

// Requests below this size are granted without a check, since a look at the heap costs
// more than they do.
const minChecked = 1 << 18

type budgetKey struct{}

// WithBudget returns a context under which computations fail with a
// [*MemoryError] rather than take the process's memory past the given bytes.
func WithBudget(ctx context.Context, bytes int64) context.Context {
	return context.WithValue(ctx, budgetKey{}, bytes)
}

// Budget returns the context's memory budget in bytes, or [math.MaxInt64].
func Budget(ctx context.Context) int64 {
	if bytes, ok := ctx.Value(budgetKey{}).(int64); ok {
		return bytes
	}
	return math.MaxInt64
}

// A MemoryError says that a computation would pass the memory budget.
type MemoryError struct {
	Need, InUse, Budget int64 // bytes
}

func (e *MemoryError) Error() string {
	if e.Need == 0 {
		return fmt.Sprintf("%s in use is past the memory budget of %s", Bytes(e.InUse), Bytes(e.Budget))
	}
	return fmt.Sprintf("%s more, with %s in use, would pass the memory budget of %s",
		Bytes(e.Need), Bytes(e.InUse), Bytes(e.Budget))
}

// OverBudget reports whether err is, or wraps, a [*MemoryError].
func OverBudget(err error) bool {
	_, ok := errors.AsType[*MemoryError](err)
	return ok
}

// InUse returns the bytes that the process holds in objects and stacks,
// garbage included.
func InUse() int64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}

// Reserve returns a [*MemoryError] unless count items of size bytes each fit in
// the budget. It sets nothing aside: call it just before allocating.
func Reserve(ctx context.Context, count, size int) error {
	need := int64(math.MaxInt64)
	if size == 0 || int64(count) < need/int64(size) {
		need = int64(count) * int64(size)
	}
	if need < minChecked {
		return nil
	}
	budget := Budget(ctx)
	if need <= budget-InUse() {
		return nil
	}
	runtime.GC() // what stands in the way may be garbage
	if need > budget-InUse() && need < budget && resume.Forget() {
		runtime.GC()
	}
	if inUse := InUse(); need > budget-inUse {
		return &MemoryError{need, inUse, budget}
	}
	return nil
}

// Grow returns s with room for n more items, like slices.Grow, but within the
// budget. On an error it returns s as it was.
func Grow[S ~[]T, T any](ctx context.Context, s S, n int) (S, error) {
	if n <= cap(s)-len(s) {
		return s, nil
	}
	var item T
	size := int(unsafe.Sizeof(item))
	// Powers of two, so that the peak does not depend on the first size.
	room := max(len(s)+n, 1<<bits.Len(uint(cap(s)+cap(s)/2)))
	if bytes := room * size; minChecked/4 <= bytes && bytes <= 8<<20 {
		room *= 2 // room that is not yet used costs no memory, but the arrays left behind do
	}
	if Reserve(ctx, room, size) != nil {
		room = len(s) + n + len(s)/8 // near the budget, settle for less slack
		if err := Reserve(ctx, room, size); err != nil {
			return s, err
		}
	}
	grown, err := allocate[T](ctx, len(s), room)
	if err != nil {
		return s, err
	}
	const block = 1 << 20 // a gigabyte in one copy would keep an interrupt waiting
	for i := 0; i < len(s); i += block {
		if ctx.Err() != nil {
			return s, context.Cause(ctx)
		}
		copy(grown[i:], s[i:min(i+block, len(s))])
	}
	return grown, nil
}

// allocate is make, but an interrupt need not wait while gigabytes are cleared.
func allocate[T any](ctx context.Context, length, capacity int) ([]T, error) {
	if capacity < 1<<24 {
		return make([]T, length, capacity), nil
	}
	made, failed := make(chan []T, 1), make(chan any, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				failed <- cause
			}
		}()
		// The arrays that this one replaces would else stay resident, and be too small to use again.
		debug.FreeOSMemory()
		if ctx.Err() == nil {
			made <- hugepage.Make[T](capacity)[:length]
		}
	}()
	select {
	case s := <-made:
		return s, nil
	case cause := <-failed:
		panic(cause)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Bytes writes a size in decimal units, such as "1.5 GB".
func Bytes(n int64) string {
	size := float64(n)
	unit := "bytes"
	for _, larger := range []string{"kB", "MB", "GB", "TB", "PB", "EB"} {
		if size < 999.5 {
			break
		}
		size /= 1000
		unit = larger
	}
	return fmt.Sprintf("%.3g %s", size, unit)
}

package object

import (
	"context"
	"fmt"
	"math/big"
	"reflect"
	"sync/atomic"

	"hypergame/games/job"
)

// A Thread is the state of the operations on one goroutine.
type Thread struct {
	// Pause, if set, is called after an Alert and may hold the thread up.
	Pause func(context.Context)

	// RareMethods, if set, returns the methods of a built-in type that are written in Python, or nil.
	RareMethods func(*Type) *Dict

	// Steps counts the polls, which measure work roughly.
	Steps int64

	// Arguments holds those of the calls in progress, which are only lent to their functions.
	Arguments Stack[Value]

	ctx         context.Context
	alert       atomic.Bool
	savesMemory atomic.Bool
	numbers     block
	block       block           // for other values
	lookups     *lookupCache    // nil until it is needed
	spare       []*List         // for BorrowList
	specs       map[string]spec // that Format has parsed
	texts       textCache
	ints        [4]big.Int // scratch: two operands, a result, and the unwanted half of a division
	locals      map[reflect.Type]any
	writing     map[Value]bool // the containers whose reprs are under way
	partial     bool           // set by a comparison in an order that is not total
	depth       int            // of special methods within each other
}

type threadKey struct{}

// From returns the thread that runs under ctx.
func From(ctx context.Context) *Thread { return ctx.Value(threadKey{}).(*Thread) }

// Enter makes ctx govern the thread until leave is called.
func (t *Thread) Enter(ctx context.Context) (leave func()) {
	outer := t.ctx
	arguments := t.Arguments.top
	stop := context.AfterFunc(ctx, t.Alert)
	t.ctx = context.WithValue(ctx, threadKey{}, t)
	t.Alert()
	return func() {
		stop()
		t.ctx = outer
		t.texts = textCache{}
		t.lookups = nil
		t.Arguments = Stack[Value]{top: arguments} // without what a panic has left
		t.Alert()
	}
}

// Context returns the thread's context.
func (t *Thread) Context() context.Context { return t.ctx }

// SetBudget changes the memory budget of the thread's context.
func (t *Thread) SetBudget(bytes int64) { t.ctx = job.WithBudget(t.ctx, bytes) }

// SaveMemory says whether new values should take less memory and more time. Any goroutine may call it.
func (t *Thread) SaveMemory(on bool) { t.savesMemory.Store(on) }

// Alert makes the next poll pause and look at the context. Any goroutine may call it.
func (t *Thread) Alert() { t.alert.Store(true) }

// Poll counts a step, and returns an error if the context has ended. It takes
// about a nanosecond.
func (t *Thread) Poll() error {
	t.Steps++
	if t.alert.Load() {
		return t.attend()
	}
	return nil
}

// Undisturbed counts a step, and reports whether there is no need to poll.
func (t *Thread) Undisturbed() bool {
	t.Steps++
	return !t.alert.Load()
}

// PollAgain is Poll for a step that has been counted.
func (t *Thread) PollAgain() error {
	if t.alert.Load() {
		return t.attend()
	}
	return nil
}

func (t *Thread) attend() error {
	t.alert.Store(false)
	if t.Pause != nil {
		t.Pause(t.ctx)
	}
	err := context.Cause(t.ctx)
	if err != nil {
		t.Alert()
	}
	return err
}

// Call calls a function with arguments that have no keywords.
func (t *Thread) Call(fn Value, args ...Value) (Value, error) {
	if f, ok := fn.(ShortCaller); ok && (len(args) == 1 || len(args) == 2) {
		return f.CallShort(args[0], argument(args, 1, nil))
	}
	lent := t.Arguments.Push(len(args))
	copyFew(lent, args)
	result, err := t.Apply(fn, lent, nil)
	t.Arguments.Pop(lent)
	return result, err
}

// applyAfter is Apply with one more argument in front.
func (t *Thread) applyAfter(fn, first Value, rest Tuple, kwargs []Keyword) (Value, error) {
	lent := t.Arguments.Push(1 + len(rest))
	lent[0] = first
	copyFew(lent[1:], rest)
	result, err := t.Apply(fn, lent, kwargs)
	t.Arguments.Pop(lent)
	return result, err
}

// Apply calls a function.
func (t *Thread) Apply(fn Value, args Tuple, kwargs []Keyword) (Value, error) {
	if f, ok := fn.(Callable); ok {
		return f.Call(t, args, kwargs)
	}
	return nil, notCallable(fn)
}

func notCallable(x Value) error { return Errorf("TypeError", "%w (%s)", ErrNotCallable, x.Type()) }

// IsCallable is callable(x). Every instance is a [Callable], but most of those fail.
func IsCallable(x Value) bool {
	if is[*Instance](x) {
		return Special(x, specialCall) != nil
	}
	return is[Callable](x)
}

const (
	large     = 1 << 14 // items, below which a container's size is no concern
	valueSize = 16      // bytes
)

// Reserve is [job.Reserve], with no cost for what is small.
func (t *Thread) Reserve(count, size int) error {
	if count < large && size <= 4*valueSize {
		return nil
	}
	if err := t.Poll(); err != nil {
		return err
	}
	return job.Reserve(t.ctx, count, size)
}

// roomAfter returns the room for a container that has outgrown n items. A small one grows faster
// while there is memory to spare, as each step costs more than its size. The thread may be nil.
func (t *Thread) roomAfter(n int) int {
	const small = 32
	if n < small && t != nil && !t.savesMemory.Load() {
		n *= 2
	}
	return max(4, 2*n)
}

// grow makes room for n more items in a container's slice.
func grow[T any](t *Thread, items []T, n int) ([]T, error) {
	if len(items)+n < large {
		return items, nil // append will do
	}
	items, err := job.Grow(t.ctx, items, n)
	if err != nil {
		err = stoppedAfter(len(items), err)
	}
	return items, err
}

func stoppedAfter(items int, err error) error {
	return fmt.Errorf("stopped after %s items: %w", job.Count(items), err)
}

// Local returns the thread's one T, which starts as zero.
func Local[T any](t *Thread) *T {
	local, ok := t.locals[reflect.TypeFor[T]()].(*T)
	if ok {
		return local
	}
	if t.locals == nil {
		t.locals = map[reflect.Type]any{}
	}
	local = new(T)
	t.locals[reflect.TypeFor[T]()] = local
	return local
}

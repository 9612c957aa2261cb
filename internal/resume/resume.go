// Package resume keeps the state of a computation that was interrupted, so that running it again
// continues where it stopped, even if no variable refers to that state.
//
// [Do] runs a function on state that is looked up by a key. [Park] and [Unpark] do the same for
// state that lives in a field of some long-lived object. A [Cache] holds a value that only saves
// time.
//
// Like the memory budget, the saved state belongs to the whole process. Only that of the latest
// interrupt is kept, and [Forget] drops all of it when memory is short.
package resume

import (
	"context"
	"sync"
	"weak"
)

// saved is all the state that the process keeps for later.
var saved struct {
	sync.Mutex
	interrupt <-chan struct{} // the Done channel of the context that ended
	states    map[any]any
	caches    []weak.Pointer[Cache]
}

// Do calls work with the state that an interrupted call left under key, or else
// with a zero one. As with a context, keys should have an unexported type.
func Do[S, T any](ctx context.Context, key any, work func(*S) (T, error)) (T, error) {
	state, ok := take(key).(*S)
	if !ok {
		state = new(S)
	}
	interrupt := ctx.Done() // now, since contexts that are first asked after they end all share one channel
	result, err := work(state)
	if err != nil && ctx.Err() != nil {
		save(interrupt, key, state)
	}
	return result, err
}

// Park moves *p into the saved state of the interrupt that ended ctx, and sets *p to zero. The
// state can then be dropped under memory pressure, although a variable still refers to the object
// that p points into.
func Park[T any](ctx context.Context, p *T) {
	parked := new(T)
	*parked, *p = *p, *parked
	save(ctx.Done(), p, parked)
}

// Unpark undoes [Park], unless the state has been dropped.
func Unpark[T any](p *T) {
	if parked, ok := take(p).(*T); ok {
		*p = *parked
	}
}

// Forget drops all saved state, empties every [Cache], and reports whether there was anything to
// drop.
func Forget() bool {
	saved.Lock()
	defer saved.Unlock()
	had := emptyCaches() || len(saved.states) > 0
	saved.interrupt, saved.states = nil, nil
	return had
}

// take removes and returns the state saved under key, or nil.
func take(key any) any {
	saved.Lock()
	defer saved.Unlock()
	state := saved.states[key]
	delete(saved.states, key)
	return state
}

// save stores state under key. A new interrupt first drops the state of the previous one.
func save(interrupt <-chan struct{}, key, state any) {
	saved.Lock()
	defer saved.Unlock()
	if saved.interrupt != interrupt {
		saved.interrupt = interrupt
		saved.states = map[any]any{}
	}
	saved.states[key] = state
}

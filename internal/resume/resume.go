// Package resume keeps work that an interrupt has stopped, so that it can go on
// even if no variable refers to it.
//
// Like the memory budget, what is kept belongs to the whole process. It is only
// the work of the latest interrupt, and it gives way as soon as memory is short.
package resume

import (
	"context"
	"sync"
	"weak"
)

var kept struct {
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
	interrupt := ctx.Done() // asked for too late, all contexts give the same channel
	result, err := work(state)
	if err != nil && ctx.Err() != nil {
		keep(interrupt, key, state)
	}
	return result, err
}

// Park moves what p points to among the kept work of the interrupt that ended ctx, and
// leaves the zero value. So it can be dropped though a variable refers to its owner.
func Park[T any](ctx context.Context, p *T) {
	parked := new(T)
	*parked, *p = *p, *parked
	keep(ctx.Done(), p, parked)
}

// Unpark undoes [Park], unless the work has been dropped.
func Unpark[T any](p *T) {
	if parked, ok := take(p).(*T); ok {
		*p = *parked
	}
}

// Forget drops all that is kept, also in each [Cache], and reports whether there was anything.
func Forget() bool {
	kept.Lock()
	defer kept.Unlock()
	had := emptyCaches() || len(kept.states) > 0
	kept.interrupt, kept.states = nil, nil
	return had
}

func take(key any) any {
	kept.Lock()
	defer kept.Unlock()
	state := kept.states[key]
	delete(kept.states, key)
	return state
}

func keep(interrupt <-chan struct{}, key, state any) {
	kept.Lock()
	defer kept.Unlock()
	if kept.interrupt != interrupt {
		kept.interrupt = interrupt
		kept.states = map[any]any{}
	}
	kept.states[key] = state
}

package resume

import (
	"slices"
	"sync/atomic"
	"weak"
)

// A Cache holds a large value between uses. The value is freed with the cache, or sooner if memory
// is short. The zero value is an empty cache.
type Cache struct {
	held   atomic.Pointer[any]
	listed bool // in saved.caches
}

// Take empties c, and returns what it held or nil.
func (c *Cache) Take() any {
	if held := c.held.Swap(nil); held != nil {
		return *held
	}
	return nil
}

// Put stores a value in c, in place of any other.
func (c *Cache) Put(value any) {
	saved.Lock()
	defer saved.Unlock()
	c.held.Store(&value)
	if c.listed {
		return
	}
	c.listed = true
	if len(saved.caches) == cap(saved.caches) {
		saved.caches = slices.DeleteFunc(saved.caches, func(p weak.Pointer[Cache]) bool { return p.Value() == nil })
	}
	saved.caches = append(saved.caches, weak.Make(c))
}

// emptyCaches empties every cache, and reports whether any held a value. The caller must hold the
// lock of saved.
func emptyCaches() (had bool) {
	for _, p := range saved.caches {
		if c := p.Value(); c != nil && c.Take() != nil {
			had = true
		}
	}
	return had
}

package cpython

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"weak"

	"hypergame/kernel/internal/cell/object"
)

// A handle names an object of the child's. A proxy or a mirror class has it as its one attribute.
type handle struct {
	child    *child
	number   int64
	mirror   *mirror // of the object's class, or nil if it is a class itself
	received int64   // how often the child has sent the number: see Proxied in results.py
	message  string  // of an exception, which must be there even when the child is not
	proxy    weak.Pointer[object.Instance]
}

var (
	handleType = object.NewType("handle")
	handleName = object.Select("__cpython__")
)

// Type implements [object.Value].
func (*handle) Type() *object.Type { return handleType }

// handleOf returns the handle of a proxy or a mirror class, or nil for any other value.
func handleOf(v object.Value) *handle {
	var h *handle
	switch v := v.(type) {
	case *handle:
		h = v
	case *object.Instance:
		h, _ = v.Attributes.Named(handleName).(*handle)
	case *object.Type:
		h, _ = v.Attributes.Named(handleName).(*handle)
	}
	return h
}

// IsProxy reports whether a value stands for an object or a class of CPython's.
func IsProxy(v object.Value) bool { return handleOf(v) != nil }

// Fingerprint implements [object.External].
func (h *handle) Fingerprint(t *object.Thread) (string, error) {
	switch {
	case h.mirror != nil && slices.Contains(h.mirror.methods, "__next__"):
		return "", object.Errorf("RuntimeError", "the rules would use up this iterator, and then see it empty: make a list of it first")
	case h.mirror != nil && h.mirror.isImmutable:
		return "", nil
	}
	digest, err := h.child.query(t, "fingerprint", h)
	return text(digest), err
}

// A proxyTable has the handles of the proxies that may be alive.
type proxyTable struct {
	handles map[int64]*handle

	mu      sync.Mutex
	dropped []*handle // whose proxies have been collected

	// See collectIfDue.
	madeProxy bool
	worked    time.Duration
	collectAt atomic.Int64
}

// proxy returns the one proxy for an object of a class. Its content is the message of an
// exception, the int or fraction that a rational number equals, or None.
func (c *child) proxy(t *object.Thread, number, class int64, content object.Value) (object.Value, error) {
	m, err := c.mirrorOf(t, class)
	if err != nil {
		return nil, err
	}
	if h := c.handles[number]; h != nil {
		if x := h.proxy.Value(); x != nil {
			h.received++
			return x, nil
		}
	}
	x := object.Wrap(m.instances, nil)
	if m.isException {
		x = object.NewException(m.instances, content)
	} else if content != object.None {
		x.Base = content // so it serves wherever we need a plain number, as a member of an IntEnum does
	}
	h := &handle{child: c, number: number, mirror: m, received: 1, message: text(content), proxy: weak.Make(x)}
	x.SetFields(object.Tuple{object.String(handleName.Name)}, object.Tuple{h})
	c.handles[number] = h
	c.madeProxy = true
	runtime.AddCleanup(x, (*handle).drop, h)
	return x, nil
}

// drop runs on any goroutine.
func (h *handle) drop() {
	h.child.mu.Lock()
	defer h.child.mu.Unlock()
	h.child.dropped = append(h.child.dropped, h)
}

func (pt *proxyTable) takeDropped() []*handle {
	pt.mu.Lock()
	dropped := pt.dropped
	pt.dropped = nil
	pt.mu.Unlock()
	for _, h := range dropped {
		if pt.handles[h.number] == h {
			delete(pt.handles, h.number)
		}
	}
	return dropped
}

// collectIfDue counts the time of a request, and now and then starts the garbage collector.
//
// A proxy is small however large its array is, so by itself the collector would not run while
// the child filled the machine. The child can fill only so much in a given time. So it gets a
// moment between two collections, or if they are slow twenty times as long as one takes.
func (pt *proxyTable) collectIfDue(elapsed time.Duration) {
	const moment = 100 * time.Millisecond
	pt.worked += elapsed
	if !pt.madeProxy || pt.worked < max(moment, time.Duration(pt.collectAt.Load())) {
		return
	}
	pt.madeProxy = false
	pt.worked = 0
	pt.collectAt.Store(math.MaxInt64)
	go func() {
		began := time.Now()
		runtime.GC()
		pt.collectAt.Store(int64(20 * time.Since(began)))
	}()
}

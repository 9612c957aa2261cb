package sweep

import (
	"sync"
	"time"
)

// writeEvery is the least time between two files, so that quick items share one.
const writeEvery = 20 * time.Millisecond

// A writer stores records on a goroutine of its own, so that the pool never waits for the disk.
type writer struct {
	mu      sync.Mutex
	pending []*record
	wake    chan struct{}
	done    chan error
}

// newWriter starts a writer. It calls fail if a file cannot be written.
func (s *store) newWriter(fail func(error)) *writer {
	w := &writer{wake: make(chan struct{}, 1), done: make(chan error, 1)}
	go func() {
		defer close(w.done)
		for range w.wake {
			w.mu.Lock()
			records := w.pending
			w.pending = nil
			w.mu.Unlock()
			if len(records) == 0 {
				continue
			}
			if err := s.write(records); err != nil {
				fail(err)
				w.done <- err
				return
			}
			time.Sleep(writeEvery)
		}
	}()
	return w
}

func (w *writer) add(r *record) {
	if !r.isPersistent() {
		return
	}
	w.mu.Lock()
	w.pending = append(w.pending, r)
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// close waits until all records are written.
func (w *writer) close() error {
	close(w.wake)
	return <-w.done
}

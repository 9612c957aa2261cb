// Package memo lets results live exactly as long as the object they are about.
package memo

import (
	"sync"
	"sync/atomic"
)

// A Store holds what has been worked out about its owner. The zero value is
// empty and ready.
type Store struct {
	id      atomic.Uint64
	results sync.Map
}

var serial atomic.Uint64

// ID returns a number that no other store in the process has.
func (s *Store) ID() uint64 {
	if s.id.Load() == 0 {
		s.id.CompareAndSwap(0, serial.Add(1))
	}
	return s.id.Load()
}

// Load returns the result under key, if there is one.
func Load[T any](s *Store, key any) (T, bool) {
	stored, _ := s.results.Load(key)
	result, ok := stored.(T)
	return result, ok
}

// Put replaces the result under key.
func (s *Store) Put(key, result any) { s.results.Store(key, result) }

// Get returns the result under key, computing it if need be. A failure is not
// kept. As with a context, keys should have an unexported type.
func Get[T any](s *Store, key any, compute func() (T, error)) (T, error) {
	if result, ok := Load[T](s, key); ok {
		return result, nil
	}
	result, err := compute()
	if err == nil {
		s.Put(key, result)
	}
	return result, err
}

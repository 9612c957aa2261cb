package jit

import (
	"os"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// A Memory is words between two guard pages. Machine code checks no bounds, so a stray access
// just outside the words is made to end the process, before it can spoil other data.
//
// It lies in Go's heap, where the memory budget and the collector count it. The guards are
// lifted before the collector can give their pages to anything else.
type Memory[Word ~int64] struct {
	Words   []Word // the last of which is next to a guard
	guards  guards
	cleanup runtime.Cleanup
}

type guards [2][]byte

// guarded counts the memories that have guards. Each takes four of the 65,530 mappings that
// Linux allows a process, and Go's runtime cannot go on without those.
var guarded atomic.Int64

const maxGuarded = 4096

// NewMemory returns n words that are zero. They have no guards if the system refuses, or if
// thousands of others have.
func NewMemory[Word ~int64](n int) *Memory[Word] {
	if !Supported || guarded.Load() >= maxGuarded {
		return &Memory[Word]{Words: make([]Word, n)}
	}
	page := os.Getpagesize()
	inner := (8*n + page - 1) / page * page
	block := make([]byte, inner+3*page)
	block = block[-uintptr(unsafe.Pointer(&block[0]))%uintptr(page):]
	m := &Memory[Word]{
		Words:  unsafe.Slice((*Word)(unsafe.Pointer(&block[page+inner-8*n])), n),
		guards: guards{block[:page], block[page+inner:][:page]},
	}
	guarded.Add(1)
	for _, guard := range m.guards {
		_ = protect(guard, false) // a guard is only a precaution
	}
	m.cleanup = runtime.AddCleanup(m, guards.lift, m.guards)
	return m
}

// Release lifts the guards at once, so that the next collection can free the words. It does nothing for nil.
func (m *Memory[Word]) Release() {
	if m == nil {
		return
	}
	if m.guards[0] != nil {
		m.cleanup.Stop()
		m.guards.lift()
	}
	*m = Memory[Word]{}
}

func (g guards) lift() {
	for _, guard := range g {
		if err := protect(guard, true); err != nil {
			panic("jit: a guard page cannot be lifted: " + err.Error())
		}
	}
	guarded.Add(-1)
}

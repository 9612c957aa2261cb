package jit

import (
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"unsafe"
)

// faults reports whether a write to the word that lies so many after another is refused.
func faults(from *int64, words int) (refused bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { refused = recover() != nil }()
	write((*int64)(unsafe.Add(unsafe.Pointer(from), 8*words)))
	return false
}

// write is a call, since the compiler does not expect a mere store to panic.
//
//go:noinline
func write(word *int64) { *word = 1 }

func TestMemoryLiesBetweenGuards(t *testing.T) {
	if !Supported {
		t.Skip("this system runs no machine code")
	}
	page := os.Getpagesize() / 8
	for _, n := range []int{1, page, 100*page + 3} {
		m := NewMemory[int64](n)
		first := &m.Words[0]
		runtime.GC()
		if len(m.Words) != n || faults(first, 0) || faults(first, n-1) {
			t.Errorf("some of %d words cannot be written", n)
		}
		if !faults(first, n) || !faults(first, -page) {
			t.Errorf("%d words lack a guard", n)
		}
		m.Release()
		if faults(first, n) || faults(first, -page) {
			t.Errorf("%d words keep a guard after their release", n)
		}
	}
}

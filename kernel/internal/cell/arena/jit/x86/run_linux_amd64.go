package x86

import (
	"runtime"
	"syscall"
	"unsafe"
)

// Supported says whether code can run on this system.
const Supported = true

// Load returns the code so far. A system's policy may forbid that.
func (a *Assembler) Load() (*Code, error) {
	code := a.link()
	memory, err := syscall.Mmap(-1, 0, len(code), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return nil, err
	}
	c := &Code{memory, a.labels}
	runtime.AddCleanup(c, func(memory []byte) { _ = syscall.Munmap(memory) }, memory)
	copy(memory, code)
	return c, syscall.Mprotect(memory, syscall.PROT_READ|syscall.PROT_EXEC)
}

// Call runs code on three pointers, none of which may be into a goroutine's stack. The
// garbage collector has to wait for it, so the code must return before long.
func Call(at Entry, bx, r13, r15 unsafe.Pointer) (cx int, newBX unsafe.Pointer)

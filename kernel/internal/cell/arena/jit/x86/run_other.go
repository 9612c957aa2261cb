//go:build !linux || !amd64

package x86

import (
	"errors"
	"unsafe"
)

// Supported says whether code can run on this system.
const Supported = false

// Load fails on this system.
func (a *Assembler) Load() (*Code, error) { return nil, errors.ErrUnsupported }

// Call is never reached on this system, which has no entries.
func Call(Entry, unsafe.Pointer, unsafe.Pointer, unsafe.Pointer) (int, unsafe.Pointer) {
	panic(errors.ErrUnsupported)
}

package x86

import "unsafe"

// Code is what an assembler has made, in memory that can run and cannot be written.
// That is given back once the Code cannot be reached.
type Code struct {
	memory []byte
	labels []int
}

// An Entry is an address in some code. It does not keep that alive.
type Entry uintptr

// Entry returns the address of a label.
func (c *Code) Entry(l Label) Entry { return Entry(unsafe.Pointer(&c.memory[c.labels[l]])) }

// Package arena is the second tier: it runs a hot function without boxing, without the
// garbage collector, and on any number of goroutines at once.
//
// The function's globals are pinned, so they are constants. [Compile] lays them out once as
// an image of 64-bit words, and lowers the code to linked instructions. Each goroutine has a
// [Machine], whose heap starts with a copy of the image. What a call makes lies above that,
// and [Machine.Reset] drops it all at once.
//
// The tier reports no errors and has no side effects. Whenever it meets an error, a write to
// a constant, or something that it lacks, it bails out, and the caller has the interpreter
// make that call from the start. So it only has to be right where it goes on. A pure
// operation that it lacks need not bail out: package object does it on boxed copies.
//
// Each instruction has a slow path in Go, which does it in every case. The common cases are
// tried first: by [Machine.dispatch], or by machine code where the system allows that.
//
// The parts, each of which imports only those above it:
//
//	word    says how values lie in words
//	ir      has the instructions, functions and classes of a program
//	jit     translates a program to machine code
package arena

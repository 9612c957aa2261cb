// Package gorules turns a cell written in Go into a ruleset.
//
// [Compile] parses the cell, and has the Go toolchain build it, together with package child, into a
// program. Programs are cached on disk by the digest of their source. The program runs as a child
// process and answers requests over a pipe; package child defines the protocol. A request asks for
// a function of a batch of positions, or for a whole breadth-first exploration, which spares the
// pipe a round trip for each batch.
//
// A panic, an endless loop or too much memory in a rule costs only that process. The error shows
// the cell's part of the stack, and the next call starts a new process.
//
// Answers are cached and stored, which is right only if they follow from the cell's text. So the
// package also finds, from the syntax, which files and environment variables a cell reads, and
// fails if those change. See [Rules.Inputs].
package gorules

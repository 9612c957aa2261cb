// Package child is the program that is built around a cell's rules, and defines how the kernel
// talks to it. Its source is embedded in the kernel and compiled again with every cell, so it uses
// only the standard library of Go 1.22.
//
// A [Request] arrives on standard input, followed by its positions as they lie in memory. All
// numbers are in the machine's byte order.
//
// Standard output and standard error are one pipe. It carries frames, mixed with whatever the rules
// or the runtime print, which keeps the two in order and needs no third pipe. A frame is [Mark], a
// byte for its kind, a 64-bit size, the payload, and Mark again.
package child

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"reflect"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
	"unsafe"
)

// Mark is not UTF-8, so no text holds it.
const Mark = "\xff\xc0hg\xf9\x8b\xfe\x01"

// The kinds of frame.
const (
	Ready  = iota // sent once at the start, with a Shape
	Pulse         // a heartbeat during a request, with the bytes of memory in use
	Part          // part of an answer: Option before each option, and End after each position; for a walk, see report
	Last          // the last Part of an answer
	Failed        // comes before a panic's report: a byte for the function, then its position as an option
)

// The bytes that structure an answer.
const (
	End = iota
	Option
)

// The functions that a cell may declare.
const (
	Moves = iota
	Left
	Right
	Canonical
	Parts
	Unmoves
	LeftUnmoves
	RightUnmoves
	Functions // their number
)

// A Request asks for a function of Count positions, which follow it. If Function is [Walk], it asks
// for a breadth-first exploration, and the positions are those known so far. That expands them from
// number First on, and stops at number End or when it has seen more than Limit.
type Request struct {
	Function, Count, Budget int64
	First, End, Limit       int64
	Bare                    int64 // 1 to leave options as they are, whatever Canonical says
}

// Walk stands in a [Request] in place of a function.
const Walk = Functions

// A Shape says what a cell's declarations turned out to be.
type Shape struct {
	Width  uint8           // of an integer in bytes; 0 if Position is not made of integers
	Signed bool            // whether those are signed
	Length uint32          // of the array; 0 for a single integer
	Fits   [Functions]bool // whether each function is declared with the right signature
}

const (
	pulseEvery = 10 * time.Millisecond
	partSize   = 16 << 10 // the kernel decodes one part while the next is made
	maxStack   = 256 << 20
	headSize   = len(Mark) + 1 + 8
)

var (
	requests, frames *os.File
	idle             atomic.Bool
	reportDue        atomic.Bool // a pulse has passed since a walk last reported
	budget           atomic.Int64
)

// Start takes over the standard streams. It must run before the cell's
// variables are initialised.
func Start() {
	// With one file for all writers, its lock keeps prints out of frames.
	requests = os.Stdin
	frames = os.Stderr
	os.Stdout = os.Stderr
	os.Stdin, _ = os.Open(os.DevNull)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the kernel decides what Ctrl-C means
	debug.SetMaxStack(maxStack)
	budget.Store(math.MaxInt64)
	go pulse()
}

// pulse sends heartbeats during a request, by which the kernel watches memory. It is also how a
// rule in an endless loop ends if the kernel dies: the write fails.
func pulse() {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	for range time.Tick(pulseEvery) {
		reportDue.Store(true)
		metrics.Read(samples)
		inUse := samples[0].Value.Uint64() + samples[1].Value.Uint64()
		if !idle.Load() {
			send(Pulse, binary.NativeEndian.AppendUint64(newFrame(), inUse))
		} else if int64(inUse) > budget.Load() { // between requests, only a goroutine that a rule left running can do this
			os.Exit(1)
		}
	}
}

func newFrame() []byte { return make([]byte, headSize) }

// send fills in the header of a frame that started as [newFrame], and writes it. It returns the
// frame without its payload, for reuse.
func send(kind byte, frame []byte) []byte {
	copy(frame, Mark)
	frame[len(Mark)] = kind
	binary.NativeEndian.PutUint64(frame[len(Mark)+1:], uint64(len(frame)-headSize))
	frame = append(frame, Mark...)
	if _, err := frames.Write(frame); err != nil {
		os.Exit(1)
	}
	return frame[:headSize]
}

// receive fills items from standard input. It ends the process when the kernel closes that.
func receive[T any](items []T) {
	if _, err := io.ReadFull(requests, bytesOf(&items[0], len(items))); err != nil {
		os.Exit(0)
	}
}

// bytesOf returns the memory of count values that start at first.
func bytesOf[T any](first *T, count int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), count*int(unsafe.Sizeof(*first)))
}

func shapeOf(t reflect.Type) (s Shape) {
	if t.Kind() == reflect.Array && t.Len() > 0 {
		s.Length = uint32(t.Len())
		t = t.Elem()
	}
	if reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr {
		s.Width = uint8(t.Size())
		s.Signed = t.Kind() <= reflect.Int64
	}
	return s
}

// A server answers requests about positions of type P, on one goroutine.
type server[P any] struct {
	moves     [Functions]func(P, func(P))
	canonical func(P) P
	answer    []byte
	yielding  bool
	bare      bool

	// The call in progress, for the report of a panic.
	function int
	at       P

	walking  bool
	block[P] // the options that a walk has found and not yet numbered
}

// Serve answers requests for ever, given what the cell declares under the name
// of each function.
func Serve[P any](declared [Functions]any) {
	s := server[P]{answer: newFrame()}
	shape := shapeOf(reflect.TypeOf((*P)(nil)).Elem())
	for _, f := range []int{Moves, Left, Right, Parts, Unmoves, LeftUnmoves, RightUnmoves} {
		s.moves[f], shape.Fits[f] = declared[f].(func(P, func(P)))
	}
	s.canonical, shape.Fits[Canonical] = declared[Canonical].(func(P) P)
	s.moves[Canonical] = func(p P, yield func(P)) { yield(p) }
	ready := bytes.NewBuffer(newFrame())
	_ = binary.Write(ready, binary.NativeEndian, shape) // a Shape has a fixed size
	idle.Store(true)
	send(Ready, ready.Bytes())

	// After a panic the rules' own state is in doubt, so the process ends.
	defer func() {
		cause := recover()
		if cause == nil {
			cause = "the rule called runtime.Goexit"
		}
		send(Failed, appendOption(append(newFrame(), byte(s.function)), &s.at))
		fmt.Fprintf(frames, "panic: %v\n\n%s", cause, debug.Stack())
		os.Exit(2)
	}()
	s.serve()
}

func (s *server[P]) serve() {
	head := make([]Request, 1)
	yield := s.yield
	for {
		receive(head)
		request := head[0]
		if budget.Swap(request.Budget) != request.Budget {
			debug.SetMemoryLimit(request.Budget / 2) // so that garbage does not count against the rules
		}
		from := make([]P, request.Count)
		receive(from)
		idle.Store(false)
		s.bare = request.Bare != 0
		s.walking = request.Function == Walk
		if s.walking {
			s.walk(request, from)
		} else {
			s.function = int(request.Function)
			for _, s.at = range from {
				s.moves[s.function](s.at, yield)
				s.answer = append(s.answer, End)
			}
		}
		idle.Store(true)
		s.answer = send(Last, s.answer)
	}
}

func appendOption[P any](b []byte, p *P) []byte { return append(append(b, Option), bytesOf(p, 1)...) }

// yield is what the rules call with each option.
func (s *server[P]) yield(q P) {
	if s.yielding { // a best-effort check, like the runtime's for concurrent writes to a map
		panic("yield was called from two goroutines at once")
	}
	s.yielding = true
	// With Parts, Canonical applies to parts and not to whole options.
	if s.canonical != nil && !s.bare && (s.moves[Parts] == nil || s.function == Parts) {
		q = s.canonical(q)
	}
	if s.walking {
		s.options = append(s.options, q)
	} else {
		s.answer = appendOption(s.answer, &q)
		if len(s.answer) >= partSize {
			s.answer = send(Part, s.answer)
		}
	}
	s.yielding = false
}

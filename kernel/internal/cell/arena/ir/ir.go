// Package ir has the intermediate representation of a compiled program: its instructions,
// functions and classes. Package arena builds and interprets it, and package jit translates
// it to machine code.
package ir

import (
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/syntax"
)

// An Instr is a [code.Instr] that is ready to run. Instructions are linked, so that
// a jump costs nothing, and a test need not ask whether it is negated.
type Instr struct {
	Op           code.Op
	A, B, C, D   uint8 // registers; a cursor is the first of several
	Mode         uint8
	Next, Target *Instr // a test goes to the target if it holds
	Regs         []uint8

	ID        int // its index in the program
	Keywords  []string
	Selectors []int     // of the keywords in a pattern of a class
	Index     int       // of a function, a selector, or a starred target or -1; or the capacity of a new list
	Value     word.Word // a constant, or the built-in that is called
	Name      string    // of that built-in, or of the selector
	Reason    string    // for Bail
	Place     interp.Frame
}

// Branch returns what follows a test.
func (in *Instr) Branch(holds bool) *Instr {
	if holds {
		return in.Target
	}
	return in.Next
}

// Operations that stand for common cases of those in package code.
const (
	Loop      = code.Greatest + 1 + iota // a jump backwards
	Pair                                 // A = (B, C)
	Unpair                               // A, C = B
	NextPair                             // a Next whose item is unpacked into C and D
	EmptyList                            // A = []
	Range                                // A = range(B, C), or with Mode 1 range(C)
	Push                                 // A = B.append(C)
	Same                                 // an Eq that keeps its result
	Bool                                 // A = Value, for a test that keeps its result
	Native                               // a call of a built-in that the arena has its own form of
	Bail                                 // leaves the call to the interpreter

	Ops // is above all of them
)

// MaxRegisters is how many registers an instruction can name. So many words must lie after
// the start of any frame, which is why the heap and the stack end in as much slack.
const MaxRegisters = 256

// Registers are those of a frame, and whatever lies after it. A uint8 indexes them without a check.
type Registers = [MaxRegisters]word.Word

// LinkSize is how many words at the end of a frame link it to its caller, in machine code.
const LinkSize = 2

// A Function is the code of a Python function.
type Function struct {
	*syntax.Func
	Instrs    []*Instr
	Entry     *Instr
	Frame     []word.Word // on entry: the variables and constants, then the cursors and the link
	Variables int         // how many registers come before the cursors
	Cells     []uint8     // the registers of the captured variables
	Arity     int         // the number of its parameters if all are positional, and otherwise -1
	Variadic  bool        // whether all are positional but for *args
	Hidden    bool        // whether it belongs to a built-in module, whose lines messages do not name
}

// A Program is what a translator needs to know.
type Program struct {
	Instrs    []*Instr
	Functions []*Function
	Classes   []*Class
	Members   [][]Member // by selector, and then by class
}

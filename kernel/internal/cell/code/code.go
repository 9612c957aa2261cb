// Package code compiles a function's tree to instructions on registers.
//
// Both tiers run this one compiler's output, so they cannot differ on scope or on
// the order of evaluation. The interpreter takes it as it is. Package arena knows
// the values of the globals, and gets constants and loops in place of look-ups and
// generators: see [Facts].
package code

import (
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// A Code is a compiled function. Its parameters are its first registers.
type Code struct {
	*syntax.Func
	Instrs []Instr
	Places []Place // one for each instruction
	Sites  []Site

	Frame []object.Value // the registers on entry: constants, and nil for the rest
	Cells []Reg          // where the captured variables go, in the order of Site.Regs
	Loops int            // how many cursors a call needs
}

// A Reg is the index of a register.
type Reg int32

// An Instr reads all its operands before it writes to any register.
type Instr struct {
	Op      Op
	Mode    uint8
	A, B, C Reg
	K       int32 // the index of a site, or of the instruction to jump to
}

// A Place says what to do when an instruction fails.
type Place struct {
	Pos      syntax.Pos
	Handler  int32 // the index of a Catch, or 0
	Handling Reg   // holds the exception that is being handled here, or is NoReg
}

// NoReg stands for no register.
const NoReg Reg = -1

// A Site has the operands that do not fit in an instruction.
type Site struct {
	Regs     []Reg
	Name     string
	Keywords []string // of the last Regs
	Room     int      // for the items that a new container is about to get
	Value    object.Value
	Binding  *syntax.Binding
	Import   *syntax.Import
	Code     *Code
}

// An Op is an operation. Below, A, B and C stand for their registers, and other
// capitals for the fields of the site.
type Op uint8

// The operations.
const (
	Move      Op = iota // A = B
	Const               // A = Value
	Check               // fail if A, the variable Name, is unbound
	Clear               // unbind Regs
	Global              // A = the global Binding
	SetGlobal           // Binding = B, or with Mode 1 delete it
	NewCell             // A = a variable Name to capture, holding B if Mode is 1
	Load                // A = what the cell B holds
	Store               // the cell A holds B, or with Mode 1 nothing
	Add                 // A = B + C, in place if Mode is 1; and so on
	Sub                 //
	Mul                 //
	Div                 //
	FloorDiv            //
	Mod                 //
	Pow                 //
	And                 //
	Or                  //
	Xor                 //
	Shl                 //
	Shr                 //
	Neg                 // A = -B
	Plus                // A = +B
	Invert              // A = ~B
	True                // test B, as the modes below say
	Eq                  // test B == C
	Lt                  //
	Le                  //
	Gt                  //
	Ge                  //
	In                  //
	Is                  //
	Matches             // test whether the exception B is of the kinds C
	Jump                //
	Iter                // start cursor A on B
	Next                // if cursor B has an item, put it in A and jump; with Mode 1 only an Unpack there reads it
	Unpack              // Regs = B, the one at C-1 taking the rest if C > 0
	Tuple               // A = the tuple of Regs
	List                // see the modes below
	Set                 // A = an empty one
	Dict                //
	Append              // add B to the list or set A
	Extend              // add the items of B to the list, set or dict A
	Seal                // A = the list B, which nothing else holds, as a tuple
	Index               // A = B[C]
	SetIndex            // A[B] = C
	DelIndex            // del A[B]
	Slice               // A = B[Regs]
	SetSlice            // A[Regs] = B
	DelSlice            // del A[Regs]
	Attr                // A = B.Name
	SetAttr             // A.Name = B, or with Mode 1 del A.Name
	Call                // A = B(Regs)
	Method              // A = B.Name(Regs)
	Apply               // A = B(*Regs[0], **d for each d in Regs[1]); without facts, Regs may have only an iterable
	Func                // A = Code as a function; Regs has its captured cells, then its defaults
	Format              // A = B as text, with the conversion Mode and the specification C
	Concat              // A = the strings Regs, joined
	Import              // A = what Import names
	Return              // B
	Yield               // B
	Sent                // A = what the Yield before was resumed with
	YieldFrom           // A = yield from B
	Raise               // B; see the modes below
	Catch               // A = the exception
	MatMul              // A = B @ C, as for Add
	IsBuiltin           // test whether B is the built-in with the name A, and C is either B or has at most MaxGathered items; only without facts
	Intrinsic           // A = the syntax.IntrinsicKind Mode, of Regs
	Len                 // A = len(B); from here on, only with facts
	Count               // A = B, and then B += 1
	Least               // A = min(B, C), or C if B is unbound
	Greatest            //
)

// HasSite reports whether an operation's K is the index of a site.
func (op Op) HasSite() bool {
	switch op {
	case Const, Check, Clear, Global, SetGlobal, NewCell, Unpack, Tuple, List, Set, Dict,
		Slice, SetSlice, DelSlice, Attr, SetAttr, Call, Method, Apply, Func, Concat, Import, Intrinsic:
		return true
	}
	return false
}

// The modes of a test. With neither, it jumps if it holds.
const (
	Negate  = 1 << iota
	Keep    // the result in A, and do not jump
	Unequal // it was written !=, and so a class is asked for __ne__. That counts as one Negate
)

// The modes of a List, a Set, a Tuple and a call. They only spare allocations, and all but the first
// are used only without facts.
const (
	Growing   = 1 + iota // a List or a Set is about to get items
	Mapped               // it will get one for each item of B
	Filtered             // it will get at most those
	Borrowed             // a List is only gathered for a Seal or an Apply, or for a Call or a Method that has this mode too
	Transient            // the result of a Tuple or a Call is read by the next instruction, and by no other
)

// Summand is the mode of an Append to a list that is gathered for sum. An item that could change
// must be added up at once.
const Summand = 1

// The modes of a Raise.
const (
	Assertion     = 1 + iota // B is the message
	BareAssertion            // there is none
	From                     // C is the cause
	Again                    // B was caught in this function and keeps its traceback, or is None for what a caller has caught
)

// Facts are what is known of the values that a function will meet.
type Facts interface {
	// Value returns the lasting value of a variable, or nil.
	Value(b *syntax.Binding) object.Value

	// Attr returns the lasting value of an attribute, such as a module's, or nil.
	Attr(x object.Value, name string) object.Value

	// Builtin returns the name of a built-in function, or "".
	Builtin(x object.Value) string
}

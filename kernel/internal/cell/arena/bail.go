package arena

import (
	"fmt"

	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/interp"
)

// A Reason says what a line does that made a machine bail out.
type Reason string

// The reasons that callers may share.
const (
	Unsupported  Reason = "fails, or does what only the interpreter can"
	NotPlainData Reason = "uses a value that is not plain data"
	TooLarge     Reason = "builds too much data for one position"
)

const (
	writesConstant   Reason = "changes a list, dict or set from outside the call: for a memo use @cache"
	writesVariable   Reason = "assigns to a variable outside the call"
	unhashableNumber Reason = "uses a fraction or an int beyond 191 bits as a key"
	unorderedSet     Reason = "goes through a set whose members have no order"
	setAsQueue       Reason = "pops from a large set that keeps growing"
	generatorResult  Reason = "returns a value from a function that yields"
	tooDeep          Reason = "nests too deeply"
	tooManyVariables Reason = "lies in a function with over 200 variables"

	// After these the call is tried again with more room, if there can be more.
	heapFull  Reason = "heap"
	stackFull Reason = "stack"
)

// A Bailout says why a machine has left a call to the interpreter.
type Bailout struct {
	Reason Reason
	Place  interp.Frame // in the user's code

	// Exhausted is set if the call has filled the stack or the heap, which is slow to find out.
	Exhausted bool
}

func (b *Bailout) String() string { return fmt.Sprintf("%s: %s", b.Place, b.Reason) }

// Bail ends the work of [Machine.Run], within which it must be called.
func Bail(why Reason) { panic(why) }

// Require bails out unless a condition holds.
func Require(condition bool) {
	if !condition {
		Bail(Unsupported)
	}
}

// try calls f, and returns why it bailed out, or "" if it did not.
func try(f func()) (why Reason) {
	defer func() {
		p := recover()
		reason, isReason := p.(Reason)
		switch {
		case isReason:
			why = reason
		case p == word.ErrNotInt: //nolint:errorlint // nothing wraps it
			why = Unsupported
		case p != nil:
			panic(p)
		}
	}()
	f()
	return ""
}

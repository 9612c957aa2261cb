package x86

import "encoding/binary"

// A Cond is a condition on the flags.
type Cond uint8

// The conditions. Below and Above compare without a sign.
const (
	Overflow Cond = iota
	_
	Below
	NotBelow
	Equal
	NotEqual
	NotAbove
	Above
	Negative
	NotNegative
	Unordered // of two floats
	_
	Less
	NotLess
	NotGreater
	Greater

	always
	never // of a use that is no jump

	Zero    = Equal
	NotZero = NotEqual
)

// Not returns the opposite condition.
func (c Cond) Not() Cond { return c ^ 1 }

// A Label names a place in the code, perhaps before that is known.
type Label int

// A use is an instruction that ends with the distance to a label.
type use struct {
	start, end int
	label      Label
	cond       Cond
}

// NewLabel returns a label to be placed once.
func (a *Assembler) NewLabel() Label {
	a.labels = append(a.labels, -1)
	return Label(len(a.labels) - 1)
}

// Here returns a label of the next instruction.
func (a *Assembler) Here() Label {
	l := a.NewLabel()
	a.Place(l)
	return l
}

// Place gives a label to the next instruction. A jump to there from just before
// is dropped, and a jump over a jump becomes one.
func (a *Assembler) Place(l Label) {
	if n := len(a.uses) - 1; n >= 0 && a.uses[n].cond == always && a.uses[n].end == len(a.code) && a.placed < len(a.code) {
		last := a.uses[n]
		before := a.uses[max(n-1, 0)]
		switch {
		case last.label == l:
			a.code, a.uses = a.code[:last.start], a.uses[:n]
		case before.label == l && before.cond < always && before.end == last.start && a.placed < last.start:
			a.code = a.code[:before.start]
			a.uses = a.uses[:n-1]
			a.JumpIf(before.cond.Not(), last.label)
		}
	}
	a.labels[l], a.placed = len(a.code), len(a.code)
}

func (a *Assembler) use(l Label, c Cond, opcode ...byte) {
	start := len(a.code)
	a.code = append(append(a.code, opcode...), 0, 0, 0, 0)
	a.uses = append(a.uses, use{start, len(a.code), l, c})
}

// Jump goes to a label.
func (a *Assembler) Jump(l Label) { a.use(l, always, 0xE9) }

// JumpIf goes to a label if a condition holds.
func (a *Assembler) JumpIf(c Cond, l Label) { a.use(l, c, 0x0F, 0x80|byte(c)) }

// JumpTo goes to the address in x.
func (a *Assembler) JumpTo(x Reg) { a.encode(32, 4, x, 0xFF) }

// Address sets x to the address of a label.
func (a *Assembler) Address(x Reg, l Label) {
	a.use(l, never, 0x48|byte(x>>3<<2), 0x8D, byte(x&7<<3)|5)
}

// Return ends a [Call].
func (a *Assembler) Return() { a.code = append(a.code, 0xC3) }

// link returns the code, with the distances to its labels.
func (a *Assembler) link() []byte {
	for _, u := range a.uses {
		if a.labels[u.label] < 0 {
			panic("x86: a label was not placed")
		}
		binary.LittleEndian.PutUint32(a.code[u.end-4:], uint32(a.labels[u.label]-u.end))
	}
	return a.code
}

package x86

// A FloatReg is a register for a float of 64 bits.
type FloatReg uint8

// The registers for floats that code may change. [Assembler.Mov128] changes X0.
const (
	X0 FloatReg = iota
	X1
)

// float writes an instruction of SSE2, whose prefix stands before all else.
func (a *Assembler) float(prefix byte, bits int, x FloatReg, y Operand, opcode byte) {
	a.code = append(a.code, prefix)
	a.encode(bits, Reg(x), y, 0x0F, opcode)
}

// FloatOfBits sets x to the float whose bits are in a register or in memory.
func (a *Assembler) FloatOfBits(x FloatReg, y Operand) { a.float(0x66, 64, x, y, 0x6E) }

// BitsOfFloat is the inverse of FloatOfBits.
func (a *Assembler) BitsOfFloat(x Reg, y FloatReg) { a.float(0x66, 64, y, x, 0x7E) }

// FloatOfInt sets x to the float nearest to y.
func (a *Assembler) FloatOfInt(x FloatReg, y Reg) {
	a.float(0x66, 32, x, Reg(x), 0xEF) // to clear x spares a wait for its old value
	a.float(0xF2, 64, x, y, 0x2A)
}

// FloatAdd is x += y.
func (a *Assembler) FloatAdd(x, y FloatReg) { a.float(0xF2, 32, x, Reg(y), 0x58) }

// FloatSub is x -= y.
func (a *Assembler) FloatSub(x, y FloatReg) { a.float(0xF2, 32, x, Reg(y), 0x5C) }

// FloatMul is x *= y.
func (a *Assembler) FloatMul(x, y FloatReg) { a.float(0xF2, 32, x, Reg(y), 0x59) }

// FloatDiv is x /= y.
func (a *Assembler) FloatDiv(x, y FloatReg) { a.float(0xF2, 32, x, Reg(y), 0x5E) }

// FloatSqrt sets x to its square root.
func (a *Assembler) FloatSqrt(x FloatReg) { a.float(0xF2, 32, x, Reg(x), 0x51) }

// FloatCmp sets the flags to Below, Equal or Above, and for a NaN also to Unordered.
func (a *Assembler) FloatCmp(x, y FloatReg) { a.float(0x66, 32, x, Reg(y), 0x2E) }

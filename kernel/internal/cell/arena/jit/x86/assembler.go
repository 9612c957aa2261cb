// Package x86 assembles and runs a little x86-64 code, in the instructions that
// every such processor has. Encodings follow the Intel manual, volume 2, chapter 2.
package x86

import "encoding/binary"

// An Operand is a [Reg], a [Mem] or an [Imm]. Unless the name of an instruction
// gives a width, it has 64 bits.
type Operand interface{ operand() }

// A Reg is a register.
type Reg uint8

// The registers that code may change. Go keeps its stack in 4 and 5, and its goroutine in 14.
const (
	AX Reg = iota
	CX
	DX
	BX
	_
	_
	SI
	DI
	R8
	R9
	R10
	R11
	spare // for the operands that one instruction cannot take
	R13
	_
	R15
)

// A Mem is the memory at Base + Index*Scale + Offset. Scale is 0, 1, 2, 4 or 8.
type Mem struct {
	Base, Index   Reg
	Scale, Offset int
}

// An Imm is a constant.
type Imm int64

func (Reg) operand() {}
func (Mem) operand() {}
func (Imm) operand() {}

// An Assembler collects code. The zero value is ready.
type Assembler struct {
	code   []byte
	labels []int // where each was placed
	uses   []use
	placed int // where the last was
}

// encode writes an instruction whose operands are a register, or a digit that
// continues the opcode, and a register or memory.
func (a *Assembler) encode(bits int, reg Reg, rm Operand, opcode ...byte) {
	m, inMemory := rm.(Mem)
	if !inMemory {
		m.Base = rm.(Reg)
	}
	rex := byte(bits/64<<3) | byte(reg>>3<<2|m.Index>>3<<1|m.Base>>3)
	if rex != 0 || bits == 8 { // without it, the low byte of SI would be DH
		a.code = append(a.code, 0x40|rex)
	}
	a.code = append(a.code, opcode...)
	mode, base := byte(reg&7<<3), byte(m.Base&7)
	switch {
	case !inMemory:
		a.code = append(a.code, 0xC0|mode|base)
		return
	case m.Offset == int(int8(m.Offset)):
		mode |= 0x40
	default:
		mode |= 0x80
	}
	if m.Scale == 0 {
		a.code = append(a.code, mode|base)
	} else {
		a.code = append(a.code, mode|4, [...]byte{2: 0x40, 4: 0x80, 8: 0xC0}[m.Scale]|byte(m.Index&7<<3)|base)
	}
	a.number(Imm(m.Offset), mode&0x40 != 0)
}

func (a *Assembler) number(n Imm, short bool) {
	switch {
	case short:
		a.code = append(a.code, byte(n))
	case n.fits32():
		a.code = binary.LittleEndian.AppendUint32(a.code, uint32(n))
	default:
		panic("x86: a constant has more than 32 bits")
	}
}

func (n Imm) fits32() bool { return n == Imm(int32(n)) }

// source returns y in a form that can stand beside x.
func (a *Assembler) source(x, y Operand) Operand {
	_, first := x.(Mem)
	_, second := y.(Mem)
	if n, isImm := y.(Imm); isImm && !n.fits32() || first && second {
		a.Mov(spare, y)
		return spare
	}
	return y
}

// binary writes one of the instructions that have a form for each kind of source.
func (a *Assembler) binary(bits int, opcode byte, x, y Operand) {
	wide := byte(min(bits/32, 1))
	switch y := a.source(x, y).(type) {
	case Reg:
		a.encode(bits, y, x, opcode|wide)
	case Mem:
		a.encode(bits, x.(Reg), y, opcode|2|wide)
	case Imm:
		short := bits == 8 || y == Imm(int8(y))
		if short {
			wide *= 3
		}
		a.encode(bits, Reg(opcode>>3), x, 0x80|wide)
		a.number(y, short)
	}
}

// Mov is x = y. It keeps the flags.
func (a *Assembler) Mov(x, y Operand) {
	n, isImm := y.(Imm)
	switch reg, isReg := x.(Reg); {
	case isImm && n.fits32():
		a.encode(64, 0, x, 0xC7)
		a.number(n, false)
	case isImm && isReg:
		a.code = binary.LittleEndian.AppendUint64(append(a.code, 0x48|byte(reg>>3), 0xB8|byte(reg&7)), uint64(n))
	default:
		a.binary(64, 0x88, x, y)
	}
}

// Mov32 sets x to 32 bits of a register or of memory, without a sign.
func (a *Assembler) Mov32(x Reg, y Operand) { a.encode(32, x, y, 0x8B) }

// Mov128 copies 16 bytes.
func (a *Assembler) Mov128(x, y Mem) {
	a.encode(32, 0, y, 0x0F, 0x10)
	a.encode(32, 0, x, 0x0F, 0x11)
}

// MovIf is x = y if a condition holds. The source is no constant.
func (a *Assembler) MovIf(c Cond, x Reg, y Operand) { a.encode(64, x, y, 0x0F, 0x40|byte(c)) }

// Lea sets x to the address of y. It keeps the flags.
func (a *Assembler) Lea(x Reg, y Mem) { a.encode(64, x, y, 0x8D) }

// Add is x += y.
func (a *Assembler) Add(x, y Operand) { a.binary(64, 0x00, x, y) }

// Or is x |= y.
func (a *Assembler) Or(x, y Operand) { a.binary(64, 0x08, x, y) }

// And is x &= y.
func (a *Assembler) And(x, y Operand) { a.binary(64, 0x20, x, y) }

// Sub is x -= y.
func (a *Assembler) Sub(x, y Operand) { a.binary(64, 0x28, x, y) }

// AddCarry is x += y, plus the carry.
func (a *Assembler) AddCarry(x, y Operand) { a.binary(64, 0x10, x, y) }

// SubBorrow is x -= y, and then minus the carry.
func (a *Assembler) SubBorrow(x, y Operand) { a.binary(64, 0x18, x, y) }

// Xor is x ^= y.
func (a *Assembler) Xor(x, y Operand) { a.binary(64, 0x30, x, y) }

// Cmp sets the flags as x - y would.
func (a *Assembler) Cmp(x, y Operand) { a.binary(64, 0x38, x, y) }

// Cmp32 is Cmp on the low 32 bits.
func (a *Assembler) Cmp32(x, y Operand) { a.binary(32, 0x38, x, y) }

// Cmp8 is Cmp on the low bytes.
func (a *Assembler) Cmp8(x, y Operand) { a.binary(8, 0x38, x, y) }

// Test sets the flags as x & y would.
func (a *Assembler) Test(x Reg, y Operand) {
	n, isImm := a.source(x, y).(Imm)
	switch {
	case !isImm:
		a.encode(64, x, a.source(x, y), 0x85)
	case 0 <= n && n < 0x80:
		a.encode(8, 0, x, 0xF6)
		a.number(n, true)
	default:
		a.encode(64, 0, x, 0xF7)
		a.number(n, false)
	}
}

func (a *Assembler) shift(digit, x Reg, by Operand) {
	if n, isImm := by.(Imm); isImm {
		a.encode(64, digit, x, 0xC1)
		a.number(n, true)
	} else {
		a.encode(64, digit, x, 0xD3)
	}
}

// Shl is x <<= by, which is a constant or CX.
func (a *Assembler) Shl(x Reg, by Operand) { a.shift(4, x, by) }

// Shr is x >>= by, without a sign.
func (a *Assembler) Shr(x Reg, by Operand) { a.shift(5, x, by) }

// Sar is x >>= by, with a sign.
func (a *Assembler) Sar(x Reg, by Operand) { a.shift(7, x, by) }

// ShlFrom is x <<= CX, with the highest bits of y coming in.
func (a *Assembler) ShlFrom(x, y Reg) { a.encode(64, y, x, 0x0F, 0xA5) }

// ShrFrom is x >>= CX, with the lowest bits of y coming in.
func (a *Assembler) ShrFrom(x, y Reg) { a.encode(64, y, x, 0x0F, 0xAD) }

// SetBit is x |= 1 << i.
func (a *Assembler) SetBit(x, i Reg) { a.encode(64, i, x, 0x0F, 0xAB) }

// TestBit sets the flags to Below if x has the bit i, which counts modulo 64.
func (a *Assembler) TestBit(x, i Reg) { a.encode(64, i, x, 0x0F, 0xA3) }

// Neg is x = -x.
func (a *Assembler) Neg(x Reg) { a.encode(64, 3, x, 0xF7) }

// Mul is x *= y, with a sign.
func (a *Assembler) Mul(x, y Reg) { a.encode(64, x, y, 0x0F, 0xAF) }

// MulWide sets DX and AX to the high and the low half of AX * y, without a sign.
func (a *Assembler) MulWide(y Reg) { a.encode(64, 4, y, 0xF7) }

// Div sets AX to AX / y, rounded towards zero, and DX to the remainder.
func (a *Assembler) Div(y Reg) {
	a.code = append(a.code, 0x48, 0x99) // the sign of AX into DX
	a.encode(64, 7, y, 0xF7)
}

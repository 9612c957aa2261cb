package interp

import (
	"unsafe"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// A frame has the registers and the loops of one call. A program keeps those of its calls that
// have ended, with the constants still in place, so that neither a call nor a generator need
// allocate or fill one.
type frame struct {
	registers []object.Value
	cursors   []object.Cursor
	program   *program
	nextSpare *frame

	// If [Machine.run] has entered the frame itself, the frame and the instruction that it goes back to.
	caller *frame
	call   *instr

	generator *generator // whose frame it is, or nil
}

// maxSpareFrames bounds what a deep recursion leaves behind.
const maxSpareFrames = 256

// frame returns one for a call of the function, which lacks only the arguments.
func (f *Function) frame() *frame {
	p := f.program
	if p.spare == nil {
		p.addSpares(1 + min(len(f.m.calls)/16, 31)) // so that a deep recursion mostly stays within [Machine.run]
	}
	return f.spareFrame()
}

// spareFrame is frame for a program that has a spare one. It costs no call.
func (f *Function) spareFrame() *frame {
	p := f.program
	fr := p.spare
	p.spare = fr.nextSpare
	p.spares--
	fr.nextSpare = nil
	for i, cell := range f.cells {
		fr.registers[p.Cells[i]] = cell
	}
	return fr
}

func (p *program) addSpares(n int) {
	for range n {
		fr, registers := object.WithRoom[frame](p.frameSize)
		copy(registers, p.Frame)
		*fr = frame{registers: registers, cursors: make([]object.Cursor, p.Loops), program: p}
		fr.keepSpare()
	}
}

// window returns the registers in which an instruction's regs stand side by side.
func (fr *frame) window(in *instr) object.Tuple {
	return unsafe.Slice(fr.unchecked().at(in.window), len(in.regs))
}

// lend returns the operands of a call, which must not be changed, until takeBack.
func (fr *frame) lend(in *instr) object.Tuple {
	if !in.adjacent {
		fr.unchecked().copyFrom(in.window, fr.unchecked(), in.regs)
	}
	return fr.window(in)
}

func (fr *frame) takeBack(in *instr) {
	if !in.adjacent {
		for i := range in.regs {
			*fr.unchecked().at(in.window + code.Reg(i)) = nil
		}
	}
}

// uncheckedRegisters are those of a frame. The compiler gives no instruction one that lies outside.
type uncheckedRegisters struct{ first *object.Value }

func (fr *frame) unchecked() uncheckedRegisters {
	return uncheckedRegisters{unsafe.SliceData(fr.registers)}
}

func (r uncheckedRegisters) at(reg code.Reg) *object.Value {
	return (*object.Value)(unsafe.Add(unsafe.Pointer(r.first), uintptr(uint32(reg))*unsafe.Sizeof(*r.first)))
}

// copyFrom fills the registers from one on with some of another frame's.
func (r uncheckedRegisters) copyFrom(first code.Reg, from uncheckedRegisters, regs []code.Reg) {
	for _, reg := range regs {
		*r.at(first) = *from.at(reg)
		first++
	}
}

// release takes back the frame of a call that has ended. It need not be called.
func (fr *frame) release() {
	fr.clearVariables()
	fr.closeCursors()
	fr.keepSpare()
}

// The parts of release, none of which costs a call.

func (fr *frame) clearVariables() {
	r := fr.unchecked()
	for _, reg := range fr.program.variables {
		*r.at(reg) = nil
	}
}

func (fr *frame) closeCursors() {
	cursors := fr.cursors
	for i := range cursors {
		cursors[i].Close()
	}
}

func (fr *frame) keepSpare() {
	fr.caller = nil
	fr.generator = nil
	if p := fr.program; p.spares < maxSpareFrames {
		fr.nextSpare = p.spare
		p.spare = fr
		p.spares++
	}
}

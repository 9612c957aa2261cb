package interp

import "hypergame/kernel/internal/cell/object"

// A frame has the registers and the loops of one call. A program keeps those of its calls that
// have ended, with the constants still in place, so that neither a call nor a generator need
// allocate or fill one.
type frame struct {
	registers []object.Value
	cursors   []object.Cursor
}

// maxSpareFrames bounds what a deep recursion leaves behind.
const maxSpareFrames = 256

// frame returns one for a call of the function, which lacks only the arguments.
func (f *Function) frame() *frame {
	p := f.program
	var fr *frame
	if last := len(p.spare) - 1; last >= 0 {
		fr = p.spare[last]
		p.spare[last] = nil
		p.spare = p.spare[:last]
	} else {
		fr = p.newFrame()
	}
	for i, cell := range f.cells {
		fr.registers[p.Cells[i]] = cell
	}
	return fr
}

func (p *program) newFrame() *frame {
	fr, registers := object.WithRoom[frame](len(p.Frame))
	copy(registers, p.Frame)
	fr.registers = registers
	fr.cursors = make([]object.Cursor, p.Loops)
	return fr
}

// release takes back the frame of a call that has ended. It need not be called.
func (p *program) release(fr *frame) {
	if len(p.spare) == maxSpareFrames {
		return
	}
	registers := fr.registers
	for _, reg := range p.variables {
		registers[reg] = nil
	}
	for i := range fr.cursors {
		fr.cursors[i].Close()
	}
	p.spare = append(p.spare, fr)
}

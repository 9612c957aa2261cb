package interp

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// A value that is [code.Transient] need not be made, if its instruction can do the work of the
// next one too. Each function here either does that, or does nothing and says so.

// doRange does a transient Call that an Iter follows.
func doRange(m *Machine, fr *frame, in *instr) (*instr, error) {
	if loopOverRange(in, fr) {
		return in.next.next, nil
	}
	return doCall(m, fr, in)
}

// loopOverRange does a Call of range on ints, and the Iter after it.
func loopOverRange(in *instr, fr *frame) bool {
	r := fr.registers
	if class, _ := r[in.B].(*object.Type); class != object.RangeType || in.named || len(in.regs) == 0 || len(in.regs) > 3 {
		return false
	}
	bounds := [3]int{0, 0, 1}
	first := count(len(in.regs) == 1)
	for i, reg := range in.regs {
		n, ok := r[reg].(object.Int)
		if !ok || object.Int(int32(n)) != n {
			return false
		}
		bounds[first+i] = int(n)
	}
	if bounds[2] == 0 {
		return false
	}
	fr.cursors[in.next.A].StartRange(&object.Range{Start: bounds[0], Stop: bounds[1], Step: bounds[2]})
	return true
}

// useItems does the instruction after a Tuple, and returns the one after that, or else nil. It
// knows (a, b) + t, t + (a, b), d[a, b], (a, b) in d and x in (a, b).
func (m *Machine) useItems(fr *frame, in *instr, items object.Tuple) (next *instr) {
	const short = 1 << 10 // items, which need not count against the budget
	t := &m.Thread
	use := in.next
	isLeft := use.B == in.A
	other := fr.registers[use.B]
	if isLeft {
		other = fr.registers[use.C]
	}
	rest, isTuple := other.(object.Tuple)
	switch {
	case use.Op == code.Add && isTuple && len(rest) <= short:
		if !isLeft {
			items, rest = rest, items
		}
		next, _ = fr.computed(use, t.JoinTuples(items, rest), nil)
	case use.Op == code.In && !isLeft:
		if found, known := amongItems(items, other); known {
			next, _ = fr.tested(use, found, nil)
		}
	case use.Op == code.In:
		if _, found, known := t.FindItems(other, items); known {
			next, _ = fr.tested(use, found, nil)
		}
	case use.Op == code.Index && is[*object.Dict](other):
		if value, found, _ := t.FindItems(other, items); found {
			next, _ = fr.computed(use, value, nil)
		}
	}
	return next
}

func amongItems(items object.Tuple, x object.Value) (found, known bool) {
	for _, item := range items {
		if equal, known := object.EqualSimple(item, x); equal || !known {
			return equal, known
		}
	}
	return false, true
}

package interp

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// A value that is [code.Transient] need not be made, if its instruction can do the work of the
// next one too. Each function here either does that, or does nothing and says so.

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

// useItems returns the result of the instruction after a Tuple, or nil. It knows (a, b) + t,
// t + (a, b), d[a, b], (a, b) in d and x in (a, b).
func (m *Machine) useItems(in *instr, r []object.Value) object.Value {
	use := in.next
	isLeft := use.B == in.A
	other := r[use.B]
	if isLeft {
		other = r[use.C]
	}
	switch {
	case use.Op == code.Add:
		return addItems(in, r, other, isLeft)
	case use.Op == code.In && !isLeft:
		return amongItems(in, r, other)
	case use.Op == code.In, use.Op == code.Index && is[*object.Dict](other):
		t := &m.Thread
		items := gather(t.Arguments.Push(len(in.regs)), r, in.regs)
		value, found, known := t.FindItems(other, items)
		t.Arguments.Pop(items)
		if known && use.Op == code.In {
			return object.Bool(found)
		}
		return value
	}
	return nil
}

func addItems(in *instr, r []object.Value, other object.Value, itemsFirst bool) object.Value {
	const short = 1 << 10 // items, which need not count against the budget
	rest, ok := other.(object.Tuple)
	if !ok || len(rest) > short {
		return nil
	}
	sum, items := object.MakeTuple(len(in.regs) + len(rest))
	if itemsFirst {
		gather(items, r, in.regs)
		copy(items[len(in.regs):], rest)
	} else {
		copy(items, rest)
		gather(items[len(rest):], r, in.regs)
	}
	return sum
}

func amongItems(in *instr, r []object.Value, x object.Value) object.Value {
	for _, reg := range in.regs {
		equal, known := object.EqualSimple(r[reg], x)
		if !known {
			return nil
		}
		if equal {
			return object.True
		}
	}
	return object.False
}

package arena

import (
	"math"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// run goes on from an instruction. At a yield it also returns where to resume.
func (m *Machine) run(r *ir.Registers, in *ir.Instr) (result word.Word, resume *ir.Instr) {
	if m.code != nil {
		return m.execute(r, in)
	}
	return m.dispatch(r, in)
}

// execute is [Machine.run] for a program that has machine code.
func (m *Machine) execute(r *ir.Registers, in *ir.Instr) (result word.Word, resume *ir.Instr) {
	for {
		in, r = m.code.Run(&m.State, in, r)
		if in.Op == code.Return || in.Op == code.Yield {
			return r[in.B], in.Next
		}
		in = m.slowPath(r, in)
	}
}

// dispatch is [Machine.run] without machine code.
//
// The cases do only what is commonest, mostly for ints, and leave the rest to the
// instruction's slow path. They make no calls, so that the loop's variables stay
// in the processor's registers.
func (m *Machine) dispatch(r *ir.Registers, in *ir.Instr) (result word.Word, resume *ir.Instr) {
	for {
		x := r[in.B]
		switch in.Op {
		case code.Move:
			r[in.A], in = x, in.Next
			continue
		case code.Const, ir.Bool:
			r[in.A], in = in.Value, in.Next
			continue
		case code.Count:
			r[in.A], r[in.B], in = x, x+word.Int(1), in.Next
			continue
		case code.Add:
			y := r[in.C]
			if z := x + y; (x|y)&1 == 0 && (z^x)&(z^y) >= 0 {
				r[in.A], in = z, in.Next
				continue
			}
		case code.Sub:
			y := r[in.C]
			if z := x - y; (x|y)&1 == 0 && (x^y)&(x^z) >= 0 {
				r[in.A], in = z, in.Next
				continue
			}
		case code.Mul:
			if y := r[in.C]; (x|y)&1 == 0 && word.Word(int32(x)) == x && word.Word(int32(y)) == y {
				r[in.A], in = x*(y>>1), in.Next
				continue
			}
		case code.FloorDiv:
			if y := r[in.C]; (x|y)&^(1<<32-2) == 0 && y != 0 {
				r[in.A], in = word.Word(uint32(x)/uint32(y))<<1, in.Next
				continue
			}
		case code.Mod:
			if y := r[in.C]; (x|y)&^(1<<32-2) == 0 && y != 0 {
				r[in.A], in = word.Word(uint32(x)%uint32(y)), in.Next
				continue
			}
		case code.And:
			if y := r[in.C]; (x|y)&1 == 0 {
				r[in.A], in = x&y, in.Next
				continue
			}
		case code.Or:
			if y := r[in.C]; (x|y)&1 == 0 {
				r[in.A], in = x|y, in.Next
				continue
			}
		case code.Xor:
			if y := r[in.C]; (x|y)&1 == 0 {
				r[in.A], in = x^y, in.Next
				continue
			}
		case code.Shl:
			y := r[in.C]
			if by := y >> 1 & 63; x&1|y&^126 == 0 && x<<by>>by == x {
				r[in.A], in = x<<by, in.Next
				continue
			}
		case code.Shr:
			if y := r[in.C]; x&1|y&^126 == 0 {
				r[in.A], in = x>>(y>>1&63)&^1, in.Next
				continue
			}
		case code.Least:
			if y := r[in.C]; (x|y)&1 == 0 {
				r[in.A], in = min(x, y), in.Next
				continue
			}
		case code.Greatest:
			if y := r[in.C]; (x|y)&1 == 0 {
				r[in.A], in = max(x, y), in.Next
				continue
			}
		case code.Neg:
			if x&1 == 0 && x != math.MinInt64 {
				r[in.A], in = -x, in.Next
				continue
			}
		case code.Invert:
			if x&1 == 0 {
				r[in.A], in = x^^1, in.Next
				continue
			}
		case code.True:
			if x&1 == 0 || x.Is(word.BoolKind) {
				in = in.Branch(x != 0 && x != word.False)
				continue
			}
		case code.Eq:
			if y := r[in.C]; word.Alike(x, y) {
				in = in.Branch(x == y)
				continue
			}
		case ir.Same:
			if y := r[in.C]; word.Alike(x, y) {
				r[in.A], in = word.Bool(x == y), in.Next.Next
				continue
			}
		case code.Lt:
			if y := r[in.C]; (x|y)&1 == 0 {
				in = in.Branch(x < y)
				continue
			}
		case code.Le:
			if y := r[in.C]; (x|y)&1 == 0 {
				in = in.Branch(x <= y)
				continue
			}
		case code.Gt:
			if y := r[in.C]; (x|y)&1 == 0 {
				in = in.Branch(x > y)
				continue
			}
		case code.Ge:
			if y := r[in.C]; (x|y)&1 == 0 {
				in = in.Branch(x >= y)
				continue
			}
		case code.Is:
			if y := r[in.C]; y == word.None {
				in = in.Branch(x == y)
				continue
			}
		case ir.Loop:
			m.Fuel--
			if m.Fuel >= 0 {
				in = in.Target
				continue
			}
		case code.Check:
			if r[in.A] != word.Unbound {
				in = in.Next
				continue
			}
		case code.Load:
			if z := m.Heap[x.Offset()]; z != word.Unbound {
				r[in.A], in = z, in.Next
				continue
			}
		case code.Len:
			x = m.contents(x)
			if x.IsArray() {
				r[in.A], in = word.Int(x.Length()), in.Next
				continue
			}
		case code.Index:
			if y := r[in.C]; x.Is(word.PointKind) && y&^word.Int(1) == 0 {
				first, second := x.Coordinates()
				r[in.A], in = first+y>>1*(second-first), in.Next
				continue
			}
			if x, y := m.contents(x), r[in.C]; x.IsArray() && y&1 == 0 && uint(y>>1) < uint(x.Length()) {
				r[in.A], in = m.Heap[x.Offset()+int(y>>1)], in.Next
				continue
			}
		case code.Attr:
			if x.HasClass() {
				if found := &m.selectors[in.Index].members[x.Length()]; found.Access == ir.Field && m.Heap[x.Offset()+found.Index] != word.Unbound {
					r[in.A], in = m.Heap[x.Offset()+found.Index], in.Next
					continue
				}
			}
		case code.SetIndex:
			if list := r[in.A]; list.Is(word.ListKind) && x&1 == 0 && m.Heap[list.Offset()+word.Capacity] != word.ReadOnly {
				if items := m.Heap[list.Offset()]; uint(x>>1) < uint(items.Length()) {
					m.Heap[items.Offset()+int(x>>1)], in = r[in.C], in.Next
					continue
				}
			}
		case code.Append:
			if list := r[in.A]; list.Is(word.ListKind) && push(m.Heap, list, x) {
				in = in.Next
				continue
			}
		case ir.Push:
			if x.Is(word.ListKind) && push(m.Heap, x, r[in.C]) {
				r[in.A], in = word.None, in.Next
				continue
			}
		case code.Seal:
			if items := m.Heap[x.Offset()]; uint32(items) != word.PairTag {
				r[in.A], in = items, in.Next
				continue
			}
		case ir.EmptyList:
			if at := m.Top; at+word.ListHeader+word.ListRoom <= len(m.Heap) {
				*(*[word.ListHeader]word.Word)(m.Heap[at:]) = [...]word.Word{word.Contents: word.Ref(word.TupleKind, at+word.ListHeader, 0), word.Capacity: word.ListRoom}
				r[in.A], m.Top, in = word.Ref(word.ListKind, at, 0), at+word.ListHeader+word.ListRoom, in.Next
				continue
			}
		case ir.Pair:
			if z, ok := word.Point(x, r[in.C]); ok {
				r[in.A], in = z, in.Next
				continue
			}
			if at := m.Top; at+2 <= len(m.Heap) {
				m.Heap[at], m.Heap[at+1] = x, r[in.C]
				r[in.A], m.Top, in = word.Ref(word.TupleKind, at, 2), at+2, in.Next
				continue
			}
		case code.Tuple:
			if at, n := m.Top, len(in.Regs); at+n <= len(m.Heap) {
				items := m.Heap[at : at+n]
				for i, reg := range in.Regs {
					items[i] = r[reg]
				}
				r[in.A], m.Top, in = word.Ref(word.TupleKind, at, n), at+n, in.Next
				continue
			}
		case ir.Range:
			if at, y := m.Top, r[in.C]; (x|y)&1 == 0 && min(x, y) != math.MinInt64 && at+3 <= len(m.Heap) {
				*(*[3]word.Word)(m.Heap[at:]) = [...]word.Word{x * word.Word(1-in.Mode), y, word.Int(1)}
				r[in.A], m.Top, in = word.Ref(word.RangeKind, at, 0), at+3, in.Next
				continue
			}
		case ir.Unpair:
			if x.Is(word.PointKind) {
				r[in.A], r[in.C] = x.Coordinates()
				in = in.Next
				continue
			}
			if uint32(x) == word.PairTag {
				r[in.A], r[in.C], in = m.Heap[x.Offset()], m.Heap[x.Offset()+1], in.Next
				continue
			}
		case code.Unpack:
			if x.Is(word.TupleKind) && x.Length() == len(in.Regs) && in.Index < 0 {
				for i, reg := range in.Regs {
					r[reg] = m.Heap[x.Offset()+i]
				}
				in = in.Next
				continue
			}
		case code.Iter:
			switch {
			case m.Fuel < 0:
			case x.IsArray():
				m.Fuel -= x.Length()
				r[in.A], r[in.A+1], r[in.A+2], in = word.Word(word.TupleKind), word.Word(x.Offset()), word.Word(x.Offset()+x.Length()), in.Next
				continue
			case x.Is(word.ListKind):
				m.Fuel -= m.Heap[x.Offset()].Length()
				r[in.A], r[in.A+1], in = x, 0, in.Next
				continue
			case x.Is(word.RangeKind) && m.Heap[x.Offset()+2] == word.Int(1):
				if start, n := m.Heap[x.Offset()], m.Heap[x.Offset()+1]>>1-m.Heap[x.Offset()]>>1; n < jit.FuelQuantum {
					m.Fuel -= int(max(n, 0))
					r[in.A], r[in.A+1], r[in.A+2], in = word.Int(1), start, n, in.Next
					continue
				}
			}
		case code.Next, ir.NextPair:
			item, at := word.Unbound, r[in.B+1]
			switch {
			case x == word.Word(word.TupleKind):
				if at < r[in.B+2] {
					item, r[in.B+1] = m.Heap[at], at+1
				}
			case x.Is(word.ListKind):
				if items := m.Heap[x.Offset()]; int(at) < items.Length() {
					item = m.Heap[items.Offset()+int(at)]
					r[in.B+1] = at + 1
				}
			case x&1 == 0:
				if r[in.B+2] > 0 {
					item, r[in.B+1], r[in.B+2] = at, at+x, r[in.B+2]-1
				}
			default:
				goto slow
			}
			switch {
			case item == word.Unbound:
				in = in.Next
			case item.Is(word.PointKind) && in.Op == ir.NextPair:
				r[in.C], r[in.D] = item.Coordinates()
				in = in.Target.Next
			case uint32(item) == word.PairTag && in.Op == ir.NextPair:
				r[in.A], r[in.C], r[in.D], in = item, m.Heap[item.Offset()], m.Heap[item.Offset()+1], in.Target.Next
			default:
				r[in.A], in = item, in.Target
			}
			continue
		case code.Return, code.Yield:
			return x, in.Next
		}
	slow:
		in = m.slowPath(r, in)
	}
}

// contents returns the array of a list, and any other value as it is.
func (m *Machine) contents(w word.Word) word.Word {
	if w.Is(word.ListKind) {
		return m.Heap[w.Offset()]
	}
	return w
}

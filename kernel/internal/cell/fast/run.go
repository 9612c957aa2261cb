package fast

import (
	"math"

	"hypergame/kernel/internal/cell/code"
)

type registers = [frameSize]word

// pair is the low half of any other tuple of two than a point.
const pair = uint32(tupleKind) | 2<<8

// run goes on from an instruction. At a yield it also returns where to resume.
func (m *machine) run(r *registers, in *instr) (result word, resume *instr) {
	if m.code != nil {
		return m.execute(r, in)
	}
	return m.dispatch(r, in)
}

// dispatch is run on any processor.
//
// The cases do only what is commonest, mostly for ints, and leave the rest to the
// instruction's slow function. They make no calls, so that the loop's variables stay
// in the processor's registers.
func (m *machine) dispatch(r *registers, in *instr) (result word, resume *instr) {
	for {
		x := r[in.b]
		switch in.op {
		case code.Move:
			r[in.a], in = x, in.next
			continue
		case code.Const, opBool:
			r[in.a], in = in.value, in.next
			continue
		case code.Count:
			r[in.a], r[in.b], in = x, x+integer(1), in.next
			continue
		case code.Add:
			y := r[in.c]
			if z := x + y; (x|y)&1 == 0 && (z^x)&(z^y) >= 0 {
				r[in.a], in = z, in.next
				continue
			}
		case code.Sub:
			y := r[in.c]
			if z := x - y; (x|y)&1 == 0 && (x^y)&(x^z) >= 0 {
				r[in.a], in = z, in.next
				continue
			}
		case code.Mul:
			if y := r[in.c]; (x|y)&1 == 0 && word(int32(x)) == x && word(int32(y)) == y {
				r[in.a], in = x*(y>>1), in.next
				continue
			}
		case code.FloorDiv:
			if y := r[in.c]; (x|y)&^(1<<32-2) == 0 && y != 0 {
				r[in.a], in = word(uint32(x)/uint32(y))<<1, in.next
				continue
			}
		case code.Mod:
			if y := r[in.c]; (x|y)&^(1<<32-2) == 0 && y != 0 {
				r[in.a], in = word(uint32(x)%uint32(y)), in.next
				continue
			}
		case code.And:
			if y := r[in.c]; (x|y)&1 == 0 {
				r[in.a], in = x&y, in.next
				continue
			}
		case code.Or:
			if y := r[in.c]; (x|y)&1 == 0 {
				r[in.a], in = x|y, in.next
				continue
			}
		case code.Xor:
			if y := r[in.c]; (x|y)&1 == 0 {
				r[in.a], in = x^y, in.next
				continue
			}
		case code.Shl:
			y := r[in.c]
			if by := y >> 1 & 63; x&1|y&^126 == 0 && x<<by>>by == x {
				r[in.a], in = x<<by, in.next
				continue
			}
		case code.Shr:
			if y := r[in.c]; x&1|y&^126 == 0 {
				r[in.a], in = x>>(y>>1&63)&^1, in.next
				continue
			}
		case code.Least:
			if y := r[in.c]; (x|y)&1 == 0 {
				r[in.a], in = min(x, y), in.next
				continue
			}
		case code.Greatest:
			if y := r[in.c]; (x|y)&1 == 0 {
				r[in.a], in = max(x, y), in.next
				continue
			}
		case code.Neg:
			if x&1 == 0 && x != math.MinInt64 {
				r[in.a], in = -x, in.next
				continue
			}
		case code.Invert:
			if x&1 == 0 {
				r[in.a], in = x^^1, in.next
				continue
			}
		case code.True:
			if x&1 == 0 || x.is(boolKind) {
				in = in.branch(x != 0 && x != falseWord)
				continue
			}
		case code.Eq:
			if y := r[in.c]; alike(x, y) {
				in = in.branch(x == y)
				continue
			}
		case opSame:
			if y := r[in.c]; alike(x, y) {
				r[in.a], in = boolean(x == y), in.next.next
				continue
			}
		case code.Lt:
			if y := r[in.c]; (x|y)&1 == 0 {
				in = in.branch(x < y)
				continue
			}
		case code.Le:
			if y := r[in.c]; (x|y)&1 == 0 {
				in = in.branch(x <= y)
				continue
			}
		case code.Gt:
			if y := r[in.c]; (x|y)&1 == 0 {
				in = in.branch(x > y)
				continue
			}
		case code.Ge:
			if y := r[in.c]; (x|y)&1 == 0 {
				in = in.branch(x >= y)
				continue
			}
		case code.Is:
			if y := r[in.c]; y == none {
				in = in.branch(x == y)
				continue
			}
		case opLoop:
			m.fuel--
			if m.fuel >= 0 {
				in = in.target
				continue
			}
		case code.Check:
			if r[in.a] != unbound {
				in = in.next
				continue
			}
		case code.Load:
			if z := m.heap[x.offset()]; z != unbound {
				r[in.a], in = z, in.next
				continue
			}
		case code.Len:
			x = m.contents(x)
			if x.isArray() {
				r[in.a], in = integer(x.length()), in.next
				continue
			}
		case code.Index:
			if y := r[in.c]; x.is(pointKind) && y&^integer(1) == 0 {
				first, second := x.coordinates()
				r[in.a], in = first+y>>1*(second-first), in.next
				continue
			}
			if x, y := m.contents(x), r[in.c]; x.isArray() && y&1 == 0 && uint(y>>1) < uint(x.length()) {
				r[in.a], in = m.heap[x.offset()+int(y>>1)], in.next
				continue
			}
		case code.Attr:
			if x.hasClass() {
				if found := &m.selectors[in.index].members[x.length()]; found.access == field && m.heap[x.offset()+found.index] != unbound {
					r[in.a], in = m.heap[x.offset()+found.index], in.next
					continue
				}
			}
		case code.SetIndex:
			if list := r[in.a]; list.is(listKind) && x&1 == 0 && m.heap[list.offset()+capacity] != readOnly {
				if items := m.heap[list.offset()]; uint(x>>1) < uint(items.length()) {
					m.heap[items.offset()+int(x>>1)], in = r[in.c], in.next
					continue
				}
			}
		case code.Append:
			if list := r[in.a]; list.is(listKind) && push(m.heap, list, x) {
				in = in.next
				continue
			}
		case opPush:
			if x.is(listKind) && push(m.heap, x, r[in.c]) {
				r[in.a], in = none, in.next
				continue
			}
		case code.Seal:
			if items := m.heap[x.offset()]; uint32(items) != pair {
				r[in.a], in = items, in.next
				continue
			}
		case opEmptyList:
			if at := m.top; at+listHeader+listRoom <= len(m.heap) {
				*(*[listHeader]word)(m.heap[at:]) = [...]word{contents: ref(tupleKind, at+listHeader, 0), capacity: listRoom}
				r[in.a], m.top, in = ref(listKind, at, 0), at+listHeader+listRoom, in.next
				continue
			}
		case opPair:
			if z, ok := point(x, r[in.c]); ok {
				r[in.a], in = z, in.next
				continue
			}
			if at := m.top; at+2 <= len(m.heap) {
				m.heap[at], m.heap[at+1] = x, r[in.c]
				r[in.a], m.top, in = ref(tupleKind, at, 2), at+2, in.next
				continue
			}
		case code.Tuple:
			if at, n := m.top, len(in.regs); at+n <= len(m.heap) {
				items := m.heap[at : at+n]
				for i, reg := range in.regs {
					items[i] = r[reg]
				}
				r[in.a], m.top, in = ref(tupleKind, at, n), at+n, in.next
				continue
			}
		case opRange:
			if at, y := m.top, r[in.c]; (x|y)&1 == 0 && min(x, y) != math.MinInt64 && at+3 <= len(m.heap) {
				*(*[3]word)(m.heap[at:]) = [...]word{x * word(1-in.mode), y, integer(1)}
				r[in.a], m.top, in = ref(rangeKind, at, 0), at+3, in.next
				continue
			}
		case opUnpair:
			if x.is(pointKind) {
				r[in.a], r[in.c] = x.coordinates()
				in = in.next
				continue
			}
			if uint32(x) == pair {
				r[in.a], r[in.c], in = m.heap[x.offset()], m.heap[x.offset()+1], in.next
				continue
			}
		case code.Unpack:
			if x.is(tupleKind) && x.length() == len(in.regs) && in.index < 0 {
				for i, reg := range in.regs {
					r[reg] = m.heap[x.offset()+i]
				}
				in = in.next
				continue
			}
		case code.Iter:
			switch {
			case m.fuel < 0:
			case x.isArray():
				m.fuel -= x.length()
				r[in.a], r[in.a+1], r[in.a+2], in = word(tupleKind), word(x.offset()), word(x.offset()+x.length()), in.next
				continue
			case x.is(listKind):
				m.fuel -= m.heap[x.offset()].length()
				r[in.a], r[in.a+1], in = x, 0, in.next
				continue
			case x.is(rangeKind) && m.heap[x.offset()+2] == integer(1):
				if start, n := m.heap[x.offset()], m.heap[x.offset()+1]>>1-m.heap[x.offset()]>>1; n < refill {
					m.fuel -= int(max(n, 0))
					r[in.a], r[in.a+1], r[in.a+2], in = integer(1), start, n, in.next
					continue
				}
			}
		case code.Next, opNextPair:
			item, at := unbound, r[in.b+1]
			switch {
			case x == word(tupleKind):
				if at < r[in.b+2] {
					item, r[in.b+1] = m.heap[at], at+1
				}
			case x.is(listKind):
				if items := m.heap[x.offset()]; int(at) < items.length() {
					item = m.heap[items.offset()+int(at)]
					r[in.b+1] = at + 1
				}
			case x&1 == 0:
				if r[in.b+2] > 0 {
					item, r[in.b+1], r[in.b+2] = at, at+x, r[in.b+2]-1
				}
			default:
				goto slow
			}
			switch {
			case item == unbound:
				in = in.next
			case item.is(pointKind) && in.op == opNextPair:
				r[in.c], r[in.d] = item.coordinates()
				in = in.target.next
			case uint32(item) == pair && in.op == opNextPair:
				r[in.a], r[in.c], r[in.d], in = item, m.heap[item.offset()], m.heap[item.offset()+1], in.target.next
			default:
				r[in.a], in = item, in.target
			}
			continue
		case code.Return, code.Yield:
			return x, in.next
		}
	slow:
		m.begin(in)
		in = in.slow(m, r, in)
	}
}

// alike reports whether two values are of one kind, in which words compare as values do.
func alike(x, y word) bool {
	return (x|y)&1 == 0 || kind(x) == kind(y) && kind(x)-boolKind <= charKind-boolKind
}

func (in *instr) branch(holds bool) *instr {
	if holds {
		return in.target
	}
	return in.next
}

// contents returns the array of a list, and any other value as it is.
func (m *machine) contents(w word) word {
	if w.is(listKind) {
		return m.heap[w.offset()]
	}
	return w
}

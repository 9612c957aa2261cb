package interp

import (
	"math"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// run goes on from an instruction, in a frame. If it stops at a yield, it also returns that
// instruction.
//
// The switch has only the commonest cases of each instruction, and leaves all others to the
// instruction's [operation]. No case may make a call that is not inlined: Go keeps nothing in the
// processor's registers across one, and so would store the loop's variables at every instruction.
// For that reason the cases share code by going to the labels after the switch.
func (m *Machine) run(fr *frame, in *instr) (_ object.Value, suspended *instr, _ error) {
	t := &m.Thread
	r := fr.unchecked()
	for {
		var (
			result object.Value // for computed and gotItem
			n      object.Int   // for computedInt
			f      object.Float // for computedFloat
			holds  bool         // for tested
			callee *Function    // for call
		)
		switch in.Op {
		case code.Move:
			result = *r.at(in.B)
			goto computed
		case code.Global:
			if v := in.variable; m.current(v) {
				result = v.seen
				goto computed
			}
		case code.Load:
			if v, ok := (*r.at(in.B)).(*Variable); ok && m.current(v) {
				result = v.seen
				goto computed
			}
		case code.SetGlobal:
			if v := in.variable; in.Mode == 0 && m.storesPlainly(v) {
				v.value = *r.at(in.B)
				v.seen = v.value
				goto done
			}
		case code.Check:
			if *r.at(in.A) != nil {
				goto done
			}
		case code.Clear:
			for _, reg := range in.regs {
				*r.at(reg) = nil
			}
			goto done
		case code.Add:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				n = a + b
				if (n^a)&(n^b) >= 0 { // there is no overflow
					goto computedInt
				}
			} else if a, b, ok := floats(x, y); ok {
				f = a + b
				goto computedFloat
			}
		case code.Sub:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				n = a - b
				if (n^a)&(a^b) >= 0 {
					goto computedInt
				}
			} else if a, b, ok := floats(x, y); ok {
				f = a - b
				goto computedFloat
			}
		case code.Mul:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				if isShort(a) && isShort(b) {
					n = a * b
					goto computedInt
				}
			} else if a, b, ok := floats(x, y); ok {
				f = a * b
				goto computedFloat
			}
		case code.Div:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				if isShort(a) && isShort(b) && b != 0 {
					f = object.Float(a) / object.Float(b)
					goto computedFloat
				}
			} else if a, b, ok := floats(x, y); ok && b != 0 {
				f = a / b
				goto computedFloat
			}
		case code.FloorDiv:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				if a >= 0 && b > 0 {
					n = a / b
					goto computedInt
				}
			}
		case code.Mod:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				if b > 0 {
					n = a % b
					n += b & (n >> 63) // one that is negative gets b added
					goto computedInt
				}
			}
		case code.And:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				n = x.(object.Int) & y.(object.Int)
				goto computedInt
			}
		case code.Or:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				n = x.(object.Int) | y.(object.Int)
				goto computedInt
			}
		case code.Xor:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				n = x.(object.Int) ^ y.(object.Int)
				goto computedInt
			}
		case code.Shl:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				if uint64(b) < 64 && a<<b>>b == a {
					n = a << b
					goto computedInt
				}
			}
		case code.Shr:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				a, b := x.(object.Int), y.(object.Int)
				if b >= 0 {
					n = a >> b
					goto computedInt
				}
			}
		case code.Pow:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) && y.(object.Int) == 2 && isShort(x.(object.Int)) {
				n = x.(object.Int) * x.(object.Int)
				goto computedInt
			}
		case code.Invert:
			if a, ok := (*r.at(in.B)).(object.Int); ok {
				n = ^a
				goto computedInt
			}
		case code.Neg:
			if a, ok := (*r.at(in.B)).(object.Int); ok && a > math.MinInt64 {
				n = -a
				goto computedInt
			}
		case code.True:
			x := *r.at(in.B)
			if b, ok := x.(object.Bool); ok {
				holds = bool(b)
				goto tested
			}
			if a, ok := x.(object.Int); ok {
				holds = a != 0
				goto tested
			}
			if items := object.ItemsAt(x); items != nil {
				holds = len(*items) != 0
				goto tested
			}
		case code.Eq:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				holds = x.(object.Int) == y.(object.Int)
				goto tested
			}
			a, isText := x.(object.String)
			b, both := y.(object.String)
			if isText && both && (len(a) != len(b) || len(a) == 1 || a != "" && a[0] != b[0]) {
				holds = len(a) == len(b) && a[0] == b[0]
				goto tested
			}
		case code.Lt:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				holds = x.(object.Int) < y.(object.Int)
				goto tested
			}
			if a, b, ok := floats(x, y); ok {
				holds = a < b
				goto tested
			}
		case code.Le:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				holds = x.(object.Int) <= y.(object.Int)
				goto tested
			}
			if a, b, ok := floats(x, y); ok {
				holds = a <= b
				goto tested
			}
		case code.Gt:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				holds = x.(object.Int) > y.(object.Int)
				goto tested
			}
			if a, b, ok := floats(x, y); ok {
				holds = a > b
				goto tested
			}
		case code.Ge:
			x, y := *r.at(in.B), *r.at(in.C)
			if isInt(x) && isInt(y) {
				holds = x.(object.Int) >= y.(object.Int)
				goto tested
			}
			if a, b, ok := floats(x, y); ok {
				holds = a >= b
				goto tested
			}
		case code.Is:
			if constant, ok := (*r.at(in.C)).(object.Constant); ok {
				own, isConstant := (*r.at(in.B)).(object.Constant)
				holds = isConstant && own == constant
				goto tested
			}
			holds = object.SameBox(*r.at(in.B), *r.at(in.C))
			if _, isList := (*r.at(in.C)).(*object.List); holds || isList {
				goto tested
			}
		case code.IsBuiltin:
			items := object.ItemsAt(*r.at(in.C))
			holds = object.SameBox(*r.at(in.B), in.callee)
			if holds && (in.C == in.B || items != nil && len(*items) <= code.MaxGathered) {
				goto tested
			}
		case code.Jump:
			if t.Undisturbed() {
				in = in.target
				continue
			}
		case code.Iter:
			if fr.cursors[in.A].StartQuick(*r.at(in.B)) {
				goto done
			}
		case code.Next:
			c := &fr.cursors[in.B]
			if !t.Undisturbed() || !t.CanBox() {
				break
			}
			switch {
			case c.HasItem():
				result = c.TakeItem()
			case c.HasInt():
				t.SetInt(r.at(in.A), c.TakeInt())
				in = in.target
				continue
			case c.Source() == nil:
				c.Close()
				goto done
			case isGenerator(c.Source()):
				goto resume
			case len(in.regs) == 2:
				goto nextPair
			default:
				result = c.TakeCharacter()
				if result == nil {
					result = c.TakeMember()
				}
				if result == nil {
					result = c.TakeKey()
				}
			}
			if result != nil {
				goto gotItem
			}
		case code.Unpack:
			if items := object.ItemsAt(*r.at(in.B)); items != nil && len(*items) == len(in.regs) && in.C == 0 {
				for i, item := range *items {
					*r.at(in.regs[i]) = item
				}
				goto done
			}
		case code.Append:
			item := *r.at(in.B)
			if list, ok := (*r.at(in.A)).(*object.List); ok && (in.Mode != code.Summand || object.IsPlainNumber(item)) && list.Push(item) {
				goto done
			}
		case code.Call:
			function := *r.at(in.B)
			callee, _ = function.(*Function)
			if callee != nil {
				goto call
			}
			if in.measures && object.SameBox(function, in.callee) {
				if items := object.ItemsAt(*r.at(in.window)); items != nil {
					n = object.Int(len(*items))
					goto computedInt
				}
			}
		case code.Method:
			if list, ok := (*r.at(in.B)).(*object.List); ok && in.appends && list.Push(*r.at(in.window)) {
				result = object.None
				goto computed
			}
			goto method
		case code.Index:
			if items := object.ItemsAt(*r.at(in.B)); items != nil && isInt(*r.at(in.C)) {
				i := (*r.at(in.C)).(object.Int)
				if i < 0 {
					i += object.Int(len(*items))
				}
				if uint64(i) < uint64(len(*items)) {
					result = (*items)[i]
					goto computed
				}
			}
			goto method
		case code.SetIndex:
			list, isList := (*r.at(in.A)).(*object.List)
			if i, ok := (*r.at(in.B)).(object.Int); ok && isList && list.Replace(i, *r.at(in.C)) {
				goto done
			}
		case code.Attr:
			if self, ok := (*r.at(in.B)).(*object.Instance); ok {
				if place := in.field.Place(self); place != nil {
					result = *place
					goto computed
				}
			}
		case code.SetAttr:
			if self, ok := (*r.at(in.A)).(*object.Instance); ok && !self.Attributes.IsWatched() {
				if place := in.field.Place(self); place != nil {
					*place = *r.at(in.B)
					goto done
				}
			}
		case code.Return:
			result = *r.at(in.B)
			if fr.caller == nil {
				return result, nil, nil
			}
			ended := fr
			g := fr.generator
			in = fr.call
			fr = fr.caller
			r = fr.unchecked()
			m.leave()
			ended.clearVariables()
			ended.closeCursors()
			ended.keepSpare()
			if g == nil {
				goto computed
			}
			g.end(result)
			fr.cursors[in.B].Close()
			goto done
		case code.Yield, code.YieldFrom:
			result = *r.at(in.B)
			if fr.caller == nil {
				return result, in, nil
			}
			g := fr.generator
			g.suspended = in
			g.running = false
			in = fr.call
			fr = fr.caller
			g.frame.caller = nil
			r = fr.unchecked()
			m.leave()
			goto gotItem
		}
	other: // is every case that the switch has not settled
		{
			do := in.do
			if !t.CanBox() {
				do = makeRoom
			}
			next, err := do(m, fr, in)
			if err != nil {
				fr, next, err = m.unwind(fr, in, err)
				if err != nil {
					return nil, nil, err
				}
			}
			in = next
			r = fr.unchecked() // anew, so that it need not be stored
			continue
		}
	method: // calls one of an instance, if the instruction knows it
		if self, ok := (*r.at(in.B)).(*object.Instance); ok {
			callee, _ = in.method.Method(self, in.selector).(*Function)
		}
		if callee == nil {
			goto other
		}
	call: // enters a function that is written in Python, without nesting a call of Go's
		{
			first := count(in.Op != code.Call) // as B is the receiver
			if !callee.TakesExactly(first+in.arity) || callee.yields || callee.spare == nil || !m.canEnterQuickly() {
				goto other
			}
			m.enterQuickly(callee)
			caller := fr
			fr = callee.spareFrame()
			fr.caller = caller
			fr.call = in
			if first == 1 {
				fr.registers[0] = *r.at(in.B)
			}
			fr.unchecked().copyFrom(code.Reg(first), r, in.regs)
			r = fr.unchecked()
			in = callee.entry
			continue
		}
	resume: // enters a generator in the same way
		{
			g := fr.cursors[in.B].Source().(*generator)
			if g.frame == nil || g.running || !g.function.onlyYields || !m.canEnterQuickly() {
				goto other
			}
			m.enterQuickly(g.function)
			g.running = true
			g.frame.caller = fr
			g.frame.call = in
			fr = g.frame
			r = fr.unchecked()
			in = g.function.entry
			if g.suspended != nil {
				in = g.suspended.next
			}
			continue
		}
	nextPair: // does a Next of enumerate, zip or items, and the Unpack after it
		{
			c := &fr.cursors[in.B]
			pair := c.Pair()
			var first, second object.Value
			switch {
			case pair == nil:
				first, second = c.TakeEntry()
			case !pair[0].HasInt() && !pair[0].HasItem():
				goto other
			case pair[1].HasItem():
				second = pair[1].TakeItem()
			default:
				second = pair[1].TakeCharacter()
			}
			switch {
			case second == nil:
				goto other
			case first != nil:
				*r.at(in.regs[0]) = first
			case pair[0].HasInt():
				t.SetInt(r.at(in.regs[0]), pair[0].TakeInt())
			default:
				*r.at(in.regs[0]) = pair[0].TakeItem()
			}
			*r.at(in.regs[1]) = second
			in = in.target.next
			continue
		}
	gotItem:
		*r.at(in.A) = result
		in = in.target
		continue
	tested:
		if in.keeps {
			result = object.Bool(holds != in.negates)
			goto computed
		}
		if holds == in.negates {
			goto done
		}
		in = in.target
		continue
	computedFloat:
		if !t.CanBox() {
			goto other
		}
		t.SetFloat(r.at(in.A), f)
		goto done
	computedInt:
		if !t.CanBox() {
			goto other
		}
		t.SetInt(r.at(in.A), n)
		goto done
	computed:
		*r.at(in.A) = result
	done:
		in = in.next
	}
}

// makeRoom stands in for an operation when no number can be boxed, and has the instruction tried again.
func makeRoom(m *Machine, _ *frame, in *instr) (*instr, error) {
	m.Thread.MakeRoom()
	return in, nil
}

func isGenerator(x object.Value) bool {
	_, ok := x.(*generator)
	return ok
}

func isInt(x object.Value) bool {
	_, ok := x.(object.Int)
	return ok
}

// isShort reports whether n has at most 32 bits, so that it is a float, and the product of two such is an Int.
func isShort(n object.Int) bool { return object.Int(int32(n)) == n }

// floats takes two floats, or one and an int that is exactly a float.
func floats(x, y object.Value) (a, b object.Float, ok bool) {
	a, xIsFloat := x.(object.Float)
	b, yIsFloat := y.(object.Float)
	if xIsFloat == yIsFloat {
		return a, b, xIsFloat
	}
	if xIsFloat {
		n, isInt := y.(object.Int)
		return a, object.Float(n), isInt && isShort(n)
	}
	n, isInt := x.(object.Int)
	return object.Float(n), b, isInt && isShort(n)
}

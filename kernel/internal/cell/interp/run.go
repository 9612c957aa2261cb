package interp

import (
	"math"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// Operators gives the operator of each instruction that has one.
var Operators = [...]object.Op{
	code.Add: object.Add, code.Sub: object.Sub, code.Mul: object.Mul, code.Div: object.Div, code.FloorDiv: object.FloorDiv,
	code.Mod: object.Mod, code.Pow: object.Pow, code.And: object.And, code.Or: object.Or, code.Xor: object.Xor,
	code.Shl: object.Shl, code.Shr: object.Shr, code.MatMul: object.MatMul,
	code.Neg: object.Neg, code.Plus: object.Pos, code.Invert: object.Invert,
	code.Eq: object.Eq, code.Lt: object.Lt, code.Le: object.Le, code.Gt: object.Gt, code.Ge: object.Ge,
}

// run goes on from an instruction, in a frame. If it stops at a yield, it also returns that
// instruction.
//
// Each case does only what is commonest, and either goes on to the next instruction or
// leaves this one to slow.
func (m *Machine) run(p *program, fr *frame, next *instr) (_ object.Value, suspended *instr, _ error) {
	t := &m.Thread
	r := fr.registers
	for {
		var holds bool
		var result object.Value
		var err error
		in := next
		next = in.next
		switch in.Op {
		case code.Move:
			r[in.A] = r[in.B]
			continue
		case code.Global:
			if v := in.variable; m.current(v) {
				r[in.A] = v.seen
				continue
			}
		case code.Load:
			if v := r[in.B].(*Variable); m.current(v) {
				r[in.A] = v.seen
				continue
			}
		case code.SetGlobal:
			if in.Mode == 0 {
				m.Store(in.variable, r[in.B])
				continue
			}
		case code.Store:
			if in.Mode == 0 {
				m.Store(r[in.A].(*Variable), r[in.B])
				continue
			}
		case code.Check:
			if r[in.A] != nil {
				continue
			}
		case code.Clear:
			for _, reg := range in.regs {
				r[reg] = nil
			}
			continue
		case code.Add:
			if a, b, ok := ints(r[in.B], r[in.C]); ok && a+b > a == (b > 0) {
				r[in.A] = t.Int(a + b)
				continue
			}
			if a, b, ok := floats(r[in.B], r[in.C]); ok {
				r[in.A] = t.Float(a + b)
				continue
			}
			if in.Mode == 0 {
				result, err = t.Binary(object.Add, r[in.B], r[in.C])
				goto computed
			}
		case code.Sub:
			if a, b, ok := ints(r[in.B], r[in.C]); ok && a-b < a == (b > 0) {
				r[in.A] = t.Int(a - b)
				continue
			}
			if a, b, ok := floats(r[in.B], r[in.C]); ok {
				r[in.A] = t.Float(a - b)
				continue
			}
		case code.Mul:
			if a, b, ok := ints(r[in.B], r[in.C]); ok && object.Int(int32(a)) == a && object.Int(int32(b)) == b {
				r[in.A] = t.Int(a * b)
				continue
			}
			if a, b, ok := floats(r[in.B], r[in.C]); ok {
				r[in.A] = t.Float(a * b)
				continue
			}
		case code.Div:
			if a, b, ok := floats(r[in.B], r[in.C]); ok && b != 0 {
				r[in.A] = t.Float(a / b)
				continue
			}
		case code.FloorDiv:
			if a, b, ok := ints(r[in.B], r[in.C]); ok && a >= 0 && b > 0 {
				r[in.A] = t.Int(a / b)
				continue
			}
		case code.Mod:
			if a, b, ok := ints(r[in.B], r[in.C]); ok && b > 0 {
				rest := a % b
				r[in.A] = t.Int(rest + b&(rest>>63)) // one that is negative gets b added
				continue
			}
		case code.And:
			if a, b, ok := ints(r[in.B], r[in.C]); ok {
				r[in.A] = t.Int(a & b)
				continue
			}
		case code.Shr:
			if a, b, ok := ints(r[in.B], r[in.C]); ok && b >= 0 {
				r[in.A] = t.Int(a >> b)
				continue
			}
		case code.Pow, code.Or, code.Xor, code.Shl:
			if a, b, ok := ints(r[in.B], r[in.C]); ok {
				if c, ok := object.IntArithmetic(in.operator, int64(a), int64(b)); ok {
					r[in.A] = t.Int(object.Int(c))
					continue
				}
			}
		case code.Invert:
			if a, ok := r[in.B].(object.Int); ok {
				r[in.A] = t.Int(^a)
				continue
			}
		case code.Neg:
			if a, ok := r[in.B].(object.Int); ok && a > math.MinInt64 {
				r[in.A] = t.Int(-a)
				continue
			}
		case code.In:
			holds, err = t.Contains(r[in.C], r[in.B])
			if err != nil {
				goto failed
			}
			goto tested
		case code.True:
			if b, ok := r[in.B].(object.Bool); ok {
				holds = bool(b)
				goto tested
			}
			if n, ok := r[in.B].(object.Int); ok {
				holds = n != 0
				goto tested
			}
			holds, err = t.Truth(r[in.B])
			if err != nil {
				goto failed
			}
			goto tested
		case code.Eq, code.Lt, code.Le, code.Gt, code.Ge:
			if a, b, ok := ints(r[in.B], r[in.C]); ok {
				holds = a < b && in.ifLess || a == b && in.ifEqual || a > b && in.ifGreater
				goto tested
			}
			if a, ok := r[in.B].(object.String); ok && in.Op == code.Eq {
				if b, both := r[in.C].(object.String); both {
					holds = a == b
					goto tested
				}
			}
			if a, b, ok := floats(r[in.B], r[in.C]); ok {
				holds = a < b && in.ifLess || a == b && in.ifEqual || a > b && in.ifGreater
				goto tested
			}
		case code.Is:
			if constant, ok := r[in.C].(object.Constant); ok {
				own, isConstant := r[in.B].(object.Constant)
				holds = isConstant && own == constant
			} else {
				holds = object.Identical(r[in.B], r[in.C])
			}
			goto tested
		case code.IsBuiltin:
			holds = m.isBuiltin(in, r)
			goto tested
		case code.Jump:
			if t.Undisturbed() {
				next = in.target
				continue
			}
		case code.Iter:
			c := &fr.cursors[in.A]
			if c.StartQuick(r[in.B]) {
				continue
			}
			err = c.Start(t, r[in.B])
			if in.Mode == 1 {
				c.Unpacking()
			}
			goto done
		case code.Next:
			if !t.Undisturbed() {
				break
			}
			c := &fr.cursors[in.B]
			if item := c.Quick(); item != nil {
				r[in.A] = item
				next = in.target
				continue
			}
			if n, ok := c.Count(); ok {
				r[in.A] = t.Int(n)
				next = in.target
				continue
			}
			switch source := c.Source().(type) {
			case nil:
			case *generator:
				result, err = source.Next(t)
			default:
				result, err = c.Next(t)
			}
			if err != nil {
				goto failed
			}
			if result == nil {
				c.Close()
				continue
			}
			r[in.A] = result
			next = in.target
			continue
		case code.Unpack:
			if items := itemsOf(r[in.B]); len(items) == len(in.regs) && len(items) > 0 && in.C == 0 {
				for i, item := range items {
					r[in.regs[i]] = item
				}
				continue
			}
		case code.Tuple:
			if in.Mode == code.Transient {
				result = m.useItems(in, r)
			}
			if result != nil {
				in = next
				next = in.next
				if in.Op != code.In {
					goto computed
				}
				holds = result == object.True
				goto tested
			}
			tuple, items := object.MakeTuple(len(in.regs))
			gather(items, r, in.regs)
			r[in.A] = tuple
			continue
		case code.List:
			r[in.A] = m.newList(in, r)
			continue
		case code.Append:
			if list, ok := r[in.A].(*object.List); ok && list.Push(r[in.B]) {
				continue
			}
			if set, ok := r[in.A].(*object.Set); ok {
				err = t.Insert(set, r[in.B])
				goto done
			}
		case code.Index:
			if i, ok := r[in.C].(object.Int); ok {
				if items := itemsOf(r[in.B]); uint64(i) < uint64(len(items)) {
					r[in.A] = items[i]
					continue
				}
				if item := t.Item(r[in.B], i); item != nil {
					r[in.A] = item
					continue
				}
			}
			result, err = t.Index(r[in.B], r[in.C])
			goto computed
		case code.SetIndex:
			list, isList := r[in.A].(*object.List)
			if i, ok := r[in.B].(object.Int); ok && isList && list.Replace(i, r[in.C]) {
				continue
			}
			err = t.SetIndex(r[in.A], r[in.B], r[in.C])
			goto done
		case code.Attr:
			if self, ok := r[in.B].(*object.Instance); ok {
				if v := t.OwnAttr(self, in.selector); v != nil {
					r[in.A] = v
					continue
				}
				result, err = t.Attr(self, in.selector)
				goto computed
			}
		case code.SetAttr:
			if self, ok := r[in.A].(*object.Instance); ok && in.Mode == 0 && t.StoreAttr(self, in.selector, r[in.B]) {
				continue
			}
		case code.Slice:
			result, err = t.Slice(r[in.B], r[in.regs[0]], r[in.regs[1]], r[in.regs[2]])
			goto computed
		case code.Call:
			if in.Mode == code.Transient && next.Op == code.Iter && loopOverRange(in, fr) {
				next = next.next
				continue
			}
			result, err = m.call(r[in.B], nil, in, r)
			goto called
		case code.Method:
			if list, ok := r[in.B].(*object.List); ok && in.appends && list.Push(r[in.regs[0]]) {
				r[in.A] = object.None
				continue
			}
			result, err = m.callMethod(in, r)
			goto called
		case code.Return:
			return r[in.B], nil, nil
		case code.Yield, code.YieldFrom:
			return r[in.B], in, nil
		}
		holds, err = m.slow(p, in, r, fr.cursors)
		if err != nil {
			goto failed
		}
		if !in.branches {
			continue
		}
	tested:
		holds = holds != (in.Mode&code.Negate != 0)
		if in.Mode&code.Keep != 0 {
			r[in.A] = object.Bool(holds)
		} else if holds {
			next = in.target
		}
		continue
	called:
		if in.Mode == code.Borrowed {
			t.ReturnList(r[in.regs[0]].(*object.List))
		}
	computed:
		if err == nil {
			r[in.A] = result
		}
	done:
		if err == nil {
			continue
		}
	failed:
		next, err = m.catch(p, in, r, err)
		if err != nil {
			return nil, nil, err
		}
	}
}

// itemsOf returns those of a list or a tuple, and otherwise none. It costs no call.
func itemsOf(x object.Value) []object.Value {
	if list, ok := x.(*object.List); ok {
		return list.Items
	}
	items, _ := x.(object.Tuple)
	return items
}

// newList does a List.
func (m *Machine) newList(in *instr, r []object.Value) *object.List {
	const growingRoom = 8
	room := max(len(in.regs), 2) // even an empty list is likely to grow
	switch in.Mode {
	case code.Borrowed:
		return m.Thread.BorrowList()
	case code.Growing:
		room = growingRoom
	}
	list := object.MakeList(room)
	list.Items = gather(list.Items[:len(in.regs)], r, in.regs)
	return list
}

func ints(x, y object.Value) (a, b object.Int, ok bool) {
	a, isInt := x.(object.Int)
	b, both := y.(object.Int)
	return a, b, isInt && both
}

// floats takes two floats, or one and an int that is exactly a float.
func floats(x, y object.Value) (a, b object.Float, ok bool) {
	a, xIsFloat := x.(object.Float)
	b, yIsFloat := y.(object.Float)
	if xIsFloat == yIsFloat {
		return a, b, xIsFloat
	}
	if xIsFloat {
		n, isInt := y.(object.Int)
		return a, object.Float(n), isInt && object.Int(int32(n)) == n
	}
	n, isInt := x.(object.Int)
	return object.Float(n), b, isInt && object.Int(int32(n)) == n
}

// slow does the cases that run leaves. For one that branches, it reports whether the test holds.
func (m *Machine) slow(p *program, in *instr, r []object.Value, cursors []object.Cursor) (holds bool, err error) {
	var result object.Value
	t := &m.Thread
	switch in.Op {
	case code.Eq, code.Lt, code.Le, code.Gt, code.Ge:
		if in.branches {
			return compare(t, in, r[in.B], r[in.C])
		}
		result, err = t.RichCompare(in.written(), r[in.B], r[in.C])
	case code.Matches:
		return object.Matches(r[in.B], r[in.C])
	case code.Jump:
		return true, t.Poll()
	case code.Next:
		err = t.Poll()
		if err == nil {
			result, err = cursors[in.B].Next(t)
		}
	case code.Add, code.Sub, code.Mul, code.Div, code.FloorDiv, code.Mod, code.Pow, code.And, code.Or, code.Xor, code.Shl, code.Shr, code.MatMul:
		if in.Mode == 1 {
			result, err = t.InPlace(in.operator, r[in.B], r[in.C])
		} else {
			result, err = t.Binary(in.operator, r[in.B], r[in.C])
		}
	default:
		result, err = m.step(p, in, r)
	}
	if result == nil || err != nil {
		return false, err
	}
	r[in.A] = result
	return true, nil
}

// compare reports whether the test of an instruction holds, before any Negate.
func compare(t *object.Thread, in *instr, x, y object.Value) (bool, error) {
	op := in.written()
	holds, err := t.Compare(op, x, y)
	return holds != (op == object.Ne), err
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func gather(into object.Tuple, r []object.Value, regs []code.Reg) object.Tuple {
	for i, reg := range regs {
		into[i] = r[reg]
	}
	return into
}

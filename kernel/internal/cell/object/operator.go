package object

import (
	"math"
	"math/bits"
	"slices"
	"strings"
)

// An Op is an operator.
type Op uint8

// The operators: binary, unary, and then comparisons.
const (
	Add Op = iota
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow // the last that floats have
	And
	Or
	Xor
	Shl
	Shr
	MatMul
	DivMod // the function divmod, which works as an operator does

	Neg
	Pos
	Invert

	Eq
	Ne
	Lt
	Le
	Gt
	Ge
)

// An operator has a symbol and special methods.
type operator struct {
	symbol                     string
	method, reflected, inPlace *Selector
}

func newOperator(symbol, name string) operator {
	return operator{symbol, Select("__" + name + "__"), Select("__r" + name + "__"), Select("__i" + name + "__")}
}

var operators = [...]operator{
	Add: newOperator("+", "add"), Sub: newOperator("-", "sub"), Mul: newOperator("*", "mul"), Div: newOperator("/", "truediv"),
	FloorDiv: newOperator("//", "floordiv"), Mod: newOperator("%", "mod"), Pow: newOperator("**", "pow"),
	And: newOperator("&", "and"), Or: newOperator("|", "or"), Xor: newOperator("^", "xor"),
	Shl: newOperator("<<", "lshift"), Shr: newOperator(">>", "rshift"), MatMul: newOperator("@", "matmul"), DivMod: newOperator("divmod", "divmod"),
	Neg: newOperator("-", "neg"), Pos: newOperator("+", "pos"), Invert: newOperator("~", "invert"),
	Eq: newOperator("==", "eq"), Ne: newOperator("!=", "ne"),
	Lt: newOperator("<", "lt"), Le: newOperator("<=", "le"), Gt: newOperator(">", "gt"), Ge: newOperator(">=", "ge"),
}

func (op Op) String() string { return operators[op].symbol }

func (op Op) isBitwise() bool { return op == And || op == Or || op == Xor }

// Unary is op x.
func (t *Thread) Unary(op Op, x Value) (z Value, err error) {
	switch n, isWide := toWide(x); {
	case isWide && op == Neg:
		return t.fromWide(n.Neg()), nil
	case isWide && op != Pos:
		return t.fromWide(n.Not()), nil
	}
	d, isDict := x.(*Dict)
	switch {
	case op == Invert && is[Bool](x): // Python's is an int that is always true, but NumPy's bools, which arrive as ours, negate
		err = Errorf("TypeError", "~ of a bool is ambiguous: write not x to negate it, or ~int(x) for the bits")
	case isNumber(BoolAsInt(x)):
		z = unaryNumber(op, BoolAsInt(x))
	case isDict && d.Kind == CounterType && op == Pos:
		z, err = t.combineCounts(Add, &Dict{Kind: CounterType}, d)
	case isDict && d.Kind == CounterType && op == Neg:
		z, err = t.combineCounts(Sub, &Dict{Kind: CounterType}, d)
	case is[UnaryOperand](x):
		z, err = x.(UnaryOperand).Unary(t.ctx, op)
	default:
		z, err = t.CallSpecial(x, operators[op].method)
	}
	if z == nil && err == nil {
		err = Errorf("TypeError", "unknown unary op: %s %s", op, x.Type())
	}
	return z, err
}

// Binary is x op y, for an arithmetic operator.
func (t *Thread) Binary(op Op, x, y Value) (z Value, err error) {
	switch a := x.(type) {
	case Int, *BigInt:
		z = t.quickArithmetic(op, x, BoolAsInt(y))
	case String:
		if b, ok := y.(String); ok && op == Add && len(a)+len(b) < large {
			return t.joinStrings(a, b), nil
		}
	case Tuple:
		if b, ok := y.(Tuple); ok && op == Add && len(a)+len(b) < large {
			return t.JoinTuples(a, b), nil
		}
	case *List:
		if b, ok := y.(*List); ok && op == Add && a.Deque == nil && b.Deque == nil && len(a.Items)+len(b.Items) < large {
			return joinLists(a, b), nil
		}
	case *Set:
		if b, ok := y.(*Set); ok && (op.isBitwise() || op == Sub) {
			return t.combineSets(op, a, b)
		}
	case Float:
		if isNumber(y) && op <= Pow {
			return t.arithmetic(op, x, y)
		}
	}
	if z != nil {
		return z, nil
	}
	if _, size := extent(x); op == Mul && size > 0 && is[Int](y) {
		return t.repeat(x, y)
	}
	return t.binaryInFull(op, x, y)
}

// binaryInFull is Binary without its commonest cases.
func (t *Thread) binaryInFull(op Op, x, y Value) (z Value, err error) {
	if !is[*Instance](x) || is[*View](y) {
		z, err = t.binaryBuiltin(op, x, y)
	}
	if z != nil || err != nil {
		return z, err
	}
	if left, ok := x.(BinaryOperand); ok {
		z, err = left.Binary(t.ctx, op, y, Left)
	}
	if z == nil && err == nil {
		z, err = t.askBothSides(op, x, y, operators[op].reflected)
	}
	if right, ok := y.(BinaryOperand); ok && z == nil && err == nil {
		z, err = right.Binary(t.ctx, op, x, Right)
	}
	if op == Or && z == nil && err == nil {
		z = unite(x, y)
	}
	if op == Mul && z == nil && err == nil {
		z, err = t.repeatByIndex(x, y)
	}
	if z == nil && err == nil {
		err = Errorf("TypeError", "unknown binary op: %s %s %s", x.Type(), op, y.Type())
	}
	return z, err
}

// askBothSides calls the special method of x for an operator, and if that is not implemented the
// reflected one of y. A subclass of x's class goes first if it has its own. It returns nil if
// neither answers.
func (t *Thread) askBothSides(op Op, x, y Value, reflected *Selector) (Value, error) {
	method := operators[op].method
	isComparison := op >= Eq
	left, right := x.Type(), y.Type()
	if left != right && right.IsSubtype(left) && (isComparison || Special(y, reflected) != Special(x, reflected)) {
		x, y = y, x
		method, reflected = reflected, method
	}
	z, err := t.CallSpecial(x, method, y)
	if err == nil && (z == nil || z == NotImplemented) && (left != right || isComparison) {
		z, err = t.CallSpecial(y, reflected, x)
	}
	if z == NotImplemented {
		return nil, err
	}
	return z, err
}

// binaryBuiltin is Binary for two values of this package. It returns nil for an unknown operation.
func (t *Thread) binaryBuiltin(op Op, x, y Value) (Value, error) {
	switch x.(type) {
	case Tuple, *List, String, Bytes:
		if op == Add {
			return t.concatenate(x, y)
		}
	case Int, *BigInt, Float:
		if isNumber(y) {
			return t.arithmetic(op, x, y)
		}
	case *Set:
		return t.combineSetsOrViews(op, x, y)
	case *Instance:
		if !is[*View](y) {
			return nil, nil
		}
	}
	a, b := BoolAsInt(x), BoolAsInt(y)
	if isNumber(a) && isNumber(b) {
		z, err := t.arithmetic(op, a, b)
		if op.isBitwise() && is[Bool](x) && is[Bool](y) {
			z = Bool(z == Int(1))
		}
		return z, err
	}
	_, size := extent(x)
	_, otherSize := extent(y)
	format, isText := x.(String)
	switch {
	case op == Mul && size > 0 && IsInt(b):
		return t.repeat(x, b)
	case op == Mul && otherSize > 0 && IsInt(a):
		return t.repeat(y, a)
	case op == Mod && isText:
		return t.interpolate(string(format), y)
	case is[*Dict](x) && is[*Dict](y):
		return t.combineDicts(op, x.(*Dict), y.(*Dict))
	}
	return t.combineSetsOrViews(op, x, y)
}

// extent returns the length of a built-in sequence and the bytes that an item takes,
// or zeros for any other value.
func extent(x Value) (length, size int) {
	switch x := x.(type) {
	case *List:
		return len(x.Items), valueSize
	case Tuple:
		return len(x), valueSize
	case String:
		return len(x), 1
	case Bytes:
		return len(x), 1
	}
	return 0, 0
}

// concatenate is x + y for a built-in sequence x. It returns nil if y is of another type.
func (t *Thread) concatenate(x, y Value) (Value, error) {
	m, size := extent(x)
	n, _ := extent(y)
	if x.Type() != y.Type() {
		return nil, nil
	}
	if m+n >= large {
		if err := t.Reserve(m+n, size); err != nil {
			return nil, err
		}
	}
	switch a := x.(type) {
	case Tuple:
		return t.JoinTuples(a, y.(Tuple)), nil
	case *List:
		if a.Deque != nil {
			z := a.like(slices.Clone(a.Items))
			return z, t.Extend(z, y)
		}
		return joinLists(a, y.(*List)), nil
	case String:
		return t.joinStrings(a, y.(String)), nil
	}
	return x.(Bytes) + y.(Bytes), nil
}

func joinLists(a, b *List) *List {
	z := MakeList(len(a.Items) + len(b.Items))
	copyFew(z.Items, a.Items)
	copyFew(z.Items[len(a.Items):], b.Items)
	return z
}

func (t *Thread) repeat(x, times Value) (Value, error) {
	length, size := extent(x)
	n, _ := t.bound(times, 0) // it is an int
	if n < 0 || length == 0 {
		n = 0
	}
	if err := t.Reserve(saturatedProduct(n, length), size); err != nil {
		return nil, err
	}
	switch x := x.(type) {
	case Tuple:
		return slices.Repeat(x, n), nil
	case *List:
		if x.Deque != nil {
			z := x.like(nil)
			return z, t.Extend(z, Tuple(slices.Repeat(x.Items, n)))
		}
		z := MakeList(n * length)
		copyFew(z.Items, x.Items[:min(length, len(z.Items))])
		for i := length; i < len(z.Items); i++ {
			z.Items[i] = z.Items[i-length]
		}
		return z, nil
	case String:
		text, bytes := t.makeString(n * length)
		for filled := copy(bytes, x); filled < len(bytes); filled *= 2 {
			copy(bytes[filled:], bytes[:filled])
		}
		return text, nil
	}
	return Bytes(strings.Repeat(string(x.(Bytes)), n)), nil
}

// repeatByIndex is x * y for a built-in sequence and an instance with __index__, in either order.
// It returns nil for other operands.
func (t *Thread) repeatByIndex(x, y Value) (Value, error) {
	if is[*Instance](x) {
		x, y = y, x
	}
	if _, size := extent(x); size == 0 || Special(y, specialIndex) == nil {
		return nil, nil
	}
	times, err := t.AsIndex(y)
	if err != nil {
		return nil, err
	}
	return t.repeat(x, times)
}

func saturatedProduct(a, b int) int {
	if high, low := bits.Mul64(uint64(a), uint64(b)); high == 0 && low <= math.MaxInt {
		return int(low)
	}
	return math.MaxInt
}

// MayChange reports whether x op= y can differ from x = x op y.
func MayChange(x Value) bool { return is[*List](x) || is[*Set](x) || is[*Dict](x) || is[*Instance](x) }

// InPlace is x op= y. Lists, dicts and sets change, and other values are replaced unless
// their class says otherwise.
func (t *Thread) InPlace(op Op, x, y Value) (Value, error) {
	switch a := x.(type) {
	case *List:
		if op == Add && IsIterable(y) {
			return t.addToList(a, y)
		}
	case *Dict:
		if op == Or && a.Kind != CounterType && a.Kind != MappingProxyType {
			return a, t.overwrite(a, y, nil)
		}
	case *Set:
		if y.Type().mirrorsSubtype(SetType) {
			local, err := t.LocalCopy(y)
			if err != nil {
				return nil, err
			}
			y = local
		}
		if b, ok := y.(*Set); ok && !a.Frozen && (op.isBitwise() || op == Sub) {
			return a, t.updateSet(op, a, b)
		}
	case *Instance:
		z, err := t.CallSpecial(a, operators[op].inPlace, y)
		if err != nil || z != nil && z != NotImplemented {
			return z, err
		}
	}
	z, err := t.Binary(op, x, y)
	if err != nil {
		return nil, err
	}
	if a, ok := x.(*List); ok && op == Mul && is[*List](z) {
		a.Changing()
		a.Items = z.(*List).Items
		return a, nil
	}
	if a, ok := x.(*Dict); ok && a.Kind == CounterType && is[*Dict](z) {
		a.changing(a, false)
		z.(*Dict).version = a.version + 1
		a.table = z.(*Dict).table
		return a, nil
	}
	return z, nil
}

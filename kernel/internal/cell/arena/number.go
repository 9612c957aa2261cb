package arena

import (
	"cmp"
	"math"

	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/int192"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

func (m *Machine) newFloat(f float64) word.Word {
	at := m.alloc(1)
	m.Heap[at] = word.Word(math.Float64bits(f))
	return word.Ref(word.FloatKind, at, 0)
}

func (m *Machine) float(w word.Word) float64 { return math.Float64frombits(uint64(m.Heap[w.Offset()])) }

// asFloat returns a float, or an int or a bool that is exactly one.
func (m *Machine) asFloat(w word.Word) (f float64, ok bool) {
	switch {
	case w.Is(word.FloatKind):
		return m.float(w), true
	case w.IsSmallInt():
		return float64(w.Int()), -word.ExactInts < w.Int() && w.Int() < word.ExactInts
	}
	return 0, false
}

// arithmetic is x op y for ints and floats. It returns Unbound for errors and rare cases.
func (m *Machine) arithmetic(op code.Op, x, y word.Word) word.Word {
	if x.IsSmallInt() && y.IsSmallInt() {
		z, ok := object.IntArithmetic(interp.Operators[op], int64(x.Int()), int64(y.Int()))
		switch {
		case ok && x&y&1 != 0 && code.And <= op && op <= code.Xor:
			return word.Bool(z != 0)
		case ok:
			return m.NewInt(int192.FromInt64(z))
		}
	}
	if x.IsInt() && y.IsInt() && op != code.Div {
		z, ok := wideArithmetic(op, m.Wide(x), m.Wide(y))
		return resultIf(ok, m.NewInt(z))
	}
	f, isFloat := m.asFloat(x)
	g, both := m.asFloat(y)
	if !isFloat || !both {
		return word.Unbound
	}
	z, ok := floatArithmetic(op, f, g)
	return resultIf(ok, m.newFloat(z))
}

func floatArithmetic(op code.Op, f, g float64) (z float64, ok bool) {
	switch op {
	case code.Add:
		return f + g, true
	case code.Sub:
		return f - g, true
	case code.Mul:
		return f * g, true
	case code.Div:
		return f / g, g != 0
	case code.FloorDiv:
		z, _ = object.FloatDivMod(f, g)
		return z, g != 0
	case code.Mod:
		_, z = object.FloatDivMod(f, g)
		return z, g != 0
	case code.Pow:
		z, err := object.PowFloat(f, g)
		return z, err == nil
	}
	return 0, false
}

// unaryNumber is op x for an int or a float. It returns Unbound for errors and rare cases.
func (m *Machine) unaryNumber(op code.Op, x word.Word) word.Word {
	switch {
	case x.Is(word.BoolKind) && op == code.Invert:
		return word.Unbound
	case x.IsInt() && op == code.Invert:
		return m.arithmetic(code.Sub, word.Int(-1), x)
	case x.IsInt() && op == code.Neg:
		return m.arithmetic(code.Sub, 0, x)
	case x.IsInt():
		return m.arithmetic(code.Add, 0, x)
	case x.Is(word.FloatKind) && op == code.Neg:
		return m.newFloat(-m.float(x))
	}
	return resultIf(x.Is(word.FloatKind) && op == code.Plus, x)
}

// compareReals compares ints and floats exactly. With a NaN there is no order.
func (m *Machine) compareReals(x, y word.Word) (sign int, ordered bool) {
	if x.IsInt() && y.IsInt() {
		return m.Wide(x).Compare(m.Wide(y)), true
	}
	f, isFloat := m.asFloat(x)
	g, both := m.asFloat(y)
	switch {
	case isFloat && both:
		return cmp.Compare(f, g), !math.IsNaN(f) && !math.IsNaN(g)
	case x.IsInt():
		sign, ordered = m.compareReals(y, x)
		return -sign, ordered
	}
	// The int y is so large that a float near it has no fraction.
	whole, ok := int192.FromFloat(f)
	switch {
	case ok:
		return whole.Compare(m.Wide(y)), true
	case f == -(1 << int192.MaxBits):
		return int192.Int{High: 1 << 63}.Compare(m.Wide(y)), true
	}
	return cmp.Compare(f, 0), !math.IsNaN(f)
}

// roundingNative makes a native that gives an int as it is, and rounds a float to one.
func roundingNative(round func(float64) float64) *native {
	return fixed(1, 1, func(m *Machine, args []word.Word) word.Word { return m.round(args[0], round) })
}

func (m *Machine) round(x word.Word, round func(float64) float64) word.Word {
	if !x.Is(word.FloatKind) {
		return m.unaryNumber(code.Plus, x)
	}
	n, ok := int192.FromFloat(round(m.float(x)))
	return resultIf(ok, m.NewInt(n))
}

// ofFloats makes a native of one or two floats. The boxed operation has the errors, which are among
// the results that are not finite.
func ofFloats(n int, f func(x, y float64) float64) *native {
	return fixed(n, n, func(m *Machine, args []word.Word) word.Word {
		x, isFloat := m.asFloat(args[0])
		y, both := m.asFloat(args[n-1])
		z := f(x, y)
		return resultIf(isFloat && both && object.IsFinite(z), m.newFloat(z))
	})
}

func abs(m *Machine, args []word.Word) word.Word {
	switch x := args[0]; {
	case x.Is(word.FloatKind):
		return m.newFloat(math.Abs(m.float(x)))
	case x.IsInt() && m.Wide(x).Negative():
		return m.unaryNumber(code.Neg, x)
	default:
		return m.unaryNumber(code.Plus, x)
	}
}

func divmod(m *Machine, args []word.Word) word.Word {
	if !args[0].IsReal() || !args[1].IsReal() {
		return word.Unbound
	}
	return m.tuple(m.binary(code.FloorDiv, args[0], args[1]), m.binary(code.Mod, args[0], args[1]))
}

func bin(m *Machine, args []word.Word) word.Word {
	if !args[0].IsInt() {
		return word.Unbound
	}
	n := m.Wide(args[0])
	prefix := "0b"
	if n.Negative() {
		prefix = "-0b"
	}
	magnitude := n.Abs()
	text, chars := m.NewArray(word.TextKind, len(prefix)+max(n.BitLength(), 1))
	for i, c := range prefix {
		chars[i] = word.Char(c)
	}
	for i := range len(chars) - len(prefix) {
		chars[len(chars)-1-i] = word.Char('0' + rune(magnitude.Low&1))
		magnitude = magnitude.ShiftRight(1)
	}
	return text
}

// Wide returns the value of a small int, a wide one or a bool.
func (m *Machine) Wide(w word.Word) int192.Int {
	if !w.Is(word.WideKind) {
		return int192.FromInt64(int64(w.Int()))
	}
	parts := m.Heap[w.Offset():][:3]
	return int192.Int{Low: uint64(parts[0]), Middle: uint64(parts[1]), High: uint64(parts[2])}
}

// NewInt returns the word of an int. One that fits in a word is never stored as a wide one.
func (m *Machine) NewInt(n int192.Int) word.Word {
	if n.IsInt64() && word.Fits(int64(n.Low)) {
		return word.Int(int(n.Low))
	}
	at := m.alloc(3)
	m.Heap[at], m.Heap[at+1], m.Heap[at+2] = word.Word(n.Low), word.Word(n.Middle), word.Word(n.High)
	return word.Ref(word.WideKind, at, 0)
}

// wideArithmetic is a op b. It fails for an error, and may for a result that is large or rare.
func wideArithmetic(op code.Op, a, b int192.Int) (c int192.Int, ok bool) {
	isCount := b.Middle|b.High == 0
	switch op {
	case code.Add:
		c = a.Add(b, 0)
		return c, a.Negative() != b.Negative() || c.Negative() == a.Negative()
	case code.Sub:
		c = a.Sub(b)
		return c, a.Negative() == b.Negative() || c.Negative() == a.Negative()
	case code.Mul:
		return a.Mul(b)
	case code.FloorDiv:
		c, _, ok = a.DivMod(b)
	case code.Mod:
		_, c, ok = a.DivMod(b)
	case code.Pow:
		c, ok = a.Pow(b.Low)
		return c, ok && isCount
	case code.And:
		return a.And(b), true
	case code.Or:
		return a.Or(b), true
	case code.Xor:
		return a.Xor(b), true
	case code.Shl:
		return a.ShiftLeft(uint(b.Low)), isCount && b.Low <= int192.MaxBits && a.BitLength()+int(b.Low) <= int192.MaxBits
	case code.Shr:
		return a.ShiftRight(uint(b.Low)), isCount
	}
	return c, ok
}

package fast

import (
	"cmp"
	"math"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// exactInts is the bound below which every int is a float.
const exactInts = 1 << 53

func (m *machine) newFloat(f float64) word {
	at := m.alloc(1)
	m.heap[at] = word(math.Float64bits(f))
	return ref(floatKind, at, 0)
}

func (m *machine) float(w word) float64 { return math.Float64frombits(uint64(m.heap[w.offset()])) }

// asFloat returns a float, or an int or a bool that is exactly one.
func (m *machine) asFloat(w word) (f float64, ok bool) {
	switch {
	case w.is(floatKind):
		return m.float(w), true
	case w.isWhole():
		return float64(w.int()), -exactInts < w.int() && w.int() < exactInts
	}
	return 0, false
}

// arithmetic is x op y for ints and floats. It returns unbound for errors and rare cases.
func (m *machine) arithmetic(op code.Op, x, y word) word {
	if x.isWhole() && y.isWhole() {
		z, ok := object.IntArithmetic(interp.Operators[op], int64(x.int()), int64(y.int()))
		switch {
		case ok && x&y&1 != 0 && code.And <= op && op <= code.Xor:
			return boolean(z != 0)
		case ok:
			return m.newInt(wideOfInt(z))
		}
	}
	if x.isInt() && y.isInt() && op != code.Div {
		z, ok := wideArithmetic(op, m.wide(x), m.wide(y))
		return only(ok, m.newInt(z))
	}
	f, isFloat := m.asFloat(x)
	g, both := m.asFloat(y)
	if !isFloat || !both {
		return unbound
	}
	z, ok := floatArithmetic(op, f, g)
	return only(ok, m.newFloat(z))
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

// unaryNumber is op x for an int or a float. It returns unbound for errors and rare cases.
func (m *machine) unaryNumber(op code.Op, x word) word {
	switch {
	case x.isInt() && op == code.Invert:
		return m.arithmetic(code.Sub, integer(-1), x)
	case x.isInt() && op == code.Neg:
		return m.arithmetic(code.Sub, 0, x)
	case x.isInt():
		return m.arithmetic(code.Add, 0, x)
	case x.is(floatKind) && op == code.Neg:
		return m.newFloat(-m.float(x))
	}
	return only(x.is(floatKind) && op == code.Plus, x)
}

// compareReals compares ints and floats exactly. With a NaN there is no order.
func (m *machine) compareReals(x, y word) (sign int, ordered bool) {
	if x.isInt() && y.isInt() {
		return m.wide(x).compare(m.wide(y)), true
	}
	f, isFloat := m.asFloat(x)
	g, both := m.asFloat(y)
	switch {
	case isFloat && both:
		return cmp.Compare(f, g), !math.IsNaN(f) && !math.IsNaN(g)
	case x.isInt():
		sign, ordered = m.compareReals(y, x)
		return -sign, ordered
	}
	// The int y is so large that a float near it has no fraction.
	whole, ok := wideOfFloat(f)
	switch {
	case ok:
		return whole.compare(m.wide(y)), true
	case f == -(1 << wideBits):
		return wide{high: 1 << 63}.compare(m.wide(y)), true
	}
	return cmp.Compare(f, 0), !math.IsNaN(f)
}

// rounding makes a native that gives an int as it is, and rounds a float to one.
func rounding(round func(float64) float64) *native {
	return fixed(1, 1, func(m *machine, args []word) word { return m.round(args[0], round) })
}

func (m *machine) round(x word, round func(float64) float64) word {
	if !x.is(floatKind) {
		return m.unaryNumber(code.Plus, x)
	}
	n, ok := wideOfFloat(round(m.float(x)))
	return only(ok, m.newInt(n))
}

// ofFloats makes a native of one or two floats. The bridge has the errors, which are among
// the results that are not finite.
func ofFloats(n int, f func(x, y float64) float64) *native {
	return fixed(n, n, func(m *machine, args []word) word {
		x, isFloat := m.asFloat(args[0])
		y, both := m.asFloat(args[n-1])
		z := f(x, y)
		return only(isFloat && both && object.IsFinite(z), m.newFloat(z))
	})
}

func abs(m *machine, args []word) word {
	switch x := args[0]; {
	case x.is(floatKind):
		return m.newFloat(math.Abs(m.float(x)))
	case x.isInt() && m.wide(x).negative():
		return m.unaryNumber(code.Neg, x)
	default:
		return m.unaryNumber(code.Plus, x)
	}
}

func divmod(m *machine, args []word) word {
	if !args[0].isReal() || !args[1].isReal() {
		return unbound
	}
	return m.tuple(m.binary(code.FloorDiv, args[0], args[1]), m.binary(code.Mod, args[0], args[1]))
}

func bin(m *machine, args []word) word {
	if !args[0].isInt() {
		return unbound
	}
	n := m.wide(args[0])
	prefix := "0b"
	if n.negative() {
		prefix = "-0b"
	}
	magnitude := n.abs()
	text, chars := m.array(textKind, len(prefix)+max(n.bitLength(), 1))
	for i, c := range prefix {
		chars[i] = char(c)
	}
	for i := range len(chars) - len(prefix) {
		chars[len(chars)-1-i] = char('0' + rune(magnitude.low&1))
		magnitude = magnitude.shiftRight(1)
	}
	return text
}

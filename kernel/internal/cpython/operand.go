package cpython

import (
	"maps"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// An operand is an [Exporter] that gives itself, as a game does. No plain data would compare or add as
// it does, so it gets a stand-in that forwards the operators.
type operand interface {
	object.Value
	Exporter
	object.Comparer
}

// The special methods of an operand's stand-in.
var (
	comparisons = map[string]object.Op{
		"__eq__": object.Eq, "__ne__": object.Ne, "__lt__": object.Lt, "__le__": object.Le, "__gt__": object.Gt, "__ge__": object.Ge,
	}
	arithmetic = map[string]object.Op{
		"__add__": object.Add, "__sub__": object.Sub, "__mul__": object.Mul, "__xor__": object.Xor,
		"__radd__": object.Add, "__rsub__": object.Sub, "__rmul__": object.Mul, "__rxor__": object.Xor,
	}
	conversions = map[string]string{ // to the names of built-in functions
		"__bool__": "bool", "__float__": "float", "__format__": "format", "__hash__": "hash", "__int__": "int",
	}
)

// operandMethods lists them all.
func operandMethods() []string {
	names := []string{"__neg__"}
	names = slices.AppendSeq(names, maps.Keys(comparisons))
	names = slices.AppendSeq(names, maps.Keys(arithmetic))
	return slices.AppendSeq(names, maps.Keys(conversions))
}

// callOperand does one of the [operandMethods].
func callOperand(t *object.Thread, x operand, name string, args object.Tuple) (object.Value, error) {
	if function, ok := conversions[name]; ok {
		return t.Apply(interp.From(t.Context()).Host.Builtin(function), append(object.Tuple{x}, args...), nil)
	}
	if len(args) == 0 {
		return t.Unary(object.Neg, x)
	}
	y := object.Unwrap(args[0])
	if IsProxy(y) { // such as an array, which will ask for each of its items
		return object.NotImplemented, nil
	}
	if op, ok := comparisons[name]; ok {
		return compareOperand(t, op, x, y)
	}
	if strings.HasPrefix(name, "__r") {
		return t.Binary(arithmetic[name], y, x)
	}
	return t.Binary(arithmetic[name], x, y)
}

// compareOperand refuses to order two operands that have no order. The library may be sorting them,
// or looking for the greatest, and would take a no for the opposite.
func compareOperand(t *object.Thread, op object.Op, x operand, y object.Value) (object.Value, error) {
	holds, err := t.Compare(op, x, y)
	isEquality := op == object.Eq || op == object.Ne
	if isEquality && object.Is(err, "TypeError") { // which pandas would take for "not equal"
		return nil, object.Errorf("ValueError", "%s", err.Error())
	}
	if _, isOperand := y.(operand); holds || err != nil || isEquality || !isOperand {
		return object.Bool(holds), err
	}
	for _, order := range []object.Op{object.Le, object.Ge} {
		if ordered, err := t.Compare(order, x, y); ordered || err != nil {
			return object.False, err
		}
	}
	return nil, object.Errorf("TypeError", "%s and %s are not ordered, so a library cannot sort or compare them: "+
		"use their text, as with .map(str), or compare them in a function of your own", object.Brief(x), object.Brief(y))
}

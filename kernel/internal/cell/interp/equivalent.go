package interp

import (
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// A comparison tells whether a value that was made again surely means the same as the old one.
// Values may hold themselves, so this is a bisimulation: a pair that is being compared counts
// as equivalent. It runs no Python code.
type comparison struct {
	m         *Machine
	originals map[object.Mutable]object.Mutable // old memos, as they were before they were filled
	partners  map[object.Value]object.Value     // the old object for each new one
	depth     int
}

func newComparison(m *Machine, originals map[object.Mutable]object.Mutable) *comparison {
	return &comparison{m: m, originals: originals, partners: map[object.Value]object.Value{}}
}

// Equivalent reports whether two values surely mean the same.
func (m *Machine) Equivalent(x, y object.Value) bool { return newComparison(m, nil).equivalent(x, y) }

// equivalent holds for equal data, for functions with the same text and closure, and for
// classes and instances whose parts are equivalent. Either value may be nil.
func (c *comparison) equivalent(old, now object.Value) bool {
	const maxDepth = 1000
	if object.Identical(old, now) {
		return true
	}
	if old == nil || now == nil || old.Type().Name() != now.Type().Name() || c.depth > maxDepth {
		return false
	}
	c.depth++
	defer func() { c.depth-- }()
	if object.Address(now) != 0 && !isValueLike(now) {
		if partner := c.partners[now]; partner != nil {
			return partner == old
		}
		c.partners[now] = old
	}
	if container, ok := old.(object.Mutable); ok && c.originals[container] != nil {
		old = c.originals[container]
	}
	return c.sameShape(old, now) && slices.EqualFunc(ownParts(old), ownParts(now), c.equivalent)
}

// isValueLike reports whether it does not matter which of two equal objects v is.
func isValueLike(v object.Value) bool {
	switch v := v.(type) {
	case *object.Range, *object.Slice, *object.Alias, *object.Union, *object.BigInt:
		return true
	case *object.Set:
		return v.Frozen
	}
	return false
}

// sameShape compares two values whose types have one name, apart from their [ownParts].
func (c *comparison) sameShape(old, now object.Value) bool {
	switch x := old.(type) {
	case *Function:
		y, ok := now.(*Function)
		return ok && x.text() == y.text() && c.sameGlobals(x, y)
	case *Cached:
		y, ok := now.(*Cached)
		return ok && x.MaxSize == y.MaxSize
	case *object.Type:
		y, ok := now.(*object.Type)
		return ok && x.IsClass() && y.IsClass() && x.FullName() == y.FullName()
	case *object.List:
		y, ok := now.(*object.List)
		return ok && (x.Deque == nil || y.Deque != nil && x.Deque.Max == y.Deque.Max)
	case *object.Range, object.Fraction:
		if is[*object.Instance](now) {
			return false
		}
		equal, err := c.m.Thread.Compare(object.Eq, old, now)
		return equal && err == nil
	case *Variable, object.Tuple, *object.Set, *object.Dict, *object.Instance, *object.Bound, *object.Slice,
		*object.Property, *object.StaticMethod, *object.ClassMethod, *object.Alias, *object.Union:
		return is[*object.Instance](old) == is[*object.Instance](now)
	}
	return false
}

// sameGlobals holds at once for functions of one namespace, since a pin depends on each global by itself.
func (c *comparison) sameGlobals(x, y *Function) bool {
	if len(x.Globals) != len(y.Globals) {
		return false
	}
	for i, b := range x.Globals {
		if !c.equivalent(x.Variable(b), y.Variable(y.Globals[i])) {
			return false
		}
	}
	return true
}

// ownParts is [Parts] without the globals of a function, and with the value of a variable.
func ownParts(v object.Value) []object.Value {
	switch x := v.(type) {
	case *Variable:
		return []object.Value{x.value}
	case *Function:
		parts := slices.Concat(x.defaults, x.cells)
		if x.Own != nil && x.Own.Len() > 0 {
			parts = append(parts, x.Own)
		}
		return parts
	case *object.Alias:
		return []object.Value{x.Origin, x.Parameters}
	case *object.Union:
		return x.Members
	}
	return Parts(v)
}

// Parts lists the values and variables that v holds directly. Some may be nil. The slice must
// not be changed.
func Parts(v object.Value) (parts []object.Value) {
	switch x := v.(type) {
	case object.Tuple:
		return x
	case *object.List:
		return x.Items
	case *object.Set:
		return x.Keys()
	case *object.Dict:
		parts = append(parts, x.Factory)
		for key, value := range x.Entries {
			parts = append(parts, key, value)
		}
		return parts
	case object.Holder:
		return x.Held()
	}
	for _, ref := range References(v) {
		parts = append(parts, ref.Value)
	}
	return parts
}

// Walk visits each object that can be reached from some values, once. It goes on from
// those for which visit returns true. A variable leads to what read gives.
func Walk(from []object.Value, read func(*Variable) object.Value, visit func(object.Value) bool) {
	type slice struct {
		first  *object.Value
		length int
	}
	seen := map[any]bool{}
	for todo := slices.Clone(from); len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		var identity any = next
		if tuple, ok := next.(object.Tuple); ok && !isFlat(tuple) {
			identity = slice{&tuple[0], len(tuple)}
		} else if object.Address(next) == 0 {
			continue
		}
		if seen[identity] {
			continue
		}
		seen[identity] = true
		if !is[object.Tuple](next) && !visit(next) {
			continue
		}
		if v, ok := next.(*Variable); ok {
			todo = append(todo, read(v))
		} else {
			todo = append(todo, Parts(next)...)
		}
	}
}

// text returns the function as it was written.
func (f *Function) text() string { return strings.TrimSpace(f.unit.Code[f.Pos:f.End]) }

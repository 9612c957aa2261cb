package object

// A View is the keys, the values or the items of a dict, as they are at each moment.
type View struct {
	Dict *Dict
	kind *Type
}

// The kinds of view.
var (
	KeysType   = NewType("dict_keys")
	ValuesType = NewType("dict_values")
	ItemsType  = NewType("dict_items")
)

// NewView returns a view of one of those kinds.
func NewView(d *Dict, kind *Type) *View { return &View{d, kind} }

// Type implements [Value].
func (v *View) Type() *Type { return v.kind }

// Len implements [Sized].
func (v *View) Len() int { return v.Dict.Len() }

// Held implements [Holder].
func (v *View) Held() []Value { return []Value{v.Dict} }

// item returns what the view shows of an entry.
func (v *View) item(t *Thread, e *dictEntry) Value {
	switch v.kind {
	case KeysType:
		return e.key
	case ValuesType:
		return e.value
	}
	return t.CopyTuple(e.key, e.value)
}

// viewContains is x in v, for keys or items.
func (t *Thread) viewContains(v *View, x Value) (bool, error) {
	if v.kind == KeysType {
		return t.Contains(v.Dict, x)
	}
	pair, ok := Unwrap(x).(Tuple)
	if !ok || len(pair) != 2 {
		return false, nil
	}
	value, err := t.Get(v.Dict, pair[0])
	if value == nil {
		return false, err
	}
	return t.equal(value, pair[1], 0)
}

// isSetLike reports whether x is a set, or the keys or items of a dict.
func isSetLike(x Value) bool {
	v, isView := x.(*View)
	return is[*Set](x) || isView && v.kind != ValuesType
}

// combineSetsOrViews is x op y for one of | & - ^. A view combines with any iterable. It
// returns nil for other operators and operands.
func (t *Thread) combineSetsOrViews(op Op, x, y Value) (Value, error) {
	if !op.isBitwise() && op != Sub {
		return nil, nil
	}
	hasView := is[*View](x) && isSetLike(x) || is[*View](y) && isSetLike(y)
	if (!is[*Set](x) || !is[*Set](y)) && (!hasView || !IsIterable(x) || !IsIterable(y)) {
		return nil, nil
	}
	a, err := t.asSet(x)
	if err != nil {
		return nil, err
	}
	b, err := t.asSet(y)
	if err != nil {
		return nil, err
	}
	combined, err := t.combineSets(op, a, b)
	combined.Frozen = combined.Frozen && !hasView
	return combined, err
}

// compareSetsOrViews compares by inclusion.
func (t *Thread) compareSetsOrViews(op Op, x, y Value) (holds, handled bool, err error) {
	if !isSetLike(x) || !isSetLike(y) {
		return false, false, nil
	}
	t.partial = true
	difference := x.(Sized).Len() - y.(Sized).Len()
	if op == Ne && difference != 0 || op != Ne && !op.Holds(difference) {
		return op == Ne, true, nil
	}
	if difference > 0 {
		x, y = y, x
	}
	a, isSet := x.(*Set)
	b, both := y.(*Set)
	var included bool
	if isSet && both {
		included, err = t.isSubset(a, b)
	} else {
		included, err = t.all(x, func(member Value) (bool, error) { return t.Contains(y, member) })
	}
	return included != (op == Ne), true, err
}

func isDisjoint(t *Thread, x Value, args Tuple) (Value, error) {
	disjoint, err := t.all(args[0], func(member Value) (bool, error) {
		found, err := t.Contains(x, member)
		return !found, err
	})
	return Bool(disjoint), err
}

func init() {
	for _, typ := range []*Type{KeysType, ItemsType, SetType, FrozenSetType} {
		typ.define(members{"isdisjoint": method(1, 1, isDisjoint)})
	}
}

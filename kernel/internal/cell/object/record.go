package object

// A record is an instance that never changes, and that is known by its class and its fields:
// a named tuple, a frozen dataclass or a member of an enum. The modules that make such classes
// give each the attribute __record__, so that positions and compiled rules can take them apart.

// A RecordKind says how a class of records keeps its fields.
type RecordKind uint8

// The kinds, with what __record__ is for each.
const (
	NoRecord   RecordKind = iota
	NamedTuple            // ("namedtuple", names); the fields are the Base
	Dataclass             // ("dataclass", names); they are attributes, and all are compared
	Enum                  // ("enum", members); there are no instances but those
)

var specialRecord = Select("__record__")

// Record returns how a class keeps its fields, and their names or an enum's members. A class
// whose own __eq__ or __hash__ says otherwise is no class of records.
func (typ *Type) Record() (kind RecordKind, parts Tuple) {
	info, _ := typ.Lookup(specialRecord).(Tuple)
	if len(info) != 2 {
		return NoRecord, nil
	}
	parts, _ = info[1].(Tuple)
	builtin := is[*Method](typ.Lookup(specialEq)) && is[*Method](typ.Lookup(specialHash))
	switch {
	case !builtin:
	case info[0] == String("namedtuple"):
		return NamedTuple, parts
	case info[0] == String("dataclass") && typ.Lookup(specialEq) == fieldComparisons[Eq]:
		return Dataclass, parts
	case info[0] == String("enum"):
		return Enum, parts
	}
	return NoRecord, nil
}

// Fields returns the fields of a named tuple or a frozen dataclass.
func (x *Instance) Fields() (fields Tuple, ok bool) {
	switch kind, names := x.class.Record(); kind {
	case NamedTuple:
		fields, ok = x.Base.(Tuple)
		return fields, ok
	case Dataclass:
		fields = make(Tuple, len(names))
		for i, name := range names {
			fields[i] = x.field(i, name)
			if fields[i] == nil {
				return nil, false
			}
		}
		return fields, true
	}
	return nil, false
}

// NewRecord is the inverse of [Instance.Fields]. It runs no code of the class.
func NewRecord(class *Type, fields Tuple) *Instance {
	kind, names := class.Record()
	if kind == NamedTuple {
		return &Instance{class: class, Base: fields}
	}
	x := newInstanceWithRoom(class, len(names))
	x.SetFields(names, fields)
	return x
}

// SetFields gives a new instance attributes, whatever its __setattr__ says. The names are strings.
func (x *Instance) SetFields(names, values Tuple) {
	x.Attributes.changing(&x.Attributes, true)
	for i, name := range names {
		text := string(name.(String))
		x.Attributes.setNamed(&Selector{Name: text, key: name, hash: hashString(text)}, values[i])
	}
}

// With returns a copy of an instance in which some attributes are changed, or nil unless it
// has just the attributes that are named, in their order, and those include the changed ones.
func (x *Instance) With(names Tuple, changes []Keyword) *Instance {
	entries := x.Attributes.entries
	if len(entries) != len(names) || len(entries) > maxUnindexed {
		return nil
	}
	y := newInstanceWithRoom(x.class, len(entries))
	y.Base = x.Base
	y.Attributes.entries = append(y.Attributes.entries, entries...)
	y.Attributes.live = int32(len(entries))
	y.Attributes.filter = x.Attributes.filter
	changed := 0
	for i := range entries {
		name, ok := entries[i].key.(String)
		if !ok || !SameBox(names[i], entries[i].key) && names[i] != name {
			return nil
		}
		for _, change := range changes {
			if change.Name == string(name) {
				y.Attributes.entries[i].value = change.Value
				changed++
			}
		}
	}
	if changed < len(changes) {
		return nil
	}
	return y
}

// field returns an attribute of the instance, which is likely to be its i-th, or nil.
func (x *Instance) field(i int, name Value) Value {
	if entries := x.Attributes.entries; i < len(entries) && (SameBox(entries[i].key, name) || entries[i].key == name) {
		return entries[i].value
	}
	return x.Attributes.Named(Select(string(name.(String))))
}

var specialCompared = Select("__compared__")

// comparedFields appends those attributes of a dataclass that its __compared__ names.
func (t *Thread) comparedFields(fields Tuple, x *Instance) (_ Tuple, err error) {
	names, _ := t.Lookup(x.class, specialCompared).(Tuple)
	for i, name := range names {
		value := x.field(i, name)
		if value == nil {
			value, err = t.Attr(x, Select(string(name.(String))))
		}
		if err != nil {
			return nil, err
		}
		fields = append(fields, value)
	}
	return fields, nil
}

// FieldMethods are __eq__, __lt__, __le__, __gt__, __ge__ and __hash__ for dataclasses.
// They go by the attributes that the class names in the tuple __compared__.
var FieldMethods = map[string]Value{}

// The same, for the operations that need not call them as methods.
var (
	fieldComparisons [Ge + 1]*Method
	fieldsHash       Value
)

func compareFields(op Op) *Method {
	return method(1, 1, func(t *Thread, x *Instance, args Tuple) (Value, error) {
		y, ok := args[0].(*Instance)
		if !ok || x.class != y.class {
			return NotImplemented, nil
		}
		holds, err := t.compareDataclasses(op, x, y, t.depth)
		return Bool(holds), err
	})
}

// compareRecords compares two instances of one class, if that has only the methods of object, of
// tuple or of dataclasses for it.
func (t *Thread) compareRecords(op Op, x, y Value, depth int) (holds, handled bool, err error) {
	a, isInstance := x.(*Instance)
	b, both := y.(*Instance)
	if !isInstance || !both || a.class != b.class || depth >= MaxDepth {
		return false, false, nil
	}
	method, _ := t.Lookup(a.class, operators[op].method).(*Method)
	if op == Ne && Value(method) == objectNe {
		holds, handled, err = t.compareRecords(Eq, x, y, depth)
		return !holds, handled, err
	}
	switch {
	case method == nil || method.name != operators[op].method.Name:
	case Value(method) == objectEq:
		return a == b, true, nil
	case method.owner == TupleType && is[Tuple](a.Base) && is[Tuple](b.Base):
		if holds, known := holdsOfSimple(op, a.Base, b.Base); known {
			return holds, true, nil
		}
		holds, err = t.compareSequences(op, a.Base.(Tuple), b.Base.(Tuple), depth+1)
		return holds, true, err
	case method == fieldComparisons[op]:
		holds, err = t.compareDataclasses(op, a, b, depth+1)
		return holds, true, err
	}
	return false, false, nil
}

// compareDataclasses takes two of one class.
func (t *Thread) compareDataclasses(op Op, x, y *Instance, depth int) (bool, error) {
	var room [8]Value
	own, err := t.comparedFields(room[:0], x)
	if err != nil {
		return false, err
	}
	both, err := t.comparedFields(own, y)
	if err != nil {
		return false, err
	}
	return t.compareSequences(op, both[:len(own)], both[len(own):], depth)
}

func (t *Thread) hashDataclass(x *Instance, parts *int) (int64, error) {
	var room [8]Value
	fields, err := t.comparedFields(room[:0], x)
	if err != nil {
		return 0, err
	}
	return t.hashItems(fields, parts)
}

func init() {
	FieldMethods["__hash__"] = method(0, 0, func(t *Thread, x *Instance, _ Tuple) (Value, error) {
		h, err := t.hashDataclass(x, new(int))
		return Int(h), err
	})
	for _, op := range []Op{Eq, Lt, Le, Gt, Ge} {
		fieldComparisons[op] = compareFields(op)
		FieldMethods[operators[op].method.Name] = fieldComparisons[op]
	}
	for name, m := range FieldMethods {
		m.(*Method).name = name
	}
	fieldsHash = FieldMethods["__hash__"]
}

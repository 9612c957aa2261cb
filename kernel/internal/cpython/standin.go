package cpython

import (
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
)

// This file encodes functions, instances and classes. What CPython has too goes by its name, so
// that dtype=int and df.agg(sum) mean what they do there. The rest get stand-ins from standins.py.

const standIns = serverPackage + ".standins"

var (
	sharedBuiltins = strings.Fields(`abs all any bin bool bytearray bytes callable chr dict divmod enumerate float format frozenset hex int
		len list max min object oct ord pow range repr reversed round set slice sorted str sum tuple type zip`)
	sharedModules = []string{"collections", "collections.abc", "fractions", "math", "numbers", "operator", "statistics"}
)

// sharedName returns the module and the name under which CPython has a value too, or "".
func sharedName(t *object.Thread, v object.Value) (module, name string) {
	if f, ok := v.(object.Callable); ok {
		name = f.Name()
	}
	switch {
	case v == object.None.Type():
		return standIns, name
	case v == object.ExceptionTypes[name], slices.Contains(sharedBuiltins, name) && v == interp.From(t.Context()).Host.Builtin(name):
		return "builtins", name
	}
	module, name = stdlib.Home(t.Context(), v)
	if typ, ok := v.(*object.Type); ok && !typ.IsClass() {
		module, name = typ.Module(), typ.Name()
	} else if ok && (module == "collections" || strings.HasSuffix(name, "View")) {
		// ChainMap, KeysView and the like have instances, which need stand-ins as those of a cell's class do.
		return "", ""
	}
	if !slices.Contains(sharedModules, module) || strings.HasPrefix(name, "_") {
		return "", ""
	}
	return module, name
}

// writeObject writes a pointer that is not data, and that the child does not have yet.
func (e *encoder) writeObject(v object.Value) error {
	if module, name := sharedName(e.t, v); module != "" {
		e.writeName(module, name)
		return nil
	}
	switch x := v.(type) {
	case *object.Type:
		if x.Foreign != nil {
			return e.write(x.Foreign.Class)
		}
		return e.writeClass(x, nil)
	case *object.Instance:
		return e.writeInstance(x)
	case *interp.Module:
		if x.Hidden {
			return e.writeCall("importlib", "import_module", object.String(x.Name))
		}
	case object.Callable, object.Iterator, operand:
	default:
		if v.Type().FullName() != "random.Random" {
			return refusal(v)
		}
		return e.writeLinked(v, func(object.Value) error { return e.writeCall(serverPackage+".ambient", "SharedGenerator") })
	}
	return e.writeLinked(v, func(number object.Value) error {
		e.writeName(standIns, "make_instance")
		e.writeInt(int64(number.(object.Int)))
		err := e.writeClassOf(v)
		e.op(opTuple2, opReduce)
		return err
	})
}

// writeClassOf writes the class for the stand-in of a value of Go's.
func (e *encoder) writeClassOf(v object.Value) error {
	class := v.Type()
	if _, isNew := e.indices[class]; isNew || e.child.linksByValue[class] != nil {
		return e.write(class)
	}
	return e.writeClass(class, v)
}

// writeLinked links a value to what write leaves on the pickle's stack.
func (e *encoder) writeLinked(v object.Value, write func(number object.Value) error) error {
	l := &link{value: v}
	index := e.addLink(l)
	err := write(object.Int(l.number))
	e.opWith(opLongBinPut, index)
	return err
}

func (e *encoder) writeInstance(x *object.Instance) error {
	record, _ := x.Type().Record()
	switch {
	case object.IsException(x):
		return e.writeLinked(x, func(object.Value) error { return e.writeCall(standIns, "make_exception", x.Type(), exceptionArgs(x)) })
	case record == object.NamedTuple && x.Attributes.Len() == 0:
		return e.writeCall(standIns, "make_record", x.Type(), x.Base)
	case x.Base != nil && record != object.Enum:
		return object.Errorf("TypeError", "an instance of %s cannot go to a library, as its class inherits from %s: write %[2]s(...) around it", x.Type(), x.Base.Type())
	}
	return e.writeLinked(x, func(number object.Value) error {
		args := object.Tuple{number, x.Type()}
		if x.Base != nil {
			args = append(args, x.Base)
		}
		return e.writeCall(standIns, "make_instance", args...)
	})
}

// exceptionArgs returns the arguments of an exception, with a text for each that might not cross.
func exceptionArgs(x *object.Instance) object.Tuple {
	args := slices.Clone(x.Base.(object.Holder).Held()[0].(object.Tuple))
	for i, arg := range args {
		switch arg.(type) {
		case object.String, object.Int, object.Float, object.Bool, object.Constant:
		default:
			args[i] = object.String(object.Brief(arg))
		}
	}
	return args
}

var dataclassFields = object.Select("__dataclass_fields__")

// writeClass writes the class of some stand-ins. For a type of Go's, only a sample of its values tells what they can do.
func (e *encoder) writeClass(class *object.Type, sample object.Value) error {
	var fields object.Value = object.None
	if record, names := class.Record(); record == object.NamedTuple {
		fields = names
	} else if byName, ok := class.Lookup(dataclassFields).(*object.Dict); ok {
		fields = object.Tuple(byName.Keys())
	}
	var ancestors []string
	for _, ancestor := range class.MRO() {
		if module, name := sharedName(e.t, ancestor); module == "collections.abc" || module == "numbers" {
			ancestors = append(ancestors, module+"."+name)
		}
	}
	return e.writeLinked(class, func(number object.Value) error {
		return e.writeCall(standIns, "make_class", number, object.String(class.Name()), object.String(class.Module()),
			e.sharedBase(class), fields, tupleOf(forwardedMethods(class, sample)), tupleOf(ancestors))
	})
}

// sharedBase returns the nearest ancestor of a class that the child has, and that is not abstract.
func (e *encoder) sharedBase(class *object.Type) *object.Type {
	for _, ancestor := range class.MRO()[1:] {
		if module, _ := sharedName(e.t, ancestor); module == "builtins" || handleOf(ancestor) != nil {
			return ancestor
		}
	}
	return object.ObjectType
}

// notForwarded are the special methods that a stand-in has of its own, or that only make a class.
var notForwarded = strings.Fields(`__class_getitem__ __constructor__ __copy__ __deepcopy__ __delattr__ __getattr__ __getattribute__
	__init__ __init_subclass__ __new__ __reduce__ __reduce_ex__ __setattr__`)

// forwardedMethods lists the special methods that a class's stand-ins forward.
func forwardedMethods(class *object.Type, sample object.Value) []string {
	names := []string{"__repr__", "__str__"}
	if _, ok := sample.(object.Callable); ok {
		names = append(names, "__call__")
	}
	if _, ok := sample.(object.Iterator); ok {
		names = append(names, "__iter__", "__next__")
	}
	if _, ok := sample.(operand); ok {
		names = append(names, operandMethods()...)
	}
	for _, owner := range class.MRO() {
		for key, member := range owner.Attributes.Entries {
			name := text(key)
			_, isMethod := member.(object.Binder)
			isSpecial := strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") && !slices.Contains(notForwarded, name)
			if owner.IsClass() && isMethod && isSpecial {
				names = append(names, name)
			}
		}
	}
	// Its equals among strings and tuples have the child's hash.
	if class.IsSubtype(object.StringType) || class.IsSubtype(object.TupleType) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == "__hash__" || name == "__eq__" })
	}
	return names
}

package parcel

import (
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
)

// A class or an instance is first written without its attributes, since cycles may pass through
// those. Decoding one runs none of its code, such as __init__.

func classKinds() []Kind {
	return []Kind{
		withAttributes(For("class", Shared, splitClass, joinClass)),
		withAttributes(For("flags", Shared, splitFlags, joinFlags)),
		withAttributes(Plain("exception", Shared, splitException, joinException)),
		withAttributes(Plain("instance", Shared, splitInstance, joinInstance)),
		withAttributes(Plain("attributes", Copied,
			func(functionAttributes) []any { return []any{} },
			func(Parts) any { return functionAttributes{new(object.Dict)} })),
		Plain("bound method", Copied,
			func(b *object.Bound) []any { return []any{b.Function, b.Receiver} },
			func(p Parts) any { return &object.Bound{Function: p.Value(0), Receiver: p.Value(1)} }),
		Plain("property", Copied,
			func(x *object.Property) []any { return []any{x.Get, x.Set, x.Delete, x.Doc} },
			func(p Parts) any {
				return &object.Property{Get: p.Value(0), Set: p.Value(1), Delete: p.Value(2), Doc: p.Value(3)}
			}),
		Plain("staticmethod", Copied,
			func(m *object.StaticMethod) []any { return []any{m.Function} },
			func(p Parts) any { return &object.StaticMethod{Function: p.Value(0)} }),
		Plain("classmethod", Copied,
			func(m *object.ClassMethod) []any { return []any{m.Function} },
			func(p Parts) any { return &object.ClassMethod{Function: p.Value(0)} }),
		Plain("field", Copied,
			func(i object.ItemGetter) []any { return []any{int(i)} },
			func(p Parts) any { return object.ItemGetter(p.Int(0)) }),
		Plain("super", Copied,
			func(s *object.Super) []any { return []any{s.Class, s.Self} },
			func(p Parts) any { return &object.Super{Class: p[0].(*object.Type), Self: p.Value(1)} }),
		Plain("generic", Copied,
			func(a *object.Alias) []any { return Of(a.Parameters, a.Origin) },
			func(p Parts) any {
				return &object.Alias{Origin: p[0].(*object.Type), Parameters: As[object.Value](p[1:])}
			}),
		Plain("union", Copied,
			func(u *object.Union) []any { return Of(u.Members) },
			func(p Parts) any { return &object.Union{Members: As[object.Value](p)} }),
	}
}

// functionAttributes are the attributes that a cell has set on a function, as in f.calls = 0.
type functionAttributes struct{ own *object.Dict }

// attributesOf returns the attributes of a class, an instance or a function.
func attributesOf(x any) *object.Dict {
	switch x := x.(type) {
	case *object.Type:
		return &x.Attributes
	case *object.Instance:
		return &x.Attributes
	}
	return x.(functionAttributes).own
}

// withAttributes makes a kind write the attributes of its objects later, as names and values
// alternately.
func withAttributes(kind Kind) Kind {
	kind.Contents = func(_ *Encoder, x any) ([]any, error) { return Of(itemsOf(attributesOf(x))), nil }
	kind.Fill = func(d *Decoder, x any, p Parts) error {
		if attributesOf(x).Len() > 0 { // a combination of flags that this process already had
			return nil
		}
		return putPairs(object.From(d), attributesOf(x), As[object.Value](p))
	}
	return kind
}

// splitClass gives the name, the qualified name, the module, the metaclass and the bases.
func splitClass(_ *Encoder, class *object.Type) ([]any, error) {
	if !class.IsClass() {
		return nil, nil
	}
	qualified := class.FullName()
	if class.Module() != "builtins" {
		qualified = qualified[len(class.Module())+1:]
	}
	return Of(class.Bases(), class.Name(), qualified, class.Module(), class.Type()), nil
}

func joinClass(d *Decoder, p Parts) (any, error) {
	class, err := object.NewClass(p[3].(*object.Type), p.Text(0), As[*object.Type](p[4:]))
	if err != nil {
		return nil, err
	}
	d.classes = append(d.classes, unfinishedClass{class, p.Text(1), p.Text(2)})
	return class, nil
}

// RecordClasses lists the record classes (named tuples, frozen dataclasses and enums) that are in s
// itself and not in an outer scope. It leaves out those that were reached through a ruleset's pin.
func (s *Scope) RecordClasses() (classes []*object.Type) {
	for _, x := range s.objects {
		class, ok := x.(*object.Type)
		if !ok || s.numbers[pinnedObject{class, everyPin}].pin != nil {
			continue
		}
		if kind, _ := class.Record(); kind != object.NoRecord {
			classes = append(classes, class)
		}
	}
	return classes
}

// An unfinishedClass is a decoded class whose special methods have not been installed yet, because
// its attributes come later.
type unfinishedClass struct {
	*object.Type
	qualifiedName, module string
}

// finish sets the class up from its attributes, as the end of a class statement does. Its bases
// must have been finished first.
func (c unfinishedClass) finish(t *object.Thread) error {
	attributes := object.ShallowCopy(&c.Attributes)
	namespace := object.ShallowCopy(&c.Attributes).(*object.Dict)
	names := []object.Value{object.String("__qualname__"), object.String(c.qualifiedName), object.String("__module__"), object.String(c.module)}
	if err := putPairs(t, namespace, names); err != nil {
		return err
	}
	defer object.SwapContents(&c.Attributes, attributes) // drops the attributes that FillClass adds
	return t.FillClass(c.Type, namespace)
}

var flagValue = object.Select("_value_")

// splitFlags encodes a combination of enum flags, of which a process has only one instance for each
// value. The parts are the class, the value, and whether the instance is also an int.
func splitFlags(e *Encoder, x *object.Instance) ([]any, error) {
	value := x.Attributes.Named(flagValue)
	if !object.IsInt(value) {
		return nil, nil
	}
	interned, _ := stdlib.Interned(e, x.Type()) // it never fails
	found, err := e.thread.Get(interned, value)
	if found != object.Value(x) {
		return nil, err
	}
	return []any{x.Type(), value, x.Base != nil}, nil
}

func joinFlags(d *Decoder, p Parts) (any, error) {
	t := object.From(d)
	class := p[0].(*object.Type)
	value := p.Value(1)
	interned, _ := stdlib.Interned(d, class) // it never fails
	found, err := t.Get(interned, value)
	if found != nil || err != nil {
		return found, err
	}
	x := object.NewInstance(class, nil)
	if p.Bool(2) {
		x.Base = value
	}
	return x, t.Put(interned, value, x)
}

// splitException gives the class and the arguments. As with Python's pickle, the cause is left out.
func splitException(x *object.Instance) []any {
	if !object.IsException(x) {
		return nil
	}
	return Of(x.Base.(object.Holder).Held()[0].(object.Tuple), x.Type())
}

func joinException(p Parts) any {
	return object.NewException(p[0].(*object.Type), As[object.Value](p[1:])...)
}

// splitInstance gives the class, and the underlying tuple, number or string if the class derives
// from one.
func splitInstance(x *object.Instance) []any {
	if x.Base == nil {
		return []any{x.Type()}
	}
	return []any{x.Type(), x.Base}
}

func joinInstance(p Parts) any {
	if len(p) == 1 {
		return object.NewInstance(p[0].(*object.Type), nil)
	}
	return object.NewInstance(p[0].(*object.Type), p.Value(1))
}

// comparedPins is an object whose variables have been compared through two pins.
// Either pin may be nil.
type comparedPins struct {
	x             object.Value
	first, second *interp.Pinned
}

// checkSameVariables returns an error if the class or instance x, which was first written through
// the pin first, reaches a variable that has another value through the current pin.
//
// A class or an instance is decoded only once, however many rulesets hold it, since a copy would
// not equal the original. So its methods can have only one value for each variable.
func (e *Encoder) checkSameVariables(x object.Value, first *interp.Pinned) (err error) {
	m := interp.From(e)
	read := func(v *interp.Variable) object.Value {
		written, firstErr := peek(m, first, v)
		present, presentErr := peek(m, e.pin, v)
		switch {
		case firstErr != nil:
			err = firstErr
		case presentErr != nil:
			err = presentErr
		case !m.Equivalent(written, present):
			class, ok := x.(*object.Type)
			if !ok {
				class = x.Type()
			}
			err = object.Errorf("RuntimeError", "the class %s uses %s, which has changed since a ruleset that uses the class was made, "+
				"and workers can have only one of the two values: make the ruleset again, or keep %[2]s in an attribute", class, v)
		}
		return written
	}
	var compared []comparedPins
	interp.Walk([]object.Value{x}, read, func(part object.Value) bool {
		key := comparedPins{part, first, e.pin}
		if err != nil || e.scope.shared.compared[key] || isBuiltin(e, part) {
			return false
		}
		compared = append(compared, key)
		return true
	})
	if err != nil {
		return err
	}
	for _, key := range compared {
		e.scope.shared.compared[key] = true
	}
	return nil
}

package stdlib

import "hypergame/kernel/internal/cell/object"

// RareMethods returns the function for a session's [object.Thread.RareMethods]. The rare
// methods of a built-in type are those of a class in python/, which loads when one is missed.
func RareMethods(t *object.Thread) func(*object.Type) *object.Dict {
	found := map[*object.Type]*object.Dict{}
	return func(typ *object.Type) *object.Dict {
		module, name := rareClass(typ)
		if module == "" {
			return nil
		}
		if found[typ] == nil {
			found[typ] = methodsOf(t, mustImport(t.Context(), module).Globals.Value(name))
		}
		return found[typ]
	}
}

func rareClass(typ *object.Type) (module, name string) {
	switch typ {
	case object.StringType:
		return "_strings", "Strings"
	case object.BytesType:
		return "_bytes", "Bytes"
	case object.IntType:
		return "_numbers", "Ints"
	case object.FloatType:
		return "_numbers", "Floats"
	case object.FractionType:
		return "_numbers", "Fractions"
	case generatorType:
		return "random", "_Distributions"
	}
	return "", ""
}

// methodsOf returns the functions and properties of a class, with those that it inherits. It
// returns nil while the class's module is loading.
func methodsOf(t *object.Thread, class object.Value) *object.Dict {
	if class == nil {
		return nil
	}
	methods := new(object.Dict)
	for _, owner := range class.(*object.Type).MRO() {
		for name, member := range owner.Attributes.Entries {
			if owner.IsClass() && (is[object.Callable](member) || is[object.Holder](member)) {
				_ = t.Put(methods, name, member) // a few strings as keys cannot fail
			}
		}
	}
	return methods
}

package cpython

import (
	"fmt"
	"os"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/repl"
)

// perform does a request of the child's.
func (c *child) perform(t *object.Thread, request object.Tuple) (object.Value, error) {
	args := request[1:]
	switch operation := text(request[0]); operation {
	case "call":
		values, kwargs := splitKeywords(args[1], args[2:])
		return t.Apply(args[0], values, kwargs)
	case "method":
		values, kwargs := splitKeywords(args[2], args[3:])
		return callMethod(t, args[0], text(args[1]), values, kwargs)
	case "member":
		module, err := stdlib.Import(t.Context(), text(args[0]))
		if err != nil {
			return nil, err
		}
		return t.Call(module.Globals.Value(text(args[1])), args[2:]...)
	case "builtin":
		return interp.From(t.Context()).Host.Builtin(text(args[0])), nil
	case "getattr":
		return t.Attr(args[0], object.Select(text(args[1])))
	case "parameters":
		return parameters(args[0]), nil
	default:
		return object.None, c.obey(t, operation, args)
	}
}

// obey does a request that has no result.
func (c *child) obey(t *object.Thread, operation string, args object.Tuple) error {
	switch operation {
	case "setattr":
		var value object.Value // nil deletes it
		if len(args) > 2 {
			value = args[2]
		}
		return t.SetAttr(args[0], object.Select(text(args[1])), value)
	case "define":
		interp.From(t.Context()).Define(text(args[0]), args[1])
	case "display":
		(*object.Local[repl.Frontend](t)).Display(bundle(args[0]))
	case "chdir":
		return os.Chdir(text(args[0]))
	case "setenv":
		if len(args) == 1 {
			return os.Unsetenv(text(args[0]))
		}
		return os.Setenv(text(args[0]), text(args[1]))
	case "read":
		return noteRead(t, text(args[0]))
	case "seed":
		c.numpySeed.Seed(t.Context())
	case "draw":
		return c.noteDraw(t, args[0] == object.True)
	default:
		return fmt.Errorf("CPython has asked for %q", operation)
	}
	return nil
}

// splitKeywords separates the last values, which have the names as keywords, from the others.
func splitKeywords(names object.Value, values object.Tuple) (args object.Tuple, kwargs []object.Keyword) {
	keywords := texts(names)
	args = values[:len(values)-len(keywords)]
	for i, name := range keywords {
		kwargs = append(kwargs, object.Keyword{Name: name, Value: values[len(args)+i]})
	}
	return args, kwargs
}

// callMethod also does the special methods that a value of Go's has only as operations.
func callMethod(t *object.Thread, x object.Value, name string, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	switch name {
	case "__call__":
		return t.Apply(x, args, kwargs)
	case "__iter__":
		return t.Iter(x)
	case "__next__":
		return t.Advance(x)
	case "__repr__":
		s, err := t.Repr(x)
		return object.String(s), err
	case "__str__":
		s, err := t.Str(x)
		return object.String(s), err
	}
	if x, ok := x.(operand); ok {
		return callOperand(t, x, name, args)
	}
	return t.CallMethod(x, object.Select(name), args, kwargs)
}

// parameters describes those of a function for signature_of in standins.py, or returns None.
func parameters(v object.Value) object.Value {
	f, ok := v.(*interp.Function)
	if !ok {
		return object.None
	}
	all := object.Tuple{}
	add := func(from, to int, kind string) {
		for i := from; i < to; i++ {
			described := object.Tuple{object.String(f.Params[i].Name), object.String(kind)}
			if value := f.Default(i); value != nil {
				described = append(described, value)
			}
			all = append(all, described)
		}
	}
	add(0, f.NeedPlace, "POSITIONAL_ONLY")
	add(f.NeedPlace, f.Positional, "POSITIONAL_OR_KEYWORD")
	if f.HasArgs {
		add(f.Named, f.Named+1, "VAR_POSITIONAL")
	}
	add(f.Positional, f.Named, "KEYWORD_ONLY")
	if f.HasKeywords {
		add(len(f.Params)-1, len(f.Params), "VAR_KEYWORD")
	}
	return all
}

// noteRead comes before a library reads a file for a rule or a sweep's function.
func noteRead(t *object.Thread, path string) error {
	if interp.From(t.Context()).InRule() {
		return object.Errorf("RuntimeError", "the rules read %s through a library, so a changed file would go unnoticed: read it before you make the ruleset", path)
	}
	if tell := *object.Local[bind.OnRead](t); tell != nil {
		tell(path)
	}
	return nil
}

// noteDraw comes after a library has drawn for a rule or a sweep's function: from NumPy's global
// generator, or else from the system's entropy.
func (c *child) noteDraw(t *object.Thread, isGlobal bool) error {
	source := new(stdlib.Seeding)
	if isGlobal {
		source = &c.numpySeed
	}
	if !source.Draw(t.Context()) {
		return object.Errorf("RuntimeError", "a result must follow from its item, so a library's random numbers need a seed: "+
			"call np.random.seed(x) within the function, or np.random.default_rng(x), with an x for each item")
	}
	return nil
}

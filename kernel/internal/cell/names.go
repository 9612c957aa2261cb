package cell

import (
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
)

// A library is the built-ins of a session, each prepared at its first use.
type library struct {
	topics []bind.Topic
	byName map[string]*bind.Builtin
	values map[string]object.Value
}

func (l *library) index() map[string]*bind.Builtin {
	if l.byName == nil {
		l.byName, l.values = map[string]*bind.Builtin{}, map[string]object.Value{}
		for _, topic := range l.topics {
			for i, b := range topic.Builtins {
				l.byName[b.Name()] = &topic.Builtins[i]
			}
		}
	}
	return l.byName
}

// names lists all that a cell can mention without binding it.
func (l *library) names() []string {
	names := slices.Concat(sortedKeys(l.index()), sortedKeys(object.ExceptionTypes), []string{"None", "True", "False"})
	slices.Sort(names)
	return names
}

// A host gives the machine a session's library and files.
type host struct{ *Session }

func (h host) Builtin(name string) object.Value {
	b := h.library.index()[name]
	switch class := object.ExceptionTypes[name]; {
	case class != nil:
		return class
	case name == "__name__":
		return object.String("__main__")
	case name == "NotImplemented":
		return object.NotImplemented
	case name == "Ellipsis":
		return object.Ellipsis
	case b == nil:
		return nil
	case h.library.values[name] != nil:
	case name == "builtins":
		all := &interp.Module{Name: name, Globals: interp.Namespace{}, Hidden: true}
		h.library.values[name] = all
		for other := range h.library.byName {
			all.Globals.Define(other, h.Builtin(other))
		}
	default:
		h.library.values[name] = b.Value(h.Context())
	}
	return h.library.values[name]
}

// instead has advice for the names that Python knows and cells do not.
var instead = map[string]string{
	"time":   "clock() gives the time in seconds",
	"open":   "read(path) and write(G, path) are for graphs, and table(rows).save(path) for other data",
	"grundy": "write nim_value(g)",
	"exit":   `to stop, write fail("why")`,
}

func (h host) Undefined(name string, others []string) error {
	advice := object.Suggest(name, append(others, h.library.names()...))
	if slices.Contains(stdlib.Modules(), name) {
		advice = "; write import " + name
	}
	if instead[name] != "" {
		advice = "; " + instead[name]
	}
	return object.Errorf("NameError", "name %s is not defined%s", name, advice)
}

func (h host) Import(u *interp.Unit, what *syntax.Import) (object.Value, error) {
	if what.File {
		return h.load(u.Name, what.From, what.Name)
	}
	module, err := stdlib.Import(h.Context(), what.From)
	if err != nil {
		return nil, err
	}
	if module == nil {
		return nil, object.Errorf("ModuleNotFoundError", "a cell cannot import %s, only %s", what.From, strings.Join(stdlib.Modules(), ", "))
	}
	switch {
	case what.Name == "":
		return module, nil
	case what.Name == "*":
		for _, name := range module.Globals.Names() {
			if !strings.HasPrefix(name, "_") {
				h.machine.Store(u.Globals.Variable(name), module.Globals.Value(name))
			}
		}
		return object.None, nil
	case module.Globals.Value(what.Name) == nil:
		return nil, object.Errorf("ImportError", "%s has no %s here%s", what.From, what.Name, object.Suggest(what.Name, module.Globals.Names()))
	}
	return module.Globals.Value(what.Name), nil
}

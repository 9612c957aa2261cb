package cell

import (
	"path/filepath"
	"slices"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
)

// A library is the built-ins of a session, each prepared at its first use.
type library struct {
	topics []bind.Topic
	byName map[string]*bind.Builtin
	values map[string]object.Value

	exporters map[string]string // the module for each name that needs an import; nil until one is missed
}

func (l *library) index() map[string]*bind.Builtin {
	if l.byName == nil {
		l.byName = map[string]*bind.Builtin{}
		l.values = map[string]object.Value{}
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
	case name == magicFunction:
		return h.lineMagic()
	case b == nil:
		return nil
	case h.library.values[name] != nil:
	case name == "builtins":
		all := &interp.Module{Name: name, Globals: interp.Namespace{}, Hidden: true}
		h.library.values[name] = all
		all.Globals.Define("__name__", object.String(name))
		for _, other := range append(h.library.names(), "NotImplemented", "Ellipsis") {
			all.Globals.Define(other, h.Builtin(other))
		}
	default:
		h.library.values[name] = b.Value(h.Context())
	}
	return h.library.values[name]
}

// instead has advice for names that other tools have.
var instead = map[string]string{
	"complex": "there are no complex numbers: use a pair of floats, or a class",
	"eval":    "a cell cannot run a text as code: for constants and containers use ast.literal_eval",
	"exec":    "a cell cannot run a text as code: put the code in a file, and import that",
	"globals": "a cell cannot see its variables as a dict: keep them in a dict of your own",
	"locals":  "a cell cannot see its variables as a dict: keep them in a dict of your own",
	"grundy":  "write nim_value(g)",
	"exit":    "to stop, write raise SystemExit",
}

func (h host) Undefined(name string, others []string) error {
	advice := object.Suggest(name, append(others, h.library.names()...))
	switch {
	case instead[name] != "":
		advice = "; " + instead[name]
	case slices.Contains(stdlib.Modules(), name) || isFile(filepath.Join(folderOf(h.cellName), name+".py")):
		advice = "; write import " + name
	case h.exporter(name) != "" && advice == "":
		advice = "; write from " + h.exporter(name) + " import " + name
	case h.exporter(name) != "":
		advice += " Or write from " + h.exporter(name) + " import " + name
	}
	return object.Errorf("NameError", "name %s is not defined%s", name, advice)
}

// exporter returns the built-in module that a name is best imported from, or "". The first call
// loads all of them.
func (s *Session) exporter(name string) string {
	if s.library.exporters != nil {
		return s.library.exporters[name]
	}
	exporters := map[string]string{}
	s.library.exporters = exporters
	for _, moduleName := range slices.DeleteFunc(stdlib.Modules(), isPrivate) {
		module, _ := stdlib.Import(s.Context(), moduleName) // it only serves advice
		if module == nil || moduleName == "builtins" {
			continue
		}
		members, _ := s.publicNames(module)
		for _, member := range members {
			home, own := stdlib.Home(s.Context(), module.Globals.Value(member))
			if exporters[member] == "" || home == moduleName && own == member && moduleName != "typing" {
				exporters[member] = moduleName
			}
		}
	}
	return exporters[name]
}

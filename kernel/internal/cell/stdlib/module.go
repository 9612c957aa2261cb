package stdlib

import (
	"context"
	"embed"
	"maps"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// sources has the modules that are written in Python. The file of a.b is a_b.py.
//
//go:embed python/*.py
var sources embed.FS

// primitives has the part of each module that is written in Go. The module's file in python/,
// if it has one, starts with those as its globals.
var primitives = map[string]func(context.Context) bind.Members{
	"_primitives": privatePrimitives,
	"ast":         astPrimitives,
	"bisect":      bisectPrimitives,
	"collections": collectionsPrimitives,
	"dataclasses": dataclassesPrimitives,
	"fractions":   fractionsPrimitives,
	"functools":   functoolsPrimitives,
	"heapq":       heapqPrimitives,
	"importlib":   importlibPrimitives,
	"io":          func(context.Context) bind.Members { return bind.Members{openBuiltin} },
	"itertools":   itertoolsPrimitives,
	"math":        mathPrimitives,
	"random":      randomPrimitives,
	"sys":         sysPrimitives,
	"time":        timePrimitives,
}

// privatePrimitives are what the files in python/ need from Go, and cells do not.
func privatePrimitives(context.Context) bind.Members {
	return slices.Concat(recordPrimitives(), jsonPrimitives(), cachePrimitives(), outputPrimitives(), bind.Members{loopIterator})
}

func importlibPrimitives(context.Context) bind.Members {
	return bind.Members{{Signature: "reload(module)", Doc: "Runs the file of a module again, and gives the module.",
		Impl: func(ctx context.Context, module *interp.Module) (*interp.Module, error) {
			return module, interp.From(ctx).Host.Reimport(module)
		}}}
}

func sysPrimitives(context.Context) bind.Members {
	return bind.Members{{Signature: "exception()", Doc: "The exception that is being handled, or None.",
		Impl: func(ctx context.Context) (object.Value, error) { return interp.From(ctx).Handled(), nil }}}
}

// Modules lists what a cell can import.
func Modules() []string {
	names := slices.Collect(maps.Keys(primitives))
	files, _ := sources.ReadDir("python") // it is there
	for _, file := range files {
		names = append(names, moduleName(file.Name()))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name[0] == '_' && name != "__future__" })
}

func moduleName(file string) string {
	name := strings.TrimSuffix(file, ".py")
	if name[0] == '_' {
		return name
	}
	return strings.ReplaceAll(name, "_", ".")
}

// loaded has the modules that a session has needed so far.
type loaded map[string]*interp.Module

// Import returns the session's one module of a name, or nil if there is none.
func Import(ctx context.Context, name string) (*interp.Module, error) {
	all := object.Local[loaded](object.From(ctx))
	if module := (*all)[name]; module != nil {
		return module, nil
	}
	file := strings.ReplaceAll(name, ".", "_") + ".py"
	source, err := sources.ReadFile("python/" + file)
	if (err != nil || moduleName(file) != name) && primitives[name] == nil {
		return nil, nil //nolint:nilerr // there is no such module
	}
	if parent, _, dotted := strings.Cut(name, "."); dotted && (*all)[parent] == nil {
		if _, err := Import(ctx, parent); err != nil {
			return nil, err
		}
		return Import(ctx, name)
	}
	module := newModule(ctx, name)
	if *all == nil {
		*all = loaded{}
	}
	(*all)[name] = module
	unit := &interp.Unit{Cell: repl.Cell{Name: name, Code: string(source)}, Globals: module.Globals, Hidden: true}
	if err := interp.From(ctx).Initialize(unit); err != nil {
		delete(*all, name)
		return nil, err
	}
	if name != "typing" {
		delete(module.Globals, "TYPE_CHECKING") // which only mypy needs
	}
	noteHomes(ctx, module)
	return module, nil
}

// newModule returns a module with only its primitives.
func newModule(ctx context.Context, name string) *interp.Module {
	module := &interp.Module{Name: name, Globals: interp.Namespace{}, Hidden: true}
	module.Globals.Define("__name__", object.String(name))
	if members := primitives[name]; members != nil {
		for _, b := range members(ctx) {
			module.Globals.Define(b.Name(), b.Value(ctx))
		}
	}
	return module
}

// mustImport is Import for a module that is known to be there. Nothing can interrupt its loading.
func mustImport(ctx context.Context, name string) *interp.Module {
	module, err := Import(ctx, name)
	if err != nil {
		panic(err)
	}
	return module
}

// imported returns the Impl of a built-in that is a module.
func imported(name string) func(context.Context) object.Value {
	return func(ctx context.Context) object.Value { return mustImport(ctx, name) }
}

// memberOf returns the Impl of a built-in that is a member of a module.
func memberOf(module, name string) func(context.Context) object.Value {
	return func(ctx context.Context) object.Value { return mustImport(ctx, module).Globals.Value(name) }
}

// InPython returns a function that does what a primitive does and is written in Python, or nil
// if there is none. A compiled rule can run that on lists of its own, where Go would get copies.
func InPython(ctx context.Context, primitive *bind.Function) object.Value {
	all := *object.Local[loaded](object.From(ctx))
	for _, name := range []string{"heapq", "bisect", "itertools"} {
		if module := all[name]; module != nil && module.Globals.Value(primitive.Name()) == primitive {
			return module.Globals.Value("_" + primitive.Name())
		}
	}
	return nil
}

// FromPython returns the Impl of a built-in that is written in python/builtins.py.
func FromPython(name string) func(context.Context) object.Value { return memberOf("builtins", name) }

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

//go:embed python/*.py
var sources embed.FS

// primitives has the part of each module that is written in Go. The module's file in python/,
// if it has one, starts with those as its globals.
var primitives = map[string]func(context.Context) bind.Members{
	"collections": collectionsPrimitives,
	"fractions":   fractionsPrimitives,
	"itertools":   itertoolsPrimitives,
	"math":        mathPrimitives,
	"random":      randomPrimitives,
}

// Modules lists what a cell can import.
func Modules() []string {
	names := slices.Collect(maps.Keys(primitives))
	files, _ := sources.ReadDir("python") // it is there
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".py"))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// loaded has the modules that a session has needed so far.
type loaded map[string]*interp.Module

// Import returns the session's one module of a name, or nil if there is none.
func Import(ctx context.Context, name string) (*interp.Module, error) {
	all := object.Local[loaded](object.From(ctx))
	if module := (*all)[name]; module != nil {
		return module, nil
	}
	source, err := sources.ReadFile("python/" + name + ".py")
	if err != nil && primitives[name] == nil {
		return nil, nil //nolint:nilerr // there is no such module
	}
	module := &interp.Module{Name: name, Globals: interp.Namespace{}, Hidden: true}
	module.Globals.Define("__name__", object.String(name))
	if members := primitives[name]; members != nil {
		for _, b := range members(ctx) {
			module.Globals.Define(b.Name(), b.Value(ctx))
		}
	}
	if *all == nil {
		*all = loaded{}
	}
	(*all)[name] = module
	unit := &interp.Unit{Cell: repl.Cell{Name: name, Code: string(source)}, Globals: module.Globals, Hidden: true}
	if err := interp.From(ctx).Initialize(unit); err != nil {
		delete(*all, name)
		return nil, err
	}
	return module, nil
}

// imported returns the Impl of a built-in that is a module.
func imported(name string) func(context.Context) object.Value {
	return func(ctx context.Context) object.Value {
		module, err := Import(ctx, name)
		if err != nil {
			panic(err)
		}
		return module
	}
}

// FromPython returns the Impl of a built-in that is written in python/builtins.py.
func FromPython(name string) func(context.Context) object.Value {
	return func(ctx context.Context) object.Value {
		return imported("builtins")(ctx).(*interp.Module).Globals.Value(name)
	}
}

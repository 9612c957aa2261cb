package cell

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
)

// This file finds what an import names. module.go runs the files that it finds.

func (h host) Import(u *interp.Unit, what *syntax.Import) (object.Value, error) {
	if what.From == "builtins" && !what.File && what.Name != "" && h.Builtin(what.Name) != nil {
		return h.Builtin(what.Name), nil // the others need not be made
	}
	if foreign, err := h.importForeign(u, what); foreign != nil || err != nil {
		return foreign, err
	}
	from, err := h.importModule(u, what)
	switch {
	case err != nil:
		return nil, err
	case what.Name == "":
		return from, nil
	case what.Name == "*":
		return object.None, h.importAll(u, from)
	}
	value := h.machine.Export(from, what.Name)
	mayBeEdited := !from.Hidden && !what.File && from.HasSubmodule(what.Name)
	if value != nil && !mayBeEdited {
		return value, nil
	}
	if !what.File {
		inner := &syntax.Import{From: what.From + "." + what.Name}
		if strings.HasSuffix(what.From, ".") {
			inner.From = what.From + what.Name
		}
		submodule, err := h.importModule(u, inner)
		if !isMissingModule(err) {
			return submodule, err
		}
	}
	if from.Hidden {
		if foreign, err := from.Attr(h.Context(), what.Name); foreign != nil || err != nil {
			return foreign, err
		}
	}
	return nil, h.missingMember(from, what)
}

func (s *Session) missingMember(from *interp.Module, what *syntax.Import) error {
	if i := slices.IndexFunc(s.loading, func(m *module) bool { return m.Module == from }); i >= 0 {
		var cycle []string
		for _, m := range s.loading[i:] {
			cycle = append(cycle, filepath.Base(m.path))
		}
		return object.Errorf("ImportError", "%s has not yet defined %s, as files import each other in a cycle: %s → %s",
			what.From, what.Name, strings.Join(cycle, " → "), cycle[0])
	}
	advice := object.Suggest(what.Name, s.attrNames(from))
	if from.Hidden {
		return object.Errorf("ImportError", "%s has no %s here%s", what.From, what.Name, advice)
	}
	return object.Errorf("ImportError", "%s does not define %s%s", what.From, what.Name, advice)
}

// importAll is "from module import *".
func (h host) importAll(u *interp.Unit, from *interp.Module) error {
	names, err := h.publicNames(from)
	if err != nil {
		return err
	}
	for _, name := range names {
		value := h.machine.Export(from, name)
		if value == nil { // it may be a module of the package
			value, err = h.Import(u, &syntax.Import{From: from.Name, Name: name})
		}
		if err != nil {
			return err
		}
		h.machine.Store(u.Globals.Variable(name), value)
	}
	return nil
}

// publicNames returns a module's __all__, or else its names that do not start with an underscore.
func (s *Session) publicNames(m *interp.Module) ([]string, error) {
	if all := m.Globals.Value("__all__"); all != nil {
		names, err := bind.Unpack[[]string](s.Context(), all)
		if err != nil || slices.Contains(names, "") || slices.Contains(names, "*") {
			return nil, object.Errorf("TypeError", "%s.__all__ must be a list of names", m.Name)
		}
		return names, nil
	}
	return slices.DeleteFunc(m.Globals.Names(), isPrivate), nil
}

func isPrivate(name string) bool { return strings.HasPrefix(name, "_") }

// builtinModules is quick enough for an import within a function.
var builtinModules = sync.OnceValue(stdlib.Modules)

// importModule returns the module that an import or a load takes from.
func (s *Session) importModule(u *interp.Unit, what *syntax.Import) (*interp.Module, error) {
	if !what.File && !strings.HasPrefix(what.From, ".") {
		top, _, _ := strings.Cut(what.From, ".")
		if u.Hidden || slices.Contains(builtinModules(), top) {
			return s.builtinModule(what.From)
		}
	}
	importer := s.moduleOf(u)
	var found *module
	var err error
	switch {
	case what.File:
		found, err = s.importPath(importer, beside(u, bind.ExpandHome(what.From)))
	case strings.HasPrefix(what.From, "."):
		found, err = s.importRelative(importer, what.From)
	default:
		var folders []string
		folders, err = s.searchPath(u)
		if err == nil {
			found, err = s.importName(importer, what.From, folders)
		}
	}
	if err != nil {
		return nil, err
	}
	return found.Module, nil
}

// builtinModule returns one of the standard library, or the one that has all built-in names.
func (s *Session) builtinModule(name string) (*interp.Module, error) {
	if name == "builtins" {
		return host{s}.Builtin(name).(*interp.Module), nil
	}
	found, err := stdlib.Import(s.Context(), name)
	if found == nil {
		return nil, cmp.Or(err, noModule(name, object.Suggest(name, stdlib.Modules())))
	}
	return found, nil
}

// A missingModule is the error for a module that was not found. It has no traceback yet,
// unlike one from within a module that was.
type missingModule struct{ error }

func (e missingModule) Unwrap() error { return e.error }

func isMissingModule(err error) bool { return is[missingModule](err) }

func noModule(name, advice string) error {
	return missingModule{object.Errorf("ModuleNotFoundError", "there is no module %s%s", name, advice)}
}

// folderOf returns the folder of a file or a script, and for a notebook's cell the working directory.
func folderOf(unitName string) string {
	if isFile(unitName) {
		return filepath.Dir(unitName)
	}
	return "."
}

// beside returns the path that a unit means.
func beside(u *interp.Unit, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folderOf(u.Name), path)
}

// searchPath lists the folders in which a unit's imports are sought.
func (s *Session) searchPath(u *interp.Unit) ([]string, error) {
	own := []string{folderOf(u.Name), folderOf(s.cellName)}
	if importer := s.moduleOf(u); importer != nil {
		own = slices.Insert(own, 0, importer.root)
	}
	sys, err := s.builtinModule("sys")
	if err != nil {
		return nil, err
	}
	entries, err := bind.Unpack[[]string](s.Context(), sys.Globals.Value("path"))
	if err != nil {
		return nil, fmt.Errorf("sys.path: %w", err)
	}
	var folders []string
	for _, entry := range entries {
		if entry == "" {
			folders = append(folders, own...)
		} else {
			folders = append(folders, bind.ExpandHome(entry))
		}
	}
	return slices.Compact(folders), nil
}

// importPath imports a file by its path, and names it after the file.
func (s *Session) importPath(importer *module, path string) (*module, error) {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return s.importFile(importer, location{name: name, root: filepath.Dir(path), path: path})
}

// importName imports a dotted name and the packages above it, from one of some folders.
func (s *Session) importName(importer *module, name string, folders []string) (*module, error) {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		at, ok := locate(name, folders)
		if !ok {
			return nil, noModule(name, s.moduleAdvice(name, folders))
		}
		return s.importFile(importer, at)
	}
	parent, err := s.importName(importer, name[:dot], folders)
	if err != nil {
		return nil, err
	}
	if parent.folder == "" {
		return nil, noModule(name, ": "+parent.Name+" is no package")
	}
	own := name[dot+1:]
	at, ok := locate(own, []string{parent.folder})
	if !ok {
		return nil, noModule(name, object.Suggest(own, modulesIn(parent.folder)))
	}
	at.name = name
	at.root = parent.root
	child, err := s.importFile(importer, at)
	if err == nil && parent.Globals.Value(own) == nil {
		parent.Globals.Define(own, child.Module)
	}
	return child, err
}

func (s *Session) moduleAdvice(name string, folders []string) string {
	builtin := slices.DeleteFunc(stdlib.Modules(), isPrivate)
	if advice := object.Suggest(name, slices.Concat(builtin, modulesIn(folders...))); advice != "" {
		return advice
	}
	folder, _ := filepath.Abs(folderOf(s.cellName)) // it only serves the message
	return ": " + folder + " has no " + name + ".py, and CPython has no such library: to get one, write %pip install and the name of its package"
}

// importRelative imports a name that starts with a dot for the importer's package, and one
// more for each package above that.
func (s *Session) importRelative(importer *module, name string) (*module, error) {
	rest := strings.TrimLeft(name, ".")
	var parts []string
	up := len(name) - len(rest)
	if importer != nil {
		parts = strings.Split(importer.Name, ".")
		if importer.folder != "" {
			up--
		}
	}
	if up >= len(parts) {
		return nil, object.Errorf("ImportError", "there is no package here for the dots in %q to stand for: leave them out", name)
	}
	parts = parts[:len(parts)-up]
	if rest != "" {
		parts = append(parts, rest)
	}
	return s.importName(importer, strings.Join(parts, "."), []string{importer.root})
}

// A location is where a module was found.
type location struct {
	name   string // with those of its packages
	root   string // the folder that holds its outermost package, or else the file
	path   string // of its file, or "" for a package that has none
	folder string // if it is a package
}

// locate looks for a module as Python does: a folder without __init__.py comes last.
func locate(name string, folders []string) (at location, ok bool) {
	for _, root := range folders {
		path := filepath.Join(root, name)
		if initial := filepath.Join(path, "__init__.py"); isFile(initial) {
			return location{name, root, initial, path}, true
		}
		if isFile(path + ".py") {
			return location{name, root, path + ".py", ""}, true
		}
		info, err := os.Stat(path)
		if err == nil && info.IsDir() && !ok {
			at = location{name, root, "", path}
			ok = true
		}
	}
	return at, ok
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// modulesIn lists the files in some folders that can be imported, and the packages.
func modulesIn(folders ...string) (names []string) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // it only serves advice
		for _, entry := range entries {
			name, isSource := strings.CutSuffix(entry.Name(), ".py")
			isModule := isSource || entry.IsDir() && isFile(filepath.Join(folder, name, "__init__.py"))
			if isModule && !isPrivate(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

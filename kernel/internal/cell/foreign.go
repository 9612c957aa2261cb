package cell

import (
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/repl"
)

// This file leaves to CPython what is neither built in nor a file of the user's.

// importForeign does an import if it is one from CPython, and otherwise returns nil.
func (s *Session) importForeign(u *interp.Unit, what *syntax.Import) (object.Value, error) {
	if u.Hidden || what.File || strings.HasPrefix(what.From, ".") {
		return nil, nil
	}
	module, err := s.foreignModule(u, what.From)
	switch {
	case module == nil || what.Name == "":
		return module, err
	case what.Name == "*":
		return object.None, cpython.ImportAll(s.Context(), module, func(name string, value object.Value) {
			s.machine.Store(u.Globals.Variable(name), value)
		})
	}
	return cpython.ImportFrom(s.Context(), module, what.Name)
}

// foreignModule returns CPython's module of a name, or nil if it is ours or there is none.
func (s *Session) foreignModule(u *interp.Unit, name string) (object.Value, error) {
	top, rest, _ := strings.Cut(name, ".")
	if slices.Contains(builtinModules(), name) {
		return nil, nil
	}
	if slices.Contains(builtinModules(), top) {
		member, err := cpython.Member(s.Context(), top, rest)
		if member == nil || member.Type().Name() != "module" {
			return nil, err
		}
		return member, nil
	}
	folders, err := s.searchPath(u)
	if err != nil {
		return nil, err
	}
	at, isFolder := locate(top, folders)
	if at.path != "" {
		return nil, nil
	}
	// As in Python, a folder without __init__.py hides no library.
	module, err := cpython.Import(s.Context(), name, absolute(folders), isFolder)
	switch {
	case !errors.Is(err, cpython.ErrNoPython):
		return module, err
	case isFolder || object.Suggest(top, modulesIn(folders...)) != "":
		return nil, nil
	}
	return nil, noModule(top, " built in, and "+err.Error())
}

// absolute leaves out the paths that it cannot resolve.
func absolute(paths []string) (all []string) {
	for _, path := range paths {
		if whole, err := filepath.Abs(path); err == nil {
			all = append(all, whole)
		}
	}
	return all
}

// pip is %pip, which runs the pip of the CPython that has the libraries.
func (s *Session) pip(args string, _ repl.Cell) (object.Value, error) {
	python, err := cpython.Interpreter()
	if err != nil {
		return nil, object.Errorf("UsageError", "%w", err)
	}
	quoted := "'" + strings.ReplaceAll(python, "'", `'\''`) + "'"
	if runtime.GOOS == "windows" {
		quoted = `"` + python + `"`
	}
	withoutPlaceholders := strings.NewReplacer("$", "$$", "{", "{{", "}", "}}").Replace(quoted)
	return s.shell(withoutPlaceholders + " -m pip " + args)
}

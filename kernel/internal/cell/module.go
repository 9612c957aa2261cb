package cell

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/repl"
)

// A module is a file of the user's that has been run. If an import finds that it has been
// edited, it runs again among the same variables, as with Python's importlib.reload.
type module struct {
	*interp.Module
	location

	code      string
	runs      int
	failed    bool            // whether its last run did
	imports   map[*module]int // with the runs that each had had
	checkedIn int             // the cell in which it was last compared with its file
}

// moduleOf returns the module whose code a unit is, or nil.
func (s *Session) moduleOf(u *interp.Unit) *module {
	for _, m := range s.modules {
		if m.path == u.Name && m.Globals["__name__"] == u.Globals["__name__"] {
			return m
		}
	}
	return nil
}

// moduleAt returns the session's one module for a file, which may not have run yet. A file
// that runs as the main program is another module.
func (s *Session) moduleAt(at location) (*module, error) {
	key, err := filepath.Abs(cmp.Or(at.path, at.folder))
	if err != nil {
		return nil, err
	}
	if at.name == "__main__" {
		key = "%run " + key
	}
	if s.modules[key] == nil {
		s.modules[key] = &module{Module: &interp.Module{Name: at.name, Globals: interp.Namespace{}}, location: at}
	}
	return s.modules[key], nil
}

// importFile returns a module for an importer, which is nil for a cell. The file runs unless
// neither it nor what it imports has changed.
func (s *Session) importFile(importer *module, at location) (*module, error) {
	m, err := s.moduleAt(at)
	if err != nil {
		return nil, err
	}
	if s.mustRun(m) {
		if err := s.runModule(m, nil); err != nil {
			return nil, err
		}
	}
	if importer != nil && !s.machine.InFunction() {
		importer.imports[m] = m.runs
	}
	return m, nil
}

func (s *Session) mustRun(m *module) bool {
	switch {
	case slices.Contains(s.loading, m):
		return false
	case m.runs == 0 || m.failed:
		return true
	case s.machine.Remembering(), s.machine.InFunction() && m.checkedIn == s.cells:
		return false // what is being computed goes on with the same code
	}
	m.checkedIn = s.cells
	return !m.isCurrent(map[*module]bool{})
}

// isCurrent compares the text, since a quick edit can leave a file's time as it was.
func (m *module) isCurrent(checked map[*module]bool) bool {
	if checked[m] {
		return true
	}
	checked[m] = true
	code, err := m.read()
	if err != nil || code != m.code || m.failed {
		return false
	}
	for imported, runs := range m.imports {
		if imported.runs != runs || !imported.isCurrent(checked) {
			return false
		}
	}
	return true
}

// runModule runs a file. If succeeded is not nil, it may say that an error is none.
func (s *Session) runModule(m *module, succeeded func(error) bool) error {
	code, err := m.read()
	if err != nil {
		return err
	}
	m.code = code
	m.imports = map[*module]int{}
	m.checkedIn = s.cells
	m.runs++
	m.failed = true // also after a panic
	s.loading = append(s.loading, m)
	defer func() { s.loading = s.loading[:len(s.loading)-1] }()
	cell := repl.Cell{Name: m.path, FirstLine: 1, Code: code}
	err = s.machine.Reload(m.Module, cell, func() error {
		m.Globals.Define("__name__", object.String(m.Name))
		m.Globals.Define("__doc__", docString(code))
		if m.path != "" {
			absolute, _ := filepath.Abs(m.path) // moduleAt has done so
			m.Globals.Define("__file__", object.String(absolute))
		}
		_, err := s.exec(cell, m.Globals)
		if err != nil && succeeded != nil && succeeded(err) {
			return nil
		}
		return err
	})
	m.failed = err != nil
	return err
}

// docString returns the string that a file starts with, or None.
func docString(code string) object.Value {
	first := syntax.First(code)
	if first.Kind != syntax.String {
		return object.None
	}
	cell, err := syntax.Parse(first.Text)
	if err != nil {
		return object.None
	}
	if text, ok := cell.Body[0].(*syntax.Return).X.(*syntax.Const); ok {
		return text.Value
	}
	return object.None
}

func (at location) read() (string, error) {
	if at.path == "" {
		return "", nil
	}
	info, err := os.Stat(at.path)
	if err == nil && !info.Mode().IsRegular() {
		return "", object.Errorf("OSError", "%s is not an ordinary file", at.path)
	}
	file, err := os.Open(at.path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	code, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	return string(code), err
}

// Reimport is importlib.reload. A module that is built in, or still running, stays as it is.
func (h host) Reimport(reloaded *interp.Module) error {
	for _, m := range h.modules {
		if m.Module == reloaded && !slices.Contains(h.loading, m) {
			return h.runModule(m, nil)
		}
	}
	return nil
}

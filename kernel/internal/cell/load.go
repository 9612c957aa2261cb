package cell

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// A module is a file that has been run, with globals of its own.
type module struct {
	path, code string
	globals    interp.Namespace
	imports    []*module
}

// load returns the value of a name in a file. A relative path starts from the
// folder of the file that asks, or for a cell from the working directory.
func (s *Session) load(from, path, name string) (object.Value, error) {
	if path = bind.ExpandHome(path); !filepath.IsAbs(path) && (len(s.loading) > 0 || filepath.Ext(from) == ".star" || filepath.Ext(from) == ".py") {
		path = filepath.Join(filepath.Dir(from), path)
	}
	m, err := s.module(path)
	if err != nil {
		return nil, err
	}
	if len(s.loading) > 0 {
		asker := s.loading[len(s.loading)-1]
		asker.imports = append(asker.imports, m)
	}
	if m.globals.Value(name) == nil {
		return nil, object.Errorf("ImportError", "%s does not define %s%s", path, name, object.Suggest(name, m.globals.Names()))
	}
	return m.globals.Value(name), nil
}

// module runs a file, unless neither it nor what it loads has changed.
func (s *Session) module(path string) (*module, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.loading, func(m *module) bool { return m.path == absolute }); i >= 0 {
		var cycle []string
		for _, m := range s.loading[i:] {
			cycle = append(cycle, filepath.Base(m.path))
		}
		return nil, object.Errorf("ImportError", "files load each other in a cycle: %s → %s", strings.Join(cycle, " → "), cycle[0])
	}
	if m := s.modules[absolute]; m != nil && s.isCurrent(m, map[*module]bool{}) {
		return m, nil
	}
	code, err := readSource(path)
	if err != nil {
		return nil, fmt.Errorf("load: %w", err)
	}
	m := &module{path: absolute, code: code, globals: interp.Namespace{}}
	s.loading = append(s.loading, m)
	defer func() { s.loading = s.loading[:len(s.loading)-1] }()
	if _, err := s.exec(repl.Cell{Name: path, FirstLine: 1, Code: code}, m.globals); err != nil {
		return nil, err
	}
	s.modules[absolute] = m
	return m, nil
}

// isCurrent compares the text, since a quick edit can leave a file's time as it was.
func (s *Session) isCurrent(m *module, checked map[*module]bool) bool {
	if checked[m] {
		return true
	}
	checked[m] = true
	code, err := readSource(m.path)
	return err == nil && code == m.code && s.modules[m.path] == m &&
		!slices.ContainsFunc(m.imports, func(m *module) bool { return !s.isCurrent(m, checked) })
}

func readSource(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", object.Errorf("OSError", "%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	code, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	return string(code), err
}

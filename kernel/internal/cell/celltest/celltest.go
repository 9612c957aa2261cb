// Package celltest tests a library of cell functions: by the examples in their
// descriptions, and by scripts.
package celltest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/repl"
)

// A Recorder is a frontend that keeps what it is given.
type Recorder struct {
	mu        sync.Mutex
	Printed   string
	Displayed []*repl.Bundle
	Lines     []string // of progress
}

// Print implements [repl.Frontend].
func (r *Recorder) Print(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Printed += text
}

// Display implements [repl.Frontend].
func (r *Recorder) Display(output *repl.Bundle) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Displayed = append(r.Displayed, output)
}

// Progress implements [repl.Frontend].
func (r *Recorder) Progress(line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Lines = append(r.Lines, line)
}

// Input answers every prompt with "3".
func (r *Recorder) Input(context.Context, string) (string, error) { return "3", nil }

// Run runs a cell that must succeed, and returns the text of its value.
func Run(t testing.TB, s *cell.Session, code string) string {
	t.Helper()
	text, failure := execute(t, s, repl.Cell{Name: "test", Code: code})
	if failure != nil {
		t.Fatal(strings.Join(failure.Traceback, "\n"))
	}
	return text
}

func execute(t testing.TB, s *cell.Session, c repl.Cell) (string, *repl.Error) {
	out, err := s.Execute(t.Context(), c, new(Recorder))
	if err != nil {
		failure, ok := errors.AsType[*repl.Error](err)
		if !ok {
			t.Fatalf("%s:%d: an error of an unknown kind: %v", c.Name, c.FirstLine, err)
		}
		return "", failure
	}
	if out == nil {
		return "", nil
	}
	return out.Data["text/plain"], nil
}

// Examples checks that each built-in of the topics has a name of its own, a
// text, an Impl that fits its signature, and an example that mentions it and
// runs as it says. Each example gets a new session and an empty directory.
func Examples(t *testing.T, newSession func() *cell.Session, topics ...bind.Topic) {
	seen := map[string]bool{}
	for _, topic := range topics {
		for _, b := range topic.Builtins {
			t.Run(b.Name(), func(t *testing.T) {
				if seen[b.Name()] {
					t.Error("the name is given twice")
				}
				seen[b.Name()] = true
				if err := b.Check(); err != nil {
					t.Fatal(err)
				}
				if b.Doc == "" || !strings.Contains(b.Example, b.Name()) {
					t.Error("want a Doc, and an Example that uses it")
				}
				t.Chdir(t.TempDir())
				Script(t, newSession(), "example", b.Example)
			})
		}
	}
}

// Scripts runs each file that matches a pattern, such as "testdata/*.py", in
// a new session and an empty directory. Three kinds of comment have a meaning:
//
//	# %%                on a line of its own, starts a new cell
//	# => text           on lines of their own, end a cell and give the text of its value
//	code ### "regexp"   says that the cell fails, with this line in the traceback
//
// The regexp is a Go string, in either kind of quotes, and is matched against
// "Name: message".
func Scripts(t *testing.T, newSession func() *cell.Session, pattern string) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts match %s: %v", pattern, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			code, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			absolute, err := filepath.Abs(path) // so that load finds its neighbours
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			Script(t, newSession(), absolute, string(code))
		})
	}
}

// A chunk is a cell with what is expected of it.
type chunk struct {
	repl.Cell
	value     []string
	errorText string // quoted
	errorLine int
}

func split(name, code string) []*chunk {
	c := &chunk{Cell: repl.Cell{Name: name, FirstLine: 1}}
	chunks := []*chunk{c}
	for i, line := range strings.Split(code, "\n") {
		if value, ok := strings.CutPrefix(line, "# =>"); ok {
			c.value = append(c.value, strings.TrimPrefix(value, " "))
			continue
		}
		marker := strings.HasPrefix(line, "# %%")
		if marker || c.value != nil {
			c = &chunk{Cell: repl.Cell{Name: name, FirstLine: i + 1}}
			chunks = append(chunks, c)
		}
		if marker {
			c.FirstLine++
			continue
		}
		if before, pattern, ok := strings.Cut(line, "### "); ok {
			line = before
			c.errorText = strings.TrimSpace(pattern)
			c.errorLine = i + 1
		}
		c.Code += line + "\n"
	}
	return chunks
}

// Script is [Scripts] for one text. It closes the session.
func Script(t *testing.T, s *cell.Session, name, code string) {
	defer s.Close()
	for _, c := range split(name, code) {
		got, failure := execute(t, s, c.Cell)
		switch want := strings.Join(c.value, "\n"); {
		case c.errorText != "":
			c.checkFailure(t, failure)
		case failure != nil:
			t.Error(strings.Join(failure.Traceback, "\n"))
		case c.value != nil && got != want && (got != "" || want != "None"):
			t.Errorf("%s:%d:\n%s got: %s\nwant: %s", name, c.FirstLine, c.Code, got, want)
		}
	}
}

func (c *chunk) checkFailure(t *testing.T, failure *repl.Error) {
	pattern, err := strconv.Unquote(c.errorText)
	if err != nil {
		t.Fatalf("%s:%d: want a quoted regexp after ###", c.Name, c.errorLine)
	}
	if failure == nil {
		t.Errorf("%s:%d: no error, want %s", c.Name, c.errorLine, pattern)
		return
	}
	traceback := strings.Join(failure.Traceback, "\n")
	onLine := regexp.MustCompile(`, line ` + strconv.Itoa(c.errorLine) + `\b`).MatchString(traceback)
	if !regexp.MustCompile(pattern).MatchString(failure.Error()) || !onLine && strings.HasPrefix(traceback, "Traceback") {
		t.Errorf("%s:%d: want %s here, got\n%s", c.Name, c.errorLine, pattern, traceback)
	}
}

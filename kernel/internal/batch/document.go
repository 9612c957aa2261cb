// Package batch runs scripts and notebooks with no Jupyter.
//
// [Read] turns either into a [Document], which is a notebook held as plain JSON
// values, so that whatever we do not know of survives. [Document.Run] hands its
// cells to an interpreter, shows their output on a console, and can write the
// notebook back with the new outputs.
package batch

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

const maxFile = 1 << 30 // bytes

// An object is a JSON object.
type object = map[string]any

// A Document is a script or a notebook, ready to run once.
type Document struct {
	name     string // its path, as the user gave it
	script   bool
	notebook object // all but the cells
	cells    []cell
}

type cell struct {
	fields    object // as in a notebook
	source    string
	firstLine int // in a script
}

func (c cell) isCode() bool { return c.fields["cell_type"] == "code" }

const stdinName = "<stdin>"

// Read reads a notebook if path ends in .ipynb, and otherwise a script. The
// path "-" stands for stdin.
func Read(path string, stdin io.Reader) (*Document, error) {
	in := stdin
	if path == "-" {
		path = stdinName
	} else {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	text, err := io.ReadAll(io.LimitReader(in, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFile {
		return nil, fmt.Errorf("%s is larger than 1 GiB", path)
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("%s:%d: this is not UTF-8 text; save the file in that encoding", path, number)
		}
	}
	if isNotebook(path) {
		return parseNotebook(path, text)
	}
	return parseScript(path, unixLines(string(text)))
}

func isNotebook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ipynb") }

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

package batch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"hypergame/kernel/internal/jupyter/echo"
	"hypergame/kernel/internal/repl"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func same(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	same(t, err, nil)
	return string(text)
}

// read writes a file in a new working directory, and reads it.
func read(t *testing.T, path, text string) (*Document, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "work")
	same(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(path)), 0o777), nil)
	t.Chdir(dir)
	if path != "-" {
		same(t, os.WriteFile(path, []byte(text), 0o600), nil)
	}
	return Read(path, strings.NewReader(text))
}

func mustRead(t *testing.T, path, text string) *Document {
	t.Helper()
	d, err := read(t, path, text)
	same(t, err, nil)
	return d
}

func execute(d *Document, stdin string, options Options) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	err = d.Run(context.Background(), echo.Interpreter{}, &Console{Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &errs}, options)
	return out.String(), errs.String(), err
}

// field returns one field of each cell of a saved notebook, as JSON.
func field(t *testing.T, path, name string) (values []string) {
	t.Helper()
	var notebook struct{ Cells []object }
	same(t, json.Unmarshal([]byte(contents(t, path)), &notebook), nil)
	for _, c := range notebook.Cells {
		text, err := json.Marshal(c[name])
		same(t, err, nil)
		values = append(values, string(text))
	}
	return values
}

// A writer calls a function for each write.
type writer func(text string) error

func (w writer) Write(b []byte) (int, error) { return len(b), w(string(b)) }

func TestScript(t *testing.T) {
	const script = "where\n# %%\n\n\nwhere\nvalue\n#%% two\ndisplay figure\nprogress 1\n# %%not a marker\nprint b\n"
	for path, name := range map[string]string{"sub/a.py": "sub/a.py", "-": "<stdin>"} {
		for _, text := range []string{script, "\uFEFF" + strings.ReplaceAll(script, "\n", "\r\n")} {
			stdout, stderr, err := execute(mustRead(t, path, text), "", Options{})
			same(t, err, nil)
			same(t, stdout, fmt.Sprintf("%s:1 in work\n%[1]s:5 in work\nvalue\nfigure\nb\n", name))
			same(t, stderr, "")
		}
	}
}

func TestScriptBecomesANotebook(t *testing.T) {
	const script = `# ---
# jupyter:
#   kernelspec: {}
# ---

# %% [markdown]
# # Title
#
#     indented

# %% tags=["parameters"]
same

# %% The case n=k+1 slideshow={"slide_type": "slide"} tags=["a", "b"]
same
# %%
# %%

%%go race
package
`
	convert := func(script string) []string {
		_, _, err := execute(mustRead(t, "a.py", script), "", Options{Output: "a.ipynb"})
		same(t, err, nil)
		return field(t, "a.ipynb", "id")
	}
	ids := convert(script)
	same(t, field(t, "a.ipynb", "cell_type"), []string{`"markdown"`, `"code"`, `"code"`, `"code"`})
	same(t, field(t, "a.ipynb", "source"), []string{`["# Title\n","\n","    indented"]`, `["same"]`, `["same"]`, `["%%go race\n","package"]`})
	same(t, field(t, "a.ipynb", "metadata"), []string{
		`{}`, `{"tags":["parameters"]}`, `{"slideshow":{"slide_type":"slide"},"tags":["a","b"],"title":"The case n=k+1"}`, `{}`,
	})
	if ids[1] == ids[2] {
		t.Errorf("two cells have the id %s", ids[1])
	}
	same(t, convert(strings.Replace(script, "# %% [markdown]", "new\n# %% [markdown]", 1))[1:], ids)
}

func TestGoCellAsJupytextWritesIt(t *testing.T) {
	const marker = "print a\n\n# %% magic_args=\"race\" tags=[\"t\"] language=\"go\"\n"
	c := mustRead(t, "a.py", marker+"# func f() {\n#\n# \treturn\n# }\n").cells[1]
	same(t, c.source, "%%go race\nfunc f() {\n\n\treturn\n}")
	same(t, c.firstLine, 3)
	same(t, c.fields["metadata"], object{"tags": []any{"t"}})
	_, err := read(t, "a.py", marker+"# func f() {}\nprint b\n")
	wantError(t, err, "a.py:5: each line of a Go cell")
}

// Python's nbformat wrote the file, with the outputs that its cells must give.
func TestNotebookIsWrittenAsJupyterWould(t *testing.T) {
	want := unixLines(contents(t, "testdata/study.ipynb"))
	stale := strings.NewReplacer(`"execution_count": 1`, `"execution_count": 9`, `"d\n"`, `"stale"`, "Hypergame", "Python 3").Replace(want)
	d := mustRead(t, "study/a.ipynb", "\uFEFF"+strings.ReplaceAll(stale, "\n", "\r\n"))
	_, stderr, err := execute(d, "", Options{Output: "study/a.ipynb", Figures: "new/plots"})
	same(t, err, nil)
	same(t, stderr, "  fail expected\nValueError: expected\n")
	same(t, contents(t, "study/a.ipynb"), want)
	same(t, contents(t, "new/plots/a-001.png"), echo.PNG)
}

func TestOldNotebookGetsIDs(t *testing.T) {
	d := mustRead(t, "a.IPYNB", `{"nbformat": 4, "nbformat_minor": 2, "cells": [
		{"cell_type": "code", "source": "print a\r\nb"}, {"cell_type": "raw", "source": [], "id": "x"},
		{"cell_type": "raw", "source": [], "id": "x"}, {"cell_type": "raw", "source": [], "id": "not valid"}]}`)
	stdout, _, err := execute(d, "", Options{Output: "b.ipynb"})
	same(t, err, nil)
	same(t, stdout, "a\nb\n")
	same(t, field(t, "b.ipynb", "id")[1:], []string{`"x"`, `"e3b0c442"`, `"e3b0c442-1"`}) // the SHA-256 of nothing
	same(t, strings.Contains(contents(t, "b.ipynb"), `"nbformat_minor": 5`), true)
}

func TestFailureEndsTheRunAndIsKept(t *testing.T) {
	for code, name := range map[string]string{"fail no": "ValueError", "panic no": "InternalError"} {
		d := mustRead(t, "a.ipynb", `{"cells": [{"cell_type": "code", "source": "print a\n`+code+`"},
			{"cell_type": "code", "source": "print b", "execution_count": 7, "outputs": [{}]}]}`)
		stdout, stderr, err := execute(d, "", Options{Output: "b.ipynb"})
		failure, _ := errors.AsType[*repl.Error](err)
		same(t, failure.Name, name)
		same(t, stdout, "a\n")
		same(t, strings.HasSuffix(stderr, failure.Error()+"\n"), true)
		same(t, field(t, "b.ipynb", "execution_count"), []string{"1", "null"})
		outputs := field(t, "b.ipynb", "outputs")
		same(t, strings.HasPrefix(outputs[0], `[{"name":"stdout","output_type":"stream","text":["a\n"]},{"ename":"`+name), true)
		same(t, outputs[1], "[]")
	}
}

func TestInterrupt(t *testing.T) {
	for code, want := range map[string]string{"block": "KeyboardInterrupt", "input": "KeyboardInterrupt", "": "interrupted between"} {
		d := mustRead(t, "a.py", "# %% tags=[\"raises-exception\"]\nprint a\n"+code+"\n# %%\nprint b")
		ctx, interrupt := context.WithCancel(t.Context())
		stdin, typist := io.Pipe()
		console := &Console{Stdin: stdin, Stdout: writer(func(string) error { interrupt(); return nil }), Stderr: io.Discard}
		wantError(t, d.Run(ctx, echo.Interpreter{}, console, Options{Output: "a.ipynb"}), want)
		same(t, field(t, "a.ipynb", "execution_count"), []string{"1", "null"})
		interrupt()
		typist.Close()
	}
}

func TestFinishedCellsAreSavedDuringTheRun(t *testing.T) {
	every := checkpointEvery
	checkpointEvery = 0
	defer func() { checkpointEvery = every }()
	var counts []string
	stdout := writer(func(string) error {
		counts = field(t, "a.ipynb", "execution_count")
		return nil
	})
	d := mustRead(t, "a.py", "a\n# %%\nb")
	same(t, d.Run(t.Context(), echo.Interpreter{}, &Console{Stdout: stdout}, Options{Output: "a.ipynb"}), nil)
	same(t, counts, []string{"1", "null"})
}

func TestClosedStdoutEndsTheRun(t *testing.T) {
	console := &Console{Stdout: writer(func(string) error { return io.ErrClosedPipe })}
	err := mustRead(t, "-", "print a\nblock").Run(t.Context(), echo.Interpreter{}, console, Options{})
	wantError(t, err, "closed pipe")
}

func TestInput(t *testing.T) {
	d := mustRead(t, "a.py", "input A? \n# %%\ninput B? \n# %%\ninput C? ")
	stdout, _, err := execute(d, "one\r\ntwo", Options{Output: "a.ipynb"})
	wantError(t, err, "standard input has ended")
	same(t, stdout, "A? one\nB? two\nC? ")
	same(t, strings.Contains(field(t, "a.ipynb", "outputs")[0], `"text":["A? one\n"]`), true)
}

func TestProgressOnATerminal(t *testing.T) {
	var screen strings.Builder
	console := &Console{Stdout: &screen, Stderr: &screen, Columns: func() int { return 6 }}
	d := mustRead(t, "-", "progress ∞ and on\nprogress ab\nprint x\nprogress c")
	same(t, d.Run(t.Context(), echo.Interpreter{}, console, Options{}), nil)
	same(t, screen.String(), "\r∞ and\r"+"\rab   \r"+"\r  \rx\n"+"\rc\r"+"\r \r")
}

func TestBadDestinationFailsBeforeAnyCell(t *testing.T) {
	for want, options := range map[string]Options{
		"must end in .ipynb": {Output: "a.py"},
		"missing":            {Output: "missing/a.ipynb"},
		"a.py":               {Figures: "a.py"},
	} {
		stdout, _, err := execute(mustRead(t, "a.py", "print ran"), "", options)
		wantError(t, err, want)
		same(t, stdout, "")
		same(t, contents(t, "a.py"), "print ran")
	}
}

func TestBadFiles(t *testing.T) {
	for _, test := range [][3]string{
		{"a.py", "a\ncaf\xe9", "a.py:2: this is not UTF-8"},
		{"a.py", "a\x00b\x00", "a.py:1: this is not UTF-8"},
		{"a.py", "\n# %% tags=['x']", "a.py:2: write tags as"},
		{"a.py", `# %% tags=["x", "x"]`, "write tags as"},
		{"a.py", `# %% tags=[[], []]`, "write tags as"},
		{"a.py", "# %% [markdown]\n# text\n\nx = 1", `a.py:4: each line of a markdown cell starts with "#"; a line "# %%" starts`},
		{"a.ipynb", "", "a.ipynb:1: not a notebook"},
		{"a.ipynb", "{\n\"cells\": [\n<<<<<<< HEAD", "a.ipynb:3: not a notebook"},
		{"a.ipynb", `{"cells": []} {}`, "not a notebook"},
		{"a.ipynb", `[]`, "no list of cells"},
		{"a.ipynb", `{"nbformat": 3}`, "notebook format 3"},
		{"a.ipynb", `{"cells": [null]}`, "cell 1 lacks"},
		{"a.ipynb", `{"cells": [{"cell_type": "code", "source": [1]}]}`, "cell 1 lacks"},
	} {
		_, err := read(t, test[0], test[1])
		wantError(t, err, test[2])
	}
}

// Whatever can be read is written as a notebook that reads back the same.
func FuzzDocument(f *testing.F) {
	f.Add("# %% a [md] b=1 tags=[\"c\"]\n# text\u2028\n# %%\ncode")
	f.Add(`{"metadata": 1, "cells": [{"cell_type": "code", "id": 2, "source": ["\\u2028"]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		d, err := parseNotebook("a", []byte(text))
		if err != nil {
			if d, err = parseScript("a", strings.ToValidUTF8(text, "")); err != nil {
				return
			}
		}
		d.prepare()
		first, err := d.encode()
		same(t, err, nil)
		d, err = parseNotebook("a", []byte(first))
		same(t, err, nil)
		d.prepare()
		second, err := d.encode()
		same(t, err, nil)
		same(t, second, first)
	})
}

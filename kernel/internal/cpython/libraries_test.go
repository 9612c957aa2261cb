//go:build unix && jupyter

package cpython_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/repl"
)

func TestScripts(t *testing.T) { celltest.Scripts(t, library.NewSession, "testdata/*.py") }

// A notebook is a session in an empty folder.
type notebook struct {
	*cell.Session
	t *testing.T
}

func newNotebook(t *testing.T) notebook {
	t.Chdir(t.TempDir())
	n := notebook{library.NewSession(), t}
	t.Cleanup(n.Close)
	return n
}

func (n notebook) run(code string) string {
	n.t.Helper()
	return celltest.Run(n.t, n.Session, code)
}

// record runs a cell that must succeed, and returns its output, with its value last.
func (n notebook) record(code string) *celltest.Recorder {
	n.t.Helper()
	front := new(celltest.Recorder)
	value, err := n.Execute(n.t.Context(), repl.Cell{Name: "cell", Code: code}, front)
	if err != nil {
		n.t.Errorf("%s", traceback(err))
	}
	if value != nil {
		front.Display(value)
	}
	return front
}

func traceback(err error) string {
	if failure, ok := errors.AsType[*repl.Error](err); ok {
		return strings.Join(failure.Traceback, "\n")
	}
	return fmt.Sprint(err)
}

func (n notebook) match(got, pattern string) {
	n.t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		n.t.Errorf("want %s, got\n%s", pattern, got)
	}
}

// Each snippet must print what it does in CPython. They share their variables.
func TestSnippetsAgreeWithCPython(t *testing.T) {
	const separator = "# %% "
	text, err := os.ReadFile("testdata/agree.txt")
	if err != nil {
		t.Fatal(err)
	}
	path, err := cpython.Interpreter()
	if err != nil {
		t.Fatal(err)
	}
	python := exec.CommandContext(t.Context(), path, "-X", "utf8", "-")
	python.Dir = t.TempDir()
	python.Env = append(os.Environ(), "MPLBACKEND=agg")
	python.Stdin = strings.NewReader(strings.ReplaceAll(string(text), separator, `print(end="\0") # `))
	python.Stderr = os.Stderr
	output, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(string(output), "\x00")[1:]
	n := newNotebook(t)
	for i, snippet := range strings.Split(string(text), separator)[1:] {
		title, code, _ := strings.Cut(snippet, "\n")
		if diff := cmp.Diff(want[i], n.record(code).Printed); diff != "" {
			t.Errorf("%s (-CPython +ours):\n%s", title, diff)
		}
	}
}

func TestOutputComesInOrder(t *testing.T) {
	n := newNotebook(t)
	n.run("import os, pprint, warnings")
	for range 2 { // each cell gets its warning
		got := n.record(`print(1); pprint.pprint(2); os.system("echo 3; echo 4 >&2"); warnings.warn("five"); print(6)`).Printed
		n.match(got, `^1\n2\n3\n4\nUserWarning: five\n6\n$`)
	}
}

func TestOneTraceback(t *testing.T) {
	n := newNotebook(t)
	code := "import textwrap\ndef test(line):\n    return 1 / 0\ntextwrap.indent('a', '>', test)"
	_, err := n.Execute(t.Context(), repl.Cell{Name: "cell", Code: code}, new(celltest.Recorder))
	n.match(traceback(err), `(?s)cell, line 4\n.*textwrap.py, line \d+, in .*predicate\(line\).*cell, line 3, in test\n.*ZeroDivisionError`)
	if strings.Contains(traceback(err), "hypergame_bridge") {
		t.Error("the traceback shows the server")
	}
}

func TestDisplayAndHelp(t *testing.T) {
	n := newNotebook(t)
	n.run("import matplotlib.pyplot as plt, pandas as pd, sympy\ndf = pd.DataFrame({'heap': [1]})")
	n.match(n.record("df").Displayed[0].Data["text/html"], `<th>heap</th>`)
	n.match(n.record("sympy.sqrt(2)").Displayed[0].Data["text/latex"], `\\sqrt\{2\}`)
	n.run("from IPython.display import Math, display")
	n.match(n.record(`display(Math("x^2"))`).Displayed[0].Data["text/latex"], `x\^2`)
	for _, c := range []struct {
		code     string
		pictures int
	}{
		{"plt.plot([1, 2])", 1},
		{"1", 0},
		{"plt.plot([1]); plt.show(); plt.plot([2]); None", 2},
		{"fig, ax = plt.subplots()\nfig", 1},
		{"fig", 1},
		{"plt.plot([1]); plt.close()", 0},
	} {
		pictures := 0
		for _, output := range n.record(c.code).Displayed {
			if _, err := png.Decode(bytes.NewReader([]byte(output.Data["image/png"]))); err == nil {
				pictures++
			}
		}
		if pictures != c.pictures {
			t.Errorf("%s shows %d pictures, want %d", c.code, pictures, c.pictures)
		}
	}
	for code, want := range map[string]string{"df.he": "heap", "df.heap.cums": "cumsum", "sympy.ntheory.ispr": "isprime", "sympy.factorint(9, lim": "limit="} {
		if matches, _, _ := n.Complete(code, len(code)); !slices.Contains(matches, want) {
			t.Errorf("%s completes to %q, want %s", code, matches, want)
		}
	}
	n.match(n.run("sympy.isprime?"), `^isprime\(n.*\)\n\n.*prime`)
	n.match(n.run("sympy.isprime??"), `def isprime`)
	n.match(n.Inspect("df.head(", 8).Data["text/plain"], `^head\(n`)
	n.match(n.record("%pip --version").Printed, `^pip \d`)
}

// An interrupter interrupts a cell when that prints or shows progress.
type interrupter struct {
	celltest.Recorder
	interrupt func()
}

func (i *interrupter) Print(string)    { i.interrupt() }
func (i *interrupter) Progress(string) { i.interrupt() }

func (n notebook) interrupted(code string) string {
	ctx, cancel := context.WithCancel(n.t.Context())
	defer cancel()
	_, err := n.Execute(ctx, repl.Cell{Name: "cell", Code: code}, &interrupter{interrupt: cancel})
	return traceback(err)
}

// slowLibrary is CPython's, since the cell gives it as text.
const slowLibrary = `import os, runpy
with open("slow.py", "w") as f:
    f.write("""
import os, time
def spin(xs):
    xs.append(1)
    print("started")
    while True: pass
def each(f):
    while True: f()
def deaf(xs):
    while not os.path.exists("enough"):
        try:
            print("started")
            while not os.path.exists("enough"): time.sleep(0.01)
        except KeyboardInterrupt: pass
    xs.append(2)
    os.remove("enough")
""")
spin, each, deaf = map(runpy.run_path("slow.py").get, ["spin", "each", "deaf"])
xs = []
pid = os.getpid()`

func TestInterrupts(t *testing.T) {
	n := newNotebook(t)
	n.run(slowLibrary)
	n.match(n.interrupted("spin(xs)"), `(?s)slow.py, line \d+, in spin.*KeyboardInterrupt: interrupted$`)
	n.match(n.interrupted("each(lambda: print(1))"), `KeyboardInterrupt: interrupted$`)
	n.match(n.interrupted("each(lambda: spin([]))"), `KeyboardInterrupt: interrupted$`)
	n.match(n.run("os.getpid() == pid, xs"), `^\(True, \[1\]\)$`)

	for _, code := range []string{"deaf(xs)", "try:\n    each(lambda: deaf(xs))\nfinally:\n    os.getpid()"} {
		n.match(n.interrupted(code), `KeyboardInterrupt: interrupted`)
		if matches, _, _ := n.Complete("os.", 3); len(matches) > 0 {
			t.Error("Tab has waited for a busy library")
		}
		n.run(`open("enough", "w").close()`)
		n.match(n.run("os.getpid() == pid, xs.pop()"), `^\(True, 2\)$`)
	}

	n.match(n.interrupted("deaf(xs)"), `its next use will wait for it`)
	n.match(n.interrupted("os.getpid()"), `KeyboardInterrupt: interrupted, so CPython has been ended`)
	n.match(n.run("import os\nos.getpid() == pid, xs"), `^\(False, \[1\]\)$`)
}

func TestTheChildEndsWithTheSession(t *testing.T) {
	n := newNotebook(t)
	pid, err := strconv.Atoi(n.run("import os, pathlib\nf = pathlib.Path('unclosed').open('w')\nf.write('flushed')\nos.getpid()"))
	if err != nil {
		t.Fatal(err)
	}
	n.Close()
	if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("the child is still there: %v", err)
	}
	text, _ := os.ReadFile("unclosed")
	n.match(string(text), "^flushed$")
}

func TestWhatIsDroppedIsFreed(t *testing.T) {
	n := newNotebook(t)
	n.run(`import pkgutil, queue, reprlib
objects, links = map(pkgutil.resolve_name, ["hypergame_bridge.results:proxied.objects", "hypergame_bridge.links:by_number"])
kept = queue.SimpleQueue()
kept.put([1])
for i in range(500):
    queue.SimpleQueue().put([i, lambda: i])
    reprlib.repr([[i]])`)
	for deadline := time.Now().Add(time.Minute); ; {
		runtime.GC()
		n.run("len(objects)") // which brings the dropped proxies, and whose end reviews the links
		got := n.run("len(objects) < 50, len(links) < 5")
		if got == "(True, True)" {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("few objects, few links: %s", got)
		}
	}
	n.match(n.run("kept.get()"), `^\[1\]$`)
}

func TestAVersionIsPartOfTheKey(t *testing.T) {
	n := newNotebook(t)
	installed := t.TempDir()
	t.Setenv("PYTHONPATH", installed)
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	for _, answer := range []string{"1", "2"} {
		if err := os.WriteFile(installed+"/oracle.py", []byte("def ask(): return "+answer), 0o666); err != nil {
			t.Fatal(err)
		}
		if answer == "2" {
			_, err := n.Execute(t.Context(), repl.Cell{Code: "sweep(lambda _: ask(), [1])"}, new(celltest.Recorder))
			n.match(traceback(err), `the notebook has the version \w+ of oracle, but`)
			n.Close()
		}
		n.match(n.run(`from oracle import ask; sweep(lambda _: ask(), [0], folder="kept")`), `^\[`+answer+`\]$`)
	}
}

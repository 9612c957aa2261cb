package cell_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/repl"
)

// A notebook runs cells in an empty folder.
type notebook struct {
	*testing.T
	session *cell.Session
}

func newNotebook(t *testing.T) notebook {
	t.Chdir(t.TempDir())
	s := newSession()
	t.Cleanup(s.Close)
	return notebook{t, s}
}

// write takes paths and texts in turn.
func (n notebook) write(files ...string) {
	n.Helper()
	for i := 0; i < len(files); i += 2 {
		if err := errors.Join(os.MkdirAll(filepath.Dir(files[i]), 0o700), os.WriteFile(files[i], []byte(files[i+1]), 0o600)); err != nil {
			n.Fatal(err)
		}
	}
}

// output returns what the cell with an ID prints, followed by its value or its traceback.
func (n notebook) output(id, code string) string {
	var front celltest.Recorder
	out, err := n.session.Execute(n.Context(), repl.Cell{ID: id, Name: "In[1]", Code: code}, &front)
	if failed, ok := errors.AsType[*repl.Error](err); ok {
		return front.Printed + strings.Join(failed.Traceback, "\n")
	}
	if out == nil {
		return front.Printed
	}
	return front.Printed + out.Data["text/plain"]
}

// shows runs a cell, whose ID is its code, and checks its whole output.
func (n notebook) shows(code, want string) {
	n.Helper()
	if got := n.output(code, code); got != want {
		n.Errorf("%s:\n got: %s\nwant: %s", code, got, want)
	}
}

// says is shows for a part of the output.
func (n notebook) says(code, want string) {
	n.Helper()
	if got := n.output(code, code); !strings.Contains(got, want) {
		n.Errorf("%s:\n got: %s\nwant: %s", code, got, want)
	}
}

func TestImportAFile(t *testing.T) {
	n := newNotebook(t)
	n.write("mine.py", `"Mine."
print("ran as", __name__)
k, _hidden = 1, 2
def f(): return k
class A: pass
if __name__ == "__main__":
    k = 100`, "math.py", "pi = 3", "some.py", "__all__ = ['_a']\n_a = b = 1")
	n.shows("import mine\nmine.f(), mine.__doc__, mine.A, mine.f.__module__", "ran as mine\n(1, 'Mine.', <class 'mine.A'>, 'mine')")
	n.shows("from mine import f as g\nload('mine.py', 'f')\nmine.k = 5\nf is g, g()", "(True, 5)")
	n.shows("from mine import *\nfrom some import *\nk, _a", "(5, 1)")
	n.says("_hidden", "NameError")
	n.says("b", "NameError")
	n.shows("import math\nmath.pi > 3", "True")
	n.shows("def late():\n    import mine as again\n    return again\nlate() is mine", "True")
	n.shows("mine?", "module mine\n\nMine.\n\nAttributes: A, f, k")
	n.shows("A??", "class A: pass")
	n.says("from mine import kk", "ImportError: mine does not define kk")
	n.says("import mien", "ModuleNotFoundError: there is no module mien; did you mean mine?")
	n.says("import tensorflow", "ModuleNotFoundError: there is no module tensorflow")
	n.says("import mine.part", "mine is no package")
	n.says("from . import mine", "ImportError: there is no package here")
	matches, _, _ := n.session.Complete(atCursor("import mi¦"))
	same(t, matches, []string{"mine"})
	matches, _, _ = n.session.Complete(atCursor("from mine import ¦"))
	same(t, matches, []string{"A", "f", "k"})
}

func TestImportAPackage(t *testing.T) {
	n := newNotebook(t)
	n.write("games/__init__.py", "from .nim import heaps", "games/nim.py", "from . import shared\nheaps = shared.k + 1",
		"games/shared.py", "k = 1", "games/boards/go.py", "from ..shared import k\nimport stones, top\nname = __name__",
		"games/boards/stones.py", "n = 361", "top.py", "n = 0", "games/broken.py", "import missing")
	n.shows("import games\ngames.heaps, games.nim.__name__", "(2, 'games.nim')")
	n.shows("import games.boards.go\ngo = games.boards.go\ngo.name, go.k, go.stones.n, go.top.n", "('games.boards.go', 1, 361, 0)")
	n.shows("from games.boards import go as other\nimport games.shared as shared\nother is go, shared.k", "(True, 1)")
	n.says("from games import broken", "there is no module missing")
	n.says("from games import nothing", "games does not define nothing")
	n.write("games/shared.py", "k = 5")
	n.shows("import games\ngames.heaps, games.boards.go is go", "(6, True)")
	n.shows("import collections.abc\nfrom collections import abc\nabc is collections.abc and isinstance([], abc.Sized)", "True")
}

func TestImportFollowsSysPath(t *testing.T) {
	n := newNotebook(t)
	n.write("a.py", "at = 'here'", "b.py", "at = 'here'", "first/a.py", "at = 'first'", "last/b.py", "at = 'last'", "last/c.py", "at = 'last'")
	n.shows("import sys\nsys.path.insert(0, 'first')\nsys.path.append('last')\nimport a, b, c\na.at, b.at, c.at", "('first', 'here', 'last')")
}

func TestImportsMayFormACycle(t *testing.T) {
	n := newNotebook(t)
	n.write("even.py", "import odd\ndef test(n): return n == 0 or odd.test(n - 1)", "odd.py", "import even\ndef test(n): return n != 0 and even.test(n - 1)",
		"a.py", "from b import y\nx = 1", "b.py", "from a import x\ny = 1")
	n.shows("import even\neven.test(6), even.test(7)", "(True, False)")
	n.says("import a", "a has not yet defined x, as files import each other in a cycle: a.py → b.py → a.py")
}

func TestAScriptImportsWhatIsBesideIt(t *testing.T) {
	n := newNotebook(t)
	n.write("study/run.txt", "", "study/mine.py", "k = 1", "mine.py", "k = 2")
	out, err := n.session.Execute(t.Context(), repl.Cell{Name: "study/run.txt", Code: "import mine\nmine.k"}, new(celltest.Recorder))
	if err != nil || out.Data["text/plain"] != "1" {
		t.Errorf("got %v, %v", out, err)
	}
}

func TestAnEditedFileRunsAgain(t *testing.T) {
	n := newNotebook(t)
	n.write("mine.py", "print('ran')\nold = 1\n@cache\ndef f(): return 1")
	const code = "import mine\nmine.f()"
	n.shows(code, "ran\n1")
	n.shows(code, "1")
	n.shows("first = mine\ng = cache(lambda: mine.f())\ng()", "1")
	n.write("mine.py", "def f(): return 2\n1 / 0")
	n.says(code, "mine.py, line 2")
	n.shows("mine.f(), mine.old", "(1, 1)")
	n.says(code, "ZeroDivisionError")
	n.write("mine.py", "def f(): return 3")
	n.shows("mine.f()", "1")
	n.shows(code, "3")
	n.shows("g(), first is mine, hasattr(mine, 'old')", "(3, True, False)")
}

func TestAnEditedFileMakesRulesStale(t *testing.T) {
	const original = `
from base import step
K, L = 2, step * 2
def helper(): return K
def rule(): return helper()
def other(): return 0
class Game:
    def rule(self): return 2
`
	edit := func(from, to string) []string { return []string{"mine.py", strings.Replace(original, from, to, 1)} }
	for _, c := range []struct {
		imports, rule string
		edit          []string
		stale         string // the name in the error, or "" for none
	}{
		{"import mine", "mine.rule", edit("return helper()", "return 0"), "rule"},
		{"import mine", "mine.rule", edit("2, step", "3, step"), "K"},
		{"import mine", "lambda: mine.rule()", edit("return K", "return 0"), "helper"},
		{"import mine", "lambda: mine.rule()", edit("return 0", "return 1"), ""},
		{"import mine", "lambda: mine.L", []string{"base.py", "step = 5"}, "L"},
		{"import mine", "mine.Game().rule", edit("return 2", "return 3"), "Game"},
		{"import mine", "mine.Game().rule", edit("return 0", "return 1"), ""},
		{"from mine import rule", "rule", edit("return helper()", "return 0"), "rule"},
		{"from mine import K as N", "lambda: N", edit("2, step", "3, step"), "K"},
		{"from mine import *", "lambda: K", edit("K, L = 2,", "J, L = 2,"), "K"},
		{"from mine import *", "lambda: K", edit("return 0", "return 1"), ""},
		{"load('mine.py', 'rule')", "rule", edit("return K", "return 0"), "helper"},
		{"%run mine.py", "rule", edit("return K", "return 0"), "helper"},
		{"%run mine.py", "rule", edit("", ""), ""},
	} {
		t.Run(c.imports+" "+c.rule, func(t *testing.T) {
			n := newNotebook(t)
			n.write("mine.py", original, "base.py", "step = 1")
			n.shows(c.imports, "")
			n.shows("R = pin("+c.rule+")\nR()", "2")
			n.write(c.edit...)
			n.shows("R()", "2")
			n.shows(c.imports+"\n# in another cell", "")
			if c.stale == "" {
				n.shows("R()", "2")
			} else {
				n.says("R()", "mine.py, which defines "+c.stale+", was edited after the rules that use it were fixed: make the ruleset again")
			}
		})
	}
}

func TestAnEditedFileKeepsItsClass(t *testing.T) {
	const imports = "from mine import A, make"
	for code, want := range map[string]string{
		"class A: pass\ndef make(): return A()":                    "(True, True)",
		"table = []\nclass A: own = table\ndef make(): return A()": "(False, True)",
	} {
		n := newNotebook(t)
		n.write("mine.py", code)
		n.shows(imports, "")
		n.shows("old = A\nR = pin(lambda: A)", "")
		n.write("mine.py", code+"\nmore = 1")
		n.shows(imports, "")
		n.shows("A is old, type(make()) is A", want)
	}
}

func TestANameErrorSaysWhatToImport(t *testing.T) {
	n := newNotebook(t)
	n.write("mine.py", "")
	for name, want := range map[string]string{
		"mine": "import mine", "heapq": "import heapq", "Counter": "from collections import Counter", "dataclass": "from dataclasses import dataclass",
		"sqrt": "from math import sqrt", "Fraction": "from fractions import Fraction", "Optional": "from typing import Optional",
	} {
		n.says(name, "rite "+want)
	}
}

func TestBuiltinsHasAllNames(t *testing.T) {
	n := newNotebook(t)
	n.shows("import builtins as b\nfrom builtins import len as size\nb.point is point, b.KeyError is KeyError, b.map is map, size('ab')", "(True, True, True, 2)")
}

func TestReloadRunsAFileThatHasNotChanged(t *testing.T) {
	t.Chdir(t.TempDir())
	celltest.Script(t, newSession(), "reload", `
with open("counter.py", "w") as f:
    f.write("seen = []")
import counter, importlib
counter.seen.append(1)
import counter
counter.seen[:], importlib.reload(counter).seen, importlib.reload(math) is math
# => ([1], [], True)
`)
}

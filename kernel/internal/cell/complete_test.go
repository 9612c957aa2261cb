package cell_test

import (
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/repl"
)

// atCursor removes the ¦ that marks the cursor.
func atCursor(marked string) (code string, cursor int) {
	return strings.Replace(marked, "¦", "", 1), strings.Index(marked, "¦")
}

const definitions = `
def walk(start, by=(1, 2), *rest, far=False, **more):
    """Walks.

    Slowly."""
xs = []
`

func TestComplete(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, definitions)
	for marked, want := range map[string]string{
		"'😀' + sor¦ted":                    "sor: sorted",
		"wh¦":                              "wh: while",
		"xs.co¦":                           "co: copy count",
		"origin.¦":                         ": broken moved",
		"origin.broken.¦":                  ": ",
		"walk().co¦":                       "co: ",
		"figure([1], wi¦":                  "wi: width= with",
		"walk(len(xs), fa¦":                "fa: far= fail",
		"origin.moved(by¦":                 "by: by= bytearray bytes",
		"heaps = 1\nhea¦":                  "hea: heaps",
		"'sor¦":                            "sor: ",
		"read('testdata/pi¦":               "pi: pin.py",
		"load('testd¦":                     "testd: testdata/",
		"from itertools import chain, pa¦": "pa: pairwise",
		"import collections.a¦":            "a: abc",
		"x = 1\n%ti¦":                      "ti: time timeit",
		"import fr¦":                       "fr: fractions",
		"echo(1).app¦":                     "app: append",
		"# sor¦":                           ": ",
		"builtins.enumerat¦)":              "enumerat: enumerate",
	} {
		code, cursor := atCursor(marked)
		matches, start, end := s.Complete(code, cursor)
		same(t, code[start:end]+": "+strings.Join(matches, " "), want)
	}
}

func TestCompleteRunsNoCode(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, "calls = []\nR = pin(lambda: calls.append(1) or origin)")
	matches, _, _ := s.Complete("R.result.mo", 11)
	same(t, len(matches), 0)
	same(t, celltest.Run(t, s, "len(calls), R.result, len(calls)"), "(0, point(0, 0), 1)")
}

func TestInspect(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, definitions)
	const walk = "walk(start, by=(1, 2), *rest, far=False, **more)\n\nWalks.\n\nSlowly."
	for marked, want := range map[string]string{
		"wa¦lk":                  walk,
		"¦walk":                  walk,
		"walk(len(xs), [1, ¦":    walk,
		"walk(xs¦":               walk,
		"walk(point¦":            "point(x, y)\n\nA point.",
		"1 + origin.moved(by=¦)": "moved(by=1)\n\nMoves right.",
		"origin¦":                "point: point(0, 0)\n\nAttributes: broken, moved",
	} {
		if help := s.Inspect(atCursor(marked)); help == nil {
			t.Errorf("no help for %s", marked)
		} else {
			same(t, help.Data["text/plain"], want)
		}
	}
	if help := s.Inspect(atCursor("unknown¦")); help != nil {
		t.Errorf("got %v", help)
	}
	same(t, celltest.Run(t, s, "walk?"), walk)
	same(t, celltest.Run(t, s, "?walk\n"), walk)
	same(t, celltest.Run(t, s, "# what is it?\nwalk? # this"), walk)
	same(t, celltest.Run(t, s, "1 # really?"), "1")
}

const classes = `
from functools import cached_property, wraps
calls = []
class Lazy:
    def __get__(self, x, owner): calls.append("descriptor")
class Meta(type):
    @property
    def size(cls): calls.append("metaclass")
class Base: pass
def logged(f):
    @wraps(f)
    def wrapper(*args): return f(*args)
    return wrapper

@(lambda cls: cls)
class Board(Base, metaclass=Meta):
    """A board.

    It is square."""
    lazy = Lazy()
    def __init__(self, side, wrap=False): self.cells, self._side = [], side
    def __getattr__(self, name): calls.append(name)
    def __repr__(self): calls.append("repr")
    def __dir__(self): calls.append("dir")
    @property
    def area(self):
        "The number of cells."
        calls.append("property")
    @cached_property
    def rim(self): calls.append("cached")
    @logged
    def place(self, row, column=0):
        "Puts a stone."
b = Board(3)
import math
`

func TestCompleteOnClasses(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, classes)
	for marked, want := range map[string]string{
		"b.¦":              "area cells lazy place rim",
		"b._s¦":            "_side",
		"b.cells.app¦":     "append",
		"Board.pl¦":        "place",
		"Board(3).pl¦":     "place",
		"Board(3, wra¦":    "wrap= wraps",
		"b.place(col¦":     "column=",
		"b.place(sel¦":     "",
		"math.isq¦":        "isqrt",
		"b.area.¦":         "",
		"b.rim.¦":          "",
		"b.lazy.¦":         "",
		"b.anything.¦":     "",
		"Board.lazy.¦":     "",
		"Board.size.¦":     "",
		"b.place(1).real¦": "",
	} {
		matches, _, _ := s.Complete(atCursor(marked))
		if got := strings.Join(matches, " "); got != want {
			t.Errorf("%s: got %q, want %q", marked, got, want)
		}
	}
	same(t, celltest.Run(t, s, "calls"), "[]")
}

func TestHelpOnClasses(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, classes)
	for code, want := range map[string]string{
		"Board?":       "class Board(side, wrap=False), which inherits from Base\n\nA board.\n\nIt is square.\n\nAttributes: area, lazy, place, rim",
		"b?":           "Board: Board(cells=[], _side=3)\n\nA board.\n\nIt is square.\n\nAttributes: area, cells, lazy, place, rim",
		"b.place?":     "place(row, column=0)\n\nPuts a stone.",
		"Board.place?": "place(self, row, column=0)\n\nPuts a stone.",
		"b.area?":      "property\n\nThe number of cells.",
		"b.place??":    "@logged\ndef place(self, row, column=0):\n    \"Puts a stone.\"",
		"Base??":       "class Base: pass",
		"??Board":      classes[strings.Index(classes, "@(lambda"):strings.Index(classes, "\nb = Board")],
		"point??":      "point(x, y)\n\nA point.",
	} {
		same(t, celltest.Run(t, s, code), want)
	}
	same(t, s.Inspect(atCursor("b.place(b¦")).Data["text/plain"], "place(row, column=0)\n\nPuts a stone.")
	same(t, failure(t.Context(), t, s, "b.arae?").Message, "Board has no attribute arae; did you mean area?")
	same(t, celltest.Run(t, s, "calls"), "[]")
}

func TestIsComplete(t *testing.T) {
	for code, want := range map[string]string{
		"":                              "complete",
		"x = 1":                         "complete",
		"f?":                            "complete",
		"x = [1,\n  2]":                 "complete",
		"if x:\n  pass\n":               "complete",
		"if x: # why":                   "incomplete    ",
		"if x:\n  for y in z:":          "incomplete      ",
		"if x:\n  f(1,\n       2)":      "incomplete  ",
		"f(1,":                          "incomplete",
		"x = 1 + \\":                    "incomplete",
		"'''a\nb":                       "incomplete",
		"%%go r\ntype P int\n":          "incomplete",
		"%%go r\ntype P int\n\n":        "complete",
		"try:\n  f()":                   "incomplete  ",
		"class A:":                      "incomplete    ",
		"class A:\n  x = 1":             "incomplete  ",
		"class A:\n  x = 1\n":           "complete",
		"class A:\n  @property":         "incomplete  ",
		"with a as b:\n  try:\n    f()": "incomplete    ",
		"with a as b: f()":              "complete",
		"match x:\n  case 1:":           "incomplete      ",
		"match x:\n  case 1: f()":       "incomplete  ",
		"match x:\n  case 1: f()\n":     "complete",
		"match = 1":                     "complete",
		"%time f()":                     "complete",
		"!echo (":                       "complete",
		"@cache":                        "incomplete",
		"'a":                            "invalid",
		"import = 7q":                   "invalid",
	} {
		status, indent := newSession().IsComplete(code)
		if status+repl.Completeness(indent) != repl.Completeness(want) {
			t.Errorf("%q: got %s and %q, want %q", code, status, indent, want)
		}
	}
}

func TestReference(t *testing.T) {
	page := cell.Reference([]bind.Topic{{Name: "Games", Builtins: []bind.Builtin{{Signature: "nim(*heaps)", Doc: "Nim.", Example: "nim(1)"}}}})
	for _, want := range []string{"| Games | [nim](#nim) |", "## Games\n\n### nim\n\n`nim(*heaps)`\n\nNim.\n\n```python\nnim(1)\n```\n"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}

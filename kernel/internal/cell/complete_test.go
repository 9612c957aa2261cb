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
		"figure([1], wi¦":                  "wi: width=",
		"walk(len(xs), fa¦":                "fa: far= fail",
		"origin.moved(by¦":                 "by: by= bytes",
		"heaps = 1\nhea¦":                  "hea: heaps",
		"'sor¦":                            "sor: ",
		"read('testdata/pi¦":               "pi: pin.py",
		"load('testd¦":                     "testd: testdata/",
		"from itertools import chain, pa¦": "pa: pairwise",
		"import fr¦":                       "fr: fractions",
		"dir(xs).app¦":                     "app: append",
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

func TestIsComplete(t *testing.T) {
	for code, want := range map[string]string{
		"":                         "complete",
		"x = 1":                    "complete",
		"f?":                       "complete",
		"x = [1,\n  2]":            "complete",
		"if x:\n  pass\n":          "complete",
		"if x: # why":              "incomplete    ",
		"if x:\n  for y in z:":     "incomplete      ",
		"if x:\n  f(1,\n       2)": "incomplete  ",
		"f(1,":                     "incomplete",
		"x = 1 + \\":               "incomplete",
		"'''a\nb":                  "incomplete",
		"%%go r\ntype P int\n":     "incomplete",
		"%%go r\ntype P int\n\n":   "complete",
		"try:\n  f()":              "incomplete  ",
		"@cache":                   "incomplete",
		"'a":                       "invalid",
		"import = 7q":              "invalid",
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

package convenience_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/convenience"
	"hypergame/kernel/internal/repl"
)

// A symbol sums to the list of the terms, and has a form in TeX.
type symbol struct{}

var symbolType = object.NewType("symbol")

func (symbol) Type() *object.Type { return symbolType }

func (symbol) TeX() string { return `$\omega$` }

func (symbol) Sum(_ context.Context, items []object.Value) (object.Value, error) {
	return object.NewList(items), nil
}

func (symbol) String() string { return "omega" }

func newSession() *cell.Session {
	s := cell.NewSession(convenience.Topic())
	s.Set("omega", symbol{})
	return s
}

func TestExamples(t *testing.T) { celltest.Examples(t, newSession, convenience.Topic()) }

func TestScripts(t *testing.T) { celltest.Scripts(t, newSession, "testdata/*.py") }

func TestSave(t *testing.T) {
	t.Chdir(t.TempDir())
	celltest.Run(t, newSession(), `
t = table([("=1+1", -2, omega), ("*2", 0.5, "a,b"), ("-1/2", None), ("[50%_\\]", 3, "∞{1} < x")], header=["@g", "n", "note"])
t.save("t.csv")
t.save("t.TEX")`)
	for path, want := range map[string]string{
		"t.csv": "'@g,n,note\n'=1+1,-2,omega\n*2,0.5,\"a,b\"\n'-1/2,,\n[50%_\\],3,∞{1} < x\n",
		"t.TEX": `\begin{tabular}{lrl}
\hline
@g & n & note \\
\hline
=1+1 & $-$2 & $\omega$ \\
{}*2 & 0.5 & a,b \\
-1/2 & None &  \\
{}[50\%\_\textbackslash{}] & 3 & \ensuremath{\infty}\{1\} \ensuremath{<} x \\
\hline
\end{tabular}
`} {
		got, err := os.ReadFile(path)
		if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", path, err, diff)
		}
	}
}

func TestDisplay(t *testing.T) {
	var front celltest.Recorder
	code := `display(table([["<b>" * 1000] * 500] * 500), markdown("*a*")); help(); help(math.comb)`
	if _, err := newSession().Execute(t.Context(), repl.Cell{Code: code}, &front); err != nil {
		t.Fatal(err)
	}
	page := front.Displayed[0].Data["text/html"]
	if strings.Contains(page, "<b>") || !strings.Contains(page, "500 rows × 500 columns") || strings.Count(page, "<td") != 51*21 {
		t.Errorf("the table is not escaped and cut short:\n%.500s", page)
	}
	for i, want := range []string{"*a*", "**Conveniences**: `display`", "`comb(n, k)`"} {
		if got := front.Displayed[i+1].Data["text/markdown"]; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to start with %q", got, want)
		}
	}
}

package winning_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/repl"
)

// nimRules print when they are asked about the start, and keep a memo. The heaps 9, 7, 5, 3
// and 8 are lost, and are won if at most two can be taken.
const nimRules = `
memo = {}
def moves(p):
    if p == (9, 7, 5, 3, 8):
        print("asked")
    if p not in memo:
        memo[p] = [p[:i] + (k,) + p[i + 1:] for i in range(5) for k in range(max(p[i] - most, 0), p[i])]
    return memo[p]
R = ruleset(moves)
`

// inNewSession returns what a cell prints, and then its error.
func inNewSession(t *testing.T, code string) string {
	t.Helper()
	s := library.NewSession()
	defer s.Close()
	var out printed
	if _, err := s.Execute(t.Context(), repl.Cell{Code: code}, &out); err != nil {
		return out.text + err.Error()
	}
	return out.text
}

type printed struct {
	celltest.Recorder
	text string
}

func (p *printed) Print(text string) { p.text += text }

func TestAFolderServesTheSameRulesOnly(t *testing.T) {
	question := fmt.Sprintf("print(outcome(R(9, 7, 5, 3, 8), folder=%q))", t.TempDir())
	for _, c := range []struct {
		most          int
		before, wants string
		asked         bool
	}{
		{9, "", "lose", true},
		{9, "", "lose", false},
		{9, "outcome(R(1, 1, 1, 1, 1))\n", "lose", false}, // which fills the memo
		{2, "", "win", true},
		{9, "", "lose", false},
	} {
		got := inNewSession(t, fmt.Sprint("most = ", c.most, nimRules, c.before, question))
		if !strings.HasSuffix(got, c.wants+"\n") || strings.Contains(got, "asked") != c.asked {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAFolderThatCannotServeIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for code, want := range map[string]string{
		fmt.Sprintf("outcome(nim(3), folder=%q)", file):                                              "not a directory",
		fmt.Sprintf("outcome(ruleset(lambda n: read_text('x').split())(3), folder=%q)", t.TempDir()): "read it before",
		`outcome(nim(3), folder="")`:                                                                 "empty string",
	} {
		if got := inNewSession(t, code); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", code, got)
		}
	}
}

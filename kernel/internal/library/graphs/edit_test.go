package graphs_test

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/repl"
)

func TestAnEditedCellMakesARulesetStale(t *testing.T) {
	const (
		takeTwo   = "def take(n): return [n - k for k in (1, 2) if k <= n]\n"
		takeThree = "def take(n): return [n - k for k in (1, 2, 3) if k <= n]\n"
		takeSteps = "def take(n): return [n - k for k in steps if k <= n]\n"
		withMemo  = "memo = {}\ndef take(n): return memo.setdefault(n, [n - k for k in (1, 2) if k <= n])\n"
		stale     = "was edited after the rules that use it were fixed: make the ruleset again"
		old       = "'lose'"
	)
	tests := []struct {
		name, first, id, again, want string
	}{
		{"the rule", takeTwo, "a", takeThree, "take " + stale},
		{"a cached rule", "@cache\n" + takeTwo, "a", "@cache\n" + takeThree, "take " + stale},
		{"its data", "steps = [1, 2]\n" + takeSteps, "a", "steps = [1, 3]\n" + takeSteps, "steps " + stale},
		{"a helper", "def step(): return 2\ntake = lambda n: [n - k for k in (1, step()) if k <= n]",
			"a", "def step(): return 3\ntake = lambda n: [n - k for k in (1, step()) if k <= n]", "step " + stale},
		{"a closure", "def upto(m): return lambda n: range(max(n - m, 0), n)\ntake = upto(2)",
			"a", "def upto(m): return lambda n: range(max(n - m, 0), n)\ntake = upto(3)", "take " + stale},
		{"something else", "steps = [1, 2]\n" + takeSteps, "a", "x = 1\nsteps = [1, 2]\n" + takeSteps, old},
		{"something beside a memo", withMemo, "a", "x = 1\n" + withMemo, old},
		{"nothing", takeTwo, "a", takeTwo, old},
		{"another cell", takeTwo, "other", takeThree, old},
		{"a cell with no ID", takeTwo, "", takeThree, old},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := library.NewSession()
			defer s.Close()
			run := func(id, code string) string {
				out, err := s.Execute(t.Context(), repl.Cell{ID: id, Code: code}, new(celltest.Recorder))
				if out == nil {
					return fmt.Sprint(err)
				}
				return out.Data["text/plain"]
			}
			run("a", test.first)
			run("a", test.first)
			run("b", "T = ruleset(take)\ng = T(6)")
			if got := run("c", "outcome(g)"); got != old {
				t.Fatalf("before the edit: got %s", got)
			}
			run(test.id, test.again)
			for _, question := range []string{"outcome(T(6))", "outcome(g)", "outcome(-g + 0)", "solve(T, box=7)[6]"} {
				if got := run("c", question); !strings.HasSuffix(got, test.want) {
					t.Errorf("%s: got %s, want %s", question, got, test.want)
				}
			}
			if got := run("b", "T = ruleset(take)\nT(6).position"); got != "6" {
				t.Errorf("made again: got %s", got)
			}
		})
	}
}

func TestAClassOfPositionsIsPinned(t *testing.T) {
	const (
		class = `
from dataclasses import dataclass, replace
@dataclass(frozen=True)
class Heap:
    size: int
    most = 2
    def moves(self): return [replace(self, size=n) for n in range(max(self.size - self.most, 0), self.size)]
`
		ask = "outcome(T(Heap(6)))"
	)
	for change, want := range map[string]string{
		"x = 1" + class:                         "'lose'",
		strings.Replace(class, "= 2", "= 3", 1): "make the ruleset again",
		"Heap.most = 3":                         "Heap was changed in place",
	} {
		s := library.NewSession()
		defer s.Close()
		got := ""
		for _, c := range []repl.Cell{{ID: "a", Code: class}, {Code: "T = ruleset(lambda p: p.moves())\n" + ask}, {ID: "a", Code: change}, {Code: ask}} {
			out, err := s.Execute(t.Context(), c, new(celltest.Recorder))
			got = fmt.Sprint(out, err)
		}
		if !strings.Contains(got, want) {
			t.Errorf("after %s: got %s, want %s", change, got, want)
		}
	}
}

func TestASilentCellKeepsTheLastValue(t *testing.T) {
	s := library.NewSession()
	defer s.Close()
	celltest.Run(t, s, "1")
	if _, err := s.Execute(t.Context(), repl.Cell{Code: "2", Silent: true}, new(celltest.Recorder)); err != nil {
		t.Fatal(err)
	}
	if got := celltest.Run(t, s, "_"); got != "1" {
		t.Errorf("_ is %s", got)
	}
}

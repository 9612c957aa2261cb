package winning_test

import (
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/repl"
)

func TestScripts(t *testing.T) { celltest.Scripts(t, library.NewSession, "testdata/*.py") }

// 0 is won in 21 moves. A quicker win might lie below -2, where the rule soon fails.
func TestUnprovedPlayGetsANote(t *testing.T) {
	const rule = `R = ruleset(lambda n: [-2, 21, -1] if n == 0 else list(range(1, 20, 2)) if n == -1 else
    fail("too far") if n < -1000 else [2 * n, 2 * n - 1] if n < 0 else [n - 1][:n - 1])
`
	for call, want := range map[string]int{"best_move(R(0))": 1, "playout(R(0))": 1, "playout(R(21))": 0} {
		s, front := library.NewSession(), new(celltest.Recorder)
		_, err := s.Execute(t.Context(), repl.Cell{Name: "cell", Code: rule + call}, front)
		s.Close()
		if err != nil || strings.Count(front.Printed, "note: ") != want {
			t.Errorf("%s printed %q; %v", call, front.Printed, err)
		}
	}
}

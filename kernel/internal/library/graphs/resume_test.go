package graphs_test

import (
	"context"
	"fmt"
	"testing"

	"hypergame/games/job"
	"hypergame/internal/resume"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/memory"
	"hypergame/kernel/internal/repl"
)

// An interrupter interrupts its cell when that prints.
type interrupter struct {
	celltest.Recorder
	interrupt context.CancelFunc
}

func (i *interrupter) Print(string) { i.interrupt() }

func TestInterruptedWorkGoesWhenMemoryIsShort(t *testing.T) {
	for _, question := range []string{"explore(R(0, pad))", "value(S(0, pad))"} {
		s := library.NewSession()
		s.Set("pad", object.String(fmt.Sprintf("%1000s", "")))
		celltest.Run(t, s, `def moves(p):
    if p[0] == 20000: print()
    return [(p[0] + 1, pad)]
R = ruleset(moves)
S = ruleset(left=moves, right=moves, parts=lambda p: [p])`)
		resume.Forget()
		memory.Release()
		before := job.InUse()

		ctx, cancel := context.WithCancel(t.Context())
		if _, err := s.Execute(ctx, repl.Cell{Code: question}, &interrupter{interrupt: cancel}); err == nil {
			t.Fatalf("%s was not interrupted", question)
		}
		cancel()
		if err := memory.Check(before + 10<<20); err != nil { // the positions take twice that
			t.Errorf("after %s: %v", question, err)
		}
		s.Close()
	}
}

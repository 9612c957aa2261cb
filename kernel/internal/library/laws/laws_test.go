package laws_test

import (
	"context"
	"regexp"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/repl"
)

func TestScripts(t *testing.T) { celltest.Scripts(t, library.NewSession, "testdata/*.py") }

// interrupter ends a cell when it prints.
type interrupter struct {
	celltest.Recorder
	cancel func()
}

func (i *interrupter) Print(string) { i.cancel() }

func TestAnInterruptSaysHowFarItGot(t *testing.T) {
	s := library.NewSession()
	defer s.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	code := "def law(n):\n  while n == 7: print(n)\n  return True\nrefute(law, range(100))"
	_, err := s.Execute(ctx, repl.Cell{Name: "In[1]", Code: code}, &interrupter{cancel: cancel})
	if err == nil || !regexp.MustCompile("^KeyboardInterrupt: .*among the first 7 tuples").MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
}

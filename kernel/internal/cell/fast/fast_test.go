package fast

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/x86"
	"hypergame/kernel/internal/repl"
)

// A trial holds the two tiers against each other.
type trial struct {
	*testing.T
	*cell.Session
	compiled, asked int // of the calls that succeed in the interpreter
}

func newTrial(t *testing.T) *trial {
	tr := &trial{T: t}
	tr.Session = cell.NewSession(bind.Topic{Builtins: []bind.Builtin{{Signature: "compare(rule, starts)", Impl: tr.compare}}})
	tr.SetBudget(1 << 28) // a wild function may repeat a string 2³¹ times
	t.Cleanup(tr.Close)
	return tr
}

// compare asks a rule, whose one option is a string, about some pairs. It fails if
// the compiled rule, with machine code or without, answers otherwise than the interpreter.
func (tr *trial) compare(ctx context.Context, rule object.Callable, starts [][]int64) error {
	var from []graph.Position
	for _, start := range starts {
		from = append(from, graph.Ints(start...))
	}
	pinned := interp.From(ctx).Pin(rule)
	var out, portable graph.Options
	return pinned.Run(func() error {
		for translateAt, out := range map[time.Duration]*graph.Options{0: &out, math.MaxInt64: &portable} {
			r := NewRule(pinned, rule, nil, Options)
			r.off, r.steps, r.translateAt = false, 1<<20, translateAt
			for _, p := range from {
				r.tryAt = 0 // whatever the setbacks
				if err := r.Ask(ctx, []graph.Position{p}, out, func(graph.Position, object.Value) error { return nil }); err != nil {
					return err
				}
			}
			if r.machines != nil && (r.machines[0].code != nil) != (x86.Supported && translateAt == 0) {
				return errors.New("the rule did not run in the way asked for")
			}
		}
		for i, start := range starts {
			version, got := pinned.Version(), out.Of(i)
			if !slices.Equal(got, portable.Of(i)) {
				return fmt.Errorf("at %v, in machine code: %s\nwithout: %s", start, got, portable.Of(i))
			}
			want, err := tr.Call(rule, object.Tuple{object.MakeInt(start[0]), object.MakeInt(start[1])})
			if err == nil {
				tr.asked++
			}
			if len(got) > 0 {
				tr.compiled++
				if text, _ := got[0].Text(); err != nil || want.(*object.List).Items[0] != object.String(text) || pinned.Version() != version {
					return fmt.Errorf("at %v, compiled: %s\ninterpreted: %s, %w", start, text, want, err)
				}
			}
			if pinned.Version() != version { // the other answers are of the constants as they were
				break
			}
		}
		return nil
	})
}

// expect fails unless the compiled tier answered a share of the calls: to bail out is never wrong.
func (tr *trial) expect(percent int) {
	tr.Logf("%d of %d calls were compiled", tr.compiled, tr.asked)
	if 100*tr.compiled < percent*tr.asked || tr.asked == 0 {
		tr.Errorf("want %d%% of them", percent)
	}
}

func TestGeneratedFunctionsAgreeWithTheInterpreter(t *testing.T) {
	tr := newTrial(t)
	g := celltest.Generator{Random: rand.New(rand.NewPCG(*celltest.Seed, 2)), Wild: true}
	for range *celltest.Programs {
		code := celltest.Prelude + g.Function() +
			"compare(lambda p: [repr(f(p))], [(4, 1), (0, 0), (-5, 3), (2, -2), (9, 4), (1 << 31, -1), ((1 << 62) - 1, 7), (-1 << 62, 2)])"
		if _, err := tr.Execute(t.Context(), repl.Cell{Code: code}, new(celltest.Recorder)); err != nil {
			t.Fatalf("%s\n%v", strings.TrimPrefix(code, celltest.Prelude), err)
		}
	}
	tr.expect(85)
}

func TestWrittenCellsAgreeWithTheInterpreter(t *testing.T) {
	text, err := os.ReadFile("../testdata/cpython.txt")
	if err != nil {
		t.Fatal(err)
	}
	tr, blocks := newTrial(t), strings.Split(strings.TrimSpace(string(text)), "\n\n")
	for _, block := range slices.Concat(strings.Split(blocks[0], "\n")[1:], blocks[1:]) {
		lines := strings.Split(block, "\n")
		last := lines[len(lines)-1]
		if strings.Contains(last, "import ") {
			celltest.Run(t, tr.Session, last)
		} else if !strings.HasPrefix(last, " ") && !strings.HasPrefix(last, "raise") {
			lines[len(lines)-1] = "return [repr((" + last + "))]"
			celltest.Run(t, tr.Session, "def f(p):\n    "+strings.Join(lines, "\n    ")+"\ncompare(f, [(0, 0)])")
		}
	}
	tr.expect(50)
}

func TestHeapsAndBisectionAreCompiled(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, `
import heapq
from bisect import bisect_left, insort
def f(p):
    a, b = p
    heap, row = [(a * k % 7, k) for k in range(b)], []
    heapq.heapify(heap)
    heapq.heappush(heap, (a, 0))
    while heap:
        insort(row, heapq.heappop(heap)[1] % 5)
    return [repr((row, bisect_left(row, a), bisect_left(row, 4, key=lambda x: 2 * x)))]
compare(f, [(3, 9), (0, 0), (2, 30)])`)
	tr.expect(100)
}

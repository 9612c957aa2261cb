package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/arena/jit"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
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

// compare calls a function, which returns a list of one string, on some pairs. It fails if a
// machine, with machine code or without, answers otherwise than the interpreter.
func (tr *trial) compare(ctx context.Context, f object.Callable, pairs [][]int64) error {
	var args []object.Value
	for _, pair := range pairs {
		args = append(args, object.Tuple{object.MakeInt(pair[0]), object.MakeInt(pair[1])})
	}
	pinned := interp.From(ctx).Pin(f)
	return pinned.Run(func() error {
		p, err := Compile(ctx, pinned.Machine(), []object.Callable{f}, nil, 1<<26)
		if err != nil {
			return err
		}
		portable := callOnAll(ctx, p, args)
		if p.Translate() != jit.Supported {
			return errors.New("the program has not been translated")
		}
		version := pinned.Version()
		for i, got := range callOnAll(ctx, p, args) {
			if got != portable[i] {
				return fmt.Errorf("at %v, in machine code: %v\nwithout: %v", pairs[i], got, portable[i])
			}
			want, err := tr.Call(f, args[i])
			if err == nil {
				tr.asked++
			}
			if got != nil {
				tr.compiled++
				if err != nil || want.(*object.List).Items[0] != got || pinned.Version() != version {
					return fmt.Errorf("at %v, compiled: %v\ninterpreted: %s, %w", pairs[i], got, want, err)
				}
			}
			if pinned.Version() != version { // the other answers are of the constants as they were
				break
			}
		}
		return nil
	})
}

// callOnAll returns the first item of each result of a program's function, or nil where it bails out.
func callOnAll(ctx context.Context, p *Program, args []object.Value) []object.Value {
	m := NewMachine(p)
	results := make([]object.Value, len(args))
	for i, arg := range args {
		m.Run(ctx, func() {
			m.Reset()
			results[i] = m.Box(m.View(m.Call(p.Roots[0], m.Unbox(arg)))[0])
		})
	}
	return results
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

func TestGroupbyIsCompiled(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, `
from itertools import groupby, islice
def f(p):
    a, b = p
    items = [k * k % a for k in range(b)]
    whole = [(key, list(run)) for key, run in groupby(items)]
    begun = [(key, list(islice(run, 2))) for key, run in groupby(items, key=lambda x: x < 2)]
    stale = [list(run) for _, run in list(groupby(items))]
    return [repr((whole, begun, stale))]
compare(f, [(3, 9), (1, 0), (1, 4), (8, 30)])`)
	tr.expect(100)
}

// These methods are written in Python.
func TestRareMethodsAreCompiled(t *testing.T) {
	tr := newTrial(t)
	celltest.Run(t, tr.Session, `
def f(p):
    s = "xo." * p[0] + "ox" * p[1]
    return [repr((s.partition("."), s.rpartition("o"), s.center(12, "-"), s.zfill(9), s.removeprefix("xo"), s.rsplit(".", 1), s.title()))]
compare(f, [(2, 1), (0, 0), (0, 3)])`)
	tr.expect(100)
}

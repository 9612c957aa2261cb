package cell_test

import (
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/repl"
)

const knightRule = `
N = 1000
STEPS = [(-2, 1), (-2, -1), (-1, -2), (1, -2), (0, 1), (1, 0)]
def moves(p):
    a, b = p
    if (a * 7 + b * 3) % 11 == 5:
        return []
    return [(a + x, b + y) for x, y in STEPS if 0 <= a + x and a + x < N and 0 <= b + y and b + y < N]
`

func benchmarkRule(b *testing.B, call func(starlark.Value) (starlark.Value, error)) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := call(starlark.Tuple{starlark.MakeInt(i % 1000), starlark.MakeInt(i / 1000 % 1000)}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRule(b *testing.B) {
	b.Run("rewritten", func(b *testing.B) {
		s := newSession()
		celltest.Run(b, s, knightRule+"R = pin(moves)")
		rule := cell.Local[lastPin](s).rule
		_ = rule.pinned.Run(func() error {
			benchmarkRule(b, func(p starlark.Value) (starlark.Value, error) { return s.Call(rule.fn, p) })
			return nil
		})
	})
	b.Run("plain", func(b *testing.B) {
		thread := new(starlark.Thread)
		globals, err := starlark.ExecFileOptions(new(syntax.FileOptions), thread, "rule", knightRule, nil)
		if err != nil {
			b.Fatal(err)
		}
		benchmarkRule(b, func(p starlark.Value) (starlark.Value, error) {
			return starlark.Call(thread, globals["moves"], starlark.Tuple{p}, nil)
		})
	})
}

func BenchmarkTrivialCell(b *testing.B) {
	s := newSession()
	for b.Loop() {
		if _, err := s.Execute(b.Context(), repl.Cell{Code: "1 + 1"}, new(celltest.Recorder)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFirstCell(b *testing.B) {
	for b.Loop() {
		s := newSession()
		celltest.Run(b, s, "len([])")
		s.Close()
	}
}

// A small Run must cost the same whatever the size of the rule's table.
func BenchmarkRunWithLargeTable(b *testing.B) {
	s := newSession()
	celltest.Run(b, s, "table = {i: [i] for i in range(1000000)}\nR = pin(lambda p: table[p])")
	rule := cell.Local[lastPin](s).rule
	benchmarkRule(b, func(starlark.Value) (starlark.Value, error) {
		return rule.CallInternal(nil, starlark.Tuple{starlark.MakeInt(1)}, nil)
	})
}

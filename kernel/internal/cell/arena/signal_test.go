package arena

import (
	"context"
	"io"
	"runtime"
	"runtime/pprof"
	"slices"
	"sync"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/arena/jit"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// Both the collector and the profiler stop a goroutine by a signal, and then look at where it
// is. Go knows nothing about machine code, and must leave it unharmed.
func TestMachineCodeUnderTheCollectorAndTheProfiler(t *testing.T) {
	if !jit.Supported {
		t.Skip("this system runs no machine code")
	}
	if err := pprof.StartCPUProfile(io.Discard); err == nil { // or else go test has started one
		defer pprof.StopCPUProfile()
	}
	ctx, stop := context.WithCancel(t.Context())
	var collector sync.WaitGroup
	collector.Go(func() {
		for ctx.Err() == nil {
			runtime.GC()
		}
	})
	defer collector.Wait()
	defer stop()

	const positions, rounds = 64, 20_000
	ask := func(ctx context.Context, rule object.Callable) error {
		var args []object.Value
		for n := range positions {
			args = append(args, object.MakeInt(n))
		}
		pinned := interp.From(ctx).Pin(rule)
		return pinned.Run(func() error {
			p, err := Compile(ctx, pinned.Machine(), []object.Callable{rule}, nil, 1<<20)
			if err != nil || !p.Translate() {
				t.Fatalf("the rule has no machine code: %v", err)
			}
			for n, result := range callOnAll(ctx, p, args) {
				want := object.Tuple{object.MakeInt(rounds*(rounds-1)/2 + n*rounds), object.MakeInt(rounds / 2)}
				if got, _ := result.(object.Tuple); !slices.Equal(got, want) {
					t.Errorf("at %d: got %v, want %v", n, got, want)
				}
			}
			return nil
		})
	}
	s := cell.NewSession(bind.Topic{Builtins: []bind.Builtin{{Signature: "ask(rule)", Impl: ask}}})
	defer s.Close()
	celltest.Run(t, s, `def add(a, b, depth):
    return add(a, b, depth - 1) if depth else a + b
def items(n):
    for i in range(20000):
        yield [i, n, 0.5]
def moves(n):
    total, half = 1 << 100, 0
    for i, k, x in items(n):
        total, half = add(total, i + k, 3), half + x
    return [(total - (1 << 100), int(half))]
for _ in range(3):
    ask(moves)`)
}

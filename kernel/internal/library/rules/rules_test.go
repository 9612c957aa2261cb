package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// newSession has the function ask(f, positions). That holds a rule that is compiled from the start
// against the interpreter, and returns how many of the positions were left to that.
func newSession(t *testing.T) *cell.Session {
	t.Setenv(InterpretVariable, "")
	s := cell.NewSession(bind.Topic{Builtins: []bind.Builtin{{Signature: "ask(f, positions)", Impl: ask}}})
	t.Cleanup(s.Close)
	return s
}

func ask(ctx context.Context, f object.Callable, values []object.Value) (interpreted int, err error) {
	var from []graph.Position
	for _, v := range values {
		p, err := core.ToPosition(v)
		if err != nil {
			return 0, err
		}
		from = append(from, p)
	}
	interpret := func(p graph.Position, out *graph.Options) error {
		result, err := cell.From(ctx).Call(f, core.FromPosition(p))
		if err != nil {
			return err
		}
		return bind.Each(ctx, result, func(option object.Value) error {
			q, err := core.ToPosition(option)
			out.Add(q)
			return err
		})
	}
	pinned := interp.From(ctx).Pin(f)
	r := New(pinned, Spec{Function: f})
	r.steps = 1 << 20
	var got, want graph.Options
	err = pinned.Run(func() error {
		err := r.Ask(ctx, from, &got, func(p graph.Position) error {
			interpreted++
			return interpret(p, &got)
		})
		for i := 0; err == nil && i < len(from); i++ {
			err = interpret(from[i], &want)
			want.Next()
			if !slices.Equal(got.Of(i), want.Of(i)) {
				err = errors.Join(err, fmt.Errorf("at %v: got %v, want %v", from[i], got.Of(i), want.Of(i)))
			}
		}
		return err
	})
	return interpreted, err
}

func expectInterpreted(t *testing.T, want, code string) {
	t.Helper()
	if got := celltest.Run(t, newSession(t), code); got != want {
		t.Errorf("%s positions were interpreted, want %s", got, want)
	}
}

func TestPositionsOnBothSidesOfEachEncoding(t *testing.T) {
	expectInterpreted(t, "0", `
ints = [sign * (1 << bits) + d for bits in (0, 6, 7, 8, 13, 27, 28, 62, 63, 64, 191, 200) for sign in (1, -1) for d in (-1, 0)] + [239, 240]
others = [True, False, "", "x", "é", "xo", "xé", "x" * 127, "x" * 128, (), (None,), (1,) * 127, (1,) * 128, frozenset([3, 1]), frozenset([(1, 2), "a"])]
nested = [()]
for _ in range(11):
    nested.append((nested[-1], 5, ()))
all = ints + others + nested + [(a, b) for a in ints for b in (0, 127, 128, -1, a)]
ask(lambda p: [p, (p,), (p, p), (0, p, (), p), 7] + [(p, "x" * 100)] * 50, all)`)
}

func TestSpansAndBailoutsKeepTheirOrder(t *testing.T) {
	expectInterpreted(t, "100", `
def moves(n):
    for k in range(n % 5):
        yield n, k
    try:
        yield 1000 // (n % 50)
    except ZeroDivisionError:
        yield from [0] * n
    if n % 1000 == 999:
        yield len([0] * (20 * n))  # which makes the heap grow
ask(moves, range(5000))`)
}

// A machine that lost its memo would have to recurse from n to 0, which is too deep.
func TestMemosOfScalarsLast(t *testing.T) {
	expectInterpreted(t, "0", `
from functools import cache
@cache
def c(n):
    return n and (c(n - 1) * 3 + len([n] * 100)) % 1009
def moves(n):
    return [c(k) for k in range(max(n - 1, 0) * 100, n * 100)][-1:]
ask(lambda n: [moves(k) for k in range(n, n + 20)][-1], range(0, 400, 20))`)
}

func TestWorkersThatRepeatEachOtherGoSolo(t *testing.T) {
	first := &worker{Machine: &arena.Machine{Remembered: 10, DeepMisses: 20}}
	second := &worker{Machine: &arena.Machine{Remembered: 90, DeepMisses: 30}}
	r := &Rule{workers: []*worker{first, second}, spent: 1}
	if r.goSolo(r.workers, 1000) {
		t.Error("a few deep misses have ended the sharing of work")
	}
	if !r.goSolo(r.workers, 100) || !slices.Equal(r.workers, []*worker{second}) || r.soloUntil <= r.spent {
		t.Error("the worker that remembers most does not go on alone")
	}
}

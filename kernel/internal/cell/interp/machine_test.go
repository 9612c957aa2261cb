package interp

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"weak"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/repl"
)

// A bench is a machine whose only built-ins are the exceptions.
type bench struct {
	*Machine
	t       *testing.T
	globals Namespace
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t, globals: Namespace{}}
	b.Machine = New(b)
	b.globals.Define("__name__", object.String("__main__"))
	t.Cleanup(b.Thread.Enter(t.Context()))
	return b
}

func (*bench) Builtin(name string) object.Value {
	if class := object.ExceptionTypes[name]; class != nil {
		return class
	}
	return nil
}

func (*bench) Undefined(name string, _ []string) error { return object.Errorf("NameError", "%s", name) }
func (*bench) Reimport(*Module) error                  { return errors.ErrUnsupported }

func (*bench) Import(*Unit, *syntax.Import) (object.Value, error) { return nil, errors.ErrUnsupported }

func (b *bench) exec(text string) (object.Value, error) {
	return b.Exec(&Unit{Cell: repl.Cell{Name: "cell", FirstLine: 1, Code: text}, Globals: b.globals})
}

// gives runs a cell, and checks the repr of its value or else the name of its error.
func (b *bench) gives(text, want string) {
	b.t.Helper()
	value, err := b.exec(text)
	got := ""
	if err == nil {
		got, err = b.Thread.Repr(value)
	}
	if err != nil {
		got = object.ErrorName(err)
	}
	if got != want {
		b.t.Errorf("%s\n got: %s (%v)\nwant: %s", text, got, err, want)
	}
}

func (b *bench) function(name string) *Function { return b.globals.Value(name).(*Function) }

func TestAFrameRemembersNothingOfItsLastCall(t *testing.T) {
	b := newBench(t)
	b.gives("def f(x, k=2):\n if x: y = x\n return y * k\nf(3, 5), f(3)", "(15, 6)")
	b.gives("f(0)", "UnboundLocalError")
	b.gives("f(1, k=1, z=1)", "TypeError")
	b.gives("f(4)", "8")
}

func TestASpareFrameKeepsNothingAlive(t *testing.T) {
	b := newBench(t)
	b.gives("def first(xs):\n for x in xs: return x", "None")
	list := object.NewList([]object.Value{object.True})
	watched := weak.Make(list)
	if _, err := b.Thread.Call(b.function("first"), list); err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	if watched.Value() != nil {
		t.Error("the argument is still held")
	}
	runtime.KeepAlive(b)
}

func TestGeneratorsOfOneFunctionShareNothing(t *testing.T) {
	b := newBench(t)
	b.gives("def down(n):\n while n:\n  n -= (yield n) or 1", "None")
	b.gives("a, b = down(2), down(9)\n[*a], b.send(None), [*down(3)], b.send(5), [*a], [*b]", "([2, 1], 9, [3, 2, 1], 4, [], [3, 2, 1])")
	b.gives("def both(n):\n yield (yield from down(n))\n yield from [7]\n[*both(2)]", "[2, 1, None, 7]")
}

func TestDeepRecursion(t *testing.T) {
	b := newBench(t)
	b.gives("def depth(n): return n and 1 + depth(n - 1)\ndepth(5000)", "5000")
	if n := b.function("depth").spares; n > maxSpareFrames {
		t.Errorf("it has left %d frames", n)
	}
	b.gives("depth(-1)", "RecursionError")
}

func TestACalleeKnowsWhatIsBeingHandled(t *testing.T) {
	b := newBench(t)
	b.gives("def again(): raise\ntry: 1 // 0\nexcept: again()", "ZeroDivisionError")
	b.gives("again()", "RuntimeError")
}

func TestTracebackHasEachCall(t *testing.T) {
	_, err := newBench(t).exec("class A:\n def f(self): return [][0]\ndef g(): return A().f()\ng()")
	trace, ok := errors.AsType[*Traceback](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	var got []string
	for _, frame := range trace.Frames {
		got = append(got, fmt.Sprint(frame, " ", frame.Function))
	}
	if want := "cell, line 2 A.f|cell, line 3 g|cell, line 4 "; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEndedContextStopsALoop(t *testing.T) {
	b := newBench(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer b.Thread.Enter(ctx)()
	cancel()
	b.gives("while True: pass", "KeyboardInterrupt")
}

func TestAPinKeepsVariablesAndWatchesContainers(t *testing.T) {
	b := newBench(t)
	b.gives("k, xs = 1, [10]\ndef f(): return k + xs[0]", "None")
	pin := b.Pin(b.function("f"))
	b.gives("k = 2\nf()", "12")
	err := pin.Run(func() error {
		b.gives("f()", "11")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	b.gives("xs[-1] = 20", "None")
	if err := pin.Err(); err == nil || !strings.Contains(err.Error(), "xs was changed in place") {
		t.Errorf("got %v", err)
	}
}

func TestACacheForgetsOnlyWhenWhatItReadIsRebound(t *testing.T) {
	b := newBench(t)
	b.gives("k, other, calls = 2, 0, []\ndef f(n):\n calls.append(n)\n return n * k", "None")
	b.Store(b.globals.Variable("f"), b.Cache(b.function("f")))
	b.gives("f(3), f(3), calls", "(6, 6, [3])")
	b.gives("other = 1\nf(3), calls", "(6, [3])")
	b.gives("k = 5\nf(3), calls", "(15, [3, 3])")
}

func TestAttributesFollowChangesToAClass(t *testing.T) {
	b := newBench(t)
	b.gives("class A:\n def f(self): return 'A'\nclass B(A): pass\nx = B()\ndef ask(): return x.f()\nask()", "'A'")
	b.gives("A.f = lambda self: 'replaced'\nask()", "'replaced'")
	b.gives("B.f = lambda self: 'B'\nask()", "'B'")
	b.gives("x.f = lambda: 'own'\nask()", "'own'")
	b.gives("del x.f, B.f\nask()", "'replaced'")
	b.gives("del A.f\nask()", "AttributeError")
}

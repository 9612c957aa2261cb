package code_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// function compiles the def with which a text begins.
func function(t *testing.T, text string, facts code.Facts) *code.Code {
	t.Helper()
	cell, err := syntax.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	compiled, err := code.Compile(cell.Body[0].(*syntax.Assign).X.(*syntax.Func), facts)
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

// find returns the index of the first instruction with an operation, or -1.
func find(c *code.Code, op code.Op) int {
	return slices.IndexFunc(c.Instrs, func(in code.Instr) bool { return in.Op == op })
}

func TestOnlyWhatMayBeUnboundIsChecked(t *testing.T) {
	for body, want := range map[string]bool{
		"y = x":                          false,
		"if x: y = 1":                    true,
		"for y in x: pass":               true,
		"y = x; del y":                   true,
		"x and (y := 1)":                 true,
		"try: y = x()\n except: pass":    true,
		"y = 0\n while x: y = x = y - 1": false,
	} {
		if got := find(function(t, "def f(x):\n "+body+"\n return y", nil), code.Check) >= 0; got != want {
			t.Errorf("after %q a check is %v, want %v", body, got, want)
		}
	}
}

func TestOnlyWhatMayChangeNeedsACellFromTheStart(t *testing.T) {
	for body, want := range map[string]bool{
		"return any(x == y for y in xs)":        false,
		"return '-'.join(x for _ in xs)":        false,
		"g = (x for y in xs); x = 1; return g":  true,
		"return ((x := x + y) for y in xs)":     true,
		"return lambda: x":                      true,
		"return any((lambda: x)() for y in xs)": true,
		"g = (x for y in xs); del x; return g":  true,
	} {
		if got := function(t, "def f(x, xs): "+body, nil).Instrs[0].Op == code.NewCell; got != want {
			t.Errorf("for %q a cell is %v, want %v", body, got, want)
		}
	}
}

func TestPlacesKnowTheirHandlers(t *testing.T) {
	c := function(t, "def f(x):\n try: x[0]\n except: -x\n return ~x", nil)
	catch := find(c, code.Catch)
	for op, want := range map[code.Op]code.Place{
		code.Index:  {Handler: int32(catch), Handling: code.NoReg},
		code.Neg:    {Handling: c.Instrs[catch].A},
		code.Invert: {Handling: code.NoReg},
	} {
		got := c.Places[find(c, op)]
		got.Pos = 0
		if got != want {
			t.Errorf("operation %d has %+v, want %+v", op, got, want)
		}
	}
}

// The interpreter fills in the constants of a frame once, for many calls.
func TestNoInstructionWritesToAConstant(t *testing.T) {
	readsA := []code.Op{
		code.Check, code.Clear, code.SetGlobal, code.Store, code.Jump, code.Iter, code.Unpack, code.Append, code.Extend, code.SetIndex,
		code.DelIndex, code.SetSlice, code.DelSlice, code.SetAttr, code.Return, code.Yield, code.Raise, code.IsBuiltin,
	}
	g := celltest.Generator{Random: rand.New(rand.NewPCG(1, 2)), Wild: true}
	for range 100 {
		text := g.Function()
		c := function(t, text, nil)
		for _, in := range c.Instrs {
			var written []code.Reg
			if in.Op == code.Unpack || in.Op == code.Clear {
				written = c.Sites[in.K].Regs
			} else if !slices.Contains(readsA, in.Op) {
				written = []code.Reg{in.A}
			}
			if slices.ContainsFunc(written, func(r code.Reg) bool { return c.Frame[r] != nil }) {
				t.Fatalf("%+v does, in %s", in, text)
			}
		}
	}
}

// builtins are facts by which each global is the built-in of its name.
type builtins struct{}

func (builtins) Value(b *syntax.Binding) object.Value {
	if b.Global {
		return object.String(b.Name)
	}
	return nil
}

func (builtins) Attr(object.Value, string) object.Value { return nil }
func (builtins) Builtin(x object.Value) string          { return string(x.(object.String)) }

func TestFactsLeaveNoCallsOrGenerators(t *testing.T) {
	c := function(t, "def f(xs, k): return max(len(x) + k for x in xs), any(x == k for i, x in enumerate(xs))", builtins{})
	for _, op := range []code.Op{code.Global, code.Call, code.Func, code.NewCell, code.IsBuiltin} {
		if i := find(c, op); i >= 0 {
			t.Errorf("it has %+v", c.Instrs[i])
		}
	}
}

func TestCopiesOfFinallyAreBounded(t *testing.T) {
	var text strings.Builder
	for depth := range 30 {
		indent := strings.Repeat(" ", depth)
		text.WriteString(indent + "try: pass\n" + indent + "finally:\n")
	}
	cell, err := syntax.Parse(text.String() + strings.Repeat(" ", 30) + "pass")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := code.Compile(cell, nil); err == nil || !strings.Contains(err.Error(), "too many finally") {
		t.Errorf("got %v", err)
	}
}

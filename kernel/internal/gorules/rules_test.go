package gorules

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/nim"
	"hypergame/kernel/internal/gorules/child"
	"hypergame/kernel/internal/repl"
)

func TestMain(m *testing.M) {
	if os.Getenv(kernelRole) != "" {
		actAsKernel()
	}
	// Keep out of the user's cache of programs, but share Go's own.
	os.Setenv("GOCACHE", strings.TrimSpace(string(must(exec.Command("go", "env", "GOCACHE").Output()))))
	home := must(os.MkdirTemp("", "gorules"))
	defer os.RemoveAll(home)
	for _, name := range homeVariables {
		os.Setenv(name, home)
	}
	m.Run()
}

var homeVariables = []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func cellOf(code string) repl.Cell { return repl.Cell{Name: "In[3]", FirstLine: 2, Code: code} }

func compile(t testing.TB, code string) *Rules {
	t.Helper()
	r, err := Compile(t.Context(), "race", cellOf(code))
	if err != nil {
		t.Fatal(describe(err))
	}
	t.Cleanup(r.Close)
	return r
}

// describe returns an error as the user sees it.
func describe(err error) string {
	if e, ok := errors.AsType[*repl.Error](err); ok {
		return strings.Join(e.Traceback, "\n")
	}
	return fmt.Sprint(err)
}

func options(ctx context.Context, r *Rules, player graph.Player, p graph.Position) string {
	all, err := graph.OptionsOf(ctx, r, player, p)
	if err != nil {
		return describe(err)
	}
	return fmt.Sprint(all)
}

func expect(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("got\n%s\nwant in it\n%s", got, part)
		}
	}
}

func TestPartizanWithSymmetry(t *testing.T) {
	t.Parallel()
	r := compile(t, `//go:build ignore

package main

import "slices"

type heap int8
type Position [2]heap

// Names that the program around the cell uses too.
type child struct{}
var rules, any = 1, 2
func main() {}

func Moves(p Position, take heap, yield func(Position)) {
	for i := range 2 {
		q := p
		q[i] -= take
		yield(q)
	}
}
func Left(p Position, yield func(Position)) { Moves(p, 1, yield) }
var Right = func(p Position, yield func(Position)) { Moves(p, 4, yield) }
func Canonical(p Position) Position { slices.Sort(p[:]); return p } // no newline follows`)
	ctx := t.Context()
	expect(t, options(ctx, r, graph.Left, graph.Ints(3, 3)), "[(2, 3) (2, 3)]")
	expect(t, options(ctx, r, graph.Right, graph.Ints(2, 3)), "[(-2, 3) (-1, 2)]")
	expect(t, fmt.Sprint(r.Canonical(ctx, graph.Ints(127, -128))), "(-128, 127) <nil>")
	expect(t, fmt.Sprint(r.Canonical(ctx, graph.Ints(128, 0))),
		"(128, 0) is not a position of race, which takes a tuple of 2 ints from -128 to 127")
}

func TestCodecTakesAnySpelling(t *testing.T) {
	c := newCodec(child.Shape{Width: 1, Length: 2})
	named := graph.Alias("Pair", graph.Tuple(graph.Bool(true), graph.Alias("Size", graph.Int(2))))
	encoded, done := c.encode(nil, []graph.Position{named, graph.Record("State", graph.Ints(1, 2))})
	if done != 1 || string(encoded) != "\x01\x02" {
		t.Errorf("%d positions were encoded as %v", done, encoded)
	}
}

func TestCodecKeepsEveryValueAndWrapsNone(t *testing.T) {
	for _, width := range []uint8{1, 2, 4, 8} {
		for _, signed := range []bool{false, true} {
			low, past := new(big.Int), new(big.Int).Lsh(big.NewInt(1), 8*uint(width))
			if signed {
				low.Neg(past.Rsh(past, 1))
			}
			plus := func(n *big.Int, d int64) graph.Position { return graph.BigInt(new(big.Int).Add(n, big.NewInt(d))) }
			good := []graph.Position{plus(low, 0), plus(low, 1), graph.Int(0), plus(past, -1)}
			bad := []graph.Position{plus(low, -1), plus(past, 0), {}, graph.Set(graph.Int(1)), graph.String("1"), graph.Ints(), graph.Ints(1, 2, 3)}
			for _, length := range []uint32{0, 2} {
				c := newCodec(child.Shape{Width: width, Signed: signed, Length: length})
				for _, item := range slices.Concat(good, bad) {
					p := item
					if length > 0 {
						p = graph.Tuple(graph.Int(7), item)
					}
					b, done := c.encode([]byte{child.Option}, []graph.Position{p})
					if fits := done == 1; fits != slices.Contains(good, item) {
						t.Errorf("%v fits %v: %v", p, c, fits)
					} else if fits {
						var out graph.Options
						if err := c.decode(append(b, child.End), &out); err != nil || out.Of(0)[0] != p {
							t.Errorf("%v came back as %v, %v", p, out.Of(0), err)
						}
					}
				}
				for _, p := range bad[2:] {
					if _, done := c.encode(nil, []graph.Position{p}); done != 0 {
						t.Errorf("%v fits %v", p, c)
					}
				}
			}
		}
	}
}

func TestLongBatchesRunInOrder(t *testing.T) {
	t.Parallel()
	r := compile(t, `type Position = uint64
const Left, Right = -1, 1
var calls uint64
func Moves(p Position, yield func(Position)) { yield(^p); yield(calls); calls++ }`)
	from := make([]graph.Position, 2*maxBatch+1)
	for i := range from {
		from[i] = graph.Int(int64(i))
	}
	var out graph.Options
	if err := r.Moves(t.Context(), graph.Right, from, &out); err != nil || out.Len() != len(from) || !r.Impartial() {
		t.Fatal(err, out.Len(), r.Impartial())
	}
	for i := range from {
		expect(t, fmt.Sprint(out.Of(i)), fmt.Sprint([]uint64{math.MaxUint64 - uint64(i), uint64(i)}))
	}
	expect(t, fmt.Sprint(r.Canonical(t.Context(), graph.Int(-1))), "an int from 0 to 18446744073709551615")
}

func TestFaultyCells(t *testing.T) {
	t.Parallel()
	const position, moves = "type Position int\n", "func Moves(p Position, yield func(Position)) {}\n"
	for code, want := range map[string]string{
		position + "func Moves(p Position, yield func(Position)) {\n\té := p; yield(é + q)\n}": "" +
			"  In[3], line 4\n    é := p; yield(é + q)\n                      ^\nCompileError: undefined: q",
		"package x; " + position + moves + moves:  "line 3: other declaration of Moves",
		position + "func Moves() {\n":             "line 3\n    func Moves() {\n                  ^\nCompileError: expected '}'",
		`import "example.com/x"`:                  `only the standard library, not "example.com/x"`,
		"import \"numpy\"\n" + position:           "line 2\n    import \"numpy\"\n           ^\nCompileError: package numpy is not in",
		"":                                        positionForm,
		"type Position [2]string\n" + moves:       "^\nCompileError: the cell must declare its positions",
		"type Position[T any] int":                positionForm,
		position + moves + "var _ = []int{}[one]": "undefined: one",
		position + moves + "var _ = *new(*int); var _ = 1 / *new(int)": "" +
			"Panic: the start of race: runtime error: integer divide by zero",
	} {
		_, err := Compile(t.Context(), "race", cellOf(code))
		expect(t, describe(err), want)
	}
}

func TestWrongDeclarations(t *testing.T) {
	type fits = [child.Functions]bool
	for _, c := range []struct {
		code string
		fits fits
		want string
	}{
		{"func moves()", fits{}, "func Moves(p Position, yield func(Position))\nor, for a partizan game"},
		{"func Moves()", fits{}, "func Moves()\n         ^\nCompileError: the cell must declare\n    func Moves(p"},
		{"func Left()", fits{child.Left: true}, "func Right(p Position"},
		{"func Left(); func Right()", fits{}, "func Left(p Position"},
		{"func Moves(); func Left()", fits{true, true}, "give helpers other names"},
		{"func Moves(); func Canonical()", fits{true}, canonicalForm},
	} {
		s := must(parse(cellOf("type Position int\n" + c.code)))
		expect(t, describe(s.check(child.Shape{Width: 8, Fits: c.fits})), c.want)
	}
}

// In Kayles, rows of 27 and 50 pins have the nim values 8 and 2.
func TestPartsTakeTheSymmetry(t *testing.T) {
	r := compile(t, `type Position uint64
func Moves(p Position, yield func(Position)) {
	for pin := Position(1); pin <= p; pin *= 2 {
		if p&pin != 0 { yield(p &^ pin); yield(p &^ (3 * pin)) }
	}
}
func Parts(p Position, yield func(Position)) {
	for ; p != 0; p &= p + p&-p { yield(p &^ (p + p&-p)) }
}
func Canonical(p Position) Position { return p / (p & -p) }`)
	pins := graph.Int((1<<27-1)<<33 | 1<<5)
	var fold graph.Fold[nim.Entry]
	for p, want := range map[graph.Position]string{pins: "9", graph.Int(1<<50 - 1): "2"} {
		if got := must(fold.Value(t.Context(), r.Ruleset(), nim.Algebra(), p, graph.Limit{Positions: 50})); got.Value.String() != want {
			t.Errorf("the nim value of %v is %v, want %s", p, got.Value, want)
		}
	}
	if got := must(r.Canonical(t.Context(), pins)); got != pins {
		t.Errorf("the whole position became %v", got)
	}
}

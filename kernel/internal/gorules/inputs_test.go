package gorules

import (
	"fmt"
	"os"
	"testing"

	"hypergame/games/graph"
)

func TestWhatACellDependsOn(t *testing.T) {
	for code, want := range map[string]string{
		`import ("fmt"; "os"; "container/heap"); func f() { fmt.Fprint(os.Stderr, heap.Init) }`: "",
		`import "math/rand/v2"; var r = rand.New(rand.NewPCG(1, 2)); var n = r.Int()`:           "",
		`import "os"; var a, _ = os.ReadFile("a"); func f() { os.LookupEnv("B") }`:              "a $B ",
		`import o "os"; func f(name string) { o.Open(name) }`:                                   "os.Open ",
		`import "os"; var read = os.ReadFile`:                                                   "os.ReadFile at the start ",
		`import "os"; func f() { os.ReadFile("a"); os.Create("a") }`:                            "os.Create ",
		`import . "time"`: "time at the start ",
		`import "math/rand/v2"; func init() { f() }; func f() { g() }; func g() { f(); rand.Int() }`: "math/rand/v2.Int at the start ",
		`import ("time"; "os/exec"); func f() { time.Sleep(1); time.Now(); exec.Command("a") }`:      "time.Now os/exec.Command ",
		`import "path/filepath"; var a, _ = filepath.Glob("*")`:                                      "path/filepath.Glob at the start ",
	} {
		s := must(parse(cellOf(code + "\ntype Position int")))
		got := ""
		for _, in := range s.inputs {
			got += fmt.Sprint(in, " ")
		}
		for _, use := range s.impure {
			got += use.name + " "
			if use.atStart {
				got += "at the start "
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestRulesFailOnceTheirInputHasChanged(t *testing.T) {
	t.Chdir(t.TempDir())
	r := compile(t, `import "os"
type Position int
func Moves(p Position, yield func(Position)) {
	text, _ := os.ReadFile("k.txt")
	yield(Position(len(text)))
}`)
	expect(t, options(t.Context(), r, graph.Left, graph.Int(5)), "[0]")
	if err := os.WriteFile("k.txt", []byte("ab"), 0o666); err != nil {
		t.Fatal(err)
	}
	expect(t, options(t.Context(), r, graph.Left, graph.Int(5)), "In[3], line 5: k.txt is not as it was")
	if err := os.Remove("k.txt"); err != nil {
		t.Fatal(err)
	}
	expect(t, options(t.Context(), r, graph.Left, graph.Int(5)), "[0]")

	r.Expect([]string{"what another process read"})
	expect(t, options(t.Context(), r, graph.Left, graph.Int(5)), "k.txt is not as it was")
}

func TestRulesThatStartAtRandomDoNotStartAgain(t *testing.T) {
	r := compile(t, `import "math/rand"
type Position int
var step = 1 + Position(rand.Intn(1000))
func Moves(p Position, yield func(Position)) { yield(step / p) }`)
	expect(t, options(t.Context(), r, graph.Left, graph.Int(2000)), "[0]")
	expect(t, options(t.Context(), r, graph.Left, graph.Int(0)), "divide by zero")
	expect(t, options(t.Context(), r, graph.Left, graph.Int(2000)), "line 4", "use math/rand.Intn to start")
}

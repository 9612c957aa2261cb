package sweeps_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"
)

const heaps = `
from dataclasses import dataclass
from enum import Enum
STEP = 2
class Side(Enum):
    LEFT = 1
@dataclass(frozen=True)
class Heap:
    size: int
    side: Side = Side.LEFT
    def moves(self): return [Heap(self.size - k) for k in (1, STEP) if k <= self.size]
`

func TestAFolderGivesInstancesOfTheNotebooksClasses(t *testing.T) {
	const run = `
R = ruleset(Heap.moves)
[(g, heap)] = sweep(lambda g: print("computed") or (best_move(g), best_move(g).position), [R(Heap(5))], "out")
print(heap.size, heap == Heap(heap.size) == g.position, heap.side is Side.LEFT, outcome(g))`
	for name, define := range map[string]func(code string) string{
		"in a cell": func(code string) string { return code },
		"in a module": func(code string) string {
			write(t, "heaps.py", code)
			return "from heaps import Heap, Side"
		},
	} {
		t.Chdir(t.TempDir())
		// Each session's classes get other labels, as all are in one process.
		for _, c := range []struct{ code, want string }{
			{heaps, "computed\n3"},
			{heaps, "3"},
			{"# a remark" + heaps + "other = 1", "3"},
			{strings.Replace(heaps, "(1, STEP)", "(1, STEP, 3)", 1), "computed\n4"},
			{strings.Replace(heaps, "LEFT = 1", "LEFT = 2", 1), "computed\n3"},
		} {
			if got := fresh(t, define(c.code), run); got != c.want+" True True lose\n" {
				t.Errorf("%s: got %q, want %q, for %s", name, got, c.want, c.code)
			}
		}
		wantText(t, fresh(t, `print(sorted(repr(row["result"][1]) for row in read("out"))[-1])`), "Heap(size=4, side=<Side.LEFT: 1>)")
	}
}

func TestAModuleTravels(t *testing.T) {
	t.Chdir(t.TempDir())
	const run = `import mine
print(sweep(lambda n: print("computed") or mine.f(n), [1], "out"))`
	write(t, "mine.py", "k = 1\ndef f(n): return n + k")
	wantText(t, fresh(t, run), "computed\n[2]")
	if got := fresh(t, run); got != "[2]\n" {
		t.Errorf("the second time: got %q", got)
	}
	write(t, "mine.py", "k = 2\ndef f(n): return n + k")
	wantText(t, fresh(t, run), "computed\n[3]")
	wantText(t, fresh(t, "import mine\nmine.k = 7", run), "computed\n[8]")
	wantText(t, fresh(t, "import mine\ndef f(n): mine.k = n\nsweep(f, [5])"), "the function changes k")
	wantText(t, fresh(t, "def f(n):\n    import mine\nsweep(f, [1])"), "cannot travel: import mine outside it")
	wantText(t, fresh(t, "def f(n):\n    from math import isqrt\n    return isqrt(n)\nprint(sweep(f, [9]))"), "[3]")
}

func TestOutcomeKeepsItsWorkByClass(t *testing.T) {
	t.Chdir(t.TempDir())
	const run = `print(outcome(ruleset(Heap.moves)(Heap(30)), folder="out"))`
	for _, c := range []struct {
		code, want string
		entries    int
	}{{heaps, "lose\n", 1}, {heaps, "lose\n", 1}, {strings.Replace(heaps, "(1, STEP)", "(1, STEP, 3)", 1), "win\n", 2}} {
		got := fresh(t, c.code, run)
		entries, _ := os.ReadDir("out")
		if got != c.want || len(entries) != c.entries {
			t.Errorf("got %q and %v, want %q and %d entries", got, entries, c.want, c.entries)
		}
	}
}

func TestAFileThatOpenReadsIsAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	const run = `
def f(x):
    print("computed")
    with open("n.txt") as file:
        return int(file.read())
print(sweep(f, [0], "out"))`
	for _, c := range [][2]string{{"1", "computed\n[1]\n"}, {"1", "[1]\n"}, {"22", "computed\n[22]\n"}} {
		write(t, "n.txt", c[0])
		if got := fresh(t, run); got != c[1] {
			t.Errorf("with %s in the file: got %q, want %q", c[0], got, c[1])
		}
	}
	for _, opens := range []string{"open", "builtins.open"} {
		wantText(t, fresh(t, `outcome(ruleset(lambda n: range(min(n, len(`+opens+`("n.txt").read()))))(3), folder="kept")`), "the rules call open")
	}
}

// store writes a folder as edition 1 did, with one result.
func store(t *testing.T, result string) {
	t.Helper()
	if err := os.MkdirAll("out/f-0/results", 0o777); err != nil {
		t.Fatal(err)
	}
	write(t, "out/f-0/sweep.json", `{"format":1,"function":{"value":{"built-in":["","str"]}}}`)
	batch := `{"format":1,"results":[{"key":"0","item":{"value":0},"result":{"value":` + result + `}}]}`
	write(t, fmt.Sprintf("out/f-0/results/%.16x.json", sha256.Sum256([]byte(batch))), batch)
}

// Package parcel tests each of the old forms.
func TestAnOldFormIsReadWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	store(t, `{"set":[true,1,2]}`)
	got := fresh(t, `print(read("out")[0]["result"])`)
	wantText(t, got, "keys that now count as one")
	wantText(t, got, "\n[True, 1, 2]\n")
}

package graphs_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/library/rules"
	"hypergame/kernel/internal/repl"
)

// bothWays runs code that makes the ruleset R and the graph G, compiled and interpreted.
// It returns the engine and the reason of the first, and fails unless the graphs are the same.
func bothWays(t *testing.T, code string) string {
	var graphs, engines []string
	for _, setting := range []string{"", "1"} {
		t.Setenv(rules.InterpretVariable, setting)
		s := library.NewSession()
		defer s.Close()
		graphs = append(graphs, celltest.Run(t, s, code+"\nhash(str((list(G.positions), list(G.moves))))"))
		engines = append(engines, celltest.Run(t, s, "R.engine, R.why_slow"))
	}
	if graphs[0] != graphs[1] || engines[1] != `('interpreted', 'HYPERGAME_INTERPRET is set')` {
		t.Errorf("%s\nthe graphs hash to %v, by %v", code, graphs, engines)
	}
	return engines[0]
}

func TestCompiledRulesGiveTheSameGraph(t *testing.T) {
	const compiled = `^\('compiled', None\)$`
	for rule, want := range map[string]string{
		// Ints that outgrow a word, and come back.
		"def moves(p):\n n, x = p\n return [(n + 1, y) for y in [x * 3 % 7**30, -x // 5, x >> 2 << 1]][:1 + 2 * (n % 400 == 0)] if n < 1000 else []": compiled,
		// Lists under two names, and a position whose shape changes late.
		"def moves(p):\n a = b = list(p)\n a[0] += 1\n return [tuple(b), (a[0], 'é', (None, True))][:1 + (a[0] > 900)] if a[0] < 1000 else 'win'": compiled,
		"def moves(p):\n return 'draw' if p[0] > 1000 else ((p[0] + k, k) for k in (1, 2))":                                                       compiled,
		// Memos: a cache is compiled, and a dict is not, but is never stale.
		"@cache\ndef steps(n): return [1] if n < 2 else steps(n // 2)[-1:] + [n % 3 + 1]\nmoves = lambda p: [(p[0] + k, 0) for k in steps(p[0]) if p[0] < 3000]": compiled,
		"box = cache(lambda: [0])\ndef moves(p):\n if p[0] >= 700: box()[0] = 2\n return [(p[0] + (box()[0] if p[0] >= 700 else 1), 0)] * (p[0] < 1000)":         `'interpreted', 'it changes a result`,
		"seen = {}\ndef moves(p):\n seen[p] = p[0] + 1\n return [(seen[p], 0)] * (p[0] < 1000)":                                                                  `'interpreted', 'test, line 3: changes a list`,
		"last = [1]\ndef moves(p):\n if last[0] != p[0] // 500: last[0] = p[0] // 500\n return [(p[0] + k, last[0]) for k in (1, 2) if p[0] < 2000]":             `compiled|changes a list`,
		"calls = 0\ndef moves(p):\n global calls\n calls = p[0] + 1\n return [(calls, 0)] * (calls < 1000)":                                                      `'interpreted', 'test, line 4: assigns to a variable`,
		"def moves(p):\n return [(p[0] + n, 0) for n in map(nim_value, [star(1)]) if p[0] < 1000]":                                                               `'interpreted', 'test, line 2: calls star'`,
	} {
		if got := bothWays(t, rule+"\nR = ruleset(moves); G = explore(R(0, 1))"); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s\ngot %s, want %s", rule, got, want)
		}
	}
	const splits = `R = ruleset(lambda n: [[a, -(n - 2 - a)] for a in range(n - 1)] if n >= 0 else [[a, n + 2 + a] for a in range(-n - 1)], splits=True, canonical=abs)
G = graph({n: [str(nim_value(R(n)))] for n in range(100)})`
	if got := bothWays(t, splits); !regexp.MustCompile(compiled).MatchString(got) {
		t.Errorf("a rule that splits: got %s", got)
	}
}

func TestCompiledRulesKeepAllKindsOfPosition(t *testing.T) {
	const classes = `from collections import namedtuple
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, StrEnum
Pair = namedtuple("Pair", "a b")
Side, Level, Mark = Enum("Side", "L R"), IntEnum("Level", "ONE TWO"), StrEnum("Mark", "X O")
@dataclass(frozen=True)
class State:
    n: int
    extra: object = None
    def options(self):
        return [replace(self, n=self.n + k) for k in (1, 2) if self.n < 600]
`
	check := func(code string) {
		if got := bothWays(t, classes+code); got != "('compiled', None)" {
			t.Errorf("%s\ngot %s", code, got)
		}
	}
	for _, extra := range []string{
		"(1 << n % 200) - n % 2, -1 << n % 200",
		"frozenset([n, 3, 250, -1]), frozenset([5, n % 128, 0]), frozenset([(n % 9, 1), (2, 3)]), frozenset()",
		"frozenset([True, 0, 2, Pair(1, n % 3), (1, 1), 'ab', Level.TWO, None, frozenset([Side.R, Side.L]), State(n % 2)])",
		"Pair(Side(n % 2 + 1), Mark.O), State(Level.ONE, Pair(n, ())), tuple({n % 7, 3, 1})",
	} {
		// The options come in the order of the set, and the last position is part of the next.
		check("def moves(p):\n n = p[0] + 1\n return {(n, (" + extra + "), p[1]), (n, (), ())} if n < 600 else []\n" +
			"R = ruleset(moves); G = explore(R(0, (), ()))")
	}
	// The symmetry gives an index to a set that all the options share.
	check("def canonical(p):\n padding = [p[0]] * (p[0] % 3 * 20)\n return (p[0] + (p[0] % 40 in p[1]), p[1])\n" +
		"R = ruleset(lambda p: [(p[0] + k, p[1]) for k in range(2, 7) if p[0] < 900], canonical=canonical)\n" +
		"G = explore(R(1, frozenset(range(0, 40, 2))))")
	// The rule does not name the classes of its positions.
	check("R = ruleset(lambda p: p.options()); G = explore(R(State(0, Pair(Side.L, 1))))")
	// It is a method of an object that is no record.
	check("class Game:\n def __init__(self): self.steps = [1, 2]\n def moves(self, n): return [n + k for k in self.steps if n < 600]\n" +
		"R = ruleset(Game().moves); G = explore(R(0))")
}

// The benchmark's rules are asked about their first few hundred positions.
func TestBenchmarkRulesAreCompiled(t *testing.T) {
	files, err := filepath.Glob("../../../bench/rules/*.py")
	more, _ := filepath.Glob("../../../bench/rules/*/*.py")
	if err != nil || len(files) == 0 || len(more) == 0 {
		t.Fatalf("found no rules: %v", err)
	}
	for _, file := range slices.Concat(files, more) {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		code := "canonical = left = right = moves = None\n" + string(text) + `
R = ruleset(moves, left=left, right=right, canonical=canonical)
todo, seen, edges = [R(start)], set(), []
for g in todo:
    for h in g.left + g.right * (not R.impartial):
        edges.append((g.position, h.position))
        if h.position not in seen: seen.add(h.position); todo.append(h)
    if len(edges) > 2000: break
G = graph(edges)`
		if got := bothWays(t, code); !strings.HasPrefix(got, `('compiled', None`) {
			t.Errorf("%s: got %s", file, got)
		}
	}
}

func TestCanonicalIsCalledOnceForAnOption(t *testing.T) {
	s := library.NewSession()
	defer s.Close()
	got := celltest.Run(t, s, `calls = []
def canonical(p):
    calls.append(p)
    return (p, "x" * 20000) if isinstance(p, int) else p
g = ruleset(lambda p: [1] if p[0] == 0 else [], canonical=canonical)(0)
checking = calls.count(1)
G = explore(g)
calls.count(1) - checking, len(G)`)
	if got != "(1, 2)" {
		t.Errorf("got %s", got)
	}
}

func TestCompiledRulesFailAsInterpretedOnes(t *testing.T) {
	s := library.NewSession()
	defer s.Close()
	for late, want := range map[string]string{
		"return [1 // 0]":                "(?s)line 3, in moves.*ZeroDivisionError: .*in moves\\(5000\\)",
		"return [[n]]":                   "TypeError: .*cannot be a position",
		"return moves(n)":                "RecursionError",
		"return [0] * 10**12":            "MemoryError",
		"while True: pass":               "KeyboardInterrupt",
		"return [max(range(10**15))]":    "KeyboardInterrupt",
		"for k in range(10**15): n ^= 1": "KeyboardInterrupt",

		// Steps that are few, but long.
		"s = set(range(10**5))\n  while s <= s: pass":            "KeyboardInterrupt",
		"t = tuple(range(10**6))\n  while t not in {1: 2}: pass": "KeyboardInterrupt",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if want == "KeyboardInterrupt" {
			time.AfterFunc(100*time.Millisecond, cancel)
		}
		code := "def moves(n):\n if n == 5000:\n  " + late + "\n return [n + 1]\nexplore(ruleset(moves)(0))"
		_, err := s.Execute(ctx, repl.Cell{Code: code}, new(celltest.Recorder))
		cancel()
		if failure, ok := errors.AsType[*repl.Error](err); !ok || !regexp.MustCompile(want).MatchString(strings.Join(failure.Traceback, "\n")) {
			t.Errorf("%s: got %v, want %s", late, err, want)
		}
	}
}

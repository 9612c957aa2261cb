package cell_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/repl"
)

func same(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// failure runs a cell that must fail.
func failure(ctx context.Context, t *testing.T, s *cell.Session, code string) *repl.Error {
	t.Helper()
	_, err := s.Execute(ctx, repl.Cell{Name: "In[9]", Code: code}, new(celltest.Recorder))
	failed, ok := errors.AsType[*repl.Error](err)
	if !ok {
		t.Fatalf("%.80s: got %v, want a failure", code, err)
	}
	return failed
}

func TestExamples(t *testing.T) { celltest.Examples(t, newSession, stdlib.Topic()) }

func TestScripts(t *testing.T) { celltest.Scripts(t, newSession, "testdata/*.py") }

func TestTraceback(t *testing.T) {
	s := newSession()
	earlier := repl.Cell{Name: "In[9]", FirstLine: 5, Code: "def f(n):\n\treturn f(n - 1) if n else \"\\xe9∞\" + n"}
	if _, err := s.Execute(t.Context(), earlier, new(celltest.Recorder)); err != nil {
		t.Fatal(err)
	}
	same(t, strings.Join(failure(t.Context(), t, s, "\r\napply(f, 3)").Traceback, "\n"), `Traceback (most recent call last):
  In[9], line 2
    apply(f, 3)
         ^
  In[9], line 6, in f
    return f(n - 1) if n else "\xe9∞" + n
            ^
  [2 more of the same]
  In[9], line 6, in f
    return f(n - 1) if n else "\xe9∞" + n
                                      ^
TypeError: while applying: unknown binary op: str + int`)
	same(t, failure(t.Context(), t, s, "x = [1,\n  2 ** ]\n").Traceback[1:4], []string{"  In[9], line 2", "    2 ** ]", "         ^"})
}

func TestDeepSyntax(t *testing.T) {
	const n = 50_000
	for _, code := range []string{
		"1" + strings.Repeat("+1", n), "x" + strings.Repeat(".y", n), "x" + strings.Repeat("()", n), strings.Repeat("-", n) + "1",
		strings.Repeat("(", n), strings.Repeat("not ", n) + "x", "if x: pass\n" + strings.Repeat("elif x: pass\n", n),
		strings.Repeat("9", 3*n),
	} {
		failed := failure(t.Context(), t, newSession(), code)
		if failed.Name != "SyntaxError" || len(strings.Join(failed.Traceback, "")) > 1000 {
			t.Errorf("%.20s: got %.200s", code, failed.Traceback)
		}
	}
}

func TestLongValueIsCut(t *testing.T) {
	got := celltest.Run(t, newSession(), "list(range(100000))")
	if len(got) > 11_000 || !strings.Contains(got, "list of length 100,000") {
		t.Errorf("got %d bytes, ending in %s", len(got), got[len(got)-80:])
	}
}

// Each of these would run for minutes at least.
func TestInterrupt(t *testing.T) {
	s := newSession()
	celltest.Run(t, s, "huge = range(1 << 50)\nlong = tuple(range(10**6))\na, b = [], []\nfor i in range(100):\n    a, b = [a, a], [b, b]")
	for _, code := range []string{
		"while True: pass", "max(huge)", "all(huge[1:])", "set(huge)",
		"max([long + (0,), long + (0,)] * 8000)", "set([long] * 15000)",
		"a == b", "str(a)", "point(1, 2) in huge", "apply(lambda n: max(huge, key=abs), 0)", "work()",
		"def spin(n):\n    while True: pass\napply(spin, 0)", "apply(lambda n: apply(spin, n), 0)",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(20*time.Millisecond, cancel)
		failed := failure(ctx, t, s, code)
		if failed.Name != "KeyboardInterrupt" || !strings.HasSuffix(failed.Message, "interrupted") {
			t.Errorf("%s: got %v", code, failed)
		}
	}
	same(t, celltest.Run(t, s, "i"), "99")
}

// settled returns the memory in use once the stacks of earlier tests are gone,
// which takes several collections.
func settled() int64 {
	for range 10 {
		runtime.GC()
	}
	return job.InUse()
}

func TestRunawayMemory(t *testing.T) {
	s := newSession()
	s.SetBudget(settled() + 8<<20)
	defer s.SetBudget(1 << 40)
	for code, want := range map[string]string{
		"x = []\nwhile True: x.append(1)":                                "stopped after .* items",
		"x = [i for i in range(1 << 50)]":                                "stopped after .* items",
		"x = {i: i for i in range(1 << 50)}":                             "stopped after",
		"x = None\nwhile True: x = [x, 1, 2, 3]":                         "stopped after .* steps",
		"def grow(x):\n    while True: x = [x, 1, 2, 3]\napply(grow, 0)": "stopped after .* steps",
		"x = [0]\nwhile True: x = x + x":                                 "would pass",
		"x = [0]\nwhile True: x += x":                                    "budget",
		"x = 'a'\nwhile True: x += x":                                    "would pass",
		"x = 'a'\nwhile True: x = '%s%s' % (x, x)":                       "would pass",
	} {
		failed := failure(t.Context(), t, s, code)
		if failed.Name != "MemoryError" || !regexp.MustCompile(want).MatchString(failed.Message) {
			t.Errorf("%s: got %v", code, failed)
		}
		same(t, celltest.Run(t, s, "x = None\nlen([0] * 200000)"), "200000")
	}
}

func TestBadBudgetFailsOnce(t *testing.T) {
	t.Setenv("HYPERGAME_MEMORY", "plenty")
	s := newSession()
	if failed := failure(t.Context(), t, s, "1"); !strings.Contains(failed.Message, "HYPERGAME_MEMORY") {
		t.Errorf("got %v", failed)
	}
	same(t, celltest.Run(t, s, "1"), "1")
}

func TestProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession()
		defer s.Close()
		s.Magic("sleep", func(ctx context.Context, args string, _ repl.Cell) error {
			meter := job.Start(ctx, "sleeping", "naps")
			if strings.HasSuffix(args, "!") {
				interp.From(ctx).Remark("soundly")
			}
			for range args {
				time.Sleep(300 * time.Millisecond)
				_ = meter.Check()
			}
			return nil
		})
		const line = "sleeping: 0 naps, 0 a second"
		for code, want := range map[string][]string{"%%sleep zzz": nil, "%%sleep zzzzz": {line, line, ""}, "%%sleep zzz!": {line + "; soundly", ""}} {
			var front celltest.Recorder
			if _, err := s.Execute(t.Context(), repl.Cell{Code: code}, &front); err != nil {
				t.Fatal(err)
			}
			same(t, front.Lines, want)
		}
	})
}

func TestMagic(t *testing.T) {
	s := newSession()
	own := &repl.Error{Name: "CompileError"}
	s.Magic("go", func(_ context.Context, args string, body repl.Cell) error {
		same(t, args, "race 2")
		same(t, body, repl.Cell{Name: "In[9]", FirstLine: 3, Code: "body\n"})
		return own
	})
	if got := failure(t.Context(), t, s, "# A race.\n%%go race 2\r\nbody\n"); got != own {
		t.Errorf("got %v", got)
	}
	same(t, failure(t.Context(), t, s, "%%og").Message, "there is no cell magic %%og; did you mean go?")
}

func TestEvaluate(t *testing.T) {
	s := newSession()
	out, err := s.Evaluate(t.Context(), " 1 + 1")
	if err != nil || out.Data["text/plain"] != "2" {
		t.Errorf("got %v, %v", out, err)
	}
	if _, err := s.Evaluate(t.Context(), "x = 1"); err == nil {
		t.Error("an assignment was evaluated")
	}
	same(t, failure(t.Context(), t, s, "_").Name, "NameError")
}

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(path, code string) {
		if err := errors.Join(os.MkdirAll("lib", 0o700), os.WriteFile(path, []byte(code), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	write("lib/a.star", "load('b.star', 'k')\nsteps = []\ndef f(): return k, len(steps)")
	write("lib/b.star", "k = 1")
	s := newSession()
	const load = "load('lib/a.star', 'steps', g='f')\n"
	same(t, celltest.Run(t, s, load+"k = 5; R = pin(g); g()"), "(1, 0)")
	same(t, celltest.Run(t, s, "steps.append(0)\n"+load+"g()"), "(1, 1)")
	write("lib/b.star", "k = 2")
	same(t, celltest.Run(t, s, load+"g()"), "(2, 0)")
	write("lib/b.star", "load('a.star', 'f')")
	write("c.star", "heaps = 1")
	for code, want := range map[string]string{
		"R()":                     "steps was changed in place",
		load:                      "cycle: a.star → b.star → a.star",
		"load('c.star', 'heap')":  "did you mean heaps?",
		"load('none.star', 'x')":  "FileNotFoundError",
		"load('lib', 'anything')": "not an ordinary file",
	} {
		if got := failure(t.Context(), t, s, code).Error(); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestEveryWriteIsNoticed(t *testing.T) {
	for _, write := range strings.Split(`l.append(1); l.extend([1]); l.insert(0, 1); l.pop(); l.remove(1); l.clear(); l.sort(); l.reverse()
l[0] = 5; l[0] += 1; l[0], x = 5, 6; l += [1]; l *= 2; add(1); getattr(l, "append")(1); [0 for l[0] in [3]]
d[2] = 1; d.pop(1); d.popitem(); d.clear(); d.update(a=1); d.setdefault(2); d |= {2: 2}
s.add(2); s.pop(); s.remove(1); s.discard(1); s.clear(); s.update([2]); s |= set([2]); s -= s; s &= set(); s ^= s`, "\n") {
		for write := range strings.SplitSeq(write, "; ") {
			s := newSession()
			celltest.Run(t, s, "l, d, s = [2, 1], {1: 1}, set([1]); add = l.append; data = {0: (l, [d, s])}; R = pin(lambda: data); R()")
			celltest.Run(t, s, write)
			if got := failure(t.Context(), t, s, "R()").Message; !strings.HasPrefix(got, "data was changed") {
				t.Errorf("%s: got %s", write, got)
			}
		}
	}
}

func TestDroppedPinIsFreed(t *testing.T) {
	s := newSession()
	before := settled()
	celltest.Run(t, s, "table = [0] * 2000000\nf = lambda: len(table)\nR = pin(f)\ntable = None\nR()")
	celltest.Run(t, s, "R = pin(len)")
	runtime.GC()
	if held := job.InUse() - before; held > 16<<20 {
		t.Errorf("%s is still held", job.Bytes(held))
	}
	runtime.KeepAlive(s)
}

func TestSortedIsStable(t *testing.T) {
	s, random := newSession(), rand.New(rand.NewPCG(1, 2))
	list := func(xs []int) string { return strings.ReplaceAll(fmt.Sprint(xs), " ", ", ") }
	for n := range 40 {
		xs := random.Perm(n)
		for reverse, sign := range map[string]int{"False": 1, "True": -1} {
			want := slices.SortedStableFunc(slices.Values(xs), func(a, b int) int { return sign * (a%5 - b%5) })
			same(t, celltest.Run(t, s, "sorted("+list(xs)+", key=lambda x: x % 5, reverse="+reverse+")"), list(want))
		}
	}
}

// No text may give an internal error or show a hidden name.
func FuzzCell(f *testing.F) {
	for _, seed := range []string{"def f(*a, k=1):\n try: yield from a\n finally: k **= 2\nf\"{[*f(1)]!r:>{9}}\"", "x = [1]; x[0] += 'a'", "{k: lambda: k for k in 'é'[::-1].elems()}", "f(a, *b", "'\\xe9'?"} {
		f.Add(seed, 3)
	}
	f.Fuzz(func(t *testing.T, code string, cursor int) {
		if regexp.MustCompile(`(^|[\r\n=]|time)\s*!`).MatchString(strings.TrimPrefix(code, "\ufeff")) {
			t.Skip("it may be a command for the shell")
		}
		s := cell.NewSession()
		defer s.Close()
		s.SetBudget(job.InUse() + 200<<20)
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if _, err := s.Execute(ctx, repl.Cell{Code: code}, new(celltest.Recorder)); err != nil {
			for _, leak := range []string{"InternalError", "internal error", "hidden", "$"} {
				if strings.Contains(err.Error(), leak) && !strings.Contains(code, leak) {
					t.Error(err)
				}
			}
		}
		s.IsComplete(code)
		s.Inspect(code, cursor)
		if _, start, end := s.Complete(code, cursor); start < 0 || start > end || end > len(code) {
			t.Errorf("completion of %d to %d", start, end)
		}
	})
}

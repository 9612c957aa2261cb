package sweeps_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/repl"
	"hypergame/kernel/internal/sweep/sweeptest"
)

func TestMain(m *testing.M) { sweeptest.Main(m, library.Work) }

func TestScripts(t *testing.T) { celltest.Scripts(t, library.NewSession, "testdata/*.py") }

// printed runs some cells in a session, and returns what they print.
func printed(t *testing.T, s *cell.Session, cells ...string) string {
	t.Helper()
	front := new(celltest.Recorder)
	for _, code := range cells {
		if _, err := s.Execute(t.Context(), repl.Cell{Name: "cell", Code: code}, front); err != nil {
			front.Print(err.Error())
		}
	}
	return front.Printed
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAFolderKeepsWhatStillHolds(t *testing.T) {
	t.Chdir(t.TempDir())
	const (
		data = "k = 2\nload('lib.py', 'twice')\nR = ruleset(lambda n: [n - k] if n >= k else [])"
		f    = "def f(x):\n  print(x, end=' ')\n  return twice(x) + nim_value(R(x)) + int(read_text('offset.txt'))"
		run  = "print(sweep(f, [1, 2], 'out'))"
	)
	write(t, "lib.py", "def twice(x): return 2 * x")
	write(t, "offset.txt", "0")
	expect := func(after, want string, cells ...string) {
		t.Helper()
		s := library.NewSession()
		defer s.Close()
		if got := printed(t, s, cells...); got != want+"\n" {
			t.Errorf("after %s: got %q, want %q", after, got, want)
		}
	}
	expect("nothing", "1 2 [2, 5]", data, f, run)
	expect("a restart", "[2, 5]", data, f, run)
	expect("edits that change nothing", "[2, 5]", "other = 1\n# a remark\n"+strings.ReplaceAll(f, "(x)", "( x )"), data, "k = 9", run)
	expect("a new item", "3 [7, 2]", data, f, "print(sweep(f, [3, 1], 'out'))")
	expect("new code", "1 2 [2, 3]", data, strings.Replace(f, "+", "-", 1), run)
	expect("new data", "1 2 [3, 4]", strings.Replace(data, "2", "1", 1), f, run)
	write(t, "offset.txt", "10")
	expect("a new file", "1 2 [12, 15]", data, f, run)
	files, _ := filepath.Glob("out/*/results/*.json")
	for _, path := range files {
		text, _ := os.ReadFile(path)
		write(t, path, strings.ReplaceAll(string(text), `{"value":12}`, `{"value":13}`))
	}
	s := library.NewSession()
	defer s.Close()
	if got := printed(t, s, data, f, run); !strings.HasPrefix(got, "1 ") || !strings.HasSuffix(got, "[12, 15]\n") {
		t.Errorf("after damage: got %q", got)
	}
	write(t, "lib.py", "def twice(x): return 3 * x")
	expect("a new module", "1 2 [13, 17]", data, f, run)
}

func TestAFileBehindAMemoCountsForEveryItem(t *testing.T) {
	t.Chdir(t.TempDir())
	s := library.NewSession()
	defer s.Close()
	printed(t, s, "@cache\ndef offset(): return int(read_text('n.txt'))")
	for _, n := range []string{"1", "20"} {
		write(t, "n.txt", n)
		if got := printed(t, s, "print(set(sweep(lambda x: offset(), range(9), 'out')) == {"+n+"})"); got != "True\n" {
			t.Errorf("with %s in the file: got %q", n, got)
		}
	}
}

func TestWithoutAFolderTheSessionKeepsAnUnfinishedSweep(t *testing.T) {
	t.Chdir(t.TempDir())
	s := library.NewSession()
	defer s.Close()
	const run = "print(sweep(lambda x: print(x, end=' ') or x > 1 or read_text('late.txt'), [1, 2]))"
	if got := printed(t, s, run); !strings.HasPrefix(got, "1 2 FileNotFoundError") {
		t.Errorf("got %q", got)
	}
	write(t, "late.txt", "a")
	if got, want := printed(t, s, run, run), "1 ['a', True]\n1 2 ['a', True]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMemoIsNoted(t *testing.T) {
	s := library.NewSession()
	defer s.Close()
	got := printed(t, s, "memo = {}\nprint(sweep(lambda x: memo.setdefault(x, -x), [1, 2]), memo)")
	if want := "note: sweep: each worker adds to its own copy of memo, which stays here as it was\n[-1, -2] {}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

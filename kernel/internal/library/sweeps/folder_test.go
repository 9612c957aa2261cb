package sweeps_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"hypergame/internal/edition"
	"hypergame/kernel/internal/library"
)

// inCopyOf moves to a copy of a folder in testdata, and returns its study. Those folders
// are never to be written again: they are what users have.
func inCopyOf(t *testing.T, name string) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	study, err := os.ReadFile("study.py")
	if err != nil {
		t.Fatal(err)
	}
	return string(study)
}

// fresh returns what some cells print in a new session.
func fresh(t *testing.T, cells ...string) string {
	t.Helper()
	s := library.NewSession()
	defer s.Close()
	return printed(t, s, cells...)
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func TestAnEarlierEditionIsKeptButNotServed(t *testing.T) {
	study := inCopyOf(t, "format1")
	wantText(t, fresh(t, study), "note: sweep: results has results of f from another release", "\ncomputed\nright\n")
	if got := fresh(t, study); got != "right\n" {
		t.Errorf("the second time: got %q", got)
	}
	wantText(t, fresh(t, `
for row in read("results"):
    g, h, loop = row["result"]["games"]
    print(row["edition"], row["function"], row["item"], row["result"]["run"], g, nim_value(h), loop == game("over"))`),
		"2 versions of f", "1 of the results came from a release",
		"\n1 f 3 (3, 0) {2|-1/2} 3 True\n", fmt.Sprintf("\n%d f 3 (3, 0) {2|-1/2} 3 True\n", edition.Current))
}

func TestResultsOfAnEarlierEditionAreNotServedFromAnyFolder(t *testing.T) {
	study := inCopyOf(t, "format1")
	old, _ := filepath.Glob("results/*/results")
	fresh(t, study)
	now, _ := filepath.Glob(fmt.Sprintf("results/f-e%d-*/results", edition.Current))
	if err := errors.Join(os.RemoveAll(now[0]), os.Rename(old[0], now[0])); err != nil {
		t.Fatal(err)
	}
	wantText(t, fresh(t, study), "computed\n")
}

func TestAFolderOfTheFirstFormatIsReadWhole(t *testing.T) {
	inCopyOf(t, "format1/varied")
	// Plain results need nothing of what their function used.
	for _, name := range []string{"PATH", "GOROOT", "XDG_CACHE_HOME", "TMPDIR"} {
		t.Setenv(name, os.DevNull)
	}
	got := fresh(t, `
rows = read("results")
for row in sorted(rows, key=lambda row: (row["function"], row["item"])):
    result = row["result"](0) if row["function"] == "adder" else row["result"]
    print(row["function"], row["item"], result, list(row.get("files", [])))
print([row["item"] for row in rows if row["function"] == "shifted"])
[a, b] = read("results/" + rows[1]["version"])[0]["result"]
print(a is b)`)
	wantText(t, got, "8 of the results", "2 versions of lambda", `
adder 2 [100, 20, 1, 2, 0] []
go_value 5 [[2], [2]] []
lambda (1, 4) 4 []
lambda (2, 3) `, "lambda (2, 3) 5 []\n", "lambda (2, 3) 6 []\n", `
shifted 2 12 ['offset.txt']
shifted 9 19 ['offset.txt']
shifted 10 20 ['offset.txt']
[2, 9, 10]
`, "\nTrue\n")
}

func TestReadSaysWhatIsWrongWithAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	wantText(t, fresh(t, `read(".")`), "OSError", "no sweep has stored anything")
	fresh(t, "def λ(x): return -x", `sweep(λ, [1], "out")`, `sweep(λ, [2], "out")`)
	wantText(t, fresh(t, `print([(row["function"], row["result"]) for row in read("out")])`), `[('λ', -1), ('λ', -2)]`)
	wantText(t, fresh(t, `read("out", format="csv")`), "takes no other arguments")

	files, _ := filepath.Glob("out/*/results/*.json")
	write(t, files[0], "{")
	wantText(t, fresh(t, `print(len(read("out")))`), files[0]+" is damaged", "\n1\n")
	description := filepath.Join(files[0], "../../sweep.json")
	write(t, description, `{"format": 99}`)
	wantText(t, fresh(t, `read("out")`), "needs a later version")
	write(t, description, `{"format": 2}`)
	wantText(t, fresh(t, `read("out")`), "sweep.json is damaged")
}

func TestAFolderThatTheFunctionReadsIsAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	for n := 1; n <= 2; n++ {
		got := fresh(t, fmt.Sprintf(`sweep(abs, range(%d), "first")`, n), `print(sweep(lambda x: len(read("first")), [0], "second"))`)
		if want := fmt.Sprintf("[%d]\n", n); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheInputsOfGoRulesArePartOfTheKey(t *testing.T) {
	t.Chdir(t.TempDir())
	const (
		rules = `%%go take
import "os"
type Position int
var text, _ = os.ReadFile("k.txt")
var most = len(text) + len(os.Getenv("MORE"))
func Moves(p Position, yield func(Position)) {
	for k := 1; k <= min(most, int(p)); k++ { yield(p - Position(k)) }
}`
		run = `print(sweep(lambda n: print(end="!") or nim_value(take(n)), [3, 4], "out"))`
	)
	// Who may take up to m counters has the nim value n mod (m + 1).
	for _, c := range []struct{ file, more, want string }{
		{"..", "", "!![0, 1]\n"},
		{"...", "", "!![3, 0]\n"},
		{"...", ".", "!![3, 4]\n"},
		{"..", "", "[0, 1]\n"},
	} {
		write(t, "k.txt", c.file)
		t.Setenv("MORE", c.more)
		if got := fresh(t, rules, run); got != c.want {
			t.Errorf("with %q and %q: got %q, want %q", c.file, c.more, got, c.want)
		}
	}
	s := library.NewSession()
	defer s.Close()
	printed(t, s, rules)
	write(t, "k.txt", "...")
	wantText(t, printed(t, s, run), "line 4: k.txt is not as it was when the Go rules take were made")

	clocked := strings.NewReplacer(`import "os"`, `import ("os"; "time")`, "len(text)", "len(text) + time.Now().Second()").Replace(rules)
	wantText(t, fresh(t, clocked, run), "the variable take", "line 5: the Go rules take use time.Now")
}

// A new worker that is given one item sees no change, so the failure must be remembered.
func TestASpoiltSweepFailsEveryTime(t *testing.T) {
	t.Chdir(t.TempDir())
	code := fmt.Sprintf(`
tally = {}
def f(x):
    tally["n"] = tally.get("n", 0) + 1
    return tally["n"]
print(sweep(f, range(%d), "out"))`, runtime.GOMAXPROCS(0)+1)
	for range 4 {
		wantText(t, fresh(t, code), "the function changes tally")
	}
}

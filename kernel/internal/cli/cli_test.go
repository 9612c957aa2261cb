package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"hypergame/kernel/internal/jupyter/echo"
)

// With this variable set, the test binary is hypergame with the echo interpreter.
const asProgram = "HYPERGAME_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		p := Program{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
		p.NewInterpreter = func() (Interpreter, error) { return closer{close: func() { os.Stderr.WriteString("closed\n") }}, nil }
		os.Exit(p.Run(context.Background(), os.Args[1:]))
	}
	os.Exit(m.Run())
}

type closer struct {
	echo.Interpreter
	close func()
}

func (c closer) Close() { c.close() }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type outcome struct {
	status         int
	stdout, stderr string
}

func invoke(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	open := 0
	status := Program{
		NewInterpreter: func() (Interpreter, error) {
			if stdin == "no interpreter" {
				return nil, errors.New(stdin)
			}
			open++
			return closer{close: func() { open-- }}, nil
		},
		Notebooks: fstest.MapFS{"a.ipynb": {Data: []byte("A")}, "b.ipynb": {Data: []byte("B")}, "other.go": {}},
		Stdin:     strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr,
	}.Run(t.Context(), args)
	if open != 0 {
		t.Errorf("%q left its interpreter open", args)
	}
	return outcome{status, filepath.ToSlash(stdout.String()), stderr.String()}
}

func (got outcome) is(t *testing.T, want outcome) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestRun(t *testing.T) {
	invoke(t, "print a\nb", "run", "-").is(t, outcome{0, "a\nb\n", ""})
	invoke(t, "print a\nfail no\n# %%\nb", "run", "-").is(t, outcome{1, "a\n", "  fail no\nValueError: no\n"})
	invoke(t, "no interpreter", "run", "-").is(t, outcome{1, "", "hypergame: no interpreter\n"})

	t.Chdir(t.TempDir())
	invoke(t, "display a\ndisplay b", "run", "--figures", "plots", "-", "--output", "plots/a.ipynb").is(t, outcome{0, "a\nb\n", ""})
	invoke(t, "", "run", "plots/a.ipynb").is(t, outcome{0, "a\nb\n", ""})
	_, err := os.Stat("plots/figure-002.png")
	must(t, err)
}

func TestMistakes(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("JUPYTER_DATA_DIR", "data")
	for _, test := range []struct {
		args   string
		status int
		want   string
	}{
		{"run", 2, "run takes one argument"},
		{"run a b", 2, "and got 2"},
		{"run --quick a", 2, "See 'hypergame run --help'"},
		{"instal", 2, "Did you mean"},
		{"kernel", 2, "needs the connection file"},
		{"kernel -f", 2, "needs the connection file"},
		{"run missing.py", 1, "missing.py"},
		{"kernel missing.json", 1, "missing.json"},
		{"uninstall --prefix=", 1, "--prefix is empty"},
	} {
		if got := invoke(t, "", strings.Fields(test.args)...); got.status != test.status || !strings.Contains(got.stderr, test.want) {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestConnectionFile(t *testing.T) {
	for _, args := range []string{"c.json", "-f c.json", "--f=c.json", "c.json --HistoryManager.hist_file=:memory:", "-f c.json -Xfrozen_modules=off more"} {
		if got := connectionFile(strings.Fields(args)); got != "c.json" {
			t.Errorf("%s: got %q", args, got)
		}
	}
}

func TestVersion(t *testing.T) {
	invoke(t, "", "version").is(t, outcome{0, "hypergame devel\n", ""})
	version = "v1.2.3"
	defer func() { version = "" }()
	invoke(t, "", "--version").is(t, outcome{0, "hypergame v1.2.3\n", ""})
}

func TestExamplesOverwriteNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	invoke(t, "", "examples", "new/dir").is(t, outcome{0, "Wrote new/dir/a.ipynb\nWrote new/dir/b.ipynb\n", ""})
	must(t, os.WriteFile("new/dir/a.ipynb", []byte("mine"), 0o600))
	must(t, os.Remove("new/dir/b.ipynb"))
	invoke(t, "", "examples", "new/dir").is(t, outcome{0, "Skipped new/dir/a.ipynb, which exists\nWrote new/dir/b.ipynb\n", ""})
	for path, want := range map[string]string{"new/dir/a.ipynb": "mine", "new/dir/b.ipynb": "B"} {
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, want %q", path, got, want)
		}
	}
}

func TestParametersOverrideTheirCell(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("tagged.py", []byte("# %% tags=[\"parameters\"]\na = b = c = d = e = 0\n# %%\nrest"), 0o666))
	must(t, os.WriteFile("plain.py", []byte("a = 0"), 0o666))
	got := invoke(t, "", "run", "-p", "a", "-007", "tagged.py", "-p", "b", "1e3", "-p", "c", "None", "--parameters", "d", `"); -p`, "-p", "e", "inf", "-o", "out.ipynb")
	notebook, err := os.ReadFile("out.ipynb")
	must(t, err)
	order := regexp.MustCompile(`(?s)"a = b.*"injected-parameters".*"a = -7\\n",\s*"b = 1000\.0\\n",\s*"c = None\\n",\s*"d = \\"\\\\\\"\); -p\\"\\n",\s*"e = float\(\\"\+inf\\"\)".*"rest"`)
	if got.status != 0 || !order.Match(notebook) {
		t.Errorf("got %#v and %s", got, notebook)
	}
	for want, args := range map[string][]string{
		"never mentions the parameter z": {"tagged.py", "-p", "z", "1"},
		"sets a itself":                  {"plain.py", "-p", "a", "1"},
		"is no name":                     {"plain.py", "-p", "a=1", "2"},
		"want a name and a value":        {"plain.py", "-p", "a"},
	} {
		if got := invoke(t, "", append([]string{"run"}, args...)...); got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%q: got %#v, want %s", args, got, want)
		}
	}
}

//go:build jupyter

package cell_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/repl"
)

// driver runs cells as a notebook does, and prints each one's value or kind of error.
const driver = `
import ast, json, sys, warnings
warnings.simplefilter("ignore")
names, results = {}, []
for text in json.load(sys.stdin):
    try:
        tree = ast.parse(text)
        last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None, lineno=1, col_offset=0)
        exec(compile(tree, "cell", "exec"), names)
        value = eval(compile(ast.Expression(last), "cell", "eval"), names)
        results.append(names["show"](value))
    except Exception as e:
        results.append(type(e).__name__)
print(json.dumps(results))
`

// agreeWithCPython runs cells in turn, here and in the python3 on PATH.
func agreeWithCPython(t *testing.T, cells []string) {
	cells = append([]string{celltest.Show}, cells...)
	input, err := json.Marshal(cells)
	if err != nil {
		t.Fatal(err)
	}
	python := exec.CommandContext(t.Context(), "python3", "-c", driver)
	python.Stdin, python.Stderr = strings.NewReader(string(input)), os.Stderr
	output, err := python.Output()
	var want []string
	if err != nil || json.Unmarshal(output, &want) != nil {
		t.Fatalf("python3: %v: %s", err, output)
	}
	s := cell.NewSession()
	defer s.Close()
	for i, code := range cells {
		if got, why := celltest.Shown(t, s, code); got != want[i] {
			t.Errorf("%s\n got: %s %s\nwant: %s", code, got, why, want[i])
		}
	}
}

func TestWrittenCellsAgreeWithCPython(t *testing.T) {
	text, err := os.ReadFile("testdata/cpython.txt")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(text), "\n\n")
	agreeWithCPython(t, append(strings.Split(blocks[0], "\n")[1:], blocks[1:]...))
}

// Each script runs in an empty folder, and must print what it does in CPython.
func TestScriptsAgreeWithCPython(t *testing.T) {
	paths, err := filepath.Glob("testdata/cpython/*.py")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			code, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			python := exec.CommandContext(t.Context(), "python3", "-X", "utf8", "-")
			python.Dir, python.Stdin, python.Stderr = t.TempDir(), strings.NewReader(string(code)), os.Stderr
			want, err := python.Output()
			if err != nil {
				t.Fatalf("python3: %v", err)
			}
			t.Chdir(t.TempDir())
			s := cell.NewSession()
			defer s.Close()
			var front celltest.Recorder
			if _, err := s.Execute(t.Context(), repl.Cell{Name: path, Code: string(code)}, &front); err != nil {
				t.Error(err)
			}
			same(t, strings.Split(front.Printed, "\n"), strings.Split(string(want), "\n"))
		})
	}
}

func TestGeneratedFunctionsAgreeWithCPython(t *testing.T) {
	g := celltest.Generator{Random: rand.New(rand.NewPCG(*celltest.Seed, 1))}
	cells := []string{celltest.Prelude}
	for range *celltest.Programs {
		f := g.Function()
		cells = append(cells, f+"f((4, 1))", f+fmt.Sprintf("f((%d, %d))", g.Random.IntN(20)-10, g.Random.IntN(7)-3))
	}
	agreeWithCPython(t, cells)
}

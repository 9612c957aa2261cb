package cpython_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/sweep/sweeptest"
)

// The tests that need CPython and its libraries are in libraries_test.go.

func TestMain(m *testing.M) { sweeptest.Main(m, library.Work) }

func TestAllElseWorksWithoutPython(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("JPY_PARENT_PID", "")
	t.Setenv(cpython.Variable, "")
	t.Chdir(t.TempDir())
	if err := os.Mkdir("folder", 0o777); err != nil {
		t.Fatal(err)
	}
	celltest.Script(t, library.NewSession(), "cell", strings.Join([]string{
		"import numpy ### `ModuleNotFoundError: there is no module numpy built in, and there is no CPython.*HYPERGAME_PYTHON`",
		"# %%",
		"%pip install numpy ### `there is no CPython`",
		"# %%",
		"import folder, math",
		`hasattr(math, "nothing"), outcome(nim(1))`,
		"# => (False, 'win')",
	}, "\n"))
}

func TestAWrongVariableIsNamed(t *testing.T) {
	t.Setenv(cpython.Variable, filepath.Join(t.TempDir(), "missing"))
	celltest.Script(t, library.NewSession(), "cell", "import numpy ### `\\$HYPERGAME_PYTHON: .*missing`")
}

// Package released holds the product to what its releases promised.
//
// Each script in testdata is a released notebook's cells, or the reference's
// examples, or reads the files that the release wrote in testdata/stored. The .out
// file beside it is what the release printed. Change a line there only to correct a
// wrong result, or for a break that CHANGELOG.md lists.
package released

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hypergame/internal/programtest"
)

func TestReleasedCellsGiveTheSameAnswers(t *testing.T) {
	program := programtest.Build(t, t.TempDir())
	scripts, err := filepath.Glob(filepath.Join(programtest.Root(t), "internal/released/testdata/*.py"))
	if err != nil || len(scripts) == 0 {
		t.Fatalf("found no scripts: %v", err)
	}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			want, err := os.ReadFile(strings.TrimSuffix(script, ".py") + ".out")
			if err != nil {
				t.Fatal(err)
			}
			folder := t.TempDir()
			if err := os.CopyFS(filepath.Join(folder, "stored"), os.DirFS("testdata/stored")); err != nil {
				t.Fatal(err)
			}
			var stderr strings.Builder
			run := exec.CommandContext(t.Context(), program, "run", script)
			run.Dir = folder
			run.Env = programtest.Environment(t, t.TempDir())
			run.Stderr = &stderr
			got, err := run.Output()
			if err != nil {
				t.Fatalf("%v\n%s", err, &stderr)
			}
			if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(string(got), "\n")); diff != "" {
				t.Errorf("-released +now:\n%s", diff)
			}
		})
	}
}

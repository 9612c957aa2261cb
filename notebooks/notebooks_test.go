package notebooks

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hypergame/internal/programtest"
)

var update = flag.Bool("update", false, "store the outputs of this run in the notebooks")

// withLibraries is set under the build tag jupyter, which says that Python's libraries are installed.
var withLibraries bool

// withoutLibraries returns a notebook up to its first cell with the tag "libraries".
func withoutLibraries(t *testing.T, file []byte) []byte {
	t.Helper()
	var notebook map[string]any
	must(t, json.Unmarshal(file, &notebook))
	cells := notebook["cells"].([]any)
	first := slices.IndexFunc(cells, func(cell any) bool {
		tags, _ := cell.(map[string]any)["metadata"].(map[string]any)["tags"].([]any)
		return slices.Contains(tags, "libraries")
	})
	if first < 0 {
		return file
	}
	notebook["cells"] = cells[:first]
	shorter, err := json.Marshal(notebook)
	must(t, err)
	return shorter
}

// TestOutputsAreCurrent runs each notebook alone in an empty folder, as it
// would be after "hypergame examples".
func TestOutputsAreCurrent(t *testing.T) {
	program := programtest.Build(t, t.TempDir())
	env := programtest.Environment(t, t.TempDir())
	names, err := fs.Glob(FS, "*.ipynb")
	must(t, err)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			stored, err := FS.ReadFile(name)
			must(t, err)
			if !withLibraries {
				whole := stored
				stored = withoutLibraries(t, whole)
				if *update && len(stored) != len(whole) {
					t.Skip("it uses Python's libraries: update it with -tags jupyter")
				}
			}
			path := filepath.Join(t.TempDir(), name)
			must(t, os.WriteFile(path, stored, 0o666))

			var stderr strings.Builder
			run := exec.CommandContext(t.Context(), program, "run", path, "--output", path)
			run.Env, run.Stderr = env, &stderr
			if err := run.Run(); err != nil {
				t.Fatalf("%v\n%s", err, &stderr)
			}
			fresh, err := os.ReadFile(path)
			must(t, err)
			if *update {
				must(t, os.WriteFile(name, fresh, 0o666))
			} else if diff := cmp.Diff(transcript(t, stored), transcript(t, fresh)); diff != "" {
				t.Errorf("the output is stale; if the change is right, run \"go test -tags jupyter ./notebooks -update\" (-stored +now):\n%s", diff)
			}
		})
	}
}

// transcript returns the text that a notebook shows, with only the type of
// each picture and page.
func transcript(t *testing.T, file []byte) (lines []string) {
	t.Helper()
	var notebook struct {
		Cells []struct {
			Count   int `json:"execution_count"`
			Outputs []struct {
				Text, Traceback text
				Data            map[string]text
			}
		}
	}
	must(t, json.Unmarshal(file, &notebook))
	for _, cell := range notebook.Cells {
		if cell.Count > 0 {
			lines = append(lines, fmt.Sprintf("In[%d]", cell.Count))
		}
		for _, output := range cell.Outputs {
			lines = slices.Concat(lines, output.Text, output.Traceback)
			for _, kind := range slices.Sorted(maps.Keys(output.Data)) {
				lines = append(lines, kind)
				if strings.HasPrefix(kind, "text/") && kind != "text/html" {
					lines = append(lines, output.Data[kind]...)
				}
			}
		}
	}
	return lines
}

// A text is stored as a string or as a list of lines.
type text []string

func (x *text) UnmarshalJSON(data []byte) error {
	var whole string
	if json.Unmarshal(data, &whole) != nil {
		return json.Unmarshal(data, (*[]string)(x))
	}
	*x = slices.Collect(strings.Lines(whole))
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

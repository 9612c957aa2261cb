//go:build unix && jupyter

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// writeStudy writes a notebook as a front end saves it, with what the kernel says of its language.
func (u *user) writeStudy(name string, sources ...string) {
	u.t.Helper()
	u.writeNotebook(name, sources...)
	u.run(program(u.t), "run", name, "--output", name)
}

func TestPapermill(t *testing.T) {
	const name = `Gödel’s "∞" \xe9 🎲`
	u := newJupyterUser(t)
	u.writeStudy("sweep.ipynb", `name, n, misere, rate, heaps = "", 0, False, 0.0, []`,
		`print(name, n, rate, outcome(nim(*heaps), misere=misere))`)
	u.run("papermill", "sweep.ipynb", "out.ipynb",
		"-p", "name", name, "-p", "n", "7", "-p", "misere", "True", "-p", "rate", "0.25", "-y", "heaps: [1, 1]")
	got, want := u.shown("out.ipynb"), name+" 7 0.25 win\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	// A sweep must learn of a run that failed.
	output, err := u.command("papermill", "sweep.ipynb", "out.ipynb", "-y", "heaps: [-1]").CombinedOutput()
	if err == nil {
		t.Error("papermill succeeded with a cell that failed")
	}
	matches(t, string(output), `Exception encountered at "In \[3\]"`)
}

func TestJupytext(t *testing.T) {
	u := newJupyterUser(t)
	u.writeStudy("study.ipynb", "n = 3", goRules, "print([g.position for g in tree(n).options])")
	u.run("jupytext", "--to", "auto:percent", "study.ipynb")
	matches(t, u.read("study.py"), `(?m)^# type Position int64$`)
	u.run("jupytext", "--to", "ipynb", "--output", "back.ipynb", "study.py")
	matches(t, u.run(program(t), "run", "study.py", "--output", "ours.ipynb"), `^\[7, 8\]\n$`)

	essence := func(name string) (text []string) {
		var notebook struct {
			Metadata struct{ Kernelspec struct{ Name string } }
			Cells    []struct {
				Source   []string
				Metadata struct{ Tags []string }
			}
		}
		must(t, json.Unmarshal([]byte(u.read(name)), &notebook))
		for _, c := range notebook.Cells {
			text = append(append(text, c.Metadata.Tags...), strings.Join(c.Source, ""))
		}
		return append(text, notebook.Metadata.Kernelspec.Name)
	}
	for _, name := range []string{"back.ipynb", "ours.ipynb"} {
		if diff := cmp.Diff(essence("study.ipynb"), essence(name)); diff != "" {
			t.Errorf("%s differs from the original:\n%s", name, diff)
		}
	}
}

func TestQuarto(t *testing.T) {
	u := newJupyterUser(t)
	u.write("report.qmd", strings.ReplaceAll(`---
jupyter:
  kernelspec: {name: hypergame, display_name: Hypergame, language: python}
---

'''{python}
#| tags: [parameters]
heap, misere = 2, False
'''

'''{python}
print(f"{heap} is a", outcome(nim(heap, heap), misere=misere))
plot_graph(nim(heap))
'''
`, "'", "`"))
	u.run("quarto", "render", "report.qmd", "--to", "html", "-P", "heap:1", "-P", "misere:true")
	matches(t, u.read("report.html"), `(?s)1 is a win.*<img src="report_files/`)
}

package library

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/repl"
	"hypergame/kernel/internal/sweep/sweeptest"
)

var update = flag.Bool("update", false, "write the reference page and the gallery's pictures again")

const docs = "../../../docs/"

func TestMain(m *testing.M) { sweeptest.Main(m, Work) }

func TestExamples(t *testing.T) { celltest.Examples(t, NewSession, Topics()...) }

func TestScripts(t *testing.T) { celltest.Scripts(t, NewSession, "testdata/*.py") }

func TestReferenceIsCurrent(t *testing.T) {
	want := cell.Reference(append(Topics(), stdlib.Topic()))
	if *update {
		if err := os.WriteFile(docs+"reference.md", []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(readPage(t, "reference.md"), want); diff != "" {
		t.Errorf("the reference is stale: run this test with -update (-stored +now):\n%s", diff)
	}
}

func TestCellsInTheManual(t *testing.T) {
	for _, page := range []string{"../README.md", "cells.md", "rules.md", "solving.md", "sweeps.md", "running.md", "large-games.md", "scores.md"} {
		t.Run(page, func(t *testing.T) {
			blocks := regexp.MustCompile("(?s)```(?:python|go)\n(.*?)```").FindAllStringSubmatch(readPage(t, page), -1)
			if blocks == nil {
				t.Fatal("the page has no cells")
			}
			script := ""
			for _, block := range blocks {
				script += "# %%\n" + block[1]
			}
			t.Chdir(t.TempDir())
			celltest.Script(t, NewSession(), page, script)
		})
	}
}

// TestGallery runs the cells of the gallery, each of which must show a picture. With
// -update, it stores those that the page names.
func TestGallery(t *testing.T) {
	folder, err := filepath.Abs(docs)
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```python\n(.*?)```(?:\n\n!\\[.*?]\\((.*?)\\))?").FindAllStringSubmatch(readPage(t, "gallery.md"), -1)
	if blocks == nil {
		t.Fatal("the page has no cells")
	}
	t.Chdir(t.TempDir())
	s := NewSession()
	defer s.Close()
	for _, block := range blocks {
		front := new(celltest.Recorder)
		shown, err := s.Execute(t.Context(), repl.Cell{Name: "gallery", Code: block[1]}, front)
		if len(front.Displayed) > 0 {
			shown = front.Displayed[0]
		}
		if err != nil || shown == nil || shown.Data["image/png"] == "" {
			t.Fatalf("this cell shows no picture (%v):\n%s", err, block[1])
		}
		path := filepath.Join(folder, block[2])
		if *update && block[2] != "" {
			err = os.WriteFile(path, []byte(shown.Data["image/png"]), 0o666)
		} else {
			_, err = os.Stat(path)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func readPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(docs + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestCompletionSeesThroughBrackets(t *testing.T) {
	s := NewSession()
	defer s.Close()
	celltest.Run(t, s, "G = graph({1: [2]}); R = ruleset(fail); games = [nim(1)]")
	for code, want := range map[string]string{
		"G[1].o": "options", "len(R(1, (2, 3)).l": "left", "games[0].po": "position", "games[1:].ap": "append",
		"solve(G).d": "depth draw", "explore(R(1))[1].r": "right", `"a".spl`: "split splitlines", "print(1).a": "", "(1).a": "", "].a": "",
	} {
		if got, _, _ := s.Complete(code, len(code)); strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", code, got, want)
		}
	}
}

func TestPathsMayStartAtHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	celltest.Script(t, NewSession(), "paths", `write(nim(1), "~/g.csv"); check(len(read("~/g.csv")) == 2)
plot([1]).save("~/f.svg"); table([1]).save("~/t.csv"); play(nim(1)).save("~/b.html")`)
	if files, err := os.ReadDir(home); len(files) != 4 {
		t.Errorf("the home folder has %v, %v", files, err)
	}
}

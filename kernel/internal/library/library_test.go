package library

import (
	"flag"
	"os"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
)

var update = flag.Bool("update", false, "write the reference page again")

const docs = "../../../docs/"

func TestExamples(t *testing.T) { celltest.Examples(t, NewSession, Topics()...) }

func TestScripts(t *testing.T) { celltest.Scripts(t, NewSession, "testdata/*.star") }

func TestReferenceIsCurrent(t *testing.T) {
	want := cell.Reference(append(Topics(), cell.Language()))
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
	for _, page := range []string{"../README.md", "cells.md", "running.md"} {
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

func readPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(docs + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

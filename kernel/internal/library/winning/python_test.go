//go:build jupyter

package winning_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestTheManualsPythonReadsAFolder(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## Solved folders")
	_, reader, _ := strings.Cut(section, "```py\n")
	reader, _, _ = strings.Cut(reader, "```")

	t.Chdir(t.TempDir())
	want := inNewSession(t, `
def moves(p):
    n, word = p
    return "win" if n == 7 else [(n - k, word) for k in (1, 300) if k <= n] + [p] * (n == 900)
g = ruleset(moves)(6000, "é")
solve(g, folder="f", layer=lambda p: (-(p[0] // 5000), p[1]))
s = solve(g)
print(sorted((str(p), s.depth(p)) for p in s))`)
	python := exec.CommandContext(t.Context(), "python3", "-X", "utf8", "-c", reader+`print(sorted((str(p), d) for p, d in depths("f")))`)
	got, err := python.CombinedOutput()
	if err != nil || string(got) != want {
		t.Errorf("Python read %.500s\nwant %.500s; %v", got, want, err)
	}
}

//go:build jupyter

package viz

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"hypergame/internal/browsertest"
)

func command(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return string(out)
}

// TestPrint reads the text back from a PDF, and from what pdflatex makes of the TeX.
func TestPrint(t *testing.T) {
	dir := t.TempDir()
	f := must(t)(plotPoints(t.Context(), []Series{{hostile, noise(5000, 1), noise(5000, 2)}, {Name: symbols}}, Options{
		Title: "∞ ν Φ • ↑ μ", XLabel: formula(`$\log_2 \sqrt[3]{\frac{\hat\beta'}{\text{50% up}}} \le \{\mathbf{on} \mid \mathit{a\_b}\} \mathbin{\&} x^{y^z} \quad \bar x$`),
	}))
	for _, name := range []string{"figure.tex", "direct.pdf"} {
		if err := f.Save(t.Context(), filepath.Join(dir, name), 192); err != nil {
			t.Fatal(err)
		}
	}
	paper := `\documentclass{article}\usepackage{pgf}\begin{document}\input{figure}\end{document}`
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper), 0o666); err != nil {
		t.Fatal(err)
	}
	if log := command(t, dir, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"); strings.Contains(log, "Warning") {
		t.Errorf("pdflatex warns:\n%s", log)
	}
	for name, wants := range map[string][]string{
		"direct.pdf": {"∞νΦ•↑μ", `\input{/x}50%$a_b^c$`, "[U+4E2D]", "log", "50%up"},
		"paper.pdf":  {"∞νΦ•↑", `\input{/x}50%`, "</script>", "log", "50%up"},
	} {
		text := strings.Join(strings.Fields(command(t, dir, "pdftotext", name, "-")), "")
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("no %q in %s: %s", want, name, text)
			}
		}
	}
}

// TestPackagesAreOptional wants a formula in the document's font if the document has
// its commands, and else as an outline, which has no text to read back.
func TestPackagesAreOptional(t *testing.T) {
	dir := t.TempDir()
	f := must(t)(Lines(t.Context(), []Series{
		{Name: formula(`plain $\tilde{\mathcal{G}} \bmod 3 \not\equiv \vec v \pmod{2} \iff \operatorname{mex} \int f^\prime$`)},
		{Name: formula(`packaged $\binom{n}{k} \gtrsim \mathbb{E} \Box \mathfrak{g} \lhd \boldsymbol{\mu}$`)},
	}, Options{}))
	if err := f.Save(t.Context(), filepath.Join(dir, "figure.tex"), 192); err != nil {
		t.Fatal(err)
	}
	for packages, asText := range map[string]bool{"pgf": false, "pgf,amssymb": false, "pgf,amsmath,amssymb": true} {
		paper := `\documentclass{article}\usepackage{` + packages + `}\begin{document}\input{figure}\end{document}`
		if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper), 0o666); err != nil {
			t.Fatal(err)
		}
		log := command(t, dir, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex")
		text := command(t, dir, "pdftotext", "paper.pdf", "-")
		if strings.Contains(log, "Warning") || !strings.Contains(text, "plain") || strings.Contains(text, "packaged") != asText {
			t.Errorf("with %s the text is %q, and the log:\n%s", packages, text, log)
		}
	}
}

func TestSlider(t *testing.T) {
	page := func(d Drawing) string {
		s, err := sliderPage(t.Context(), must(t)(Graph(t.Context(), d, Options{})))
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	rounds := page(subtraction(7, 1, 2))
	body := fmt.Sprintf(`<div id="a">%s</div><div id="b">%[1]s</div><div id="c">%s</div>`, rounds, page(awkwardDrawing()))
	tab := browsertest.Start(t)
	shows := func(id, text string) {
		t.Helper()
		tab.Wait(fmt.Sprintf(`[document.querySelector("#%s img")].some((i) => i.complete && i.naturalWidth > 0 && decodeURIComponent(i.src).includes(%q))`, id, text))
	}

	tab.Show(body, false)
	shows("a", "data:image/png")

	tab.Show(body, true)
	shows("a", "round 5")
	tab.Focus("#a input")
	tab.Press(kb.Home + kb.ArrowRight)
	shows("a", "round 1")
	tab.Click("#a button:last-of-type")
	shows("a", "round 2")
	shows("b", "round 5")
	tab.Screenshot("last")
	tab.Click("#c button")
	shows("c", "&lt;script&gt;x()&lt;/script&gt;")
	got, want := tab.Texts("output"), []string{"2 / 5", "5 / 5", "0 / 1"}
	if !slices.Equal(got, want) {
		t.Errorf("the counters show %q, want %q", got, want)
	}
	if thrown := tab.Exceptions(); len(thrown) > 0 {
		t.Errorf("the script threw %q", thrown)
	}
}

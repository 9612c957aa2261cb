package figures_test

import (
	"os"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
)

func TestScripts(t *testing.T) { celltest.Scripts(t, library.NewSession, "testdata/*.py") }

func TestFiguresSayMisere(t *testing.T) {
	t.Chdir(t.TempDir())
	s := library.NewSession()
	defer s.Close()
	for _, misere := range []bool{true, false} {
		celltest.Run(t, s, "misere = "+map[bool]string{true: "True", false: "False"}[misere]+`
g = nim(1, 2); m = solve(g, misere=misere); turns = solve(game("^"), misere=misere)`)
		for _, figure := range []string{
			"plot_graph(m)", "plot_graph(m, show=None)", "plot_graph(m, show=m.lose)", "plot_graph(g, show=m)",
			`plot_graph(m, around=(1, 1), radius=1, title="t")`, `plot_graph(game("^"), show=turns)`, "plot_graph(turns)",
			"plot_convergence(m)", `plot_convergence({"long " * 50: m, "normal": g})`, `plot_grid(m, title="t")`,
		} {
			celltest.Run(t, s, figure+`.save("f.svg")`)
			svg, err := os.ReadFile("f.svg")
			if says := strings.Contains(string(svg), "misère"); err != nil || says != misere {
				t.Errorf("misère is %v, and whether %s says so is %v (%v)", misere, figure, says, err)
			}
		}
		celltest.Run(t, s, `play(g, misere=misere).save("b.html")`)
		page, err := os.ReadFile("b.html")
		if says := strings.Contains(string(page), "misère"); err != nil || says != misere {
			t.Errorf("misère is %v, and whether the board says so is %v (%v)", misere, says, err)
		}
	}
}

func TestFiguresSayWhatTheyShow(t *testing.T) {
	t.Chdir(t.TempDir())
	s := library.NewSession()
	defer s.Close()
	celltest.Run(t, s, `G = graph({"a": ["b", "c"], "b": ["a", "b"]})
swap = iterate(transformers(graph({0: [1], 1: [0]}))[0], [0])
chain = graph({k: [k + 1] for k in range(1200)})
Some, All = transformers(graph({n: [(n + 1) % 6] for n in range(6)}))
from collections import Counter`)
	for figure, want := range map[string]string{
		"plot_convergence(swap)":                                    "period 2",
		"plot_convergence(watch(lambda: iterate(Some * All, [0])))": "no limit, period 3",
		"plot_graph(graph({0: [1], 1: [0]}), show=swap, width=6)":   "No limit, period 2",
		"plot_graph(chain, around=0, width=6)":                      "Not shown: 1 move to",
		`plot_grid([["win", "unknown"]], colors="mono")`:            ">unknown<",
		`plot_grid([[1, "unknown"]])`:                               ">unknown<",
		`plot_grid([["win", None]], colors="mono")`:                 ">no value<",
		`plot_grid([["L", "R", "II"]], colors="mono")`:              ">other<",
		`plot_grid([["unknown"]], colors={"unknown": "#123456"})`:   `fill="#123456"`,
		`plot_grid([["win", "L"]])`:                                 `fill="#E69F00"`,
		`plot_thermograph(game("^"))`:                               "↑",
		"plot_distribution(Counter({7: 3000}))":                     ">3,000<",
		"plot_iteration(swap, width=6)":                             "step 2 is step 0 again",
		`plot_convergence(game("^"))`:                               "are of turns",
		"plot_graph(G, show=rounds(G))":                             "won (w)",
		"plot_graph(G, show=marking(G))":                            "never marked: infinite",
		`plot_graph(G, labels={"a": "first"})`:                      ">first<",
		`plot_grid([["L", "II"], [None, "I"]])`:                     ">II<",
		`plot_grid([[game("^"), 1]])`:                               "↑",
		`plot_grid([[0, 1]], colors={1: "#123456"})`:                `fill="#123456"`,
		`plot_grid(solve(nim(2, 2)), colors="mono")`:                `fill="#000000"`,
		"plot_graph(chain, show=rounds(chain), around=0, width=6)":  "500 of the 602 steps",
	} {
		celltest.Run(t, s, figure+`.save("f.svg")`)
		if svg, err := os.ReadFile("f.svg"); err != nil || !strings.Contains(string(svg), want) {
			t.Errorf("%s does not show %s (%v)", figure, want, err)
		}
	}
}

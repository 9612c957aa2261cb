package figures_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
)

func TestParityGamesSystemsAndWatchesSayWhatTheyShow(t *testing.T) {
	t.Chdir(t.TempDir())
	s := library.NewSession()
	defer s.Close()
	celltest.Run(t, s, `B = parity_game({1: [1, 2], 2: [1], 3: [3, 2]}, {1: 0, 2: 0, 3: 1}, {1: 71, 2: 82, 3: 91})
S = lts([(0, "tea", 1), (0, "coffee", 1), (1, "coin", 0)])`)
	for figure, words := range map[string][]string{
		`plot_graph(B)`:                             {"Even moves", "Odd wins", "not in the winner", "82"},
		`plot_graph(solve(B), show=None)`:           {"Odd moves", "91"},
		`plot_graph(S, show=holds(S, "<tea>true"))`: {"tea, coffee", "holds", "start"},

		`plot_convergence(watch(lambda: holds(S, "nu X. mu Y. <tea>X || <coin>Y")))`: {"level 0: ν", "level 1: μ"},
	} {
		celltest.Run(t, s, figure+`.save("f.svg")`)
		svg, err := os.ReadFile("f.svg")
		text := regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(svg), "")
		for _, word := range words {
			if !strings.Contains(text, word) {
				t.Errorf("%s does not say %q; %v", figure, word, err)
			}
		}
	}
}

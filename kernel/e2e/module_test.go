//go:build unix && jupyter

package e2e

import (
	"slices"
	"strings"
	"testing"
)

// wythoffModule is a game as a user keeps it beside a notebook.
const wythoffModule = `from dataclasses import dataclass, replace

@dataclass(frozen=True)
class Queen:
    row: int
    col: int

    def moves(self):
        for k in range(1, max(self.row, self.col) + 1):
            for down, left in (k, 0), (0, k), (k, k):
                if down <= self.row and left <= self.col:
                    yield replace(self, row=self.row - down, col=self.col - left)
`

func TestAGameFromAModuleIsSolvedAndPlayed(t *testing.T) {
	const notebook = "queen.ipynb"
	u := newJupyterUser(t)
	u.write("corner.py", wythoffModule)
	u.writeNotebook(notebook,
		"from corner import Queen\ncorner = ruleset(Queen.moves)",
		"s = solve(explore(corner(Queen(3, 5))))\nsorted((q.row, q.col) for q in s.lose)",
		"play(corner(Queen(3, 4)))")
	l := u.startLab()
	l.load()
	l.open(notebook)
	l.do("notebook:run-all-cells", true)
	l.shows("[(0, 0), (1, 2), (2, 1), (3, 5)]") // Wythoff's pairs

	const winningMove = inFront + " .hg-option:has(.hg-win)"
	l.Click(inFront + " .hg-hints")
	l.Click(winningMove)
	l.shows("Queen(row=0, col=0)")
	replies := []string{"Queen(row=0, col=2)", "Queen(row=1, col=1)", "Queen(row=1, col=0)", "Queen(row=0, col=1)"}
	if position := l.Texts(inFront + " .hg-position")[0]; !slices.ContainsFunc(replies, func(reply string) bool { return strings.Contains(position, reply) }) {
		t.Errorf("the solver has moved from Queen(row=1, col=2) to %s", position)
	}
	l.Screenshot("dataclass")
	l.Click(winningMove)
	l.shows("The solver has no move. You win!")
}

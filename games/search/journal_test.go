package search_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/rules"
	"hypergame/games/search"
	"hypergame/games/solve"
)

// A freshSearch begins as a new process would.
type freshSearch func(t *testing.T) (*search.Searcher, search.Position)

var freshSearches = map[string]freshSearch{
	"plain": func(*testing.T) (*search.Searcher, search.Position) {
		s := search.NewPlain(nimOfDigits, false)
		return &s.Searcher, s.Position(graph.Int(776655), graph.Left)
	},
	"sums": func(t *testing.T) (*search.Searcher, search.Position) {
		grids := rules.NewGrids(12, false)
		s := search.NewSums(grids, false)
		summands, _ := grids.Summands(rules.Clobber(), graph.String("xoxoxoxoxox|oxoooxxxoxo"))
		return &s.Searcher, gametest.Must(s.Position(t.Context(), summands, graph.Left))
	},
}

// inFolder searches with a journal for at most so many positions. It leaves that open, as a kill would.
func (fresh freshSearch) inFolder(t *testing.T, folder string, positions int64) (solve.Outcome, int64) {
	t.Helper()
	journal := gametest.Must(search.OpenJournal(t.Context(), folder, "game", false))
	t.Cleanup(func() { _ = journal.Close() })
	s, start := fresh(t)
	if err := s.UseJournal(t.Context(), journal, "layout"); err != nil {
		t.Fatal(err)
	}
	s.Start(start)
	return gametest.Must(s.Outcome(t.Context(), positions)), s.Visited()
}

func onlyFile(t *testing.T, folder string) string {
	t.Helper()
	files := gametest.Must(filepath.Glob(filepath.Join(folder, "*")))
	if len(files) != 1 {
		t.Fatalf("the folder holds %q", files)
	}
	return files[0]
}

// Both games are lost: the first by Bouton's rule, and the second according to MCGS 1.5.
func TestAJournalCarriesASearchOn(t *testing.T) {
	for name, fresh := range freshSearches {
		_, whole := fresh.inFolder(t, t.TempDir(), 1<<30)
		folder := t.TempDir()
		if got, _ := fresh.inFolder(t, folder, whole*9/10); got != solve.Unknown {
			t.Fatalf("%s: got %v too soon", name, got)
		}
		if got, rest := fresh.inFolder(t, folder, 1<<30); got != solve.Lose || rest >= whole {
			t.Errorf("%s: got %v after %d more positions, of %d", name, got, rest, whole)
		}
		if got, rest := fresh.inFolder(t, folder, 1<<30); got != solve.Lose || rest > 0 {
			t.Errorf("%s: got %v after %d positions, though all was proved", name, got, rest)
		}
	}
}

func TestDamageOnlyCostsTime(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, fresh := range freshSearches {
		folder := t.TempDir()
		fresh.inFolder(t, folder, 1<<30)
		file := onlyFile(t, folder)
		sound := gametest.Must(os.ReadFile(file))
		for i := range 6 {
			damaged := bytes.Clone(sound)
			at := len("hypergame proofs\n") + 1 + rng.IntN(len(sound)-18)
			if i%2 == 0 {
				damaged = damaged[:at]
			} else {
				damaged[at] ^= 1 << rng.IntN(8)
			}
			other := t.TempDir()
			if err := os.WriteFile(filepath.Join(other, filepath.Base(file)), damaged, 0o666); err != nil {
				t.Fatal(err)
			}
			if got, _ := fresh.inFolder(t, other, 1<<30); got != solve.Lose {
				t.Errorf("%s, damaged at %d: got %v", name, at, got)
			}
		}
	}
}

func TestAJournalServesOnlyItsOwnGame(t *testing.T) {
	folder := t.TempDir()
	journal := gametest.Must(search.OpenJournal(t.Context(), folder, "game", false))
	gametest.Must(0, journal.SetAnswer(graph.Right, solve.Draw))
	gametest.Must(0, journal.Close())
	answer := func(digest string, misere bool, first graph.Player) solve.Outcome {
		return gametest.Must(search.OpenJournal(t.Context(), folder, digest, misere)).Answer(first)
	}
	if got := answer("game", false, graph.Right); got != solve.Draw {
		t.Errorf("the answer came back as %v", got)
	}

	file := onlyFile(t, folder)
	gametest.Must(0, os.Link(file, filepath.Join(folder, strings.Replace(filepath.Base(file), "game", "renamed", 1))))
	for i, got := range []solve.Outcome{answer("game", false, graph.Left), answer("game", true, graph.Right), answer("renamed", false, graph.Right)} {
		if got != solve.Unknown {
			t.Errorf("question %d got the answer %v to another", i, got)
		}
	}

	later := bytes.Replace(gametest.Must(os.ReadFile(file)), []byte("proofs\n\x01"), []byte("proofs\n\x02"), 1)
	gametest.Must(0, os.WriteFile(file, later, 0o666))
	if _, err := search.OpenJournal(t.Context(), folder, "game", false); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a later version gave %v", err)
	}
}

// The files in testdata have version 1 of the format. All but their last proof, which is of
// the start, are put behind a header with today's edition.
func TestVersion1IsRead(t *testing.T) {
	for name, fresh := range freshSearches {
		folder := t.TempDir()
		journal := gametest.Must(search.OpenJournal(t.Context(), folder, "game", false))
		gametest.Must(0, journal.SetAnswer(graph.Right, solve.Draw))
		gametest.Must(0, journal.Close())
		file := onlyFile(t, folder)
		stored := gametest.Must(os.ReadFile("testdata/" + name + ".proofs"))
		const header = len("hypergame proofs\n\x01\x08game-e2-") + 4
		gametest.Must(0, os.WriteFile(file, append(gametest.Must(os.ReadFile(file)), stored[header:len(stored)-1]...), 0o666))

		_, whole := fresh.inFolder(t, t.TempDir(), 1<<30)
		if got, rest := fresh.inFolder(t, folder, 1<<30); got != solve.Lose || rest >= whole {
			t.Errorf("%s: got %v after %d more positions, of %d", name, got, rest, whole)
		}
	}
}

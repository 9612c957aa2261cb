package misere_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/rules"
)

func octalRules(code string) *graph.Explorer {
	return graph.NewExplorer(gametest.Must(rules.Octal(code)))
}

// Conway counts the misère games born by each day in On Numbers and Games, chapter 12.
func TestMisereGamesBorn(t *testing.T) {
	var a analysis.Analyzer
	born := []game.Game{game.Zero}
	for day, want := range []int{2, 3, 5, 22} {
		var next []game.Game
		for subset := range 1 << len(born) {
			var options []game.Game
			for i, g := range born {
				if subset>>i&1 != 0 {
					options = append(options, g)
				}
			}
			g := gametest.Must(game.Braces(ctx, options, options))
			if !slices.ContainsFunc(next, func(h game.Game) bool { return gametest.Must(a.MisereEqual(ctx, g, h)) }) {
				next = append(next, g)
			}
		}
		born = next
		if len(born) != want {
			t.Fatalf("%d games are born by day %d, want %d", len(born), day+1, want)
		}
	}
}

// The sizes are those that MisereSolver, by Plambeck and Siegel, gives.
func TestKnownQuotients(t *testing.T) {
	var a analysis.Analyzer
	for _, want := range []struct {
		code                  string
		heaps, elements, lost int
	}{
		{"0.77", 27, 40, 9}, {"0.123", 9, 20, 5}, {"0.75", 5, 8, 2}, {"0.34", 10, 12, 3}, {"0.15", 30, 42, 12}, {"0.3333333", 4, 10, 2},
	} {
		q, lost := gametest.Must(a.MisereQuotient(ctx, octalRules(want.code), want.heaps)), 0
		for x := range q.Len() {
			if q.Lost(x) {
				lost++
			}
		}
		if q.Len() != want.elements || lost != want.lost {
			t.Errorf("got %d elements with %d lost, want %+v", q.Len(), lost, want)
		}
	}
}

// By MisereSolver, the quotient of 0.35 to heap 10 has 246 elements.
func TestAQuotientSaysHowFarItGot(t *testing.T) {
	var a analysis.Analyzer
	r := octalRules("0.35")
	runtime.GC()
	_, err := a.MisereQuotient(job.WithBudget(ctx, job.InUse()+2<<20), r, 100)
	if !job.OverBudget(err) || !strings.Contains(err.Error(), "elements up to heap") {
		t.Errorf("got %v", err)
	}
	gametest.Must(a.MisereQuotient(ctx, r, 9))
	stopped, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := a.MisereQuotient(stopped, r, 10); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if q := gametest.Must(a.MisereQuotient(ctx, r, 10)); q.Len() != 246 {
		t.Errorf("got %d elements", q.Len())
	}
}

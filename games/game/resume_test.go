package game_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"weak"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

// impatient is a context that ends after it has been asked so many times.
type impatient struct {
	context.Context
	cancel func()
	left   int
}

func (c *impatient) Err() error {
	c.left--
	if c.left == 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// countdown is the ruleset in which Left takes 1 and Right takes 2.
type countdown struct{}

func (countdown) Impartial() bool { return false }

func (countdown) Moves(_ context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		if n, _ := p.Int(); n > int64(player) {
			out.AddInt(n - 1 - int64(player))
		}
		out.Next()
	}
	return nil
}

func TestInterruptedExplorationsGoOn(t *testing.T) {
	// As in a session, the rules last only while some game refers to them.
	var shared [2]weak.Pointer[graph.Explorer]
	heap := func(rules int, n int64) game.Game {
		e := shared[rules].Value()
		if e == nil {
			e = graph.NewExplorer(countdown{})
			shared[rules] = weak.Make(e)
		}
		return game.Ruled{Rules: e, At: graph.Int(n)}
	}
	line := gametest.Must(game.Explore(t.Context(), heap(0, 600), graph.MaxNodes))
	games := map[string]func() game.Game{
		"rules":    func() game.Game { return heap(0, 600) },
		"sum":      func() game.Game { return gametest.Must(game.Add(heap(0, 120), heap(1, 3))) },
		"negative": func() game.Game { return game.Neg(heap(0, 300)) },
		"clashing": func() game.Game {
			return gametest.Must(game.Braces(t.Context(), []game.Game{heap(0, 100)}, []game.Game{heap(1, 100)}))
		},
		"vertex": func() game.Game { return game.Vertex{Graph: line} },
	}
	for name, g := range games {
		for kind, explore := range map[string]func(context.Context, game.Game, int) (*graph.Graph, error){"positions": game.Explore, "turns": game.Turns} {
			if name == "vertex" && kind == "positions" {
				continue // a copy, with nothing to explore
			}
			t.Run(name+"/"+kind, func(t *testing.T) {
				want := gametest.Must(explore(t.Context(), g(), graph.MaxNodes))
				shared = [2]weak.Pointer[graph.Explorer]{}
				for stops := range 200 {
					runtime.GC()
					ctx, cancel := context.WithCancel(t.Context())
					got, err := explore(&impatient{ctx, cancel, 100}, g(), graph.MaxNodes)
					cancel()
					if errors.Is(err, context.Canceled) {
						continue
					}
					if err != nil || stops == 0 || !sameMoves(got, want) {
						t.Errorf("after %d stops: another graph, or %v", stops, err)
					}
					return
				}
				t.Error("it never finishes")
			})
		}
	}
}

func sameMoves(g, h *graph.Graph) bool {
	return !slices.ContainsFunc(graph.Players(false), func(player graph.Player) bool {
		a, b := g.Relation(player), h.Relation(player)
		return !slices.Equal(a.First, b.First) || !slices.Equal(a.To, b.To)
	})
}

// Package enumerate lists all small games, smallest first, so that a conjecture can
// be tried on each of them.
package enumerate

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// Hypergames returns one game for each hypergame with at most n positions: no two
// are bisimilar. They are in order of positions, and then of moves. It refuses more
// than 3 positions, or 5 if the games are to be impartial.
//
// A hypergame is a root that reaches all of a graph with no two positions bisimilar.
// Each such graph has one canonical labelling, so it is enough to try every labelled
// graph and keep the canonical ones.
func Hypergames(ctx context.Context, n int, impartial bool) ([]game.Game, error) {
	// The next counts come from going through all labelled graphs without keeping them.
	most, next := 3, 231_353_328
	if impartial {
		most, next = maxPositions, 17_348_392
	}
	switch {
	case n < 0:
		return nil, fmt.Errorf("the number of positions cannot be negative, got %d", n)
	case n > most:
		return nil, fmt.Errorf("too many to list: the limit is %d positions, as with at most %d there are %s games", most, most+1, job.Count(next))
	}
	var games []game.Game
	meter := job.Start(ctx, "listing hypergames", "graphs")
	for size := 1; size <= n; size++ {
		graphs, err := minimalGraphs(meter, size, impartial)
		if err != nil {
			return nil, err
		}
		for _, g := range graphs {
			if games, err = g.appendGames(ctx, games); err != nil {
				return nil, meter.Explain(err)
			}
		}
	}
	return games, nil
}

const maxPositions = 5

// A set has a bit for each position.
type set = uint8

// A smallGraph has Left's and Right's options of each of n positions.
type smallGraph struct {
	n       int
	options [maxPositions][2]set
}

// minimalGraphs returns the canonical graphs on n positions, in order of moves.
func minimalGraphs(meter *job.Meter, n int, impartial bool) (graphs []smallGraph, err error) {
	g := smallGraph{n: n}
	players := len(graph.Players(impartial))
	var fill func(v int)
	fill = func(v int) {
		if v == n {
			err = meter.Add(1)
			if g.isCanonical() {
				graphs = append(graphs, g)
			}
			return
		}
		for row := 0; row < 1<<(players*n) && err == nil; row++ {
			g.options[v] = [2]set{set(row & (1<<n - 1)), set(row >> ((players - 1) * n))}
			fill(v + 1)
			// Of two or more impartial positions the first has no move, or all would be dud.
			if impartial && v == 0 && n > 1 {
				return
			}
		}
	}
	fill(0)
	slices.SortStableFunc(graphs, func(g, h smallGraph) int { return cmp.Compare(g.moves(), h.moves()) })
	return graphs, err
}

func (g *smallGraph) moves() (count int) {
	for _, row := range g.options {
		count += bits.OnesCount8(row[graph.Left]) + bits.OnesCount8(row[graph.Right])
	}
	return count
}

// isCanonical reports whether colour refinement tells all positions apart, and ranks
// them in the order of their labels. The ranks owe nothing to the labels, so just one
// labelling of a minimal graph passes.
func (g *smallGraph) isCanonical() bool {
	var colour [maxPositions]uint8
	for colours := 1; colours < g.n; {
		var refined [maxPositions]uint8
		count, previous := 0, -1
		for v := range g.n {
			signature := int(colour[v])
			for _, options := range g.options[v] {
				signature <<= 8
				for ; options != 0; options &= options - 1 {
					signature |= 1 << colour[bits.TrailingZeros8(options)]
				}
			}
			if signature < previous {
				return false
			}
			if signature > previous {
				count++
			}
			refined[v] = uint8(count - 1)
			previous = signature
		}
		if count == colours {
			return false
		}
		colour = refined
		colours = count
	}
	return true
}

// followers returns what each position reaches by moves to other positions. It is Warshall's algorithm.
func (g *smallGraph) followers() (reach [maxPositions]set) {
	for v := range g.n {
		reach[v] = (g.options[v][graph.Left] | g.options[v][graph.Right]) &^ (1 << v)
	}
	for via := range g.n {
		for v := range g.n {
			if reach[v]&(1<<via) != 0 {
				reach[v] |= reach[via]
			}
		}
	}
	return reach
}

// appendGames appends the game at each position that reaches all the others.
func (g *smallGraph) appendGames(ctx context.Context, games []game.Game) ([]game.Game, error) {
	reach := g.followers()
	at := make([]game.Game, g.n)
	forms := make([]*game.Form, 0, g.n)
	for v, row := range g.options[:g.n] {
		if reach[v] == 0 {
			at[v] = onePosition[row[graph.Left]>>v][row[graph.Right]>>v]
			continue
		}
		name := "" // only a longer cycle than a pass needs one
		if reach[v]&(1<<v) != 0 {
			name = "abcde"[len(forms):][:1]
		}
		forms = append(forms, game.Declare(name))
		at[v] = forms[len(forms)-1]
	}
	for v, row := range g.options[:g.n] {
		if reach[v] != 0 {
			if err := at[v].(*game.Form).Define(ctx, members(at, row[graph.Left]), members(at, row[graph.Right])); err != nil {
				return nil, err
			}
		}
		if reach[v]|1<<v == 1<<g.n-1 {
			games = append(games, at[v])
		}
	}
	game.Tie(forms...)
	return games, nil
}

// onePosition has the games 0, off, on and dud, by whether Left and Right can pass.
var onePosition = [2][2]game.Game{
	{game.Zero, game.Canonical{Value: conway.Off()}},
	{game.Canonical{Value: conway.On()}, game.Dud},
}

func members(games []game.Game, s set) (chosen []game.Game) {
	for ; s != 0; s &= s - 1 {
		chosen = append(chosen, games[bits.TrailingZeros8(s)])
	}
	return chosen
}

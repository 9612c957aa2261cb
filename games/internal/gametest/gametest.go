// Package gametest makes seeded graphs for tests, and solves them naively.
package gametest

import (
	"context"
	"iter"
	"math/rand/v2"

	"hypergame/games/graph"
)

// Must returns v, and panics if there was an error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Rows returns the graph on 0..n-1 with the given options: one list of rows if
// it is impartial, or Left's and Right's.
func Rows(players ...[][]graph.Node) *graph.Graph {
	var moves []graph.Relation
	for _, rows := range players {
		r := graph.Relation{First: []uint32{0}}
		for _, row := range rows {
			r.To = append(r.To, row...)
			r.First = append(r.First, uint32(len(r.To)))
		}
		moves = append(moves, r)
	}
	return Must(graph.New(context.Background(), graph.Numbered(len(players[0])), moves...))
}

// A Shape says what graphs to draw.
type Shape struct {
	Size     int // the most positions
	Partizan bool
	Ends     bool // whether moves lead only to lower nodes
}

// Draw returns a graph of random size and density.
func (s Shape) Draw(rng *rand.Rand) *graph.Graph {
	n := 1 + rng.IntN(s.Size)
	density := (0.5 + 3*rng.Float64()) / float64(n+1)
	players := make([][][]graph.Node, len(graph.Players(!s.Partizan)))
	for i := range players {
		players[i] = make([][]graph.Node, n)
		for v := range n {
			for _, w := range rng.Perm(n) {
				if s.Ends && w < v && rng.Float64() < 2*density || !s.Ends && rng.Float64() < density {
					players[i][v] = append(players[i][v], graph.Node(w))
				}
			}
		}
	}
	return Rows(players...)
}

// Graphs yields count graphs, the same on every run, each with a generator for
// further choices.
func (s Shape) Graphs(count int) iter.Seq2[*graph.Graph, *rand.Rand] {
	return func(yield func(*graph.Graph, *rand.Rand) bool) {
		for seed := range uint64(count) {
			rng := rand.New(rand.NewPCG(seed, 1))
			if !yield(s.Draw(rng), rng) {
				return
			}
		}
	}
}

// Minimax solves an impartial graph from the definition: a position is won or
// lost within k moves according to its options within k-1. The depth is -1 for
// a draw.
func Minimax(g *graph.Graph, misere bool) (won []bool, depth []int) {
	won, depth = make([]bool, g.Len()), make([]int, g.Len())
	for v := range depth {
		depth[v] = -1
	}
	for k, changed := 0, true; changed; k++ {
		changed = false
		for v := range graph.Node(g.Len()) {
			options := g.Relation(graph.Left).From(v)
			someLost, allWon := false, true
			for _, w := range options {
				decided := 0 <= depth[w] && depth[w] < k
				someLost = someLost || decided && !won[w]
				allWon = allWon && decided && won[w]
			}
			if depth[v] < 0 && (someLost || allWon) {
				won[v], depth[v], changed = someLost || misere && len(options) == 0, k, true
			}
		}
	}
	return won, depth
}

package rules

import (
	"context"
	"math/big"
	"strings"

	"hypergame/games/graph"
)

// Nim is the game on one heap, of any size, from which a move takes any number
// of counters. Options run from 0 upwards. It is a [graph.NimValuer] and a
// [graph.Clicker].
var Nim nim

type nim struct{ oneHeap }

var _ interface {
	heapGame
	graph.Clicker
	graph.SumNamer
} = Nim

func (nim) Name(p graph.Position) string { return "nim(" + p.String() + ")" }

// NameSum writes a sum of heaps as one call.
func (nim) NameSum(heaps []graph.Position) string {
	sizes := make([]string, len(heaps))
	for i, heap := range heaps {
		sizes[i] = heap.String()
	}
	return "nim(" + strings.Join(sizes, ", ") + ")"
}

func (nim) Moves(ctx context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	return list(ctx, from, out, func(l *listing, p graph.Position) error {
		n, err := heapSize(p)
		if err != nil {
			return err
		}
		count := atMost(n, maxOptions+1)
		if err := l.expect(p, count, 5); err != nil {
			return err
		}
		for rest := range int64(count) {
			out.AddInt(rest)
			if err := l.Add(1); err != nil {
				return err
			}
		}
		return nil
	})
}

func (nim) NimValue(_ context.Context, p graph.Position) (*big.Int, error) { return heapSize(p) }

func (nim) OptionWorth(_ context.Context, p graph.Position, value *big.Int) (graph.Position, bool, error) {
	n, err := heapSize(p)
	if value.Sign() < 0 {
		value = new(big.Int)
	}
	if err != nil || value.Cmp(n) >= 0 {
		return graph.Position{}, false, err
	}
	return graph.BigInt(value), true, nil
}

// oneHeap is what the games on one heap have in common.
type oneHeap struct{}

// Impartial implements [graph.Ruleset].
func (oneHeap) Impartial() bool { return true }

// Canonical refuses all but the integers from 0 up.
func (oneHeap) Canonical(_ context.Context, p graph.Position) (graph.Position, error) {
	_, err := heapSize(p)
	return p.Plain(), err
}

// Board draws a heap of up to 1,000 counters as a row of '|'.
func (oneHeap) Board(p graph.Position) []string {
	n, ok := p.Int()
	if !ok || n < 0 || n > maxDrawn {
		return nil
	}
	return []string{strings.Repeat("|", int(n))}
}

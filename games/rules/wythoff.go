package rules

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules/internal/queens"
)

// maxTable bounds the product of two heaps whose nim value needs a table.
const maxTable = 100_000_000

// A WythoffRules is Wythoff's game. A position is a pair of heaps, and a move
// takes counters from the first, from the second, or equally from both. Options
// come in that order, those that take fewer first.
type WythoffRules struct {
	// Table i is for smaller heaps below 2^i, so that a long thin question and a
	// square one do not cost their common bounding box.
	tables []*queens.Table
}

var _ interface {
	heapGame
	graph.WinningMover
} = (*WythoffRules)(nil)

// Wythoff returns Wythoff's game.
func Wythoff() *WythoffRules { return new(WythoffRules) }

// A pair is a position of Wythoff's game.
type pair struct{ a, b *big.Int }

func readPair(p graph.Position) (q pair, err error) {
	items, _ := p.Items()
	if len(items) != 2 {
		return q, fmt.Errorf("a position of Wythoff's game is a pair of heaps, not %s", brief(p))
	}
	if q.a, err = heapSize(items[0]); err != nil {
		return q, err
	}
	q.b, err = heapSize(items[1])
	return q, err
}

func (q pair) position() graph.Position { return graph.Tuple(graph.BigInt(q.a), graph.BigInt(q.b)) }

// Impartial implements [graph.Ruleset].
func (*WythoffRules) Impartial() bool { return true }

// Name implements [graph.Namer].
func (*WythoffRules) Name(p graph.Position) string { return "wythoff" + p.String() }

// Canonical refuses all but pairs of integers from 0 up.
func (*WythoffRules) Canonical(_ context.Context, p graph.Position) (graph.Position, error) {
	_, err := readPair(p)
	return p.Plain(), err
}

// Moves implements [graph.Ruleset].
func (*WythoffRules) Moves(ctx context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	return list(ctx, from, out, func(l *listing, p graph.Position) error {
		q, err := readPair(p)
		if err != nil {
			return err
		}
		a, b := atMost(q.a, maxOptions+1), atMost(q.b, maxOptions+1)
		if err := l.expect(p, a+b+min(a, b), 12); err != nil {
			return err
		}
		for x, y := range queenMoves(a, b) {
			out.AddInts(int64(x), int64(y))
			if err := l.Add(1); err != nil {
				return err
			}
		}
		return nil
	})
}

// queenMoves yields the options of the heaps a and b, which are the moves of a queen towards a corner.
func queenMoves(a, b int) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}} {
			for x, y := a-step[0], b-step[1]; x >= 0 && y >= 0; x, y = x-step[0], y-step[1] {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// Lost reports whether the player to move loses p. It is exact at any size.
func (w *WythoffRules) Lost(p graph.Position) (bool, error) {
	_, won, err := w.WinningMove(p)
	return !won && err == nil, err
}

// WinningMove returns a lost option of p, if there is one. It is exact at any
// size.
func (*WythoffRules) WinningMove(p graph.Position) (option graph.Position, ok bool, err error) {
	q, err := readPair(p)
	if err != nil {
		return option, false, err
	}
	to, ok := q.winningMove()
	if !ok {
		return option, false, nil
	}
	return to.position(), true, nil
}

// winningMove rests on Wythoff's theorem: the lost pairs are ⌊nφ⌋ and ⌊nφ⌋+n.
// Every difference, and every heap, belongs to just one of them.
func (q pair) winningMove() (pair, bool) {
	if q.a.Cmp(q.b) > 0 {
		to, ok := pair{q.b, q.a}.winningMove()
		return pair{to.b, to.a}, ok
	}
	difference := new(big.Int).Sub(q.b, q.a)
	if lower := timesPhi(difference); lower.Cmp(q.a) <= 0 {
		return pair{lower, difference.Add(difference, lower)}, lower.Cmp(q.a) < 0
	}
	// Keep a. Its partner is ⌊a/φ⌋, unless a is the lower heap of the next pair.
	partner := timesPhi(q.a)
	partner.Sub(partner, q.a)
	if n := minus(partner, -1); timesPhi(n).Cmp(q.a) == 0 {
		partner.Add(q.a, n)
	}
	return pair{q.a, partner}, true
}

// timesPhi returns ⌊nφ⌋, which is ⌊(n + ⌊√(5n²)⌋) / 2⌋.
func timesPhi(n *big.Int) *big.Int {
	x := new(big.Int).Mul(n, n)
	x.Sqrt(x.Mul(x, big.NewInt(5)))
	return x.Rsh(x.Add(x, n), 1)
}

// NimValue implements [graph.NimValuer]. No formula is known, so unless p is lost
// the product of its heaps must be at most 100 million.
func (w *WythoffRules) NimValue(ctx context.Context, p graph.Position) (*big.Int, error) {
	q, err := readPair(p)
	if err != nil {
		return nil, err
	}
	if q.a.Sign() == 0 || q.b.Sign() == 0 {
		return q.a.Add(q.a, q.b), nil
	}
	if !q.tabulable() {
		if _, won := q.winningMove(); !won {
			return new(big.Int), nil
		}
	}
	table, a, b, err := w.table(ctx, q)
	if err != nil {
		return nil, err
	}
	return big.NewInt(int64(table.At(a, b))), nil
}

// OptionWorth implements [graph.NimValuer]. For a value above 0 it has the limit
// of [WythoffRules.NimValue].
func (w *WythoffRules) OptionWorth(ctx context.Context, p graph.Position, value *big.Int) (option graph.Position, ok bool, err error) {
	q, err := readPair(p)
	switch {
	case err != nil:
		return option, false, err
	case value.Sign() == 0:
		return w.WinningMove(p)
	case q.a.Sign() == 0:
		rest, ok, err := Nim.OptionWorth(ctx, graph.BigInt(q.b), value)
		return graph.Tuple(graph.Int(0), rest), ok, err
	case q.b.Sign() == 0 || value.Sign() < 0:
		rest, ok, err := Nim.OptionWorth(ctx, graph.BigInt(q.a), value)
		return graph.Tuple(rest, graph.BigInt(q.b)), ok, err
	}
	table, a, b, err := w.table(ctx, q)
	if err != nil {
		return option, false, err
	}
	want := atMost(value, 3*maxTable)
	meter := job.Start(ctx, "looking for a move", "moves")
	for x, y := range queenMoves(a, b) {
		if table.At(x, y) == want {
			return graph.Ints(int64(x), int64(y)), true, nil
		}
		if err := meter.Add(1); err != nil {
			return option, false, err
		}
	}
	return option, false, nil
}

// tabulable reports whether a table can hold q.
func (q pair) tabulable() bool {
	return int64(atMost(q.a, maxTable+1))*int64(atMost(q.b, maxTable+1)) <= maxTable
}

// table returns a table that holds q, which has no empty heap, and q's heaps.
func (w *WythoffRules) table(ctx context.Context, q pair) (table *queens.Table, a, b int, err error) {
	if !q.tabulable() {
		return nil, 0, 0, fmt.Errorf("the nim value of wythoff%s is out of reach: it needs a table, so the product of the heaps can be at most %s",
			brief(q.position()), job.Count(maxTable))
	}
	a, b = int(q.a.Int64()), int(q.b.Int64())
	small := min(a, b)
	large := max(a, b)
	for _, table := range w.tables {
		if table.Has(small, large) {
			return table, a, b, nil
		}
	}
	i := bits.Len(uint(small))
	for len(w.tables) <= i {
		w.tables = append(w.tables, queens.NewTable(1<<len(w.tables)))
	}
	return w.tables[i], a, b, w.tables[i].Extend(ctx, large)
}

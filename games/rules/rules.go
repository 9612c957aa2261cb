// Package rules holds the built-in rulesets.
//
// The impartial ones are [Nim], [Wythoff], and the games on one heap made by
// [Octal], [Subtraction] and [GrundysGame]. Their positions are integers of any
// size, or pairs of them, and each is a [graph.NimValuer]. [PartizanSubtraction]
// has such positions too. The rest are each a [BoardGame], whose positions are strings
// with a letter for each square: [Domineering], [Cram], [Clobber], [Konane], [Amazons], [NoGo],
// [ToadsAndFrogs] and [FoxAndGeese], and on graphs [Snort], [Col], [NodeKayles] and
// [Hackenbush].
//
// A game on a board fills in a boardGame (board.go) with its moves, its parts and its symmetries,
// and gets the rest from there. Five of them have a second description in sets of bits, which only
// a depth-first search sees: see [Grids]. The nim values of heap games come from internal/heaps.
//
// Every ruleset here is a [graph.Namer], and a [graph.Canonicalizer] that refuses
// malformed positions but reduces by no symmetry. Moves refuses a position with
// more than ten million options.
//
// A ruleset remembers the values that it has worked out, also after an
// interrupt, and so is not safe for concurrent use.
package rules

import (
	"context"
	"fmt"
	"math/big"

	"hypergame/games/graph"
	"hypergame/games/job"
)

const (
	maxOptions = 10_000_000 // of one position
	maxDrawn   = 1000       // counters in a heap
)

// A heapGame has the capabilities of every impartial ruleset here.
type heapGame interface {
	graph.Ruleset
	graph.Canonicalizer
	graph.Namer
	graph.NimValuer
}

// A listing is one call of Moves. It keeps the options within the limit and the
// memory budget, and notices an interrupt.
type listing struct {
	*job.Meter
	ctx             context.Context
	bytes, reserved int64
}

// list calls options, which adds those of one position to out, for each in turn.
func list(ctx context.Context, from []graph.Position, out *graph.Options, options func(*listing, graph.Position) error) error {
	l := &listing{Meter: job.Start(ctx, "listing", "moves"), ctx: ctx}
	for _, p := range from {
		if err := options(l, p); err != nil {
			return l.Explain(err)
		}
		out.Next()
	}
	return nil
}

// expect announces that p has count options of about size bytes each.
func (l *listing) expect(p graph.Position, count, size int) error {
	if count > maxOptions {
		return fmt.Errorf("the position %s has more than %s options, too many to list", brief(p), job.Count(maxOptions))
	}
	const overhead = 8 // an option's place in the index
	l.bytes += int64(count) * int64(size+overhead)
	if l.bytes > l.reserved {
		l.reserved = l.bytes + l.bytes/4
		// A growing slice is there twice for a moment.
		if err := job.Reserve(l.ctx, int(l.reserved>>10), 2<<10); err != nil {
			return err
		}
	}
	return l.Step(0)
}

// brief returns p as it is written, shortened to fit in a message.
func brief(p graph.Position) string { return shorten(p.String()) }

func shorten(s string) string {
	const room = 60
	if short := fmt.Sprintf("%.*s", room, s); short != s {
		return short + "…"
	}
	return s
}

// heapSize returns the number of counters in the heap p.
func heapSize(p graph.Position) (*big.Int, error) {
	n, ok := p.BigInt()
	if !ok {
		return nil, fmt.Errorf("a heap must be an int, not %s", brief(p))
	}
	if n.Sign() < 0 {
		return nil, fmt.Errorf("a heap cannot be negative: %s", brief(p))
	}
	return n, nil
}

// atMost returns the lesser of n and limit.
func atMost(n *big.Int, limit int) int {
	if n.IsInt64() && n.Int64() < int64(limit) {
		return int(n.Int64())
	}
	return limit
}

// minus returns n-k.
func minus(n *big.Int, k int) *big.Int { return new(big.Int).Sub(n, big.NewInt(int64(k))) }

package rules

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules/internal/heaps"
)

// searchSteps is the work spent, unasked, on finding a period for a heap too
// large to reach without one: some ten seconds.
const searchSteps = 1 << 33

// A Heap is an impartial game in which a move takes counters from a heap and may
// split the rest. A position is the size of the heap.
//
// If the game can split, every option is a tuple of up to three heaps, smallest
// first, and taking the whole heap leaves (0,). Otherwise an option is a heap.
// Options that take fewer counters come first.
type Heap struct {
	oneHeap
	name     string
	rule     heaps.Rule
	splits   bool
	sequence *heaps.Sequence
}

var _ interface {
	heapGame
	graph.Clicker
	graph.Sequencer
	graph.Splitter
} = (*Heap)(nil)

// A Period says that heaps n and n+Period have the same nim value for all
// n ≥ Preperiod.
type Period struct{ Preperiod, Period int }

func newHeap(name string, rule heaps.Rule) *Heap {
	return &Heap{name: name, rule: rule, splits: rule.Splits(), sequence: heaps.NewSequence(rule)}
}

// String returns the ruleset as a cell would make it, such as `octal("0.77")`.
func (h *Heap) String() string { return h.name }

// Name implements [graph.Namer].
func (h *Heap) Name(p graph.Position) string { return h.name + "(" + p.String() + ")" }

// Splits implements [graph.Splitter].
func (h *Heap) Splits() bool { return h.splits }

// Moves implements [graph.Ruleset].
func (h *Heap) Moves(ctx context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	return list(ctx, from, out, func(l *listing, p graph.Position) error {
		size, err := heapSize(p)
		if err != nil {
			return err
		}
		// A larger heap has the same moves as this one, or too many like it.
		n := atMost(size, h.rule.Reach()+2*maxOptions+4)
		if err := l.expect(p, h.rule.Count(n), 10+size.BitLen()/8); err != nil {
			return err
		}
		for m := range h.rule.Moves(n) {
			rest := size.Int64() - int64(m.Removed())
			switch { // all but the first case are the same as it, without the garbage
			case !size.IsInt64() || m.Least > 0:
				out.Add(h.option(size, m))
			case !h.splits:
				out.AddInt(rest)
			case m.Part == 0:
				out.AddInts(rest)
			default:
				out.AddInts(int64(m.Part), rest)
			}
			if err := l.Add(1); err != nil {
				return err
			}
		}
		return nil
	})
}

// option returns what a move leaves of a heap.
func (h *Heap) option(size *big.Int, m heaps.Move) graph.Position {
	rest := graph.BigInt(minus(size, m.Removed()))
	switch {
	case !h.splits:
		return rest
	case m.Part == 0:
		return graph.Tuple(rest)
	case m.Least == 0:
		return graph.Tuple(graph.Int(int64(m.Part)), rest)
	}
	return graph.Tuple(graph.Int(int64(m.Least)), graph.Int(int64(m.Part)), rest)
}

// Values returns the nim values of heaps 0..n-1, for n up to 2³⁰.
//
// It computes only those not yet known, and none once a period is proved. The
// time is near linear if the game never splits or has a sparse space, and
// quadratic otherwise. Moves to three heaps multiply that by the number of values.
func (h *Heap) Values(ctx context.Context, n int) ([]int32, error) {
	if n < 0 || n > heaps.Max {
		return nil, fmt.Errorf("the number of heaps must be from 0 to %s, not %s", job.Count(heaps.Max), job.Count(n))
	}
	if err := job.Reserve(ctx, n, 4); err != nil {
		return nil, err
	}
	values := make([]int32, n)
	if err := h.sequence.Extend(ctx, n); err != nil {
		return nil, err
	}
	meter := job.Start(ctx, "listing nim values", "heaps")
	for i := range values {
		values[i] = h.sequence.At(i)
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Period returns the least period and its least preperiod, if the heaps below limit prove them.
//
// In a game that splits, the proof is the Guy–Smith theorem. It needs about twice the sum of the
// two, or three times if a move can leave three heaps. In any other game it is a window of values
// that recurs. No theorem covers Grundy's game, for which Period returns an error. So it does if
// it gets to 2³⁰ heaps short of the limit.
func (h *Heap) Period(ctx context.Context, limit int) (p Period, ok bool, err error) {
	if h.rule.Unequal {
		return Period{}, false, errors.New("no theorem can prove a period of Grundy's game: that of Guy and Smith does not cover unequal splits")
	}
	if limit < 0 {
		return Period{}, false, fmt.Errorf("the limit cannot be negative: %d", limit)
	}
	found, ok, err := h.sequence.Period(ctx, min(limit, heaps.Max))
	if err == nil && !ok && limit > heaps.Max {
		err = fmt.Errorf("no period of %s is proved by %s heaps, the most that can be computed", shorten(h.name), job.Count(heaps.Max))
	}
	return Period{found.Start, found.Length}, ok, err
}

// NimValue implements [graph.NimValuer]. It computes values up to the heap or to
// a proved period. A heap of 2³⁰ or more needs a period: if some ten seconds of
// search prove none, that is an error, until [Heap.Period] has found one.
func (h *Heap) NimValue(ctx context.Context, p graph.Position) (*big.Int, error) {
	size, err := heapSize(p)
	if err != nil {
		return nil, err
	}
	n, err := h.standIn(ctx, size)
	if err != nil {
		return nil, err
	}
	return big.NewInt(int64(h.sequence.At(n))), nil
}

// OptionWorth implements [graph.NimValuer], within the limits of [Heap.NimValue].
// It returns the first such option.
func (h *Heap) OptionWorth(ctx context.Context, p graph.Position, value *big.Int) (option graph.Position, ok bool, err error) {
	size, err := heapSize(p)
	if err != nil {
		return option, false, err
	}
	n := atMost(size, h.rule.Reach()+3) // large enough for every kind of move
	if value.Sign() >= 0 {
		if n, err = h.standIn(ctx, size); err != nil {
			return option, false, err
		}
	}
	want := int32(atMost(value, heaps.Max))
	meter := job.Start(ctx, "looking for a move", "moves")
	for m := range h.rule.Moves(n) {
		if value.Sign() < 0 || h.sequence.At(m.Least)^h.sequence.At(m.Part)^h.sequence.At(n-m.Removed()) == want {
			return h.option(size, m), true, nil
		}
		if err := meter.Add(1); err != nil {
			return option, false, err
		}
	}
	return option, false, nil
}

// standIn returns a heap whose value has been computed, and that can stand for one of the given
// size: itself, or a smaller one at the same point of the period. Its moves are moves of the given
// heap too, with the same values, and miss no value.
func (h *Heap) standIn(ctx context.Context, size *big.Int) (int, error) {
	n := atMost(size, heaps.Max)
	var err error
	if n < heaps.Max {
		err = h.sequence.Extend(ctx, n+1)
	} else if !h.rule.Unequal {
		err = h.sequence.Search(ctx, searchSteps)
	}
	if err != nil {
		return 0, err
	}
	period, proved := h.sequence.Proved()
	first := h.rule.ProofLength(period)
	if proved && n >= first {
		beyond := minus(size, first)
		return first + int(beyond.Mod(beyond, big.NewInt(int64(period.Length))).Int64()), nil
	}
	if n < heaps.Max {
		return n, nil
	}
	reason := fmt.Sprintf("the first %s heaps prove none; ask for the period with a higher limit first", job.Count(h.sequence.Len()))
	if h.rule.Unequal {
		reason = "no theorem can prove one"
	}
	return 0, fmt.Errorf("a heap of %s in %s is out of reach without a period, and %s", shorten(size.String()), shorten(h.name), reason)
}

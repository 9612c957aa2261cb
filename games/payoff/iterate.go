package payoff

import (
	"context"
	"fmt"
	"math"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
)

// MaxSteps is the most steps that an iteration takes.
const MaxSteps = 100_000

// nearness is how near to its limit an iteration goes, if some amount paid is 1 or more.
const nearness = 1e-9

// An Iteration is plain value iteration in floats: each step gives every position the worth of
// its options in the step before. It is not safe for concurrent use.
//
// That a step changes little says nothing about how far the limit is. So the limit is found
// first, by [Solve], and the steps go on until they are near it or repeat, or there are [MaxSteps].
// One case is beyond that: if μ and ν differ, a start between them may lead to another fixed
// point, or to none. Then only the steps can tell.
type Iteration struct {
	// Watched is the start. If μ and ν agree there but not everywhere, it is where they differ most.
	Watched graph.Node

	// Values has the value of the watched position at each step. Above and Below say how far any
	// position then lies above its limit, and below it. They are nil if there is no limit.
	Values, Above, Below []float64

	// Solution is that of the game, and Limit is its μ or ν. That is nil if it is neither.
	Solution, Limit *Solution

	// Near is the distance from the limit at which the steps stop.
	Near float64

	// Period is the number of last steps that repeat for ever, or 0 if none was seen to.
	Period int

	game    *Game
	amounts []float64  // by move, as from [Game.appendFloats]
	limit   []interval // nil if there is none
	saved   [][]float64
	stride  int // between the saved steps

	// The step that was last asked for, unless it is a saved one.
	recent     []float64
	recentStep int
}

// Iterate iterates from a value for each node, which it keeps.
func Iterate(ctx context.Context, g *Game, start []float64) (*Iteration, error) {
	for v, x := range start {
		if !(math.Abs(x) <= maxFloat) {
			return nil, fmt.Errorf("the start must be a number of at most %g, but at %.200v it is %v", maxFloat, g.graph.Position(graph.Node(v)), x)
		}
	}
	if err := job.Reserve(ctx, len(g.moves.To)+3*len(start), 8); err != nil {
		return nil, err
	}
	it := &Iteration{game: g, Near: nearness * g.scale(), amounts: make([]float64, 0, len(g.moves.To))}
	for v := range graph.Node(len(start)) {
		it.amounts = g.appendFloats(it.amounts, v)
	}
	if err := it.findLimit(ctx, start); err != nil {
		return nil, err
	}
	if err := it.run(ctx, start); err != nil {
		return nil, err
	}
	if it.limit == nil && it.Period > 0 {
		if err := it.takeLastAsLimit(ctx, start); err != nil {
			return nil, err
		}
	}
	return it, nil
}

// findLimit solves the game, and sets the limit if that settles it.
//
// Let endless play be paid no more than any start in μ, and no less in ν. The map is monotone,
// so the steps end up between those two, and at one of them if they start beyond it.
func (it *Iteration) findLimit(ctx context.Context, start []float64) (err error) {
	g := it.game
	if it.Solution, err = solveInFloats(ctx, g, g.least, g.greatest, it.Near/10); err != nil {
		return err
	}
	s := it.Solution
	if widest, count := s.WidestGap(); count > 0 && s.HasValue(Start) {
		it.Watched = widest
	}
	least := slices.MinFunc([]Number{g.least, Float(slices.Min(start))}, Number.Cmp)
	greatest := slices.MaxFunc([]Number{g.greatest, Float(slices.Max(start))}, Number.Cmp)
	if s.mu.endless && (least != g.least || greatest != g.greatest) {
		if s, err = solveInFloats(ctx, g, least, greatest, it.Near/10); err != nil {
			return err
		}
	}
	below, above, agree := true, true, true
	for v, x := range start {
		agree = agree && s.HasValue(graph.Node(v))
		below = below && x <= s.mu.bounds[v].high
		above = above && x >= s.nu.bounds[v].low
	}
	switch {
	case below:
		it.Limit = s.Lower()
	case above:
		it.Limit = s.Upper()
	case agree:
		it.Limit = s
	default:
		return nil
	}
	it.limit = make([]interval, len(start))
	for v := range it.limit {
		it.limit[v] = it.Limit.hull(graph.Node(v))
	}
	return nil
}

// takeLastAsLimit makes the last step the limit, if the steps that repeat differ only by
// rounding. It does not if they converge so slowly that rounding may have stopped them early.
func (it *Iteration) takeLastAsLimit(ctx context.Context, start []float64) error {
	const slowest = 1 - 1e-6
	last, err := it.Step(ctx, it.Len()-1)
	if err != nil {
		return err
	}
	it.limit = make([]interval, len(last))
	for v, x := range last {
		it.limit[v] = interval{x, x}
	}
	next := make([]float64, len(last))
	if err := it.apply(ctx, next, last); err != nil {
		return err
	}
	above, below := it.distances(next)
	rate, err := it.Rate(ctx)
	if err != nil || max(above, below) > it.Near*(1-slowest) || rate > slowest {
		it.limit = nil
		return err
	}
	return it.run(ctx, start)
}

// run takes the steps. It finds a repeat by Brent's method: each step is compared with the last
// whose number was a power of two, and with the one just before it.
func (it *Iteration) run(ctx context.Context, start []float64) error {
	it.Values, it.Above, it.Below, it.saved, it.recent = nil, nil, nil, nil, nil
	it.stride = 1
	it.Period = 0
	now := slices.Clone(start)
	next := make([]float64, len(start))
	marked := slices.Clone(start)
	markedStep := 0
	meter := job.Start(ctx, "iterating", "steps")
	for step := 0; ; step++ {
		isNear, err := it.record(ctx, step, now)
		if err != nil || isNear || step == MaxSteps {
			return meter.Explain(err)
		}
		if err := it.apply(ctx, next, now); err != nil {
			return meter.Explain(err)
		}
		switch {
		case slices.Equal(next, now):
			it.Period = 1
			return nil
		case slices.Equal(next, marked):
			it.Period = step + 1 - markedStep
			return nil
		case step&(step+1) == 0:
			copy(marked, next)
			markedStep = step + 1
		}
		now, next = next, now
		if err := meter.Work(1, len(it.amounts)); err != nil {
			return err
		}
	}
}

// record notes a step, and reports whether it is near the limit. When the saved steps outgrow
// their room, every other one is dropped.
func (it *Iteration) record(ctx context.Context, step int, values []float64) (isNear bool, err error) {
	const room = 1 << 24 // floats
	if step%it.stride == 0 {
		if err := job.Reserve(ctx, len(values), 8); err != nil {
			return false, err
		}
		it.saved = append(it.saved, slices.Clone(values))
	}
	if len(it.saved) > max(2, room/len(values)) {
		var kept [][]float64
		for pair := range slices.Chunk(it.saved, 2) {
			kept = append(kept, pair[0])
		}
		it.saved = kept
		it.stride *= 2
	}
	it.Values = append(it.Values, values[it.Watched])
	if it.limit == nil {
		return false, nil
	}
	above, below := it.distances(values)
	it.Above = append(it.Above, above)
	it.Below = append(it.Below, below)
	return max(above, below) <= it.Near, nil
}

// distances returns how far any of some values lies above its limit, and below it.
func (it *Iteration) distances(values []float64) (above, below float64) {
	for v, x := range values {
		limit := it.limit[v]
		if x-limit.high > above {
			above = x - limit.high
		}
		if limit.low-x > below {
			below = limit.low - x
		}
	}
	return above, below
}

// apply sets next to the step after now.
func (it *Iteration) apply(ctx context.Context, next, now []float64) error {
	g := it.game
	return parallel.For(ctx, len(now), 1<<14, func(from, to int) {
		for v := graph.Node(from); int(v) < to; v++ {
			first, end := g.moves.First[v], g.moves.First[v+1]
			x := 0.0
			switch g.owners[v] {
			case End:
				x = g.Payoff(v).float
			case Chance:
				for k := first; k < end; k++ {
					x += it.amounts[k] * now[g.moves.To[k]]
				}
			default:
				sign := 1 - 2*float64(g.owners[v])
				x = it.worth(first, now)
				for k := first + 1; k < end; k++ {
					if worth := it.worth(k, now); sign*worth > sign*x {
						x = worth
					}
				}
			}
			next[v] = x
		}
	})
}

// worth returns that of a player's move, given some values.
func (it *Iteration) worth(k uint32, values []float64) float64 {
	return it.amounts[k] + it.game.discount.float*values[it.game.moves.To[k]]
}

// Game returns the game whose map is iterated.
func (it *Iteration) Game() *Game { return it.game }

// Len returns the number of steps, with the start.
func (it *Iteration) Len() int { return len(it.Values) }

// HasLimit reports whether the steps are known to converge. If Limit is nil, the last step stands for
// the limit, and no bound on its error is proved.
func (it *Iteration) HasLimit() bool { return it.limit != nil }

// Step returns the values at the k-th step, which must not be changed. A long iteration of a large
// game keeps only some steps, and works out the others again.
func (it *Iteration) Step(ctx context.Context, k int) ([]float64, error) {
	at := k - k%it.stride
	values := it.saved[k/it.stride]
	if it.recent != nil && at < it.recentStep && it.recentStep <= k {
		at = it.recentStep
		values = it.recent
	}
	for ; at < k; at++ {
		if err := job.Reserve(ctx, len(values), 8); err != nil {
			return nil, err
		}
		next := make([]float64, len(values))
		if err := it.apply(ctx, next, values); err != nil {
			return nil, err
		}
		values = next
		it.recent = next
		it.recentStep = at + 1
	}
	return values, nil
}

package payoff

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"hypergame/games/graph"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// enclose returns intervals around the values, which are at most width wide unless
// rounding prevents it. Each level that has cycles may add an equal share to the width.
// The components of one level are solved on all cores.
func enclose(ctx context.Context, g *Game, winner side, width float64) (*fixedPoint, error) {
	n := len(g.owners)
	if err := job.Reserve(ctx, n, 24); err != nil {
		return nil, err
	}
	f := &fixedPoint{bounds: hugepage.Make[interval](n), moves: hugepage.Make[graph.Node](n)}
	blank := newSubgame(g, winner, hugepage.Make[graph.Node](n))
	subgames := sync.Pool{New: func() any { return new(*blank) }}
	share := width / float64(g.cyclicLevels+1)
	var endless atomic.Bool
	total := job.Start(ctx, "solving", "positions")
	done := 0
	for l := range graph.Node(g.levels.Len()) {
		const blockSize = 1 << 10 // positions, on average
		level := g.levels.From(l)
		size := 0
		for _, c := range level {
			size += len(g.components.From(c))
		}
		block := max(1, blockSize*len(level)/size)
		err := parallel.Each(ctx, (len(level)+block-1)/block, func(i int) error {
			s := subgames.Get().(*subgame)
			defer subgames.Put(s)
			meter := job.Start(ctx, "solving", "positions")
			meter.Resume(done)
			for _, c := range level[i*block : min((i+1)*block, len(level))] {
				if err := f.encloseComponent(ctx, meter, s, g.components.From(c), share); err != nil {
					return err
				}
				if s.endless {
					endless.Store(true)
				}
			}
			return nil
		})
		if err == nil {
			err = total.Add(size)
		}
		if err != nil {
			return nil, total.Explain(err)
		}
		done += size
	}
	f.endless = endless.Load()
	return f, nil
}

// encloseComponent sets the bounds and the moves of a component, with the help of a subgame.
func (f *fixedPoint) encloseComponent(ctx context.Context, meter *job.Meter, s *subgame, component []graph.Node, share float64) error {
	if v := component[0]; s.game.owners[v] == End {
		f.bounds[v] = s.game.Payoff(v).enclosure()
		return nil
	}
	if err := s.load(ctx, meter, component, func(v graph.Node) interval { return f.bounds[v] }); err != nil {
		return err
	}
	if err := s.enclose(ctx, meter, share); err != nil {
		return err
	}
	for i, v := range s.nodes[:s.size()] {
		f.bounds[v] = s.reflect(s.bounds[i])
	}
	s.storeMoves(f.moves)
	return nil
}

const (
	// firstPasses is how long iteration goes on before anything else is tried.
	firstPasses = 256

	// These are the efforts after which to give up on a component, once rounding has stopped its
	// iteration. The less is for bounds that are near enough relative to the size of the values.
	patience       = 1 << 31
	littlePatience = 1 << 26
)

// enclose narrows the bounds until they are at most share wider than those of any exit.
//
// Iteration is mostly the quickest way, but it can take exponentially many passes, and its
// rounding errors add up. So it takes turns of growing length with strategy improvement.
// The turns are measured in effort and not in time, so the result is always the same.
func (s *subgame) enclose(ctx context.Context, meter *job.Meter, share float64) error {
	all := s.start()
	if !s.cyclic {
		_, _, err := s.pass(meter)
		return err
	}
	target := 0.0
	for _, exit := range s.bounds[s.size():] {
		target = max(target, exit.width())
	}
	if s.horizon == 0 { // less than this would be lost to rounding
		share = max(share, 8*roundoff*max(-all.low, all.high))
	}
	target += share
	it := intervalIteration{subgame: s, margin: share / 4}
	defer func() { meter.Detail = nil }()
	for passes := firstPasses; ; passes *= 4 {
		if err := it.run(ctx, meter, passes, target); err != nil || it.width <= target {
			return err
		}
		width := it.width
		meter.Detail = func() string {
			return fmt.Sprintf("the bounds in a component of %s are %.2g apart", job.Count(s.size()), width)
		}
		allowance := float64(passes) * float64(len(s.amounts))
		err := s.encloseByStrategies(ctx, meter, allowance, share, all)
		if !errors.Is(err, errGaveUp) {
			return err
		}
		values := s.span()
		isNearEnough := it.width <= target*max(-values.low, values.high)
		if it.stalled && (allowance > patience || allowance > littlePatience && isNearEnough) {
			return nil
		}
	}
}

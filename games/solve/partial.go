package solve

import (
	"context"
	"math"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// A Partial solution holds what can be proved about a game from a finite part
// of it. It is the paper's semi-decision procedure, extended to prove draws.
type Partial struct {
	proved Solution // with the frontier counted as drawn, so depths are upper bounds
	known  int      // nodes from here on are the frontier

	// Lower bounds on the depth of a node if it is won, and if it is lost; nil if
	// there is no frontier.
	winsIn, losesIn []int32
}

// never is the bound for an outcome that is ruled out.
const never = math.MaxInt32

// Part solves a graph from [graph.Explorer.Search], in which the options of
// only the first known nodes are given.
func Part(ctx context.Context, g *graph.Graph, known int, misere bool) (*Partial, error) {
	var frontier bitset.Set
	if known < g.Len() {
		frontier = bitset.New(g.Len())
		for v := known; v < g.Len(); v++ {
			frontier.Add(graph.Node(v))
		}
	}
	s, err := withPasses(ctx, g, frontier, misere)
	if err != nil {
		return nil, err
	}
	p := s.Partial()
	if frontier != nil {
		p.known = known
		if err := p.findBounds(ctx); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Partial returns s as a partial solution in which nothing is unknown.
func (s *Solution) Partial() *Partial { return &Partial{proved: *s, known: s.graph.Len()} }

// findBounds solves the graph again with the frontier both won and lost at once.
// Whatever the frontier really is, no win or loss comes sooner than those found,
// and the positions left over are proved draws.
func (p *Partial) findBounds(ctx context.Context) error {
	moves := p.proved.moves()
	n := p.Graph().Len()
	into, err := moves.Reverse(ctx)
	if err != nil {
		return err
	}
	if err := job.Reserve(ctx, n, 20); err != nil {
		return err
	}
	p.winsIn = slices.Repeat([]int32{never}, n)
	p.losesIn = slices.Repeat([]int32{never}, n)
	notWon := make([]int32, n)
	queue := make([]graph.Node, 0, 2*n) // in order of depth: v if it may be won, ^v if lost
	for v := range graph.Node(n) {
		notWon[v] = int32(len(moves.From(v)))
		frontier := int(v) >= p.known
		if notWon[v] == 0 && (frontier || p.proved.misere) {
			p.winsIn[v] = 0
			queue = append(queue, v)
		}
		if notWon[v] == 0 && (frontier || !p.proved.misere) {
			p.losesIn[v] = 0
			queue = append(queue, ^v)
		}
	}
	meter := job.Start(ctx, "looking for draws", "moves")
	for ; len(queue) > 0; queue = queue[1:] {
		w := max(queue[0], ^queue[0])
		lost := queue[0] < 0
		for _, v := range into.From(w) {
			if lost && p.winsIn[v] == never {
				p.winsIn[v] = p.losesIn[w] + 1
				queue = append(queue, v)
			} else if !lost {
				notWon[v]--
				if notWon[v] == 0 {
					p.losesIn[v] = p.winsIn[w] + 1
					queue = append(queue, ^v)
				}
			}
		}
		if err := meter.Work(len(into.From(w)), 1); err != nil {
			return err
		}
	}
	return nil
}

// Graph returns the part that was solved.
func (p *Partial) Graph() *graph.Graph { return p.proved.graph }

// Known returns the number of positions whose options are known.
func (p *Partial) Known() int { return p.known }

// Complete reports whether there is no frontier.
func (p *Partial) Complete() bool { return p.winsIn == nil }

// Outcome returns the outcome at v in the whole game, or [Unknown].
func (p *Partial) Outcome(v graph.Node) Outcome {
	o := p.proved.Outcome(v)
	if o == Draw && !p.Complete() && min(p.winsIn[v], p.losesIn[v]) < never {
		return Unknown
	}
	return o
}

// Depth returns the length of best play from v in the whole game, or -1 for a draw,
// and whether that is proved.
func (p *Partial) Depth(v graph.Node) (depth int, proved bool) {
	// The depth is proved if the lower bound leaves no room for a smaller one of the same parity.
	upper := p.proved.depth[v]
	outcome := p.Outcome(v)
	switch {
	case outcome == Draw || outcome == Unknown:
		return -1, outcome == Draw
	case p.Complete():
		return int(upper), true
	case outcome == Win:
		return int(upper), p.winsIn[v] > upper-2
	}
	return int(upper), p.losesIn[v] > upper-2
}

// Move is [Solution.Move] for a position whose outcome is known. The move keeps
// that outcome, but unless p is complete there may be a quicker win.
func (p *Partial) Move(v graph.Node) graph.Node {
	if p.Outcome(v) == Unknown {
		return p.proved.Move(v)
	}
	options := p.proved.moves().From(v)
	if i, _, _ := p.Best(v, options); i >= 0 {
		return options[i]
	}
	return graph.NoNode
}

// Best is [Partial.Move] as an index into v's options, which may be in any order,
// or -1. It reports whether the move is proved best in the whole game, and whether
// it is also proved to be the first such, so that no further search can change it.
func (p *Partial) Best(v graph.Node, options []graph.Node) (i int, best, first bool) {
	want := max(p.proved.depth[v]-1, -1)
	i = slices.IndexFunc(options, func(w graph.Node) bool { return p.proved.depth[w] == want && p.Outcome(w) != Unknown })
	if i < 0 || p.Complete() {
		return i, true, true
	}
	// Depths with one outcome differ by at least 2.
	switch p.Outcome(v) {
	case Win:
		best = !slices.ContainsFunc(options, func(w graph.Node) bool { return p.losesIn[w] <= want-2 })
		return i, best, best && !slices.ContainsFunc(options[:i], func(w graph.Node) bool { return p.losesIn[w] <= want })
	case Lose:
		best = p.winsIn[options[i]] > want-2
		return i, best, best
	}
	return i, true, !slices.ContainsFunc(options[:i], func(w graph.Node) bool { return p.Outcome(w) == Unknown })
}

package solve

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// A Partial solution holds what can be proved about a game from a finite part
// of it. It is the paper's semi-decision procedure, extended to prove draws.
type Partial struct {
	proved   Solution   // wins and losses, with the frontier counted as drawn
	known    int        // nodes from here on are the frontier
	doubtful bitset.Set // could be won or lost, for all we know; nil if nothing is
}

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
		if p.doubtful, err = p.findDoubtful(ctx); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Partial returns s as a partial solution in which nothing is unknown.
func (s *Solution) Partial() *Partial { return &Partial{proved: *s, known: s.graph.Len()} }

// findDoubtful solves the undecided positions again with the frontier both won
// and lost. Whatever the frontier really is, the true wins and losses lie
// within those found, so the positions left over are proved draws.
func (p *Partial) findDoubtful(ctx context.Context) (bitset.Set, error) {
	moves := p.proved.moves()
	into, err := moves.Reverse(ctx)
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, moves.Len(), 12); err != nil {
		return nil, err
	}
	var won, lost []graph.Node // to be passed on to their parents
	mayWin, mayLose := bitset.New(moves.Len()), bitset.New(moves.Len())
	notWon := make([]int32, moves.Len())
	for v := range graph.Node(moves.Len()) {
		notWon[v] = int32(len(moves.From(v)))
		if frontier := int(v) >= p.known; frontier || p.proved.Outcome(v) == Win {
			mayWin.Add(v)
			won = append(won, v)
			if frontier {
				mayLose.Add(v)
				lost = append(lost, v)
			}
		}
	}
	meter := job.Start(ctx, "looking for draws", "moves")
	for len(won)+len(lost) > 0 {
		var parents []graph.Node
		if last := len(won) - 1; last >= 0 {
			parents, won = into.From(won[last]), won[:last]
			for _, v := range parents {
				if notWon[v]--; notWon[v] == 0 {
					mayLose.Add(v)
					lost = append(lost, v)
				}
			}
		} else {
			parents, lost = into.From(lost[len(lost)-1]), lost[:len(lost)-1]
			for _, v := range parents {
				if !mayWin.Has(v) {
					mayWin.Add(v)
					won = append(won, v)
				}
			}
		}
		if err := meter.Work(len(parents), 1); err != nil {
			return nil, err
		}
	}
	return mayWin.Zip(mayLose, func(a, b uint64) uint64 { return a | b }), nil
}

// Graph returns the part that was solved.
func (p *Partial) Graph() *graph.Graph { return p.proved.graph }

// Known returns the number of positions whose options are known.
func (p *Partial) Known() int { return p.known }

// Complete reports whether there is no frontier.
func (p *Partial) Complete() bool { return p.doubtful == nil }

// Outcome returns the outcome at v in the whole game, or [Unknown].
func (p *Partial) Outcome(v graph.Node) Outcome {
	o := p.proved.Outcome(v)
	if o == Draw && !p.Complete() && p.doubtful.Has(v) {
		return Unknown
	}
	return o
}

// Move is [Solution.Move] for a position whose outcome is known. The move keeps
// that outcome, but unless p is complete there may be a quicker win.
func (p *Partial) Move(v graph.Node) graph.Node {
	if p.Outcome(v) == Draw {
		for _, w := range p.proved.moves().From(v) {
			if p.Outcome(w) == Draw {
				return w
			}
		}
	}
	return p.proved.Move(v)
}

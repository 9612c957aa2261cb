package payoff

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/attractor"
	"hypergame/games/internal/components"
	"hypergame/games/job"
)

// plainlyEnds reports whether one pass over the nodes shows that play cannot stay in the subgame.
// It mostly does if that is so, and costs much less than [subgame.trap].
func (s *subgame) plainlyEnds() bool {
	s.leaves = append(s.leaves[:0], make([]bool, s.size())...)
	leaves := func(w graph.Node) bool { return int(w) >= s.size() || s.leaves[w] }
	stays := func(w graph.Node) bool { return !leaves(w) }
	for v, owner := range s.owners {
		options := s.moves.From(graph.Node(v))
		if owner == Chance && !slices.ContainsFunc(options, leaves) || owner != Chance && slices.ContainsFunc(options, stays) {
			return false
		}
		s.leaves[v] = true
	}
	return true
}

// trap returns the nodes from which the players can together stay in the subgame for ever,
// whatever chance does, with only some of its moves. It also counts them. They are what
// the attractor of the exits leaves, so this takes linear time.
func (s *subgame) trap(ctx context.Context, meter *job.Meter, allowed graph.Relation) (trapped []bool, count int, err error) {
	reversed, err := allowed.Reverse(ctx)
	if err != nil {
		return nil, 0, err
	}
	if err := job.Reserve(ctx, len(s.nodes), attractor.NodeSize+1); err != nil {
		return nil, 0, err
	}
	leaving := attractor.New(reversed)
	for v := range graph.Node(len(s.nodes)) {
		ways := len(allowed.From(v)) // that must leave before v does
		switch {
		case int(v) >= s.size() || s.owners[v] != Chance:
		case ways < len(s.moves.From(v)):
			ways = 0
		default:
			ways = 1
		}
		leaving.Await(v, ways)
	}
	if err := meter.Work(0, len(allowed.To)); err != nil {
		return nil, 0, err
	}
	left, err := leaving.Grow(job.Start(ctx, "finding end components", "moves"))
	if err != nil {
		return nil, 0, err
	}
	trapped = make([]bool, len(s.nodes))
	for v := range trapped {
		trapped[v] = leaving.Missing(graph.Node(v)) > 0
	}
	return trapped, len(s.nodes) - len(left), nil
}

// endComponents are disjoint sets of nodes, in each of which play can stay for ever and
// visit every node.
type endComponents struct {
	members [][]graph.Node
	of      []int32 // equal for the members of one, and for no other node
}

// findEndComponents returns the maximal end components that there are if Right makes only the
// moves that are best by the lower bounds. It drops the moves that leave a trap or a strong
// component until none does, which at worst takes quadratic time.
func (s *subgame) findEndComponents(ctx context.Context, meter *job.Meter) (found endComponents, err error) {
	least := make([]float64, s.size())
	for v := range graph.Node(s.size()) {
		options := s.moves.From(v)
		least[v] = s.bounds[options[0]].low
		for _, w := range options {
			least[v] = min(least[v], s.bounds[w].low)
		}
	}
	allowed, err := s.moves.Filter(ctx, func(v, w graph.Node) bool { return s.owners[v] != Right || s.bounds[w].low == least[v] })
	for err == nil {
		var trapped []bool
		var count int
		if trapped, count, err = s.trap(ctx, meter, allowed); err != nil || count == 0 {
			break
		}
		var members graph.Relation
		var of []int32
		if members, of, err = components.Strong(ctx, allowed); err != nil {
			break
		}
		before := len(allowed.To)
		allowed, err = allowed.Filter(ctx, func(v, w graph.Node) bool { return trapped[v] && trapped[w] && of[v] == of[w] })
		if err != nil || len(allowed.To) < before {
			continue
		}
		found.of = of
		for c := range graph.Node(members.Len()) {
			if component := members.From(c); trapped[component[0]] {
				found.members = append(found.members, component)
			}
		}
		break
	}
	return found, err
}

// deflate lowers the upper bounds in each end component to that of Left's best way out, since
// Right can keep her in until she takes one. Without this, the nodes of such a set hold up each
// other's bounds for ever (Kelmendi, Krämer, Křetínský and Weininger, 2018). It reports
// whether a bound has moved.
func (s *subgame) deflate(sets endComponents) (changed bool) {
	for _, members := range sets.members {
		best := s.floor.enclosure().high
		for _, v := range members {
			if s.owners[v] != Left {
				continue
			}
			for _, w := range s.moves.From(v) {
				if sets.of[w] != sets.of[v] {
					best = max(best, s.bounds[w].high)
				}
			}
		}
		for _, v := range members {
			if best < s.bounds[v].high {
				s.bounds[v].high = best
				changed = true
			}
		}
	}
	return changed
}

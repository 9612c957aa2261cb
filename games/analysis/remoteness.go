package analysis

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// With moves in all parts until one ends, the least remote part decides.
var conjunctive = theorem{
	name:    "remoteness",
	source:  conwaysRules,
	applies: isCompound(game.All, game.Short),
	settle: func(q *query, x *question) (verdict, error) {
		return q.byLength(x, remoteness(x.play.Misere), func(depths []int) int { return slices.MinFunc(depths, compareDepths) })
	},
}

// compareDepths orders depths with [endless] last.
func compareDepths(a, b int) int { return cmp.Compare(uint(a), uint(b)) }

// remoteness is the depth of a game: how long it lasts if the winner hurries and the
// loser delays.
func remoteness(misere bool) measure {
	lost := func(depth int) bool { return outcomeAtDepth(depth, misere) == solve.Lose }
	m := newMeasure("remoteness", misere, func(options []int) int {
		if len(options) == 0 {
			return 0
		}
		slices.SortFunc(options, compareDepths)
		depth := options[len(options)-1]
		if i := slices.IndexFunc(options, lost); i >= 0 {
			depth = options[i]
		}
		if depth == endless {
			return endless
		}
		return depth + 1
	})
	m.algebra.Cycle = func(ctx context.Context, members []graph.Member[int]) ([]int, error) {
		return retrogradeDepths(ctx, members, lost)
	}
	return m
}

// retrogradeDepths returns the depths within a strong component, by retrograde analysis.
//
// Each member is told the depths of its options in increasing order. The first lost option
// wins it, and if there is none the last option loses it. A member that is never settled is
// drawn. It takes time O(m log m) for m moves, to sort those that leave the component.
func retrogradeDepths(ctx context.Context, members []graph.Member[int], lost func(depth int) bool) ([]int, error) {
	// An event says that a member has an option of some depth. Both queues are in order of depth.
	type event struct{ member, depth int }
	var outer, inner []event

	depths := slices.Repeat([]int{endless}, len(members))
	untold := make([]int, len(members)) // how many options have had no event yet
	parents := make([][]int, len(members))
	for v, m := range members {
		untold[v] = len(m.Inner[graph.Left]) + len(m.Outer[graph.Left])
		for _, w := range m.Inner[graph.Left] {
			parents[w] = append(parents[w], v)
		}
		for _, depth := range m.Outer[graph.Left] {
			if depth != endless {
				outer = append(outer, event{v, depth})
			}
		}
	}
	slices.SortFunc(outer, func(a, b event) int { return a.depth - b.depth })

	for len(outer)+len(inner) > 0 && ctx.Err() == nil {
		queue := &inner
		if len(inner) == 0 || len(outer) > 0 && outer[0].depth <= inner[0].depth {
			queue = &outer
		}
		e := (*queue)[0]
		*queue = (*queue)[1:]
		untold[e.member]--
		if depths[e.member] == endless && (lost(e.depth) || untold[e.member] == 0) {
			depths[e.member] = e.depth + 1
			for _, parent := range parents[e.member] {
				inner = append(inner, event{parent, e.depth + 1})
			}
		}
	}
	return depths, context.Cause(ctx)
}

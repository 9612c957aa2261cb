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

// compareDepths puts [endless] last.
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
		return countDown(ctx, members, lost)
	}
	return m
}

// countDown is retrograde analysis within a component. Each member hears of its
// options in order of depth, and is settled by the first lost one or by the last.
func countDown(ctx context.Context, members []graph.Member[int], lost func(depth int) bool) ([]int, error) {
	type news struct{ member, depth int }
	var outer, inner []news
	depths := slices.Repeat([]int{endless}, len(members))
	open := make([]int, len(members))
	parents := make([][]int, len(members))
	for v, m := range members {
		open[v] = len(m.Inner[graph.Left]) + len(m.Outer[graph.Left])
		for _, w := range m.Inner[graph.Left] {
			parents[w] = append(parents[w], v)
		}
		for _, depth := range m.Outer[graph.Left] {
			if depth != endless {
				outer = append(outer, news{v, depth})
			}
		}
	}
	slices.SortFunc(outer, func(a, b news) int { return a.depth - b.depth })
	for len(outer)+len(inner) > 0 && ctx.Err() == nil {
		from := &inner
		if len(inner) == 0 || len(outer) > 0 && outer[0].depth <= inner[0].depth {
			from = &outer
		}
		v, depth := (*from)[0].member, (*from)[0].depth
		*from = (*from)[1:]
		open[v]--
		if depths[v] == endless && (lost(depth) || open[v] == 0) {
			depths[v] = depth + 1
			for _, parent := range parents[v] {
				inner = append(inner, news{parent, depths[v]})
			}
		}
	}
	return depths, context.Cause(ctx)
}

package hyper

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// IsBisimulation reports whether the pairs are a hyperbisimulation: every option
// of either side is matched by the same player's option of the other. The slides
// list only one direction, which would prove {|} equal to {0|}.
func IsBisimulation(ctx context.Context, g *graph.Graph, pairs []Pair) (bool, error) {
	related := setOf(pairs)
	matched := func(xs, ys []graph.Node, pair func(x, y graph.Node) Pair) bool {
		return !slices.ContainsFunc(xs, func(x graph.Node) bool {
			return !slices.ContainsFunc(ys, func(y graph.Node) bool { return related[pair(x, y)] })
		})
	}
	return allPairs(ctx, pairs, func(p Pair) bool {
		for _, player := range graph.Players(g.Impartial()) {
			xs, ys := g.Relation(player).From(p.X), g.Relation(player).From(p.Y)
			if !matched(xs, ys, func(x, y graph.Node) Pair { return Pair{x, y} }) ||
				!matched(ys, xs, func(y, x graph.Node) Pair { return Pair{x, y} }) {
				return false
			}
		}
		return true
	})
}

// Classes numbers the classes of bisimilar positions in order of their first
// members, and returns the class of each node. It takes time O(m log n).
func Classes(ctx context.Context, g *graph.Graph) ([]int32, error) {
	var moves []graph.Relation
	for _, player := range graph.Players(g.Impartial()) {
		moves = append(moves, g.Relation(player))
	}
	return refine(ctx, moves)
}

// Bisimilar reports whether x in g and y in h are the same hypergame.
func Bisimilar(ctx context.Context, g *graph.Graph, x graph.Node, h *graph.Graph, y graph.Node) (bool, error) {
	if g.Len()+h.Len() > graph.MaxNodes || int64(g.MoveCount()+h.MoveCount()) > graph.MaxMoves {
		return false, &graph.LimitError{Limit: graph.MaxNodes}
	}
	var union []graph.Relation
	for _, player := range graph.Players(g.Impartial() && h.Impartial()) {
		a, b := g.Relation(player), h.Relation(player)
		if err := job.Reserve(ctx, a.Len()+b.Len()+len(a.To)+len(b.To), 4); err != nil {
			return false, err
		}
		r := graph.Relation{First: slices.Concat(a.First, b.First[1:]), To: slices.Concat(a.To, b.To)}
		for v := len(a.First); v < len(r.First); v++ {
			r.First[v] += uint32(len(a.To))
		}
		for move := len(a.To); move < len(r.To); move++ {
			r.To[move] += graph.Node(g.Len())
		}
		union = append(union, r)
	}
	class, err := refine(ctx, union)
	return err == nil && class[x] == class[g.Len()+int(y)], err
}

// Minimize returns the quotient of g by bisimilarity. Each class keeps its first
// position, with that position's order of options.
func Minimize(ctx context.Context, g *graph.Graph) (*graph.Graph, error) {
	class, err := Classes(ctx, g)
	if err != nil {
		return nil, err
	}
	b := graph.Builder{Exact: g.Exact()}
	var firsts []graph.Node
	meter := job.Start(ctx, "merging", "positions")
	for v := range graph.Node(g.Len()) {
		if int(class[v]) == len(firsts) {
			firsts = append(firsts, v)
			if _, err := b.Add(ctx, g.Position(v)); err != nil {
				return nil, err
			}
		}
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	for _, player := range graph.Players(g.Impartial()) {
		for _, v := range firsts {
			options := g.Relation(player).From(v)
			for _, w := range options {
				if err := b.Move(ctx, player, g.Position(v), g.Position(firsts[class[w]])); err != nil {
					return nil, err
				}
			}
			if err := meter.Work(0, 1+len(options)); err != nil {
				return nil, err
			}
		}
	}
	return b.Graph(ctx, g.Impartial())
}

// Package certificate gives evidence for comparisons of hypergames that a reader can
// check without trusting the comparison: a sum that shows g ≥ h to fail
// ([Distinguish]), and a Φ-bisimulation that shows x ≳ y to hold ([Witness]). Each is
// confirmed, by code that did not make it, before it is returned.
package certificate

import (
	"cmp"
	"context"
	"errors"

	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/job"
	"hypergame/games/solve"
)

var errUnconfirmed = errors.New("the certificate failed its check, which is a fault in hypergame")

// Witness returns a Φ-bisimulation on g with the pair first in r1, or nil relations
// if x ≳ y does not hold of it. It takes time linear in the pairs that Φ leads to.
//
// The relations are the pairs that a non-losing strategy meets in the game of [claims]:
// r1 where the opponent is to move, and r2 where the strategy is.
func Witness(ctx context.Context, g *graph.Graph, pair hyper.Pair) (r1, r2 []hyper.Pair, err error) {
	if min(pair.X, pair.Y) < 0 || int(max(pair.X, pair.Y)) >= g.Len() {
		return nil, nil, errors.New("the pair is not in the graph")
	}
	arena, err := graph.NewExplorer(claims{g}).Explore(ctx, []graph.Position{graph.Int(pack(pair.X, pair.Y))}, graph.MaxNodes)
	if err != nil {
		return nil, nil, err
	}
	s, err := solve.Graph(ctx, arena, false)
	if err != nil || s.Outcome(0) == solve.Win {
		return nil, nil, err
	}
	if err := job.Reserve(ctx, arena.Len(), 2+4+2*8); err != nil {
		return nil, nil, err
	}
	in := make([][2]bool, arena.Len()) // whether each pair is in r1, and in r2
	in[0][0] = true
	meter := job.Start(ctx, "collecting", "pairs")
	for queue := []graph.Node{0}; len(queue) > 0; queue = queue[1:] {
		r1 = append(r1, unpack(arena.Position(queue[0])))
		attacks := arena.Relation(graph.Left).From(queue[0])
		for _, v := range attacks {
			if in[v][1] {
				continue
			}
			in[v][1] = true
			r2 = append(r2, unpack(arena.Position(v)))
			if reply := s.Move(v); !in[reply][0] {
				in[reply][0] = true
				queue = append(queue, reply)
			}
		}
		if err := meter.Work(1, len(attacks)); err != nil {
			return nil, nil, err
		}
	}
	if ok, err := hyper.IsPhiBisimulation(ctx, g, r1, r2); !ok {
		return nil, nil, cmp.Or(err, errUnconfirmed)
	}
	return r1, r2, nil
}

// claims is the impartial game on pairs in which the player to move disputes x ≳ y,
// by claiming y ≳ xᴿ or yᴸ ≳ x.
type claims struct{ graph *graph.Graph }

func (claims) Impartial() bool { return true }

func (c claims) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, position := range from {
		p := unpack(position)
		for _, xR := range c.graph.Relation(graph.Right).From(p.X) {
			out.AddInt(pack(p.Y, xR))
		}
		for _, yL := range c.graph.Relation(graph.Left).From(p.Y) {
			out.AddInt(pack(yL, p.X))
		}
		out.Next()
	}
	return nil
}

func pack(x, y graph.Node) int64 { return int64(x)<<32 | int64(y) }

func unpack(p graph.Position) hyper.Pair {
	code, _ := p.Int()
	return hyper.Pair{X: graph.Node(code >> 32), Y: graph.Node(code)}
}

package fixpoint

import (
	"context"
	"errors"
	"math"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A History is a run of the algorithm in section 3 of the paper. State 0 is
// before the loop, and state k after round k. The predicates l, w and b only
// grow, so it stores just when each position joins them.
type History struct {
	graph    *graph.Graph
	sizes    [][2]int // of w and b in each state
	inB, inW []int32
}

const never = math.MaxInt32

var errPartizan = errors.New("the graph is partizan: take its turns")

// Rounds runs the paper's algorithm on an impartial graph, in linear time:
//
//	l, w, b, m := false, false, All.false, M
//	while ¬l ∧ b holds somewhere:
//		x := Some.(¬l ∧ b)
//		l := b
//		w, b := w ∨ x, the positions whose moves in m all lead into x
//		m := m without the moves into x
//
// The paper omits l := b, without which the loop does not end.
func Rounds(ctx context.Context, g *graph.Graph) (*History, error) {
	if !g.Impartial() {
		return nil, errPartizan
	}
	moves := g.Relation(graph.Left)
	into, err := moves.Reverse(ctx)
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, g.Len(), 20); err != nil {
		return nil, err
	}
	h := &History{graph: g, inB: make([]int32, g.Len()), inW: make([]int32, g.Len())}
	inM := make([]int32, g.Len()) // how many of a node's moves are still in m
	var fresh []graph.Node        // ¬l ∧ b
	for v := range graph.Node(g.Len()) {
		h.inB[v], h.inW[v] = never, never
		inM[v] = int32(len(moves.From(v)))
		if inM[v] == 0 {
			h.inB[v] = 0
			fresh = append(fresh, v)
		}
	}
	meter := job.Start(ctx, "running rounds", "moves")
	h.sizes = [][2]int{{0, len(fresh)}}
	for len(fresh) > 0 {
		round := int32(h.Len())
		var x []graph.Node // less what is in w already
		for _, t := range fresh {
			for _, s := range into.From(t) {
				if h.inW[s] == never {
					h.inW[s] = round
					x = append(x, s)
				}
			}
			if err := meter.Work(len(into.From(t)), 1); err != nil {
				return nil, err
			}
		}
		fresh = fresh[:0]
		for _, t := range x {
			for _, s := range into.From(t) {
				inM[s]--
				if inM[s] == 0 {
					h.inB[s] = round
					fresh = append(fresh, s)
				}
			}
			if err := meter.Work(len(into.From(t)), 1); err != nil {
				return nil, err
			}
		}
		before := h.sizes[round-1]
		h.sizes = append(h.sizes, [2]int{before[0] + len(x), before[1] + len(fresh)})
	}
	return h, nil
}

// Len returns the number of states, one more than that of rounds.
func (h *History) Len() int { return len(h.sizes) }

// Graph returns the graph that the algorithm ran on.
func (h *History) Graph() *graph.Graph { return h.graph }

// L returns l in state k: the lost positions whose parents have been seen to.
func (h *History) L(k int) Predicate { return h.joinedBy(h.inB, k-1) }

// W returns w in state k: the positions known to be won.
func (h *History) W(k int) Predicate { return h.joinedBy(h.inW, k) }

// B returns b in state k: the positions known to be lost.
func (h *History) B(k int) Predicate { return h.joinedBy(h.inB, k) }

// Sizes returns the sizes of l, w and b in state k, in constant time.
func (h *History) Sizes(k int) (l, w, b int) {
	if k > 0 {
		l = h.sizes[k-1][1]
	}
	return l, h.sizes[k][0], h.sizes[k][1]
}

// M returns m in state k: the moves that do not lead into w.
func (h *History) M(ctx context.Context, k int) (*graph.Graph, error) {
	return h.graph.Filter(ctx, func(_, to graph.Node) bool { return int(h.inW[to]) > k })
}

// joinedBy returns the nodes whose round of joining is at most k.
func (h *History) joinedBy(joined []int32, k int) Predicate {
	p := Constant(h.graph, false)
	for v, round := range joined {
		if int(round) <= k {
			p.nodes.Add(graph.Node(v))
		}
	}
	return p
}

// Truncate returns the graph of Theorem 15, which has no move between a drawn
// position and one that is won or lost.
func Truncate(ctx context.Context, g *graph.Graph) (*graph.Graph, error) {
	h, err := Rounds(ctx, g)
	if err != nil {
		return nil, err
	}
	unique := h.L(h.Len() - 1).Or(h.W(h.Len() - 1))
	return g.Filter(ctx, func(from, to graph.Node) bool { return unique.Holds(from) == unique.Holds(to) })
}

package lts

import (
	"context"
	"fmt"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/parity"
)

// HoldsByGame is like [Formula.Holds], but solves the model-checking game.
//
// A position is a subformula and a state, and Even claims that the one holds at
// the other. She chooses at || and <a>, and Odd at && and [a]. A variable leads back
// to its fixed point, whose priority is even for nu, and at least that of any within it.
func (f *Formula) HoldsByGame(ctx context.Context, s *System) (none fixpoint.Predicate, err error) {
	b := gameBuilder{system: s, first: map[*node]int{}, binders: map[int]*node{}, priorities: map[*node]int32{}}
	b.list(f.root)
	g, err := b.game(ctx)
	if err != nil {
		return none, err
	}
	solution, err := parity.Solve(ctx, g)
	if err != nil {
		return none, err
	}
	return fixpoint.Where(ctx, s.graph, func(v graph.Node) (bool, error) { return solution.Winner(v) == parity.Even, nil })
}

// A gameBuilder makes the model-checking game. Each subformula has a block of positions, one for
// each state.
type gameBuilder struct {
	system     *System
	formulas   []*node
	first      map[*node]int   // the position of each, with state 0
	binders    map[int]*node   // of each variable
	priorities map[*node]int32 // the greatest within each
}

// list adds f and its subformulas, and returns the greatest priority among them.
func (b *gameBuilder) list(f *node) int32 {
	if _, listed := b.first[f]; f == nil || listed || f.kind == variable {
		return b.priorities[f]
	}
	b.first[f] = len(b.formulas) * b.system.graph.Len()
	b.formulas = append(b.formulas, f)
	priority := max(b.list(f.left), b.list(f.right))
	if f.kind == fixedPoint {
		b.binders[f.variable] = f
		if (priority%2 == 0) != f.dual {
			priority++
		}
	}
	b.priorities[f] = priority
	return priority
}

// position returns the node of a subformula at a state.
func (b *gameBuilder) position(f *node, v graph.Node) graph.Node {
	if f.kind == variable {
		f = b.binders[f.variable]
	}
	return graph.Node(b.first[f]) + v
}

func (b *gameBuilder) game(ctx context.Context) (g *parity.Game, err error) {
	s := b.system
	m := newMatcher(b.system)
	size := len(b.formulas) * s.graph.Len()
	if size > graph.MaxNodes || int64(len(b.formulas))*int64(2*s.graph.Len()+len(s.steps)) > graph.MaxMoves {
		return nil, fmt.Errorf("the game of %s subformulas and %s states is too large: iterate instead", job.Count(len(b.formulas)), job.Count(s.graph.Len()))
	}
	if err := job.Reserve(ctx, size, 9); err != nil {
		return nil, err
	}
	g = &parity.Game{Owner: make([]graph.Player, 0, size), Priority: make([]int32, 0, size)}
	moves := graph.Relation{First: make([]uint32, 1, size+1)}
	meter := job.Start(ctx, "building the game", "positions")
	for _, f := range b.formulas {
		owner, priority := parity.Even, int32(0) // false is a dead end of Even's
		var allowed []bool
		var operands []graph.Node
		for _, operand := range []*node{f.left, f.right} {
			if operand != nil {
				operands = append(operands, b.position(operand, 0))
			}
		}
		if f.dual {
			owner = parity.Odd
		}
		switch f.kind {
		case fixedPoint:
			priority = b.priorities[f]
		case modality:
			allowed = m.allowed(f.actions)
		}
		for v := range graph.Node(s.graph.Len()) {
			if moves.To, err = job.Grow(ctx, moves.To, 2+len(s.From(v))); err != nil {
				return nil, meter.Explain(err)
			}
			if f.kind != modality {
				for _, first := range operands {
					moves.To = append(moves.To, first+v)
				}
			} else {
				for _, step := range s.From(v) {
					if allowed[step.Action] {
						moves.To = append(moves.To, operands[0]+step.To)
					}
				}
			}
			moves.First = append(moves.First, uint32(len(moves.To)))
			g.Owner = append(g.Owner, owner)
			g.Priority = append(g.Priority, priority)
			if err := meter.Work(1, len(s.From(v))); err != nil {
				return nil, err
			}
		}
	}
	g.Graph, err = graph.FromRows(ctx, graph.Numbered(size), moves)
	return g, err
}

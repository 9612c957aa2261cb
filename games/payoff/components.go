package payoff

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/components"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// isCyclic reports whether a strong component has a cycle.
func (g *Game) isCyclic(component []graph.Node) bool {
	return len(component) > 1 || slices.Contains(g.moves.From(component[0]), component[0])
}

// findComponents sets the strong components and their levels, and checks what a game with
// cycles must satisfy.
func (g *Game) findComponents(ctx context.Context) error {
	n := len(g.owners)
	if err := job.Reserve(ctx, n, 24); err != nil {
		return err
	}
	g.components = graph.Relation{First: make([]uint32, 1, n+1), To: make([]graph.Node, 0, n)}
	level := hugepage.Make[int32](n) // from 1, or 0 until the node's component is found
	hasCycle := bitset.New(n + 1)
	moves := func(v graph.Node) [2][]graph.Node { return [2][]graph.Node{g.moves.From(v)} }
	// Later nodes are nearer the ends, so searches from them are short, and read the moves in order.
	roots := func(yield func(graph.Node) bool) {
		for v := graph.Node(n - 1); v >= 0; v-- {
			if !yield(v) {
				return
			}
		}
	}
	meter := job.Start(ctx, "finding components", "moves")
	err := components.VisitPostorder(ctx, meter, n, roots, moves, func(component []graph.Node) {
		below := int32(0)
		for _, v := range component {
			for _, w := range g.moves.From(v) {
				below = max(below, level[w])
			}
		}
		for _, v := range component {
			level[v] = below + 1
		}
		if !hasCycle.Has(below) && g.isCyclic(component) {
			hasCycle.Add(below)
			g.cyclicLevels++
		}
		g.components.To = append(g.components.To, component...)
		g.components.First = append(g.components.First, uint32(len(g.components.To)))
	})
	if err != nil {
		return err
	}
	g.sortIntoLevels(level)
	if !g.HasCycles() || g.isDiscounted() {
		return nil
	}
	if err := g.checkPayments(level); err != nil {
		return err
	}
	return g.findExtremeEnds()
}

// sortIntoLevels is a counting sort of the components, given the level of each node.
func (g *Game) sortIntoLevels(level []int32) {
	levelOf := func(c graph.Node) int32 { return level[g.components.From(c)[0]] }
	count := graph.Node(g.components.Len())
	first := make([]uint32, level[Start]+2)
	for c := range count {
		first[levelOf(c)+1]++
	}
	for l := 1; l < len(first); l++ {
		first[l] += first[l-1]
	}
	sorted := make([]graph.Node, count)
	for c := range count {
		place := &first[levelOf(c)] // which moves from the start of its level to the end
		sorted[*place] = c
		*place++
	}
	g.levels = graph.Relation{First: first[:len(first)-1], To: sorted}
}

// checkPayments refuses any move that pays, in a game with cycles and no discount. It
// names one on a cycle if it can. It is given the level of each node, which is
// the same at both ends of a move exactly if that lies on a cycle.
func (g *Game) checkPayments(level []int32) error {
	const cure = "give a discount below 1, or keep the score in the position and let the ends pay it"
	var offCycle error
	for v := range graph.Node(len(g.owners)) {
		if !g.pays(v) {
			continue
		}
		for k, w := range g.moves.From(v) {
			payment := g.amount(v, k)
			switch {
			case payment.Sign() == 0:
			case level[v] == level[w]:
				return fmt.Errorf("the move from %.200v to %.200v pays %v and lies on a cycle, so a play may have no total: %s",
					g.graph.Position(v), g.graph.Position(w), payment, cure)
			case offCycle == nil:
				offCycle = fmt.Errorf("the move from %.200v to %.200v pays %v, but in a game with cycles and no discount only ends may pay: %s",
					g.graph.Position(v), g.graph.Position(w), payment, cure)
			}
		}
	}
	return offCycle
}

// findExtremeEnds sets the least and the greatest payoff, which endless play is paid.
func (g *Game) findExtremeEnds() error {
	first := slices.Index(g.owners, End)
	if first < 0 {
		return errors.New("the game has no end and no discount, so no play has a payoff")
	}
	g.least = g.Payoff(graph.Node(first))
	g.greatest = g.least
	for v, owner := range g.owners {
		if owner != End {
			continue
		}
		payoff := g.Payoff(graph.Node(v))
		if payoff.Cmp(g.least) < 0 {
			g.least = payoff
		}
		if payoff.Cmp(g.greatest) > 0 {
			g.greatest = payoff
		}
	}
	return nil
}

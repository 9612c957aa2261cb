package conway

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
)

// Simplify returns the sides of the game that starts at a node of g. Where
// leaves gives a value for a dead end, the node stands for that value; leaves
// may be nil.
//
// Positions on no cycle cost one [Calculator.Make] each, at any depth. Those
// that lead to each other are at worst compared all with all, up to a limit of 30,000.
func (c *Calculator) Simplify(ctx context.Context, g *graph.Graph, start graph.Node, leaves func(graph.Node) *Value) (sides Sides, err error) {
	defer c.end(c.begin(ctx), &err)
	if start < 0 || int(start) >= g.Len() {
		return Sides{}, fmt.Errorf("a graph of %d positions has no node %d", g.Len(), start)
	}
	if leaves == nil {
		leaves = func(graph.Node) *Value { return nil }
	}
	return c.simplify(g, start, leaves), nil
}

// SimplifyAll is [Calculator.Simplify] for every node, in one pass. Where a side is
// no stopper, only node 0 is given a smaller game: the others have just that side nil.
func (c *Calculator) SimplifyAll(ctx context.Context, g *graph.Graph, leaves func(graph.Node) *Value) (all []Sides, err error) {
	defer c.end(c.begin(ctx), &err)
	c.reserve(g.Len(), 32)
	nodes := make([]graph.Node, g.Len())
	for v := range nodes {
		nodes[v] = graph.Node(v)
	}
	s := c.newSimplifier(g, nodes, leaves, left, right)
	all = make([]Sides, len(nodes))
	for v := range all {
		all[v] = Sides{On: s.values[left][v], Off: s.values[right][v]}
		if v == 0 {
			all[v] = s.sides(0)
		}
	}
	return all, nil
}

func (c *Calculator) simplify(g *graph.Graph, start graph.Node, leaves func(graph.Node) *Value) Sides {
	return c.newSimplifier(g, []graph.Node{start}, leaves, left, right).sides(start)
}

// sides returns the sides of a node, with a smaller equal game if one is no stopper.
func (s *simplifier) sides(start graph.Node) Sides {
	sides := Sides{On: s.values[left][start], Off: s.values[right][start]}
	if sides.On == nil || sides.Off == nil {
		sides.form = s.c.newNonStopper(s.smallerGame(start))
	}
	return sides
}

// A simplifier finds the sides of all positions of a game. A side is named by the player who
// gets the endless plays: Left for the onside, and Right for the offside.
type simplifier struct {
	c        *Calculator
	graph    *graph.Graph
	leaves   func(graph.Node) *Value
	values   [2][]*Value     // by side; nil for one that is no stopper
	unsolved [2][]graph.Node // the nodes with such a side, options first

	// Whether some of those were not even tried, because they lead to others of them.
	postponed [2]bool
}

// newSimplifier finds some sides of all that the starts lead to, one strongly connected component
// at a time. A position may be a stopper although it leads to one that is not. So if a start is
// left without a side, all the unsolved nodes are solved again as one system.
func (c *Calculator) newSimplifier(g *graph.Graph, starts []graph.Node, leaves func(graph.Node) *Value, sides ...graph.Player) *simplifier {
	c.reserve(g.Len(), 24)
	s := &simplifier{c: c, graph: g, leaves: leaves, values: [2][]*Value{make([]*Value, g.Len()), make([]*Value, g.Len())}}
	c.components(g.Len(), starts, s.moves, func(component []graph.Node) {
		if len(component) == 1 && s.evaluate(component[0], sides) {
			return
		}
		for _, side := range sides {
			s.solve(component, side)
		}
	})
	for _, side := range sides {
		if s.postponed[side] && slices.ContainsFunc(starts, func(v graph.Node) bool { return s.values[side][v] == nil }) {
			s.solve(slices.Clone(s.unsolved[side]), side)
		}
	}
	return s
}

func (s *simplifier) moves(v graph.Node) moves {
	return moves{s.graph.Relation(left).From(v), s.graph.Relation(right).From(v)}
}

// evaluate finds the sides of v if those of all its options are known stoppers, and reports
// whether they are.
func (s *simplifier) evaluate(v graph.Node, sides []graph.Player) bool {
	var value *Value
	m := s.moves(v)
	if len(m[left])+len(m[right]) == 0 {
		value = s.leaves(v)
	}
	if value != nil {
		s.values[left][v], s.values[right][v] = value, value
		return true
	}
	c := s.c
	defer c.pop(len(c.stack))
	var last options
	for _, side := range sides {
		var o options
		for player, list := range m {
			base := len(c.stack)
			for _, w := range list {
				if s.values[side][w] == nil {
					return false
				}
				c.stack = append(c.stack, s.values[side][w])
			}
			o[player] = c.stack[base:]
		}
		if value == nil || !o.equal(last) { // both sides mostly have the same options
			value = c.make(o)
			last = o
		}
		s.values[side][v] = value
	}
	return true
}

// solve finds one side of some nodes, unless they lead to others that have no
// stopper for it.
func (s *simplifier) solve(nodes []graph.Node, side graph.Player) {
	c := s.c
	values := s.values[side]
	found := make([]*Value, len(nodes))
	system := newSystem(c, nodes, s.moves, func(v graph.Node) *Value { return values[v] })
	switch {
	case system == nil:
		s.postponed[side] = true
	case side == left:
		found = c.onsides(system)
	default:
		for i, v := range c.onsides(system.neg()) {
			found[i] = negOrNil(v)
		}
	}
	for i, v := range nodes {
		values[v] = found[i]
		if found[i] == nil {
			s.unsolved[side] = append(s.unsolved[side], v)
		}
	}
}

// stopper returns the value of a node whose sides are the same stopper, or nil.
func (s *simplifier) stopper(v graph.Node) *Value {
	if s.values[left][v] != s.values[right][v] {
		return nil
	}
	return s.values[left][v]
}

// smallerGame returns a game equal to one for which no canonical form is known.
// It has values where there are some, and no two bisimilar positions.
func (s *simplifier) smallerGame(start graph.Node) game {
	c := s.c
	nodes := reachable(c, []graph.Node{start}, func(v graph.Node, add func(...graph.Node)) {
		for w := range all(s.undominatedMoves(v)) {
			if s.stopper(w) == nil {
				add(w)
			}
		}
	})
	merged, _ := c.quotient(newSystem(c, nodes, s.undominatedMoves, s.stopper))
	g := c.trimmed(game{merged, term{unknown: 0}})
	c.dropNeedlessMoves(g)
	merged, classes := c.quotient(c.trimmed(g).system)
	return game{merged, term{unknown: int(classes[len(classes)-1])}}
}

// undominatedMoves leaves out the moves that one to a stopper dominates.
func (s *simplifier) undominatedMoves(v graph.Node) moves {
	m := s.moves(v)
	for _, player := range graph.Players(false) {
		m[player] = undominated(slices.Clone(m[player]), func(a, b graph.Node) bool {
			s.c.tick(1)
			rival := s.stopper(a)
			best := s.values[player][b]
			return rival != nil && best != nil && s.c.prefers(player, rival, best)
		})
	}
	return m
}

// dropNeedlessMoves takes out, in place, each move without which a small game is still
// equal to what it was.
func (c *Calculator) dropNeedlessMoves(g game) {
	const maxMoves = 100
	count := 0
	for _, e := range g.system {
		count += len(e[left]) + len(e[right])
	}
	if count > maxMoves {
		return
	}
	games := [2]game{g, {slices.Clone(g.system), g.start}} // the game being changed, and as it was
	for x := range g.system {
		for player, list := range g.system[x] {
			for i := len(list) - 1; i >= 0; i-- {
				before := g.system[x][player]
				g.system[x][player] = slices.Delete(slices.Clone(before), i, i+1)
				// Losing a move can only harm its player.
				a, b := games[player], games[1-player]
				if !c.onsideAtLeast(a, b) || !c.onsideAtLeast(b.neg(), a.neg()) {
					g.system[x][player] = before
				}
			}
		}
	}
}

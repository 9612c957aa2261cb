package conway

import (
	"slices"

	"hypergame/games/graph"
)

// onsides returns the onside of each unknown, or nil where it is equal to no
// stopper. Like Siegel's simplification in Coping with cycles, it bypasses
// reversible moves, drops dominated ones and fuses equal positions.
//
// No step changes the onside of {x^L | x^R} when the options are held fixed,
// and a stopper is the only solution of its equations: so where a stopper comes
// out, it is right. Conversely, if the onside of x is equal to a stopper, each
// canonical option of that is equal to a node, and is one of those kept here.
func (p *preorder) onsides() []*Value {
	classes := p.classes()
	rights := make([][]graph.Node, p.len())
	for x := range p.len() {
		rights[x] = p.bypassRight(x)
	}
	reduced := make([]moves, p.len())
	noStopper := make([]bool, p.len())
	var roots []graph.Node
	for x := p.known; x < p.len(); x++ {
		if classes[x] != x {
			continue
		}
		lefts, grounded := p.bypassLeft(x, rights)
		reduced[x] = moves{lefts, undominated(slices.Clone(rights[x]), func(a, b graph.Node) bool {
			p.c.tick(1)
			return p.atLeast(b, a)
		})}
		for _, list := range reduced[x] {
			for i, y := range list {
				list[i] = classes[y]
			}
		}
		noStopper[x] = !grounded
		roots = append(roots, x)
	}
	p.markAlternating(reduced, roots, noStopper)
	values := p.evaluate(reduced, roots, noStopper)
	onsides := make([]*Value, p.len()-p.known)
	for i, x := range classes[p.known:] {
		onsides[i] = values[x]
	}
	return onsides
}

// classes returns for each node the first with an equal onside.
func (p *preorder) classes() []graph.Node {
	classes := make([]graph.Node, p.len())
	for x := range p.len() {
		y := x
		if x >= p.known {
			y = 0
			for !p.atLeast(x, y) || !p.atLeast(y, x) {
				y++
			}
			p.c.tick(int(y)/16 + 1)
		}
		classes[x] = y
	}
	return classes
}

// bypassRight returns Right's options with all reversible ones bypassed. Those
// that Left can reverse for ever just vanish, as endless play is hers.
func (p *preorder) bypassRight(x graph.Node) (kept []graph.Node) {
	if x < p.known {
		return p.moves[x][right]
	}
	reachable(p.c, p.moves[x][right], func(y graph.Node, add func(...graph.Node)) {
		replies := p.moves[y][left]
		if i := slices.IndexFunc(replies, func(z graph.Node) bool { return p.atLeast(z, x) }); i >= 0 {
			add(p.moves[replies[i]][right]...)
		} else {
			kept = append(kept, y)
		}
	})
	return kept
}

// bypassLeft returns Left's best options in x that are not reversible. It reports whether they
// are grounded, which means that they can stand for all of her options: by reversing each of
// those finitely often, Right can bring her down to one of them. If they are not, the onside of
// x is no stopper. rights are the results of bypassRight.
func (p *preorder) bypassLeft(x graph.Node, rights [][]graph.Node) (best []graph.Node, grounded bool) {
	var open []graph.Node // reversible, and not yet seen to be grounded
	reachable(p.c, p.moves[x][left], func(y graph.Node, add func(...graph.Node)) {
		if !p.atLeastAny(x, rights[y]) {
			best = append(best, y)
			return
		}
		open = append(open, y)
		for _, z := range rights[y] {
			if p.atLeast(x, z) {
				add(p.moves[z][left]...)
			}
		}
	})
	best = undominated(best, func(a, b graph.Node) bool {
		p.c.tick(1)
		return p.atLeast(a, b)
	})
	isOpen := make(map[graph.Node]bool, len(open))
	for _, y := range open {
		isOpen[y] = true
	}
	anyOpen := func(list []graph.Node) bool {
		p.c.tick(len(list))
		return slices.ContainsFunc(list, func(y graph.Node) bool { return isOpen[y] })
	}
	// A least fixed point: an option is grounded if one of the best dominates it, or if it
	// reverses through a position whose options all are.
	slices.Reverse(open)
	for before := -1; len(open) != before; {
		before = len(open)
		open = slices.DeleteFunc(open, func(y graph.Node) bool {
			p.c.tick(1)
			isOpen[y] = !p.anyAtLeast(best, y) && !slices.ContainsFunc(rights[y], func(z graph.Node) bool {
				return p.atLeast(x, z) && !anyOpen(p.moves[z][left])
			})
			return !isOpen[y]
		})
	}
	return best, !anyOpen(p.moves[x][left])
}

// markAlternating marks the nodes on cycles in which the players take turns, as no stopper has one.
func (p *preorder) markAlternating(reduced []moves, roots []graph.Node, marked []bool) {
	var starts []graph.Node
	for _, x := range roots {
		starts = append(starts, graph.TurnNode(x, left))
	}
	r := p.c.turns(reduced)
	movesOf := func(turn graph.Node) moves { return moves{r.From(turn)} }
	p.c.components(r.Len(), starts, movesOf, func(component []graph.Node) {
		for _, turn := range component {
			marked[turn/2] = marked[turn/2] || len(component) > 1
		}
	})
}

// evaluate interns the canonical forms that the reduced moves give. It leaves nil the
// nodes that are no stoppers, and those that lead to such a node.
func (p *preorder) evaluate(reduced []moves, roots []graph.Node, noStopper []bool) []*Value {
	values := make([]*Value, p.len())
	copy(values, p.values)
	movesOf := func(x graph.Node) moves { return reduced[x] }
	p.c.components(len(reduced), roots, movesOf, func(component []graph.Node) {
		if component[0] < p.known || slices.ContainsFunc(component, func(x graph.Node) bool { return noStopper[x] }) {
			return
		}
		if s := newSystem(p.c, component, movesOf, func(x graph.Node) *Value { return values[x] }); s != nil {
			for i, v := range p.c.solveComponent(s, p.c.internCycle) {
				values[component[i]] = v
			}
		}
	})
	return values
}

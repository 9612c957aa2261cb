package conway

import (
	"cmp"
	"slices"

	"hypergame/games/graph"
)

// From this many unknowns on, cheaper ways are tried before all pairs are compared.
const manyUnknowns = 16

// onsides returns the onside of each unknown, or nil where it is equal to no stopper. A large
// system is first reduced by bisimilarity and sidled, which mostly spares comparing all pairs.
func (c *Calculator) onsides(s system) []*Value {
	if len(s) < manyUnknowns {
		return c.newPreorder(s).onsides()
	}
	merged, classes := c.quotient(s)
	values := c.sidle(merged)
	if values == nil {
		values = c.newPreorder(merged).onsides()
	}
	onsides := make([]*Value, len(s))
	for x, class := range classes {
		onsides[x] = values[class]
	}
	return onsides
}

// A sidler does the sidling of Winning Ways, chapter 11. It starts every unknown
// at on and evaluates it from its options, round after round. The estimates never
// fall below the onsides, which are the greatest solution, so if they settle they
// are the onsides.
//
// They need not settle: over is approached as 1, 1/2, 1/4, ... So now and then
// each small cycle of unsettled unknowns is solved exactly, the rest held fixed.
type sidler struct {
	system
	c         *Calculator
	estimates []*Value
	changed   []int // the round in which each estimate last changed
	round     int
}

const (
	maxRounds      = 200
	roundsPerSolve = 4 // between exact solutions
)

// sidle returns the onsides if the estimates settle, and otherwise nil. It gives
// up before it has cost as much as comparing all pairs would.
func (c *Calculator) sidle(system system) []*Value {
	s := sidler{system: system, c: c}
	s.estimates = slices.Repeat([]*Value{on}, len(system))
	s.changed = make([]int, len(system))
	n := int64(min(len(system), maxCompared))
	deadline := c.steps + n*n + 64*int64(len(system))
	for s.round = 1; s.round <= maxRounds; s.round++ {
		for x, e := range system {
			if s.round > 1 && len(s.changedOptions(x)) == 0 {
				continue
			}
			o := e.at(s.estimates)
			for w := range all(o) {
				if c.steps > deadline || max(int(w.depth), w.floor.X.Exp()) >= MaxDepth/2 {
					return nil
				}
			}
			s.update(x, c.make(o))
		}
		if !slices.Contains(s.changed, s.round) {
			return s.estimates
		}
		if s.round%roundsPerSolve == 0 {
			s.solveUnsettled()
		}
	}
	return nil
}

// update sets the estimate of x, unless v is nil.
func (s *sidler) update(x int, v *Value) {
	if v != nil && v != s.estimates[x] {
		s.estimates[x] = v
		s.changed[x] = s.round
	}
}

// changedOptions returns the options of x that changed in this round or the last.
func (s *sidler) changedOptions(x int) (list []graph.Node) {
	for t := range all(s.system[x]) {
		s.c.tick(1)
		if t.value == nil && s.changed[t.unknown] >= s.round-1 {
			list = append(list, graph.Node(t.unknown))
		}
	}
	return list
}

// solveUnsettled solves the small cycles among the unknowns that changed in this round or the last.
func (s *sidler) solveUnsettled() {
	var unsettled []graph.Node
	among := make([][]graph.Node, len(s.system))
	for x := range s.system {
		if s.changed[x] >= s.round-1 {
			unsettled = append(unsettled, graph.Node(x))
			among[x] = s.changedOptions(x)
		}
	}
	movesOf := func(x graph.Node) moves { return moves{among[x]} }
	s.c.components(len(among), unsettled, movesOf, func(component []graph.Node) {
		if len(component) > min(len(s.system)/4, maxCompared/16) {
			return
		}
		unknowns := make([]term, len(component))
		for i, x := range component {
			unknowns[i].unknown = int(x)
		}
		part := newSystem(s.c, unknowns, func(t term) equation { return s.system[t.unknown] }, func(t term) *Value {
			return cmp.Or(t.value, s.estimates[t.unknown])
		})
		for i, v := range s.c.solveComponent(part, s.c.onsides) {
			s.update(unknowns[i].unknown, v)
		}
	})
}

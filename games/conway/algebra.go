package conway

import (
	"context"
	"errors"
	"slices"

	"hypergame/games/graph"
)

// Algebra returns canonical forms as the algebra of a [graph.Fold], for games that end.
func (c *Calculator) Algebra() graph.Algebra[*Value] {
	return graph.Algebra[*Value]{Make: c.Make, Add: c.Add, Neg: (*Value).Neg}
}

// Onsides returns the algebra of onsides, for partizan rules whose positions do not
// split. The onside of a stopper is its value.
func (c *Calculator) Onsides() graph.Algebra[*Value] {
	return graph.Algebra[*Value]{Make: c.Make, Cycle: c.onsidesOfCycle}
}

// onsidesOfCycle is the Cycle function of [Calculator.Onsides].
func (c *Calculator) onsidesOfCycle(ctx context.Context, members []graph.Member[*Value]) (values []*Value, err error) {
	defer c.end(c.begin(ctx), &err)
	s := make(system, len(members))
	for x, m := range members {
		s[x] = mapped(m.Inner, func(y graph.Node) term { return term{unknown: int(y)} })
		for _, player := range graph.Players(false) {
			prefers := func(a, b *Value) bool { return c.prefers(player, a, b) }
			for _, v := range undominated(slices.Clone(m.Outer[player]), prefers) {
				s[x][player] = append(s[x][player], known(v))
			}
		}
	}
	values = c.onsides(s)
	if slices.Contains(values, nil) {
		return nil, errors.New("an onside is not a stopper")
	}
	return values, nil
}

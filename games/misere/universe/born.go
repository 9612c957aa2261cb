package universe

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
)

// lastDay returns the last day whose games can be listed.
func (u Universe) lastDay() int {
	if u == Dicot {
		return 3
	}
	return 2
}

// Born returns the canonical forms of the games born by a day, oldest first.
//
// A canonical form has no dominated option, so those of a day are made from the pairs of antichains of the earlier ones.
func (c *Calculator) Born(ctx context.Context, day int) ([]*Form, error) {
	if day < 0 || day > c.universe.lastDay() {
		return nil, fmt.Errorf("in the universe %q the games can be listed for the days from 0 to %d, and not %d", c.universe, c.universe.lastDay(), day)
	}
	c.begin(ctx)
	forms := c.born(day)
	return forms, c.err
}

func (c *Calculator) born(day int) []*Form {
	forms := []*Form{c.zero}
	listed := map[*Form]bool{c.zero: true}
	for range day {
		sets := c.antichains(forms)
		for _, rights := range sets {
			for _, lefts := range sets {
				f := c.sided(graph.Left, lefts, rights)
				if !c.admits(f) {
					continue
				}
				f = c.canonical(f)
				if !listed[f] {
					listed[f] = true
					forms = append(forms, f)
				}
			}
		}
	}
	return forms
}

// antichains returns the sets of forms in which no two can be compared.
func (c *Calculator) antichains(forms []*Form) [][]*Form {
	sets := [][]*Form{nil}
	for _, f := range forms {
		isOrdered := func(other *Form) bool { return c.atLeast(f, other) || c.atLeast(other, f) }
		for _, set := range sets {
			if !slices.ContainsFunc(set, isOrdered) {
				sets = append(sets, append(slices.Clip(set), f))
			}
		}
	}
	return sets
}

package enumerate

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/conway"
)

const lastDay = 3

// Born returns the values born by a day, oldest first. It refuses a day after the
// third, by which there are 1,474.
//
// A canonical form has no dominated option, so the values of a day are made from
// the pairs of antichains of those before.
func Born(ctx context.Context, day int) ([]*conway.Value, error) {
	switch {
	case day < 0:
		return nil, fmt.Errorf("the day cannot be negative, got %d", day)
	case day > lastDay:
		return nil, fmt.Errorf("values can be listed up to day %d: those of day %d have never even been counted", lastDay, lastDay+1)
	}
	var c conway.Calculator
	values := []*conway.Value{conway.Integer(0)}
	born := map[*conway.Value]bool{values[0]: true}
	for range day {
		sets, err := antichains(ctx, &c, values)
		if err != nil {
			return nil, err
		}
		for _, rights := range sets {
			for _, lefts := range sets {
				v, err := c.Make(ctx, lefts, rights)
				if err != nil {
					return nil, err
				}
				if !born[v] {
					born[v] = true
					values = append(values, v)
				}
			}
		}
	}
	return values, nil
}

// antichains returns the sets of values in which no two can be compared.
func antichains(ctx context.Context, c *conway.Calculator, values []*conway.Value) ([][]*conway.Value, error) {
	sets := [][]*conway.Value{nil}
	for _, v := range values {
		ordered := map[*conway.Value]bool{}
		for _, w := range values {
			for _, pair := range [][2]*conway.Value{{v, w}, {w, v}} {
				holds, err := c.AtLeast(ctx, pair[0], pair[1])
				if err != nil {
					return nil, err
				}
				ordered[w] = ordered[w] || holds
			}
		}
		for _, s := range sets {
			if !slices.ContainsFunc(s, func(w *conway.Value) bool { return ordered[w] }) {
				sets = append(sets, append(slices.Clip(s), v))
			}
		}
	}
	return sets, nil
}

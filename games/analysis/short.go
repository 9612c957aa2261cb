package analysis

import (
	"context"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// short returns the value of g if every play of it ends, and nil otherwise. It
// works from the options up, without recursion, and takes sums part by part.
func (q *query) short(g game.Game) (*conway.Value, error) {
	type frame struct {
		game    game.Game
		options [2][]game.Game
		needs   []game.Game // what has yet to be valued
	}
	var path []frame
	open := map[string]bool{}
	values := q.values
	meter := job.Start(q.ctx, "valuing", "positions")
	for todo := g; ; {
		key := todo.Key()
		v, known := values[key]
		if !known && !open[key] {
			var err error
			if v, known, err = q.shortAtOnce(todo); err != nil {
				return nil, meter.Explain(err)
			}
			if known {
				values[key] = v
			} else {
				f := frame{game: todo}
				if f.options, f.needs, err = q.needs(todo); err == nil {
					err = meter.Step(1)
				}
				if err == nil && len(open) >= q.limit {
					err = &graph.LimitError{Limit: q.limit}
				}
				if err != nil {
					return nil, meter.Explain(err)
				}
				open[key], path = true, append(path, f)
				v = conway.Integer(0) // anything but nil
			}
		}
		if v == nil { // a cycle, which all on the path can reach
			for _, f := range path {
				values[f.game.Key()] = nil
			}
			return nil, nil
		}
		for len(path) > 0 && len(path[len(path)-1].needs) == 0 {
			f := path[len(path)-1]
			v, err := q.combine(values, f.game, f.options)
			if err != nil {
				return nil, meter.Explain(err)
			}
			values[f.game.Key()], path = v, path[:len(path)-1]
		}
		if len(path) == 0 {
			return values[g.Key()], nil
		}
		top := &path[len(path)-1]
		todo, top.needs = top.needs[0], top.needs[1:]
	}
}

// shortAtOnce is short for the games that have a faster way than their options.
func (q *query) shortAtOnce(g game.Game) (v *conway.Value, known bool, err error) {
	switch g := g.(type) {
	case game.Canonical:
		if !g.Value.Ends() {
			return nil, true, nil
		}
		return g.Value, true, nil
	case game.Sided:
		return nil, true, nil
	case game.Negative:
		if v, err = q.short(g.Of); v != nil {
			v = v.Neg()
		}
		return v, true, err
	}
	if valuer, ok := rulesAs[conway.Valuer](g); ok {
		if v, known, err = valuer.Value(q.ctx, q.calculator, g.Position()); known || err != nil {
			return v, true, err
		}
	}
	if valuer, ok := rulesAs[graph.NimValuer](g); ok {
		n, err := valuer.NimValue(q.ctx, g.Position())
		if err != nil {
			return nil, true, err
		}
		return game.Heap(n).Value, true, nil
	}
	if !isPlain(g) {
		return nil, false, nil
	}
	reached, err := q.explore(g)
	if err != nil {
		return nil, true, err
	}
	if _, ends, err := reached.Postorder(q.ctx); !ends {
		return nil, true, err
	}
	if g.Impartial() {
		m, err := q.markNode(reached, 0)
		n, _ := m.Value.Finite()
		return game.Heap(n).Value, true, err
	}
	sides, err := q.calculator.Simplify(q.ctx, reached, 0, nil)
	return sides.On, true, err
}

// needs returns the games that the value of g follows from: the parts of a sum,
// or else the options, which it also returns by player.
func (q *query) needs(g game.Game) (options [2][]game.Game, needs []game.Game, err error) {
	if _, multiple := g.(game.Multiple); multiple || isSum(g) {
		for _, s := range summands(g) {
			needs = append(needs, s.game)
		}
		return options, needs, nil
	}
	for player := range options {
		if options[player], err = g.Options(q.ctx, graph.Player(player)); err != nil {
			return options, nil, err
		}
		needs = append(needs, options[player]...)
	}
	return options, needs, nil
}

// combine returns the value of g from those of its needs.
func (q *query) combine(values map[string]*conway.Value, g game.Game, options [2][]game.Game) (v *conway.Value, err error) {
	if _, multiple := g.(game.Multiple); multiple || isSum(g) {
		v = conway.Integer(0)
		for _, s := range summands(g) {
			if v, err = q.addCopies(v, s, values[s.game.Key()]); err != nil {
				return nil, err
			}
		}
		return v, nil
	}
	var sides [2][]*conway.Value
	for player := range sides {
		for _, option := range options[player] {
			sides[player] = append(sides[player], values[option.Key()])
		}
	}
	return q.calculator.Make(q.ctx, sides[graph.Left], sides[graph.Right])
}

// addCopies returns total plus all the copies of a summand with value v.
func (q *query) addCopies(total *conway.Value, s summand, v *conway.Value) (*conway.Value, error) {
	v, err := q.calculator.Times(q.ctx, s.count, v)
	if err == nil {
		err = context.Cause(q.ctx)
	}
	if err != nil {
		return nil, err
	}
	return q.calculator.Add(q.ctx, total, v)
}

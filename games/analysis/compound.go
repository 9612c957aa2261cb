package analysis

import (
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
)

// A component is a part of an impartial compound, which is node 0 of its graph.
type component struct {
	graph  *graph.Graph
	order  []graph.Node // a postorder; nil if there is a cycle
	option func(graph.Node) (game.Game, error)
}

func (c component) options(v graph.Node) []graph.Node { return c.graph.Relation(graph.Left).From(v) }

// A turn gives the node that each component moves to, or NoNode to stay.
type turn []graph.Node

func stay(n int) turn { return slices.Repeat(turn{graph.NoNode}, n) }

// byConwaysRule settles an impartial compound from its parts, by the rules in
// chapter 14 of "On Numbers and Games". Only remoteness copes with cycles.
func (q *query) byConwaysRule(c *game.Compound, misere bool) (verdict, error) {
	if !c.Impartial() {
		return verdict{}, nil
	}
	move, ending := c.Rule()
	var unfinished []int
	for i, part := range game.Parts(c) {
		option, err := q.anyOption(part, graph.Left)
		if err != nil {
			return verdict{}, err
		}
		if option != nil {
			unfinished = append(unfinished, i)
		}
	}
	if unfinished == nil || ending == game.Short && len(unfinished) < len(game.Parts(c)) {
		return verdict{outcomeAtDepth(0, misere), func() (game.Game, error) { return nil, nil }}, nil
	}
	if move == game.Some {
		return q.bySelection(c, unfinished, misere)
	}
	parts, ends, err := q.components(game.Parts(c))
	if err != nil {
		return verdict{}, err
	}
	var outcome solve.Outcome
	var t turn
	switch {
	case move == game.All && ending == game.Short:
		outcome, t, err = q.byRemoteness(parts, misere)
	case !ends:
	case move == game.All:
		outcome, t, err = q.bySuspense(parts, misere)
	default:
		outcome, t, err = q.byForeclosure(parts, misere)
	}
	return verdict{outcome, func() (game.Game, error) { return q.take(c, parts, t) }}, err
}

func (q *query) components(games []game.Game) (parts []component, ends bool, err error) {
	ends = true
	byKey := map[string]component{}
	for _, g := range games {
		part, ok := byKey[g.Key()]
		if !ok {
			if part, err = q.component(g); err != nil {
				return nil, false, err
			}
			byKey[g.Key()] = part
		}
		parts, ends = append(parts, part), ends && part.order != nil
	}
	return parts, ends, nil
}

func (q *query) component(g game.Game) (c component, err error) {
	if isPlain(g) { // its graph has the options in order
		c.graph, err = q.explore(g)
		c.option = func(w graph.Node) (game.Game, error) {
			options, err := g.Options(q.ctx, graph.Left)
			if err != nil {
				return nil, err
			}
			return options[slices.Index(c.options(0), w)], nil
		}
	} else { // where heaps split, their order must not count
		s := newSearch(g, Play{})
		c.graph, err = s.explorer.Explore(q.ctx, []graph.Position{s.position(g, graph.Left)}, q.limit)
		c.option = func(w graph.Node) (game.Game, error) { return q.optionNamed(g, Play{}, s.name(c.graph.Position(w))) }
		if err == nil {
			q.explored += c.graph.Len()
		}
	}
	if err == nil {
		c.order, _, err = c.graph.Postorder(q.ctx)
	}
	return c, err
}

// take returns the compound after a turn.
func (q *query) take(c *game.Compound, parts []component, t turn) (game.Game, error) {
	games := slices.Clone(game.Parts(c))
	for i, w := range t {
		if w != graph.NoNode {
			var err error
			if games[i], err = parts[i].option(w); err != nil {
				return nil, err
			}
		}
	}
	move, ending := c.Rule()
	return game.Combine(games, move, ending), nil
}

// outcomeAtDepth returns the outcome of a game that lasts so many more moves.
func outcomeAtDepth(depth int, misere bool) solve.Outcome {
	if (depth%2 == 0) == misere {
		return solve.Win
	}
	return solve.Lose
}

// byRemoteness is for moves in all parts until one ends: the shallowest decides.
func (q *query) byRemoteness(parts []component, misere bool) (solve.Outcome, turn, error) {
	least, t := -1, stay(len(parts))
	for i, c := range parts {
		s, err := Solve(q.ctx, c.graph, misere)
		if err != nil {
			return solve.Unknown, nil, err
		}
		if depth, ok := s.Depth(0); ok && (least < 0 || depth < least) {
			least = depth
		}
		t[i] = s.Move(0)
	}
	if least < 0 {
		return solve.Draw, t, nil
	}
	return outcomeAtDepth(least, misere), t, nil
}

// measure numbers the nodes of a component from the numbers of their options.
func (q *query) measure(c component, of func(options []graph.Node, numbers []int) int) ([]int, error) {
	numbers := make([]int, c.graph.Len())
	meter := job.Start(q.ctx, "measuring", "positions")
	for _, v := range c.order {
		numbers[v] = of(c.options(v), numbers)
		if err := meter.Work(1, len(c.options(v))); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// optionNumbered returns the first option of c with a number, or NoNode.
func optionNumbered(c component, numbers []int, want int) graph.Node {
	for _, w := range c.options(0) {
		if numbers[w] == want {
			return w
		}
	}
	return graph.NoNode
}

// bySuspense is for moves in all parts until all end. The longest decides, so the
// winner of each drags it out and the loser hurries.
func (q *query) bySuspense(parts []component, misere bool) (solve.Outcome, turn, error) {
	greatest, t := 0, stay(len(parts))
	for i, c := range parts {
		suspense, err := q.measure(c, func(options []graph.Node, suspense []int) int {
			winning, losing := 0, len(suspense)
			for _, w := range options {
				if outcomeAtDepth(suspense[w], misere) == solve.Lose {
					winning = max(winning, suspense[w]+1)
				}
				losing = min(losing, suspense[w]+1)
			}
			if winning > 0 || len(options) == 0 {
				return winning
			}
			return losing
		})
		if err != nil {
			return solve.Unknown, nil, err
		}
		greatest, t[i] = max(greatest, suspense[0]), optionNumbered(c, suspense, suspense[0]-1)
	}
	return outcomeAtDepth(greatest, misere), t, nil
}

// byForeclosure is for moves in one part until one ends. It is nim values with
// the moves left out that would lose at once.
func (q *query) byForeclosure(parts []component, misere bool) (solve.Outcome, turn, error) {
	const ended, endable = -1, -2
	values, total, t := make([][]int, len(parts)), 0, stay(len(parts))
	for i, c := range parts {
		var err error
		values[i], err = q.measure(c, func(options []graph.Node, values []int) int {
			taken := make([]bool, len(options)+1)
			for _, w := range options {
				if values[w] == ended && !misere {
					return endable
				}
				if 0 <= values[w] && values[w] < len(taken) {
					taken[values[w]] = true
				}
			}
			if len(options) == 0 {
				return ended
			}
			return slices.Index(taken, false)
		})
		if err != nil {
			return solve.Unknown, nil, err
		}
		if values[i][0] == endable {
			t[i] = optionNumbered(c, values[i], ended)
			return solve.Win, t, nil
		}
		total ^= values[i][0]
	}
	for i, c := range parts {
		if own := values[i][0]; own^total < own {
			t[i] = optionNumbered(c, values[i], own^total)
			return solve.Win, t, nil
		}
	}
	t[0] = parts[0].options(0)[0] // any move will do, and no part has ended
	return solve.Lose, t, nil
}

package analysis

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// This file checks the hints at the start of a question, which is usually too large to
// solve without them.

// checkStarts checks the hints at each part of g, after a question about g has been answered.
// That is cheap then, as the answers for the options of a start are mostly known.
func (q *query) checkStarts(g game.Game, needs []aspect) error {
	for leaf := range game.Leaves(g) {
		start, ok := leaf.(game.Ruled)
		if !ok {
			continue
		}
		c := hintCheckOf(start.Rules.Rules())
		if c == nil || c.busy {
			continue
		}
		err := c.spend(q.ctx, &c.forStarts, func(ctx context.Context) { c.compareWithOptions(ctx, q, start) })
		if err != nil {
			return err
		}
		// The end of a long game lies beyond any playout from its start.
		if last, ok := start.Rules.Deepest(); ok {
			if err := c.Start(q.ctx, last, last); err != nil {
				return err
			}
		}
	}
	return hintErrors(g, needs)
}

// nearlyKnown bounds the new positions that the check of a start may need.
const nearlyKnown = 1 << 10

// compareWithOptions checks a start that is too large to solve without hints: the answer
// for it must follow from those for its options.
func (c *HintCheck) compareWithOptions(ctx context.Context, outer *query, g game.Ruled) {
	s := c.currentSample(ctx)
	start, replaced := s.given[g.At.Plain()]
	if !replaced {
		start = g.At
	}
	usedHint := replaced || hasHintedParts(g)
	if s.compared[start] || s.settled[start] || !usedHint {
		return
	}
	s.settled[start] = true
	c.forStarts.Step(8)
	options, err := c.hintedOptions(ctx, g, start)
	if err != nil || replaced && sameOptions(ctx, g, options) {
		return
	}
	q := &query{cache: outer.cache, ctx: ctx, limit: graph.Limit{Positions: nearlyKnown}, privateStores: outer.privateStores}
	report := func(what string, got, want any) {
		if got != want && c.findings[normalPlay] == nil {
			c.findings[normalPlay] = fmt.Errorf("%s: at %.200v the %s is %v, and by the options of that position it is %v",
				c.blame(start, g.At), start, what, got, want)
		}
	}
	form, err := game.Braces(ctx, options[graph.Left], options[graph.Right])
	if err != nil {
		return
	}
	if got, ok := q.probeValue(g); ok {
		if want, ok := q.probeValue(form); ok {
			report("value", got, want)
			return
		}
	}
	for _, first := range graph.Players(g.Impartial()) {
		got, ok := q.probeOutcome(g, Play{First: first})
		want := q.outcomeByOptions(options[first], first)
		if ok && want != solve.Unknown {
			report("outcome", got, want)
		}
	}
}

// hintedOptions returns each player's options from a start as it was given, as games of g's rules.
func (c *HintCheck) hintedOptions(ctx context.Context, g game.Ruled, start graph.Position) (options [2][]game.Game, err error) {
	for _, player := range graph.Players(g.Impartial()) {
		positions, err := graph.OptionsOf(ctx, c.hinted, player, start)
		if err != nil {
			return options, err
		}
		for _, p := range positions {
			options[player] = append(options[player], g.Option(p))
		}
	}
	if g.Impartial() {
		options[graph.Right] = options[graph.Left]
	}
	return options, nil
}

// sameOptions reports whether g has just these options, in any order.
func sameOptions(ctx context.Context, g game.Game, options [2][]game.Game) bool {
	keys := func(games []game.Game) (keys []string) {
		for _, g := range games {
			keys = append(keys, g.Key())
		}
		slices.Sort(keys)
		return slices.Compact(keys)
	}
	for _, player := range graph.Players(g.Impartial()) {
		own, err := g.Options(ctx, player)
		if err != nil || !slices.Equal(keys(own), keys(options[player])) {
			return false
		}
	}
	return true
}

// outcomeByOptions returns the outcome for a player with some options, if the limit allows.
func (q *query) outcomeByOptions(options []game.Game, player graph.Player) solve.Outcome {
	best := solve.Lose
	for _, option := range options {
		outcome, ok := q.probeOutcome(option, Play{First: player.Opponent()})
		if !ok {
			return solve.Unknown
		}
		best = max(best, outcome.Opposite())
		if best == solve.Win {
			break
		}
	}
	return best
}

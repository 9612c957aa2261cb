package analysis

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// This file says which answers a hint must keep, and how far a question may trust it.

// An aspect is a kind of answer. A hint may keep one and not another: equal heaps of Nim
// cancel in normal play, but that changes misère outcomes and the length of play.
type aspect int

const (
	normalPlay aspect = iota
	miserePlay
	lengthOfPlay
	aspects // their number
)

// A probe is a question that a [HintCheck] asks. Its answers compare with ==. There
// is none if the game is too large for the query's limit, or its rules fail.
type probe struct {
	aspect aspect
	name   string
	answer func(*query, game.Game) (answer any, ok bool)
}

var probes []probe

func init() { // the answers come from the table of theorems, which refers to hints
	probes = []probe{
		{normalPlay, "value", (*query).probeValue},
		{normalPlay, "outcome", byFirstPlayer(func(q *query, g game.Game, first graph.Player) (any, bool) {
			return q.probeOutcome(g, Play{First: first})
		})},
		{miserePlay, "misère outcome", byFirstPlayer(func(q *query, g game.Game, first graph.Player) (any, bool) {
			return q.probeOutcome(g, Play{First: first, Misere: true})
		})},
		{lengthOfPlay, "depth", byFirstPlayer(func(q *query, g game.Game, first graph.Player) (any, bool) {
			depth, err := q.measuring(g, remoteness(false)).of(g, first)
			return depth, err == nil
		})},
	}
}

// A printedValue compares as its value does, and prints briefly.
type printedValue struct{ value *conway.Value }

func (v printedValue) String() string { return game.Brief(game.Canonical{Value: v.value}, 200) }

func (q *query) probeValue(g game.Game) (any, bool) {
	if g.Impartial() {
		m, err := q.mark(g)
		return "*" + m.Value.String(), err == nil
	}
	v, err := q.short(g)
	return printedValue{v}, err == nil
}

func (q *query) probeOutcome(g game.Game, play Play) (solve.Outcome, bool) {
	v, err := q.decide(g, play, q.limit.Positions)
	return v.outcome, err == nil && v.outcome != solve.Unknown
}

// byFirstPlayer asks about a partizan game once with each player first.
func byFirstPlayer(ask func(*query, game.Game, graph.Player) (any, bool)) func(*query, game.Game) (any, bool) {
	return func(q *query, g game.Game) (any, bool) {
		left, ok := ask(q, g, graph.Left)
		if !ok || g.Impartial() {
			return left, ok
		}
		right, ok := ask(q, g, graph.Right)
		return fmt.Sprintf("%v with Left first and %v with Right", left, right), ok
	}
}

// hintCheckOf returns the check of some rules, or of the rules whose turns they are, or nil.
func hintCheckOf(rules any) *HintCheck {
	if hinted, ok := graph.Underlying(rules).(Hinted); ok {
		return hinted.HintCheck()
	}
	return nil
}

// hasTrustedParts reports whether g's parts are a hint: whether its rules have them, and the
// same rules without hints do not. The author of a hint vouches only for the value in normal
// play, so such parts say nothing of misère play or of cycles. All other parts are exact.
func hasTrustedParts(g game.Ruled) bool {
	check := hintCheckOf(g.Rules.Rules())
	return check != nil && graph.Decomposes(g.Rules) && !graph.Decomposes(check.bare)
}

// MisereDoubt returns an error if the hints of some rules have been found to change
// misère outcomes. The rules may be a graph's symmetry.
func MisereDoubt(rules any) error { return doubt(rules, miserePlay) }

// MisereDoubts is [MisereDoubt] for the rules of each part of a game.
func MisereDoubts(g game.Game) error { return doubts(g, []aspect{miserePlay}) }

// DepthDoubt is [MisereDoubt] for the length of play.
func DepthDoubt(rules any) error { return doubt(rules, lengthOfPlay) }

func doubt(rules any, about ...aspect) error {
	c := hintCheckOf(rules)
	if c == nil {
		return nil
	}
	for _, a := range append(about, normalPlay) {
		if c.findings[a] != nil {
			return c.findings[a]
		}
	}
	return nil
}

// askHinted is [ask] for a question about g, which needs normal play and some other
// aspects. It refuses to answer by hints that have been found to change those.
func askHinted[T any](ctx context.Context, a *Analyzer, g game.Game, needs []aspect, question func(*query) (T, error)) (T, error) {
	return ask(ctx, a, func(q *query) (answer T, err error) {
		if err := doubts(g, needs); err != nil {
			return answer, err
		}
		answer, err = question(q)
		if err != nil {
			return answer, err
		}
		return answer, q.checkStarts(g, needs)
	})
}

// needs returns the aspects other than normal play that the outcome of g depends on.
func (p Play) needs(g game.Game) []aspect {
	if _, ok := classify(g).(compound); ok {
		return []aspect{miserePlay, lengthOfPlay}
	}
	if p.Misere {
		return []aspect{miserePlay}
	}
	return nil
}

func doubts(g game.Game, needs []aspect) error {
	for leaf := range game.Leaves(g) {
		var rules any
		switch leaf := leaf.(type) {
		case game.Ruled:
			rules = leaf.Rules.Rules()
		case game.Vertex:
			rules = leaf.Graph.Symmetry()
		}
		if err := doubt(rules, needs...); err != nil {
			return err
		}
	}
	return nil
}

// checkStarts checks the hints in g where a question has been. That is cheap once it
// has been answered, as the answers for the options of a start are then mostly known.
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
	return doubts(g, needs)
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
	if s.compared[start] || s.settled[start] || !replaced && !hasTrustedParts(g) {
		return
	}
	s.settled[start] = true
	c.forStarts.Step(8)
	options, err := c.hintedOptions(ctx, g, start)
	if err != nil || replaced && sameOptions(ctx, g, options) {
		return
	}
	q := &query{cache: outer.cache, ctx: ctx, limit: graph.Limit{Positions: nearlyKnown}, private: outer.private}
	report := func(what string, got, want any) {
		if got != want && c.findings[normalPlay] == nil {
			c.findings[normalPlay] = fmt.Errorf("%s: at %.200v the %s is %v, and by the options of that position it is %v", c.blame(start, g.At), start, what, got, want)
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
		if want := q.outcomeByOptions(options[first], first); ok && want != solve.Unknown {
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

// The look for a cycle that parts may hide goes no further than this.
const (
	cycleLookPositions = 1 << 12
	cycleLookMoves     = 1 << 14
)

type endsKey struct{}

// hidesCycle reports whether a move from r must be chosen among whole positions. Parts
// that are a hint can have the right value and end, while the game itself goes round.
func (r ruled) hidesCycle(q *query) (bool, error) {
	if !q.forMove || !hasTrustedParts(r.Ruled) {
		return false, nil
	}
	return q.hasNearCycle(r.Ruled)
}

// hasNearCycle looks among the positions nearest to r, which depend on nothing else.
func (q *query) hasNearCycle(r game.Ruled) (bool, error) {
	ends := kept[map[graph.Position]bool](q, r.Rules.Memo(), endsKey{})
	if (*ends)[r.At] {
		return false, nil
	}
	for n := firstLimit; ; n *= 4 {
		near, err := r.Rules.Search(q.ctx, []graph.Position{r.At}, n)
		if err != nil {
			return false, context.Cause(q.ctx) // any other is left for the move to meet
		}
		_, acyclic, err := near.Postorder(q.ctx)
		if !acyclic || err != nil {
			return true, err
		}
		if near.Len() <= n {
			if *ends == nil {
				*ends = map[graph.Position]bool{}
			}
			for v := range graph.Node(near.Len()) {
				(*ends)[near.Position(v)] = true
			}
			return false, nil
		}
		if n >= cycleLookPositions || 4*near.MoveCount() > cycleLookMoves {
			return false, nil
		}
	}
}

package analysis

import (
	"fmt"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// A probe is a question that a [HintCheck] asks. Its answers compare with ==. There
// is none if the game is too large for the query's limit, or its rules fail.
type probe struct {
	aspect aspect
	name   string
	answer func(*query, game.Game) (answer any, ok bool)
}

var probes []probe

// The probes use the table of theorems, which refers back to the hints. So they cannot be
// the variable's initial value.
func init() {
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
		m, err := q.nimInfo(g)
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

package analysis

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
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

// hintCheckOf returns the check of some rules, or of the rules whose turns they are, or nil.
func hintCheckOf(rules any) *HintCheck {
	if hinted, ok := graph.Underlying(rules).(Hinted); ok {
		return hinted.HintCheck()
	}
	return nil
}

// hasHintedParts reports whether g's parts are a hint: whether its rules have them, and the
// same rules without hints do not. The author of a hint vouches only for the value in normal
// play, so such parts say nothing of misère play or of cycles. All other parts are exact.
func hasHintedParts(g game.Ruled) bool {
	check := hintCheckOf(g.Rules.Rules())
	return check != nil && graph.Decomposes(g.Rules) && !graph.Decomposes(check.bare)
}

// MisereHintError returns an error if the hints of some rules have been found to change
// misère outcomes. The rules may be a graph's symmetry.
func MisereHintError(rules any) error { return hintError(rules, miserePlay) }

// MisereHintErrorIn is [MisereHintError] for the rules of each part of a game.
func MisereHintErrorIn(g game.Game) error { return hintErrors(g, []aspect{miserePlay}) }

// DepthHintError is [MisereHintError] for the length of play.
func DepthHintError(rules any) error { return hintError(rules, lengthOfPlay) }

// hintError returns what has been found against some rules' hints, in normal play or another aspect.
func hintError(rules any, about ...aspect) error {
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

// askHinted is [ask] for a question about g that depends on normal play and some other aspects.
// It refuses to answer by hints that have been found to change those, before or afterwards.
func askHinted[T any](ctx context.Context, a *Analyzer, g game.Game, needs []aspect, question func(*query) (T, error)) (T, error) {
	return ask(ctx, a, func(q *query) (answer T, err error) {
		if err := hintErrors(g, needs); err != nil {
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

// hintErrors is [hintError] for the rules of all the parts of g.
func hintErrors(g game.Game, needs []aspect) error {
	for leaf := range game.Leaves(g) {
		var rules any
		switch leaf := leaf.(type) {
		case game.Ruled:
			rules = leaf.Rules.Rules()
		case game.Vertex:
			rules = leaf.Graph.Symmetry()
		}
		if err := hintError(rules, needs...); err != nil {
			return err
		}
	}
	return nil
}

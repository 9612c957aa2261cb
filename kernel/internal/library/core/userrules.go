package core

import (
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// This file has the optional interfaces of rulesets that users write. Packages graphs and gorules
// implement them.

// An Engine is a ruleset that the user wrote, in Python or in Go.
type Engine interface {
	// Engine returns the name of what runs the rules, and the reason why they are slow, or "".
	Engine() (name, whySlow string)
}

// CellRules are rules that the user wrote in Python.
type CellRules interface {
	// Classes returns the classes that the rules can reach.
	Classes() []*object.Type

	// GaveGames reports whether the rules have given a game in place of a position.
	GaveGames() bool
}

// A Pinner is a ruleset that sees the user's variables as they were when it was made.
type Pinner interface {
	// Stale returns an error if the rules are no longer what the user's code says.
	Stale() error

	// Afresh calls work with the rules' own writes, such as the entries of a memo, undone.
	Afresh(work func() error) error
}

// Afresh calls work with the writes of all the rulesets in g undone: see [Pinner].
func Afresh(g game.Game, work func() error) error {
	met := map[*graph.Explorer]bool{}
	for leaf := range game.Leaves(g) {
		ruled, ok := leaf.(game.Ruled)
		if !ok || met[ruled.Rules] {
			continue
		}
		met[ruled.Rules] = true
		if pinner, ok := ruled.Rules.Rules().(Pinner); ok {
			inner := work
			work = func() error { return pinner.Afresh(inner) }
		}
	}
	return work()
}

// checkFresh returns an error if the rules of some part of g are stale. It must be asked first,
// because a cached answer would not call the rules and so would not notice.
func checkFresh(g game.Game) error {
	for leaf := range game.Leaves(g) {
		ruled, ok := leaf.(game.Ruled)
		if !ok {
			continue
		}
		if pinner, ok := ruled.Rules.Rules().(Pinner); ok && pinner.Stale() != nil {
			return pinner.Stale()
		}
	}
	return nil
}

// A Drawer is a ruleset whose boards come from a function of the user's, which may fail.
type Drawer interface {
	// Draw returns the rows of p, or nil if it has no board.
	Draw(p graph.Position) ([]string, error)
}

// Boards is like [game.Boards], but also asks a [Drawer]. It returns one board for each part of g,
// or nil if some part has none.
func Boards(g game.Game) (boards [][]string, err error) {
	for _, part := range game.Parts(g) {
		own := game.Boards(part)
		if ruled, ok := part.(game.Ruled); ok {
			if drawer, ok := ruled.Rules.Rules().(Drawer); ok {
				own = make([][]string, 1)
				own[0], err = drawer.Draw(ruled.At)
			}
		}
		if len(own) != 1 || own[0] == nil || err != nil {
			return nil, err
		}
		boards = append(boards, own[0])
	}
	return boards, nil
}

// A DeadEndTracker is a ruleset that learns from its own answers whether the position None is a
// dead end. That flag must be encoded with a game at None, since a copy of the rules has not learnt
// it.
type DeadEndTracker interface{ NoneEnds() *bool }

// A Symmetric is a ruleset of the user's. If it has a symmetry, it is encoded with each graph that
// came from it, so that the decoded graph can still look up equivalent positions.
type Symmetric interface {
	// Symmetric reports whether the rules map equivalent positions to one representative.
	Symmetric() bool
}

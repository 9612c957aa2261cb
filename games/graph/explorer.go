package graph

import (
	"context"
	"errors"
	"strings"
	"time"

	"hypergame/games/internal/memo"
	"hypergame/games/job"
	"hypergame/internal/resume"
)

// An Explorer asks a ruleset about each position at most once and remembers
// the answers, also when a walk is interrupted. It forgets them when it runs
// out of memory, or memory is short after an interrupt, so that there is room to go on.
//
// It is itself a [Ruleset]. It is not safe for concurrent use.
type Explorer struct {
	rules Ruleset
	exact bool // as the rules are
	memo  memo.Store
	turns *Explorer
	busy  bool
	explored
}

// A walkProgress says how many positions a walk has passed. After an interrupt the
// same walk counts on from there.
type walkProgress struct {
	starts []Position
	passed int
}

// explored is what an explorer remembers. A node is expanded once its options are
// known.
type explored struct {
	positions table
	moves     [2]rowWriter // a row for each expanded node, in order of expansion

	// Nodes below inOrder have the row of their own number, as a first walk
	// expands them in order. Others have rows[v-inOrder]-1, if that is there.
	inOrder int
	rows    []Node

	// If it is nothing but a breadth-first walk, roots is the number of
	// its starts. Its arrays then are the graph, and need no copy.
	roots int

	stopped walkProgress // of the last walk, if it was interrupted

	numbers      []Node     // scratch for a walk
	asked        []Position // scratch for a batch
	pending      answer     // that an interrupt may have left unrecorded
	spare        answer
	rightOptions Options // scratch for a batch
	interner     *interner
	batchSize    int
	spent        time.Duration // in the rules
	failed       bool          // the rules have given an error
}

// NewExplorer returns an explorer that has seen nothing yet.
func NewExplorer(rules Ruleset) *Explorer { return &Explorer{rules: rules, exact: Exact(rules)} }

// Rules returns the ruleset that e explores.
func (e *Explorer) Rules() Ruleset { return e.rules }

// Turns returns the one explorer of [Turns] of e's rules.
func (e *Explorer) Turns() *Explorer {
	if e.turns == nil {
		e.turns = NewExplorer(Turns(e.rules))
	}
	return e.turns
}

// Memo is where this module's packages keep what they work out about the rules.
func (e *Explorer) Memo() *memo.Store { return &e.memo }

// Deepest returns the position that e or its turns met last, if any. After a breadth-first
// walk, none is further from the start.
func (e *Explorer) Deepest() (p Position, ok bool) {
	if e.turns != nil && e.turns.positions.len() > e.positions.len() {
		turn, _ := e.turns.Deepest()
		p, _, ok = SplitTurn(turn)
		return p, ok && !e.Splits()
	}
	if e.positions.len() == 0 || e.Splits() {
		return p, false
	}
	return fromCode(strings.Clone(e.positions.code(Node(e.positions.len() - 1)))), true
}

// Impartial implements [Ruleset].
func (e *Explorer) Impartial() bool { return e.rules.Impartial() }

// Exact implements [Exacter].
func (e *Explorer) Exact() bool { return e.exact }

// Canonical implements [Canonicalizer].
func (e *Explorer) Canonical(ctx context.Context, p Position) (Position, error) {
	return Canonical(ctx, e.rules, p)
}

// Moves implements [Ruleset]. A repeated option is given once.
func (e *Explorer) Moves(ctx context.Context, player Player, from []Position, out *Options) (err error) {
	if err := e.enter(from); err != nil {
		return err
	}
	defer e.leave(ctx, &err)
	if err := e.record(ctx); err != nil {
		return err
	}
	nodes, err := e.add(ctx, from)
	if err != nil {
		return err
	}
	if e.Impartial() {
		player = Left
	}
	for i, v := range nodes {
		if err := e.expandFrom(ctx, nodes[i:]); err != nil {
			return err
		}
		for _, w := range e.options(player, v) {
			out.Add(e.positions.at(w))
		}
		out.Next()
	}
	return nil
}

// ErrOwnRuleset says that a rule was called from within itself.
var ErrOwnRuleset = errors.New("a rule cannot ask about games of its own ruleset")

// enter begins a call about some positions.
func (e *Explorer) enter(positions []Position) error {
	if e.busy {
		return ErrOwnRuleset
	}
	e.busy = true
	resume.Unpark(&e.explored)
	// The rules may have failed on a tuple where they need a named one. They must not get it again.
	if e.failed && e.positions.spellsOtherwise(positions...) {
		e.explored = explored{}
	}
	e.positions.exact = e.exact
	return nil
}

// worthParking is how many positions of interrupted work matter when memory is short.
const worthParking = 1 << 14

func (e *Explorer) leave(ctx context.Context, err *error) {
	e.busy = false
	if job.OverBudget(*err) {
		e.explored = explored{}
	} else if *err != nil && ctx.Err() != nil && e.positions.len() > worthParking {
		resume.Park(ctx, &e.explored)
	}
}

// add returns the nodes of some positions.
func (a *explored) add(ctx context.Context, positions []Position) ([]Node, error) {
	known := a.positions.len()
	nodes := make([]Node, len(positions))
	meter := job.Start(ctx, "numbering", "positions")
	for i, p := range positions {
		v, err := a.positions.add(ctx, p)
		if int(v) >= known {
			a.roots = 0
		}
		if err == nil {
			err = meter.Add(1)
		}
		if err != nil {
			return nil, err
		}
		nodes[i] = v
	}
	if known == 0 {
		a.roots = a.positions.len()
	}
	return nodes, nil
}

// row returns where the options of v are, or NoNode if it is not expanded.
func (a *explored) row(v Node) Node {
	i := int(v) - a.inOrder
	switch {
	case i < 0:
		return v
	case i < len(a.rows):
		return a.rows[i] - 1
	}
	return NoNode
}

func (a *explored) options(player Player, v Node) []Node { return a.moves[player].From(a.row(v)) }

// extend pads s, which has never been longer, with zeros to at least length n.
func extend(ctx context.Context, s []Node, n int) ([]Node, error) {
	if n <= len(s) {
		return s, nil
	}
	s, err := job.Grow(ctx, s, n-len(s))
	if err != nil {
		return s, err
	}
	return s[:n], nil
}

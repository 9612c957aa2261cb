package game

import (
	"context"
	"fmt"
	"math"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A Move says in how many parts of a compound a turn moves.
type Move uint8

// Conway calls these the disjunctive, selective and conjunctive compounds.
const (
	One  Move = iota
	Some      // at least one
	All       // in which the player has a move
)

// String returns "one", "some" or "all".
func (m Move) String() string { return [...]string{"one", "some", "all"}[m] }

// An Ending says when a compound stops.
type Ending uint8

// The endings.
const (
	Long  Ending = iota // when the player has no move in any part
	Short               // as soon as there is a part where the player has none
)

// String returns "long" or "short".
func (e Ending) String() string { return [...]string{"long", "short"}[e] }

// A Compound is several games played side by side, as in chapter 14 of Conway's
// "On Numbers and Games". Unlike a [Sum], it is never flattened.
type Compound struct {
	parts  []Game
	move   Move
	ending Ending
	key    string
	shape  shape
}

// Combine returns the compound of some games.
func Combine(parts []Game, move Move, ending Ending) *Compound {
	key := digest('p', []string{move.String(), ending.String()}, keys(parts))
	s := shapeOfAll(parts)
	s.depth++
	s.leaves = max(s.leaves, 1)
	return &Compound{parts: slices.Clone(parts), move: move, ending: ending, key: key, shape: s}
}

// Rule returns how the compound is played.
func (c *Compound) Rule() (Move, Ending) { return c.move, c.ending }

// Options implements [Game].
func (c *Compound) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	return lister{}.options(ctx, c, player)
}

func (c *Compound) list(ctx context.Context, l lister, player graph.Player) ([]Game, error) {
	if c.shape.depth > maxDepth {
		return nil, ErrDeep
	}
	byPart, err := l.byPart(ctx, c.parts, player)
	if err != nil {
		return nil, err
	}
	ended := func(options []Game) bool { return len(options) == 0 }
	if c.ending == Short && slices.ContainsFunc(byPart, ended) {
		return nil, nil
	}
	if err := job.Reserve(ctx, c.countTurns(byPart), 48*len(c.parts)+128); err != nil {
		return nil, fmt.Errorf("the compound has too many options: %w", err)
	}
	// The turns, each as its parts afterwards, are built up one part at a time. The first is the
	// turn that has moved nowhere yet. A move in the next part extends only that one (One), all
	// turns so far (Some), or all of them in their place (All).
	turns := [][]Game{c.parts}
	moved := false
	for i, options := range byPart {
		if ended(options) {
			continue
		}
		from := turns
		moved = true
		switch c.move {
		case One:
			from = turns[:1]
		case All:
			turns = nil
		}
		for _, turn := range from {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			for _, option := range options {
				turns = append(turns, slices.Concat(turn[:i], []Game{option}, turn[i+1:]))
			}
		}
	}
	if c.move != All || !moved { // drop the turn that has moved nowhere
		turns = turns[1:]
	}
	options := make([]Game, len(turns))
	for i, turn := range turns {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		options[i] = Combine(turn, c.move, c.ending)
	}
	return distinct(ctx, options)
}

// countTurns returns about how many options c has, given those of each part.
func (c *Compound) countTurns(byPart [][]Game) int {
	count := 1.0
	for _, options := range byPart {
		n := float64(len(options))
		switch c.move {
		case One:
			count += n
		case Some:
			count *= n + 1
		case All:
			count *= max(n, 1)
		}
	}
	return int(min(count, math.MaxInt32))
}

// Impartial implements [Game].
func (c *Compound) Impartial() bool { return !c.shape.partizan }

// Position implements [Game]. It is the tuple of the parts' positions, or the
// notation if c fails [Check].
func (c *Compound) Position() graph.Position { return positionOfParts(c) }

// Key implements [Game].
func (c *Compound) Key() string { return c.key }

func (c *Compound) write(p *printer) {
	p.name("compound([")
	for i, part := range c.parts {
		if p.full() {
			return
		}
		if i > 0 {
			p.text(", ")
		}
		p.game(part)
	}
	p.name(fmt.Sprintf("], move=%q, end=%q)", c.move, c.ending))
}

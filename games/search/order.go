package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"hypergame/games/graph"
)

// moves asks the rules about some positions, and checks that each got an answer.
func moves(ctx context.Context, rules graph.Ruleset, player graph.Player, from []graph.Position, out *graph.Options) error {
	if rules.Impartial() {
		player = graph.Left
	}
	out.Reset()
	if err := rules.Moves(ctx, player, from, out); err != nil {
		return err
	}
	if out.Len() != len(from) {
		return fmt.Errorf("the rules gave %d answers for %d positions", out.Len(), len(from))
	}
	return nil
}

// Order returns the indices of a player's options in a ruleset, from the most promising to
// the least. Those that leave the opponent the fewest moves, and the mover the most, come
// first. If the rules are a [graph.Orderer], that only breaks their ties.
func Order(ctx context.Context, rules graph.Ruleset, options []graph.Position, mover graph.Player, misere bool) ([]int, error) {
	r := ranker{rules: rules, misere: misere}
	err := r.rank(ctx, options, mover, new(graph.Options))
	return r.order, err
}

// ErrOrder is wrapped by an error of a [graph.Orderer].
var ErrOrder = errors.New("order")

// A ranker does the work of [Order], and keeps its memory from one call to the next.
type ranker struct {
	rules  graph.Ruleset
	misere bool

	order []int // the result
	ranks []int // of each option; less is better

	// Scratch.
	again  graph.Options // the mover's own moves from each option
	sorted []graph.Position
}

const (
	// batchSize is how many options the rules are asked about at once.
	batchSize = 64

	// maxReplies bounds the work on one position. Options that come after so many replies go last.
	maxReplies = 1 << 18
)

// rank sorts some options into r.order. If they fit in one batch, it leaves the opponent's moves
// from each in replies.
func (r *ranker) rank(ctx context.Context, options []graph.Position, mover graph.Player, replies *graph.Options) error {
	if err := r.countMoves(ctx, options, mover, replies); err != nil {
		return err
	}
	r.order = r.order[:0]
	for i := range options {
		r.order = append(r.order, i)
	}
	slices.SortStableFunc(r.order, func(i, j int) int { return r.ranks[i] - r.ranks[j] })
	orderer, ok := r.rules.(graph.Orderer)
	if !ok {
		return nil
	}
	r.sorted = r.sorted[:0]
	for _, i := range r.order {
		r.sorted = append(r.sorted, options[i])
	}
	own, err := orderer.Order(ctx, r.sorted)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w: %w", ErrOrder, err)
	}
	if own == nil || err != nil {
		return err
	}
	for rank, k := range own { // from indices of sorted to indices of options
		own[rank] = r.order[k]
		r.ranks[r.order[k]] = rank
	}
	copy(r.order, own)
	return nil
}

// countMoves ranks each option by the opponent's moves from it, less the mover's.
func (r *ranker) countMoves(ctx context.Context, options []graph.Position, mover graph.Player, replies *graph.Options) error {
	r.ranks = r.ranks[:0]
	partizan := !r.rules.Impartial()
	total := 0
	for len(r.ranks) < len(options) && total < maxReplies {
		batch := options[len(r.ranks):min(len(r.ranks)+batchSize, len(options))]
		err := moves(ctx, r.rules, mover.Opponent(), batch, replies)
		if partizan && err == nil {
			err = moves(ctx, r.rules, mover, batch, &r.again)
		}
		if err != nil {
			return err
		}
		for i := range batch {
			rank := replies.Count(i)
			total += rank
			if partizan {
				rank -= r.again.Count(i)
			}
			if partizan && r.misere { // where it is good to be short of moves
				rank = -rank
			}
			r.ranks = append(r.ranks, rank)
		}
	}
	for len(r.ranks) < len(options) {
		r.ranks = append(r.ranks, math.MaxInt32/4)
	}
	return nil
}

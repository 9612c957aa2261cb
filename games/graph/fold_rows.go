package graph

import (
	"fmt"

	"hypergame/games/job"
)

// This file asks the rules about a batch for a [Fold], and turns their answers into rows.

// A row holds the options of a position: Left's, the word endLeft, and Right's. An option is
// its parts and then endOption. A part is a node v, or ^v for the negative of v.
type row []Node

const (
	endOption Node = -1 << 31
	endLeft        = endOption + 1
)

// partOf returns the node in a word of a row, or NoNode for the two markers.
func partOf(word Node) Node {
	if word <= endLeft {
		return NoNode
	}
	return max(word, ^word)
}

// options calls f with the parts of each option, and whose it is.
func (r row) options(f func(Player, row) error) error {
	player, start := Left, 0
	for i, word := range r {
		switch word {
		case endLeft:
			player, start = Right, i+1
		case endOption:
			if err := f(player, r[start:i]); err != nil {
				return err
			}
			start = i + 1
		}
	}
	return nil
}

// ask makes the rows of a batch from the rules.
func (w *folding[V]) ask(batch []Node) error {
	from := make([]Position, len(batch))
	for i, v := range batch {
		from[i] = w.positions.at(v)
	}
	options := 0
	bytes := 0
	words := len(batch)
	for _, player := range Players(w.rules.Impartial()) {
		out := &w.answers[player]
		out.Reset()
		if err := w.rules.Moves(w.ctx, player, from, out); err != nil {
			w.failed = w.failed || w.ctx.Err() == nil
			return err
		}
		if out.Len() != len(batch) {
			return fmt.Errorf("the rules gave %d answers for %d positions", out.Len(), len(batch))
		}
		if err := w.decompose(player); err != nil {
			return err
		}
		options += len(out.ends)
		bytes += len(out.codes)
		words += len(out.ends) + w.countParts(player)
	}
	w.work += 64*(16*len(batch)+options) + bytes
	w.batchSize = min(2*w.batchSize, maxFoldBatch, 1+len(batch)*maxFoldOptions/(options+1))
	free, err := job.Grow(w.ctx, row(nil), words) // one allocation for all the rows
	if err != nil {
		return err
	}
	for i, v := range batch {
		r := append(w.appendOptions(free, Left, i), endLeft)
		if !w.rules.Impartial() {
			r = w.appendOptions(r, Right, i)
		}
		w.rows[v] = r
		free = r[len(r):]
	}
	return nil
}

// parts returns the parts of all of a player's answers.
func (w *folding[V]) parts(player Player) *Options {
	if w.decomposer == nil {
		return &w.answers[player]
	}
	return &w.sums[player].Options
}

// countParts returns how many parts a player's answers have, with repeats.
func (w *folding[V]) countParts(player Player) (n int) {
	if w.decomposer == nil {
		return len(w.answers[player].ends)
	}
	for _, i := range w.sumOf[player] {
		first, end := span(w.sums[player].rows, i)
		n += end - first
	}
	return n
}

// decompose finds the parts of a player's answers, and makes room to number them.
func (w *folding[V]) decompose(player Player) (err error) {
	if w.decomposer != nil {
		if err := w.askParts(player); err != nil {
			return err
		}
	}
	count := len(w.parts(Left).ends) + len(w.parts(Right).ends)
	size := len(w.parts(Left).codes) + len(w.parts(Right).codes)
	if w.states, err = job.Grow(w.ctx, w.states, count); err != nil {
		return err
	}
	if w.values, err = job.Grow(w.ctx, w.values, count); err != nil {
		return err
	}
	if w.rows, err = job.Grow(w.ctx, w.rows, count); err != nil {
		return err
	}
	return w.positions.reserve(w.ctx, count, size)
}

// askParts fills in sums and sumOf for a player's answers.
func (w *folding[V]) askParts(player Player) error {
	// The items of a tuple cost less than a look-up, and none of them can be the whole tuple.
	_, areItems := w.decomposer.(tupleItems)
	from := w.toDecompose(player, !areItems)
	sums := &w.sums[player]
	sums.Reset()
	if err := w.decomposer.Parts(w.ctx, from, sums); err != nil {
		return err
	}
	if sums.Len() != len(from) {
		return fmt.Errorf("the rules gave the parts of %d positions for %d", sums.Len(), len(from))
	}
	if areItems {
		return nil
	}
	return sums.check(from)
}

// toDecompose returns a player's options, and sets sumOf. With merge it lists each only once,
// which saves much, as two moves made in either order lead to one position.
func (w *folding[V]) toDecompose(player Player, merge bool) []Position {
	options := &w.answers[player]
	clear(w.distinct)
	if merge && w.distinct == nil && len(options.ends) > 1 {
		w.distinct = map[Position]int{}
	}
	codes := string(options.codes)
	start := 0
	w.from = w.from[:0]
	w.sumOf[player] = w.sumOf[player][:0]
	for _, end := range options.ends {
		p := fromCode(codes[start:end])
		i, listed := w.distinct[p]
		if !listed {
			i = len(w.from)
			w.from = append(w.from, p)
			if w.distinct != nil {
				w.distinct[p] = i
			}
		}
		w.sumOf[player] = append(w.sumOf[player], i)
		start = end
	}
	return w.from
}

// appendOptions numbers the parts of a player's options from the i-th position of the batch,
// and appends those options to r.
func (w *folding[V]) appendOptions(r row, player Player, i int) row {
	parts := w.parts(player)
	negative := w.sums[player].negative
	first, last := span(w.answers[player].rows, i)
	for option := first; option < last; option++ {
		k, end := option, option+1 // the indices of its parts
		if w.decomposer != nil {
			k, end = span(parts.rows, w.sumOf[player][option])
		}
		for ; k < end; k++ {
			code := parts.code(k)
			v := w.positions.intern(code, w.positions.likelyHash(code))
			if k < len(negative) && negative[k] {
				v = ^v
			}
			r = append(r, v)
		}
		r = append(r, endOption)
	}
	n := w.positions.len()
	w.states = w.states[:n]
	w.values = w.values[:n]
	w.rows = w.rows[:n]
	return r
}

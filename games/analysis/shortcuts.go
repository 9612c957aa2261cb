package analysis

import (
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/rules"
)

// These are the kinds of part whose rules know a shortcut to their values.

// A ruledHeap has rules that know their nim values.
type ruledHeap struct {
	part // ruled or splitting, for all other values
	game.Ruled
	valuer graph.NimValuer
}

func (h ruledHeap) nimInfo(q *query) (nimInfo, error) {
	n, err := h.valuer.NimValue(q.ctx, h.At)
	return finite(n), err
}

func (h ruledHeap) short(q *query) (*conway.Value, error) {
	n, err := h.valuer.NimValue(q.ctx, h.At)
	if err != nil {
		return nil, err
	}
	return game.Heap(n).Value, nil
}

func (h ruledHeap) optionWorth(q *query, value *big.Int) (game.Game, error) {
	p, ok, err := h.valuer.OptionWorth(q.ctx, h.At, value)
	if !ok {
		return nil, err
	}
	return h.Option(p), err
}

func (h ruledHeap) nimSize() *big.Int {
	if h.valuer != graph.NimValuer(rules.Nim) {
		return nil
	}
	n, _ := h.At.BigInt()
	return n
}

// sizes returns the numbers in the position.
func (h ruledHeap) sizes() (sizes []float64) {
	items, _ := h.At.Items()
	for _, item := range append(items, h.At) {
		if n, ok := item.BigInt(); ok {
			x, _ := n.Float64()
			sizes = append(sizes, x)
		}
	}
	return sizes
}

func (h ruledHeap) totalSize() (total float64) {
	for _, size := range h.sizes() {
		total += size
	}
	return total
}

func (h ruledHeap) small() (leaf, fits bool) {
	sizes := h.sizes()
	return true, len(sizes) > 0 && slices.Max(sizes) <= previewHeap
}

// A board has rules that know their canonical forms.
type board struct {
	ruled
	valuer conway.Valuer
}

// value asks the rules for the canonical form. It keeps to the query's limit if a depth-first
// search can take over. For a move it does not, as what the rules remember would then decide
// which method chooses it.
func (b board) value(q *query) (*conway.Value, bool, error) {
	if g, ok := b.valuer.(rules.BoardGame); ok && g.Ends() && !q.forMove {
		return g.ValueWithin(q.ctx, &q.calculator, b.At, graph.Limit{Positions: max(q.limit.Positions, firstDepthFirstRound)})
	}
	return b.valuer.Value(q.ctx, &q.calculator, b.At)
}

func (b board) nimInfo(q *query) (nimInfo, error) {
	v, ok, err := b.value(q)
	if err != nil {
		return nimInfo{}, err
	}
	if ok {
		if n, ok := v.Nimber(); ok {
			return finite(n), nil
		}
	}
	return b.ruled.nimInfo(q)
}

func (b board) short(q *query) (*conway.Value, error) {
	if v, ok, err := b.value(q); ok || err != nil {
		return v, err
	}
	return b.ruled.short(q)
}

func (b board) sides(q *query) (conway.Sides, error) {
	valuer, ok := b.valuer.(conway.StopperValuer)
	if !ok {
		return conway.Sides{}, errNoShortcut
	}
	v, err := valuer.Stopper(q.ctx, &q.calculator, b.At)
	return conway.Sides{On: v, Off: v}, err
}

func (b board) small() (leaf, fits bool) {
	text, _ := b.At.Text()
	return true, len(text) <= previewBoard
}

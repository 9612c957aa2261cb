package strategy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
)

// In Joyal's category an arrow from x to y is a strategy for Left, moving second, in
// y − x. Each operation on arrows is a wiring.

// Copycat returns tit for tat for the second player in g − g: copy each move in the
// other half. It never loses, and wins if g ends. It is the identity.
func Copycat(g game.Game) (*Strategy, error) {
	x := partsOf(g)
	return forEitherSide(connect(wiring{visible: []int{0, 1}, wires: [][2]int{{0, 1}}}, [][]game.Game{x, negatives(x)}))
}

// Swap returns tit for tat in (h + g) − (g + h), which is the symmetry of the tensor.
func Swap(g, h game.Game) (*Strategy, error) {
	x, y := partsOf(g), partsOf(h)
	w := wiring{visible: []int{0, 1, 2, 3}, wires: [][2]int{{0, 3}, {1, 2}}}
	return forEitherSide(connect(w, [][]game.Game{y, x, negatives(x), negatives(y)}))
}

// forEitherSide makes a strategy for Left moving second one for whoever moves second.
func forEitherSide(s *Strategy, err error) (*Strategy, error) {
	if err != nil {
		return nil, err
	}
	s.role = analysis.II
	s.second = false
	return s, nil
}

// Compose returns Joyal's composite of strategies for Left, moving second, in y − x
// and in z − y. It is one for Left, moving second, in z − x, and plays each against
// the other in y. If y can go on for ever, a reply may fail with a [*ChatterError].
func Compose(s, t *Strategy) (*Strategy, error) {
	y, minusX, sIsDifference := operands(s.game)
	z, minusY, tIsDifference := operands(t.game)
	w := wiring{visible: []int{2, 1}, boxes: [][]int{{0, 1}, {2, 3}}, wires: [][2]int{{0, 3}}}
	composite, err := connect(w, [][]game.Game{y, minusX, z, minusY}, s, t)
	switch {
	case err != nil:
		return nil, err
	case !sIsDifference || !tIsDifference:
		return nil, errors.New("want strategies in games made as differences, y - x and z - y")
	case !same(negatives(y), minusY):
		return nil, fmt.Errorf("the middle games differ: the first strategy has y = %s, and the second y = %s", briefSum(y), briefSum(negatives(minusY)))
	}
	return composite, nil
}

// Tensor returns the strategy that answers each move by the strategy in whose game it
// was made. From y − x and w − v it is one in (y + w) − (x + v), and a game that is no
// sum or difference counts as y alone. It is for II if both are, and otherwise for
// Left moving second.
func Tensor(s, t *Strategy) (*Strategy, error) {
	y, minusX, _ := operands(s.game)
	w, minusV, _ := operands(t.game)
	sideBySide := wiring{visible: []int{0, 2, 1, 3}, boxes: [][]int{{0, 1}, {2, 3}}}
	tensor, err := connect(sideBySide, [][]game.Game{y, minusX, w, minusV}, s, t)
	if s.role == analysis.II && t.role == analysis.II {
		return forEitherSide(tensor, err)
	}
	return tensor, err
}

// Feedback returns the trace of a strategy in (z + y) − (x + y): the one in z − x, for
// Left moving second, that copies its moves in each y to the other. If y can go on for
// ever, a reply may fail with a [*ChatterError].
func Feedback(s *Strategy, y game.Game) (*Strategy, error) {
	plus, minus, _ := operands(s.game)
	loop := partsOf(y)
	i := len(plus) - len(loop)
	j := len(minus) - len(loop)
	if i < 0 || j < 0 || !same(plus[i:], loop) || !same(minus[j:], negatives(loop)) {
		return nil, fmt.Errorf("want a strategy in a game made as (z + y) - (x + y) with y = %s, got one in (%s) - (%s)",
			brief(y), briefSum(plus), briefSum(negatives(minus)))
	}
	w := wiring{visible: []int{0, 2}, boxes: [][]int{{0, 1, 2, 3}}, wires: [][2]int{{1, 3}}}
	return connect(w, [][]game.Game{plus[:i], plus[i:], minus[:j], minus[j:]}, s)
}

// operands returns the parts of y and of −x if g was made as y − x. Otherwise it returns g's own.
func operands(g game.Game) (y, minusX []game.Game, ok bool) {
	if sum, isSum := g.(*game.Sum); isSum {
		if first, second, ok := sum.Operands(); ok {
			return game.Parts(first), game.Parts(second), true
		}
	}
	return partsOf(g), nil, false
}

// partsOf is [game.Parts] for sums alone: a compound is one part.
func partsOf(g game.Game) []game.Game {
	if _, isSum := g.(*game.Sum); isSum {
		return game.Parts(g)
	}
	return []game.Game{g}
}

// same reports whether two lists have the same games, in order.
func same(a, b []game.Game) bool {
	return slices.EqualFunc(a, b, func(g, h game.Game) bool { return g.Key() == h.Key() })
}

func briefSum(parts []game.Game) string {
	sum, _ := game.Add(parts...) // they were a sum before
	return brief(sum)
}

// Equal reports whether s and t are in the same game and allow the same plays, in the
// roles that both are for. Endless chatter counts as giving up. More than limit
// positions are a [*graph.LimitError], and it is an error if strategies on plays agree
// as far as they are tried but play can go on.
func Equal(ctx context.Context, s, t *Strategy, limit int) (bool, error) {
	if s == t || s.game.Key() != t.game.Key() {
		return s == t, nil
	}
	both := &Strategy{game: s.game, role: s.role, onPlays: s.onPlays || t.onPlays, start: lockstep{s.start, t.start}}
	shared := false // whether the two have a role in common
	undecided := 0  // the length at which plays were cut off, if any were
	for _, first := range s.firsts() {
		if !slices.Contains(t.firsts(), first) || s.role.Side(first) != t.role.Side(first) {
			continue
		}
		plays := playTree{strategy: both, first: first, limit: limit}
		err := plays.grow(ctx, func(int, *ChatterError) bool { return true })
		if errors.Is(err, errDiffer) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		shared = true
		undecided = shorter(undecided, plays.cutAt)
	}
	if undecided > 0 {
		return false, fmt.Errorf("the strategies agree for %d moves, but one sees the whole play and that can go on, so there is no telling whether they always do", undecided)
	}
	return shared, nil
}

var errDiffer = errors.New("the strategies differ")

// A lockstep plays as two machines do, and fails with errDiffer where they would move differently.
type lockstep [2]machine

func (t lockstep) memory() string { return digest(t[0].memory(), t[1].memory()) }

func (t lockstep) respond(ctx context.Context, last move, side graph.Player) (reply move, _ machine, err error) {
	var keys [2]string
	for i, m := range t {
		reply, t[i], err = m.respond(ctx, last, side)
		_, chatter := errors.AsType[*ChatterError](err)
		if err != nil && !chatter {
			return move{}, nil, err
		}
		if reply.to != nil {
			keys[i] = reply.to.Key()
		}
	}
	if keys[0] != keys[1] {
		return move{}, nil, errDiffer
	}
	return reply, t, nil
}

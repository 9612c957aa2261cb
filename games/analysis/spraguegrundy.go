package analysis

import (
	"math"
	"math/big"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/nim"
	"hypergame/games/solve"
)

// The nim value of an impartial sum is the nim sum of its parts' values, and gives its outcome.
var spragueGrundy = theorem{
	name:    "the Sprague–Grundy theorem",
	source:  onag + ", chapter 11, with Smith's values for games that need not end",
	applies: func(x *question) bool { return isAdditive(x) && x.game.Impartial() },
	settle: func(q *query, x *question) (verdict, error) {
		total, parts, err := q.nimInfoOfSum(x.game)
		if q.forMove && total.hidden { // no move can be seen to make progress
			return verdict{}, err
		}
		v := q.lost(x)
		v.outcome = total.Value.Outcome()
		v.parts = parts
		if v.outcome != solve.Lose {
			v.move = func() (game.Game, error) { return q.nimMove(x.game, v.outcome) }
		}
		return v, err
	},
}

// nimMove returns a move that keeps an impartial sum won, or drawn.
//
// Moving to value 0 is not enough to win, as play could go round for ever. So it
// takes a move that can never be undone if there is one, and otherwise the one
// that leaves the least total of values, and then of counters. Whatever the
// opponent does in between, that total falls from one of our moves to the next.
func (q *query) nimMove(g game.Game, outcome solve.Outcome) (game.Game, error) {
	parts := slices.Collect(places(g))
	infos := make([]nimInfo, len(parts))
	after := make([]nim.Value, len(parts)+1) // the value of parts[i:]
	for i := len(parts) - 1; i >= 0; i-- {
		var err error
		if infos[i], err = q.nimInfo(parts[i].game); err != nil {
			return nil, err
		}
		after[i] = after[i+1].Xor(infos[i].Value)
	}
	var best *nimChoice
	var bestAt place
	var before nim.Value
	for i, at := range parts {
		choice, err := q.nimChoice(at.game, infos[i], before.Xor(after[i+1]), outcome)
		if err != nil {
			return nil, err
		}
		if choice != nil && choice.final {
			return at.move(choice.option), nil
		}
		if choice.beats(best) {
			best, bestAt = choice, at
		}
		before = before.Xor(infos[i].Value)
	}
	return bestAt.move(best.option), nil
}

// A nimChoice is a move in one part that keeps the outcome of the sum.
type nimChoice struct {
	option game.Game
	final  bool     // whether it is sure to be progress, so that there is no need to look further
	change [2]int64 // otherwise, what it adds to the part's value and to its counter
}

// beats reports whether c makes more progress than d. Either may be nil, for no move.
func (c *nimChoice) beats(d *nimChoice) bool {
	return c != nil && (d == nil || slices.Compare(c.change[:], d.change[:]) < 0)
}

// nimChoice returns the best move in a part whose nim value is m, beside other parts whose
// total is rest. It returns nil if no move there keeps the outcome.
func (q *query) nimChoice(part game.Game, m nimInfo, rest nim.Value, outcome solve.Outcome) (best *nimChoice, err error) {
	want, finite := rest.Finite()
	if outcome == solve.Win && !finite {
		return nil, nil
	}
	if h, ok := classify(part).(heap); ok {
		if !finite { // the least heap that draws with the rest
			exits := make([]nim.Value, len(rest.Exits()))
			for i, k := range rest.Exits() {
				exits[i] = nim.Finite(k)
			}
			want = big.NewInt(int64(nim.Mex(exits)))
		}
		if own, _ := m.Value.Finite(); want.Cmp(own) >= 0 {
			return nil, nil
		}
		option, err := h.optionWorth(q, want)
		return &nimChoice{option: option, final: true}, err
	}

	options, err := part.Options(q.ctx, graph.Left)
	if err != nil {
		return nil, err
	}
	for _, option := range options {
		o, err := q.nimInfo(option)
		if err != nil {
			return nil, err
		}
		if rest.Xor(o.Value).Outcome() != outcome.Opposite() {
			continue
		}
		choice := &nimChoice{option: option, final: outcome == solve.Draw || !m.mayComeBack(o)}
		if choice.final {
			return choice, nil
		}
		if choice.change, err = q.change(m, o); err != nil {
			return nil, err
		}
		if choice.beats(best) {
			best = choice
		}
	}
	return best, nil
}

// mayComeBack reports whether play might return after the move from m to o, which must then be
// compared with the other moves.
func (m nimInfo) mayComeBack(o nimInfo) bool {
	return m.loopy.Graph != nil || m.Cycle != 0 && (m.plain || m.Cycle == o.Cycle)
}

// change returns what a move from m to o adds to the value and to the counter of Smith's marking.
func (q *query) change(m, o nimInfo) (change [2]int64, err error) {
	for i, end := range [2]nimInfo{m, o} {
		if end.loopy.Graph != nil {
			marking, err := Marking(q.ctx, end.loopy.Graph)
			if err != nil {
				return change, err
			}
			end.Counter = marking.Counter(end.loopy.Node)
		}
		if n, finite := end.Value.Finite(); finite {
			sign := int64(2*i - 1) // -1 for m, and 1 for o
			change[0] += sign * n.Int64()
			change[1] += sign * int64(end.Counter)
		}
	}
	if m.Cycle != o.Cycle { // there is no way back
		change[1] = math.MinInt64
	}
	return change, nil
}

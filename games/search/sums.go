package search

import (
	"bytes"
	"context"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/graph"
)

// A Sums searcher is for sums of parts. After each move it splits the part that was moved
// in. In normal play it then simplifies the sum: it replaces small parts by their values, adds up
// those that are atoms, and drops each pair g and −g. Last it looks whether the floors of what
// is left settle the outcome.
type Sums struct {
	Searcher
	sums *sumTree
}

// NewSums returns a searcher of sums under some rules.
func NewSums(rules Rules, misere bool) *Sums {
	t := &sumTree{rules: rules, values: NewValues(rules), misere: misere}
	t.bounder, _ = rules.(Bounder)
	return &Sums{Searcher{tree: t, misere: misere}, t}
}

// A Summand is a position of some [Rules], or else a value that ends. Misère play allows no values.
type Summand struct {
	Code  []byte
	Sign  Sign
	Value *conway.Value
}

// Position returns a sum with a player to move.
func (s *Sums) Position(ctx context.Context, summands []Summand, toMove graph.Player) (p Position, err error) {
	t := s.sums
	t.begin()
	for _, summand := range summands {
		if summand.Value != nil {
			err = t.addValue(ctx, t.values.signed(t.values.id(summand.Value), summand.Sign))
		} else {
			err = t.addPosition(ctx, summand.Code, summand.Sign)
		}
		if err != nil {
			return p, err
		}
	}
	if toMove == graph.Right {
		t.negate()
	}
	p.key, p.known, err = t.finish(ctx, nil)
	return p, err
}

// A move is in one of a sum's parts or values.
type move struct {
	rank   int32
	inPart bool
	index  int32 // of the part or the value, or -1 for the atom
	option int32 // in a part, an index of the node's options; in a value, a valueID
}

// A node is a sum that is expanded.
type node struct {
	sum
	key     []byte
	options List
	moves   []move // by rank
}

// A sumTree has as a key the atom, the number of other values and those, and each part
// as its length and sign and its code. Numbers are varints, and the lists are sorted.
type sumTree struct {
	rules   Rules
	bounder Bounder // may be nil
	values  *Values
	misere  bool

	nodes []*node // of which the first depth are in use
	depth int

	next  sum  // the one being made
	split List // has the codes of its new parts
}

// lookedUpAhead bounds the options that are looked up before any is searched. Each look-up needs
// a key, which costs a split, and in a partizan game the last options seldom win.
const lookedUpAhead = 12

func (t *sumTree) expand(ctx context.Context, key []byte, _ int) (options, ahead int, err error) {
	if t.depth == len(t.nodes) {
		t.nodes = append(t.nodes, &node{options: List{Ranked: true, Misere: t.misere}})
	}
	n := t.nodes[t.depth]
	t.depth++
	n.key = append(n.key[:0], key...)
	n.decode(n.key)
	n.options.Reset()
	n.moves = n.moves[:0]
	for i, p := range n.parts {
		if i > 0 && compareParts(p, n.parts[i-1]) == 0 { // equal parts have the same moves
			continue
		}
		player := graph.Left
		if p.sign == Minus {
			player = graph.Right
		}
		first := n.options.Len()
		if err := t.rules.Moves(ctx, p.code, player, &n.options); err != nil {
			return 0, 0, err
		}
		for k := first; k < n.options.Len(); k++ {
			rank := t.rank(n.options.items[k].Rank)
			n.moves = append(n.moves, move{rank: rank, inPart: true, index: int32(i), option: int32(k)})
		}
	}
	if err := t.addMovesInValues(ctx, n); err != nil {
		return 0, 0, err
	}
	sortMoves(n.moves)
	if t.rules.Impartial() {
		return len(n.moves), len(n.moves), nil
	}
	return len(n.moves), min(len(n.moves), lookedUpAhead), nil
}

// rank reverses a rank of normal play for partizan misère play, where it is good to be short of moves.
func (t *sumTree) rank(normal int32) int32 {
	if t.misere && !t.rules.Impartial() {
		return -normal
	}
	return normal
}

// sortMoves is a stable sort by rank. For few moves it is an insertion sort, which makes no calls.
func sortMoves(moves []move) {
	const few = 48
	if len(moves) > few {
		slices.SortStableFunc(moves, func(a, b move) int { return int(a.rank - b.rank) })
		return
	}
	for i, m := range moves {
		for ; i > 0 && moves[i-1].rank > m.rank; i-- {
			moves[i] = moves[i-1]
		}
		moves[i] = m
	}
}

// addMovesInValues ranks each move by what it does to the mean. A move in a number only
// does harm, and so comes late, but cannot be left out: the other parts may add up to a number too.
func (t *sumTree) addMovesInValues(ctx context.Context, n *node) error {
	for i := -1; i < len(n.values); i++ {
		id := n.atom
		if i >= 0 {
			id = n.values[i]
		}
		if id == zero || i > 0 && id == n.values[i-1] {
			continue
		}
		before, err := t.values.floor(ctx, id)
		if err != nil {
			return err
		}
		options, err := t.values.options(ctx, id)
		if err != nil {
			return err
		}
		for _, option := range options {
			after, err := t.values.floor(ctx, option)
			if err != nil {
				return err
			}
			loss := (before.Mean - after.Mean) * rankOfAMove / Unit
			rank := int32(min(max(loss, -1<<20), 1<<20))
			n.moves = append(n.moves, move{rank: rank, index: int32(i), option: int32(option)})
		}
	}
	return nil
}

// appendOption makes the sum after the i-th move: all that was not moved in, and the option.
func (t *sumTree) appendOption(ctx context.Context, keys []byte, i int) (_ []byte, known bounds, err error) {
	n := t.nodes[t.depth-1]
	m := n.moves[i]
	t.begin()
	if m.inPart || m.index >= 0 {
		t.next.atom = n.atom
	}
	for k, id := range n.values {
		if m.inPart || k != int(m.index) {
			t.next.values = append(t.next.values, id)
		}
	}
	for k := range n.parts {
		if m.inPart && k == int(m.index) {
			continue
		}
		if err := t.bound(ctx, &n.parts[k]); err != nil {
			return keys, known, err
		}
		t.next.parts = append(t.next.parts, n.parts[k])
	}
	if m.inPart {
		_, code := n.options.At(int(m.option))
		err = t.addPosition(ctx, code, n.parts[m.index].sign)
	} else {
		err = t.addValue(ctx, valueID(m.option))
	}
	if err != nil {
		return keys, known, err
	}
	t.negate()
	return t.finish(ctx, keys)
}

func (*sumTree) order(context.Context, []option, []byte) error { return nil }

func (t *sumTree) pop() { t.depth-- }

// begin makes the next sum empty.
func (t *sumTree) begin() {
	t.next = sum{zero, t.next.values[:0], t.next.parts[:0]}
	t.split.Reset()
}

// addPosition adds the parts of a position to the next sum, each as a value if it is small.
func (t *sumTree) addPosition(ctx context.Context, position []byte, sign Sign) error {
	first := t.split.Len()
	if err := t.rules.Split(ctx, position, &t.split); err != nil {
		return err
	}
	for i := first; i < t.split.Len(); i++ {
		item, code := t.split.At(i)
		id := noValue
		if item.Small && !t.misere {
			var err error
			id, err = t.values.of(ctx, code, maxSteps)
			if err != nil {
				return err
			}
		}
		if id == noValue {
			t.addPart(part{code: code, sign: item.Sign.Times(sign)})
			continue
		}
		if err := t.addValue(ctx, t.values.signed(id, item.Sign.Times(sign))); err != nil {
			return err
		}
	}
	return nil
}

// addPart adds a part to the next sum, or cancels it against its negative. That is right only in
// normal play, and only for games that end.
func (t *sumTree) addPart(p part) {
	if !t.misere && t.rules.Ends() {
		for i := range t.next.parts {
			other := &t.next.parts[i]
			if other.sign == p.sign.Times(Minus) && bytes.Equal(other.code, p.code) {
				t.next.parts = slices.Delete(t.next.parts, i, i+1)
				return
			}
		}
	}
	t.next.parts = append(t.next.parts, p)
}

// addValue adds a value to the next sum, or cancels it against its negative.
func (t *sumTree) addValue(ctx context.Context, id valueID) (err error) {
	v := &t.values.all[id]
	if v.atom {
		t.next.atom, err = t.values.add(ctx, t.next.atom, id)
		return err
	}
	if i := slices.Index(t.next.values, v.negative); i >= 0 {
		t.next.values = slices.Delete(t.next.values, i, i+1)
	} else {
		t.next.values = append(t.next.values, id)
	}
	return nil
}

// negate gives the turn in the next sum to the other player.
func (t *sumTree) negate() {
	t.next.atom = t.values.all[t.next.atom].negative
	for i, id := range t.next.values {
		t.next.values[i] = t.values.all[id].negative
	}
	for i := range t.next.parts {
		t.next.parts[i].sign = t.next.parts[i].sign.Times(Minus)
	}
}

// finish appends the key of the next sum, and returns what its floors prove.
func (t *sumTree) finish(ctx context.Context, keys []byte) ([]byte, bounds, error) {
	keys = t.next.encode(keys)
	if t.misere || t.bounder == nil && len(t.next.parts) > 0 {
		return keys, unknown, nil
	}
	total := [2]Floor{NumberFloor(0), NumberFloor(0)} // the mover's and the opponent's
	for i := range t.next.parts {
		p := &t.next.parts[i]
		if err := t.bound(ctx, p); err != nil {
			return keys, unknown, err
		}
		mover := graph.Left // whom Left plays in the part
		if p.sign == Minus {
			mover = graph.Right
		}
		total = [2]Floor{total[0].Add(p.floors[mover]), total[1].Add(p.floors[mover.Opponent()])}
	}
	t.next.values = append(t.next.values, t.next.atom) // only for this loop, as the key is written already
	for _, id := range t.next.values {
		for player, id := range [2]valueID{id, t.values.all[id].negative} {
			f, err := t.values.floor(ctx, id)
			if err != nil {
				return keys, unknown, err
			}
			total[player] = total[player].Add(f)
		}
	}
	return keys, obvious(total[0], total[1]), nil
}

// bound sees that a part has its floors, if there are any.
func (t *sumTree) bound(ctx context.Context, p *part) (err error) {
	if !p.bounded && t.bounder != nil && !t.misere {
		p.floors, err = t.bounder.Floors(ctx, p.code)
		p.bounded = err == nil
	}
	return err
}

package payoff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/packed"
)

// Rules add the step of each position to out, as [Step.AddTo] does, and call out.Next
// after each.
type Rules func(ctx context.Context, from []graph.Position, out *graph.Options) error

// A Step is what happens at one position.
type Step struct {
	Owner   Owner
	Options []graph.Position

	// Amounts holds the payoff of an end. Otherwise it has the payment or the weight of each
	// option, and those must be distinct. If it is empty, no move pays, or each entry
	// of the options is equally likely.
	Amounts []Number
}

// AddTo writes a step as a row of positions: the options, and then a header, which is
// the tuple of the owner and the amounts. So whatever carries options can carry steps.
func (s Step) AddTo(out *graph.Options) {
	for _, option := range s.Options {
		out.Add(option)
	}
	header := AppendHeader(make([]byte, 0, 64), s.Owner, len(s.Amounts))
	for _, amount := range s.Amounts {
		header = amount.AppendCode(header)
	}
	out.AddBinary(header, []int{len(header)})
}

// AppendHeader appends the start of a step's header. The codes of its amounts must follow.
func AppendHeader(code []byte, owner Owner, amounts int) []byte {
	return append(packed.AppendHead(code, packed.Tuple, 1+amounts), byte(owner))
}

// ReadStep is the inverse of [Step.AddTo].
func ReadStep(row []graph.Position) Step {
	last := len(row) - 1
	header, _ := row[last].Items()
	owner, _ := header[0].Int()
	s := Step{Owner: Owner(owner), Options: row[:last]}
	for _, amount := range header[1:] {
		s.Amounts = append(s.Amounts, decodeNumber(amount))
	}
	return s
}

// Explore returns the game of all that can be reached from a start. An option of weight
// 0 is no move. If the game has cycles and the discount is 1, only ends may pay.
func Explore(ctx context.Context, rules Rules, start graph.Position, discount Number) (*Game, error) {
	if !discount.isFinite() || discount.Sign() < 0 || discount.Cmp(Int(1)) > 0 {
		return nil, fmt.Errorf("the discount must be from 0 to 1, not %v", discount)
	}
	g := &Game{discount: discount, firstAmount: []uint32{0}}
	explorer := graph.NewExplorer(&recorder{rules: rules, game: g, byCode: map[string]uint32{}})
	explored, err := explorer.Explore(ctx, []graph.Position{start}, graph.MaxNodes)
	if err != nil {
		return nil, err
	}
	g.graph = explored.WithSymmetry(nil)
	g.moves = explored.Relation(graph.Left)
	for v, owner := range g.owners {
		amounts := int(g.firstAmount[v+1] - g.firstAmount[v])
		if owner != End && amounts > 0 && amounts != len(g.moves.From(graph.Node(v))) {
			return nil, fmt.Errorf("at %.200v: the options must be distinct positions, with one amount each", explored.Position(graph.Node(v)))
		}
	}
	if err := g.findComponents(ctx); err != nil {
		return nil, err
	}
	return g, nil
}

// A recorder is a [graph.Ruleset] that passes on the options of steps, and adds the rest
// to a game. It relies on a new explorer to ask about each node once, in order.
type recorder struct {
	rules Rules
	game  *Game

	// The index of each of the game's numbers: by its code, and plus 1 for a small int.
	byCode map[string]uint32
	small  [256]uint32

	// Scratch.
	steps   graph.Options
	amounts []uint32 // of the step in hand, as indices of numbers
	kept    []int    // its options that are moves, as indices in steps; empty if all are
	ends    []int
	plain   []byte
}

// Impartial implements [graph.Ruleset].
func (*recorder) Impartial() bool { return true }

// Moves implements [graph.Ruleset].
func (r *recorder) Moves(ctx context.Context, _ graph.Player, from []graph.Position, out *graph.Options) (err error) {
	r.steps.Reset()
	if err := r.rules(ctx, from, &r.steps); err != nil {
		return err
	}
	g := r.game
	if g.owners, err = job.Grow(ctx, g.owners, len(from)); err != nil {
		return err
	}
	if g.firstAmount, err = job.Grow(ctx, g.firstAmount, len(from)); err != nil {
		return err
	}
	if g.numbers, err = job.Grow(ctx, g.numbers, len(from)); err != nil {
		return err
	}
	for i, p := range from {
		owner, err := r.read(i, out)
		if err != nil {
			return fmt.Errorf("at %.200v: %w", p, err)
		}
		out.Next()
		if int64(g.indices.len())+int64(len(r.amounts)) > graph.MaxMoves {
			return fmt.Errorf("a game can have at most %s payments and weights", job.Count(int64(graph.MaxMoves)))
		}
		if err := g.indices.add(ctx, r.amounts, len(g.numbers)); err != nil {
			return err
		}
		g.owners = append(g.owners, owner)
		g.firstAmount = append(g.firstAmount, uint32(g.indices.len()))
	}
	return nil
}

// read checks the i-th step, adds its moves to out, and leaves its amounts in r.amounts.
func (r *recorder) read(i int, out *graph.Options) (Owner, error) {
	first := r.steps.First(i)
	count := r.steps.Count(i) - 1
	r.kept = r.kept[:0]
	owner, err := r.readHeader(r.steps.Code(first + count))
	switch {
	case err != nil || owner == End:
		return owner, err
	case count == 0:
		return owner, fmt.Errorf("%q has no options: where the game ends, give its payoff", owner)
	case owner != Chance:
		if !slices.ContainsFunc(r.amounts, r.isNonzero) {
			r.amounts = r.amounts[:0]
		}
	case len(r.amounts) == 0 && r.plainlyDistinct(i):
	case len(r.amounts) == 0:
		r.mergeRepeats(first, count)
	default:
		if err := r.dropImpossible(first); err != nil {
			return owner, err
		}
	}
	if 0 < len(r.kept) && len(r.kept) < count {
		for _, k := range r.kept {
			code := r.steps.Code(k)
			out.AddBinary(code, []int{len(code)})
		}
		return owner, nil
	}
	ends := r.ends[:0]
	end := 0
	for k := range count {
		end += len(r.steps.Code(first + k))
		ends = append(ends, end)
	}
	r.ends = ends
	out.AddBinary(r.steps.Binary(i)[:end], ends)
	return owner, nil
}

func (r *recorder) isNonzero(index uint32) bool { return r.game.numbers[index].Sign() != 0 }

// readHeader returns the owner of a step, and puts its amounts in r.amounts.
func (r *recorder) readHeader(header []byte) (Owner, error) {
	_, at := packed.ReadHead(header)
	owner := Owner(header[at])
	r.amounts = r.amounts[:0]
	for rest := header[at+1:]; len(rest) > 0; {
		n, size := packed.ReadInt(rest)
		if size > 0 {
			r.amounts = append(r.amounts, r.indexOfInt(n))
			rest = rest[size:]
			continue
		}
		size = packed.Size(rest)
		index := r.indexOf(rest[:size])
		if amount := r.game.numbers[index]; !amount.isFinite() {
			noun := [...]string{Left: "a payment", Right: "a payment", Chance: "a weight", End: "a payoff"}[owner]
			return owner, fmt.Errorf("%s must be a finite number, not %v", noun, amount)
		}
		r.amounts = append(r.amounts, index)
		rest = rest[size:]
	}
	return owner, nil
}

// indexOf returns the index of the number with a code, which it adds to the game if it is new.
func (r *recorder) indexOf(code []byte) uint32 {
	index, known := r.byCode[string(code)]
	if !known {
		index = uint32(len(r.game.numbers))
		r.byCode[string(code)] = index
		r.game.numbers = append(r.game.numbers, decodeNumber(graph.FromBinary(code)))
	}
	return index
}

// indexOfInt is indexOf for an int, and spares most of them the map.
func (r *recorder) indexOfInt(n int64) uint32 {
	isSmall := n == int64(int8(n))
	if isSmall && r.small[uint8(n)] != 0 {
		return r.small[uint8(n)] - 1
	}
	index := r.indexOf(packed.AppendInt(make([]byte, 0, 16), n))
	if isSmall {
		r.small[uint8(n)] = index + 1
	}
	return index
}

// dropImpossible checks the weights of the options from the first on, and keeps those
// that are positive.
func (r *recorder) dropImpossible(first int) error {
	weights := r.amounts
	r.amounts = r.amounts[:0]
	for k, index := range weights {
		switch weight := r.game.numbers[index]; weight.Sign() {
		case -1:
			return fmt.Errorf("the weight of %.200v is negative: %v", graph.FromBinary(r.steps.Code(first+k)), weight)
		case 1:
			r.amounts = append(r.amounts, index)
			r.kept = append(r.kept, first+k)
		}
	}
	if len(r.kept) == 0 {
		return errors.New("the weights are all zero")
	}
	return nil
}

var seed = maphash.MakeSeed()

// plainlyDistinct reports whether a quick look shows that the i-th step repeats no option: none has
// another spelling, and no two agree in a byte of their hashes.
func (r *recorder) plainlyDistinct(i int) bool {
	for _, tag := range [...]byte{packed.False, packed.True, packed.Alias} {
		if bytes.IndexByte(r.steps.Binary(i), tag) >= 0 {
			return false
		}
	}
	var seen [256]bool
	for k := r.steps.First(i); k < r.steps.First(i+1)-1; k++ {
		hash := uint8(maphash.Bytes(seed, r.steps.Code(k)))
		if seen[hash] {
			return false
		}
		seen[hash] = true
	}
	return true
}

// mergeRepeats keeps the first of each position among some equally likely options. If
// any is repeated, the amounts become their counts.
func (r *recorder) mergeRepeats(first, count int) {
	const few = 24 // for which a search is quicker than a map
	var places map[string]int
	if count > few {
		places = make(map[string]int, count)
	}
	keys := make([][]byte, 0, few) // the plain codes of those kept
	counts := make([]int64, 0, few)
	r.plain = r.plain[:0]
	for k := first; k < first+count; k++ {
		start := len(r.plain)
		r.plain, _ = packed.AppendPlain(r.plain, r.steps.Code(k))
		key := r.plain[start:]
		place := -1
		if places == nil {
			place = slices.IndexFunc(keys, func(other []byte) bool { return bytes.Equal(key, other) })
		} else if known, ok := places[string(key)]; ok {
			place = known
		} else {
			places[string(key)] = len(keys)
		}
		if place >= 0 {
			counts[place]++
			continue
		}
		keys = append(keys, key)
		counts = append(counts, 1)
		r.kept = append(r.kept, k)
	}
	if len(r.kept) < count {
		for _, n := range counts {
			r.amounts = append(r.amounts, r.indexOfInt(n))
		}
	}
}

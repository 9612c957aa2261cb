package graph

import (
	"context"
	"math/big"
	"slices"
	"unsafe"

	"hypergame/internal/packed"
)

// A Ruleset gives the options of positions, of which there may be infinitely
// many, though each has finitely many options.
//
// Its other capabilities are optional interfaces: [Canonicalizer] for a symmetry; [Exacter] for spellings;
// [Decomposer] or [Splitter] for sums; [NimValuer], [Sequencer], [WinningMover],
// [Walker] and [Orderer] for speed; and [Boarder], [Clicker], [Diagrammer], [Namer] and [SumNamer] for display.
type Ruleset interface {
	// Impartial reports whether both players have the same moves. Callers
	// then ask for Left's.
	Impartial() bool

	// Moves adds a player's options from each position to out, calling
	// out.Next after each position. It must always give the same answer.
	Moves(ctx context.Context, player Player, from []Position, out *Options) error
}

// A Canonicalizer is a ruleset that identifies positions under a symmetry, or
// refuses some as malformed. Its Moves gives representatives only.
type Canonicalizer interface {
	// Canonical returns the representative of p.
	Canonical(ctx context.Context, p Position) (Position, error)
}

// Canonical returns the representative of p if rules is a [Canonicalizer], and
// p otherwise.
func Canonical(ctx context.Context, rules any, p Position) (Position, error) {
	if c, ok := rules.(Canonicalizer); ok {
		return c.Canonical(ctx, p)
	}
	return p, nil
}

// An Exacter is a ruleset in which two spellings, such as True and 1, may be two positions.
// A file can hold both, so this is for graphs that were read and what is made of them.
// It must give each of its positions in one spelling only.
type Exacter interface {
	// Exact reports whether spellings must be kept apart.
	Exact() bool
}

// Exact reports whether rules is an [Exacter] whose spellings must be kept apart.
func Exact(rules Ruleset) bool {
	e, ok := Underlying(rules).(Exacter)
	return ok && e.Exact()
}

// A NimValuer is an impartial ruleset, all of whose games end, that knows a
// faster way to nim values than exploring.
type NimValuer interface {
	// NimValue returns the nim value of p.
	NimValue(ctx context.Context, p Position) (*big.Int, error)

	// OptionWorth returns an option of p, as Moves would give it, with the
	// given nim value. A negative value asks for any option.
	OptionWorth(ctx context.Context, p Position, value *big.Int) (option Position, ok bool, err error)
}

// A Sequencer is an impartial ruleset on heap sizes with a fast way to the nim
// values of all small heaps.
type Sequencer interface {
	// Values returns the nim values of heaps 0..n-1.
	Values(ctx context.Context, n int) ([]int32, error)
}

// A WinningMover is an impartial ruleset, all of whose games end, with a formula
// for who wins in normal play.
type WinningMover interface {
	// WinningMove returns a lost option of p, if there is one.
	WinningMove(p Position) (option Position, ok bool, err error)
}

// An Orderer is a ruleset that knows which options a search should try first.
type Orderer interface {
	// Order returns the indices of some options, from the most promising to the least,
	// or nil if it has no opinion.
	Order(ctx context.Context, options []Position) ([]int, error)
}

// A Boarder is a ruleset whose positions can be drawn.
type Boarder interface {
	// Board returns the rows of p, a rune for each square, or nil if p is too
	// large to draw.
	Board(p Position) []string
}

// A Namer is a ruleset that knows how its games are written.
type Namer interface {
	// Name returns the game at p as a cell would make it, such as "wythoff(3, 5)".
	Name(p Position) string
}

// A SumNamer is a ruleset that has a way to write sums of its own games.
type SumNamer interface {
	// NameSum returns the sum as a cell would make it, such as "nim(1, 2)".
	NameSum(parts []Position) string
}

// Options collects a ruleset's answers for a batch of positions, packed. The
// zero value is empty.
type Options struct {
	codes []byte
	ends  []int // in codes, for each option
	rows  []int // in ends, for each position
}

// Add adds an option to the current position.
func (o *Options) Add(p Position) { o.end(p.appendTo(o.codes)) }

// AddInt is Add(Int(n)) without the garbage.
func (o *Options) AddInt(n int64) { o.end(packed.AppendInt(o.codes, n)) }

// AddInts is Add(Ints(items...)) without the garbage.
func (o *Options) AddInts(items ...int64) { o.end(appendInts(o.codes, items)) }

// AddString is Add(String(s)) without the garbage.
func (o *Options) AddString(s string) {
	o.end(append(packed.AppendHead(o.codes, packed.String, len(s)), s...))
}

// AddBinary adds options that [Position.AppendBinary] wrote one after another, each
// up to its offset in ends. The caller answers for the bytes being such.
func (o *Options) AddBinary(codes []byte, ends []int) {
	o.codes, o.ends = packed.GrowAhead(o.codes), packed.GrowAhead(o.ends)
	for _, end := range ends {
		o.ends = append(o.ends, len(o.codes)+end)
	}
	o.codes = append(o.codes, codes...)
}

// AddBinaryRows adds the options of several positions, as [Options.AddBinary] and [Options.Next]
// would for each. The options of a position go up to its index in rows, which counts the ends.
func (o *Options) AddBinaryRows(codes []byte, ends, rows []int) {
	o.rows = appendShifted(o.rows, rows, len(o.ends))
	o.ends = appendShifted(o.ends, ends, len(o.codes))
	o.codes = append(packed.GrowAhead(o.codes), codes...)
}

// appendShifted appends each of some offsets plus a base.
func appendShifted(all, offsets []int, base int) []int {
	n := len(all)
	all = slices.Grow(packed.GrowAhead(all), len(offsets))[:n+len(offsets)]
	added := all[n:][:len(offsets)]
	for i, offset := range offsets {
		added[i] = base + offset
	}
	return all
}

func (o *Options) end(codes []byte) {
	o.codes, o.ends = codes, append(o.ends, len(codes))
}

// Next ends the options of the current position.
func (o *Options) Next() { o.rows = append(o.rows, len(o.ends)) }

// Len returns the number of positions answered.
func (o *Options) Len() int { return len(o.rows) }

// Of returns the options of the i-th position.
func (o *Options) Of(i int) []Position {
	start, end := span(o.rows, i)
	options := make([]Position, 0, end-start)
	for k := start; k < end; k++ {
		from, to := span(o.ends, k)
		options = append(options, fromCode(string(o.codes[from:to])))
	}
	return options
}

// code returns the bytes of the k-th option, valid until the next reset.
func (o *Options) code(k int) string {
	from, to := span(o.ends, k)
	return unsafe.String(&o.codes[from], to-from)
}

// Binary returns the options of the i-th position as [Position.AppendBinary] would
// write them, one after another. The bytes are valid until the next Reset.
func (o *Options) Binary(i int) []byte {
	first, last := span(o.rows, i)
	if first == last {
		return nil
	}
	start, _ := span(o.ends, first)
	return o.codes[start:o.ends[last-1]]
}

// Count returns the number of options of the i-th position.
func (o *Options) Count(i int) int {
	first, last := span(o.rows, i)
	return last - first
}

// First returns the index of the i-th position's first option, among all the options.
// First(Len()) is their number.
func (o *Options) First(i int) int {
	if i == 0 {
		return 0
	}
	return o.rows[i-1]
}

// Size returns the bytes in the codes of all the options.
func (o *Options) Size() int { return len(o.codes) }

// Code returns the k-th of all the options as [Position.AppendBinary] would write it.
// The bytes are valid until the next Reset.
func (o *Options) Code(k int) []byte {
	start, end := span(o.ends, k)
	return o.codes[start:end]
}

// Reset empties o, and keeps its memory for the next batch.
func (o *Options) Reset() { *o = Options{o.codes[:0], o.ends[:0], o.rows[:0]} }

func span(ends []int, i int) (start, end int) {
	if i > 0 {
		start = ends[i-1]
	}
	return start, ends[i]
}

// OptionsOf returns a player's options from one position.
func OptionsOf(ctx context.Context, rules Ruleset, player Player, p Position) ([]Position, error) {
	if rules.Impartial() {
		player = Left
	}
	var out Options
	if err := rules.Moves(ctx, player, []Position{p}, &out); err != nil {
		return nil, err
	}
	return out.Of(0), nil
}

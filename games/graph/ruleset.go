package graph

import (
	"context"
	"math/big"
)

// A Ruleset gives the options of positions, of which there may be infinitely
// many, though each has finitely many options.
//
// Its other capabilities are optional interfaces:
//
//   - [Canonicalizer] for a symmetry, and [Exacter] for spellings;
//   - [Decomposer] for sums, to which a [Splitter] is adapted;
//   - [NimValuer], [Sequencer], [WinningMover], [Walker] and [Orderer] for speed;
//   - [Boarder], [Clicker], [Diagrammer], [Namer] and [SumNamer] for display.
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

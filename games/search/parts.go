package search

import (
	"context"

	"hypergame/games/graph"
)

// Rules are the rules of the parts of a sum. They write each position as a code of their own.
// A move in a part leads to a position, which is split into parts again.
type Rules interface {
	// Impartial reports whether both players have the same moves in every part.
	Impartial() bool

	// Ends reports whether every play of every part ends.
	Ends() bool

	// Moves adds a player's options in a part to out, each with its rank.
	Moves(ctx context.Context, part []byte, player graph.Player, out *List) error

	// Split adds the parts of a position to out, each with its sign and whether it is small.
	// Parts that are alike should get the same code. Those with no move may be left out.
	Split(ctx context.Context, position []byte, out *List) error

	// Portable reports whether a part's code means the same in every process.
	Portable(part []byte) bool
}

// A Bounder is [Rules] that can tell much about a large part without a search.
type Bounder interface {
	// Floors returns one for each player.
	Floors(ctx context.Context, part []byte) ([2]Floor, error)
}

// A Sign says whether a code stands for its part or for the negative of that, in which
// Left and Right change roles.
type Sign uint8

// The signs.
const (
	Plus   Sign = iota
	Minus       // the negative
	Either      // the part is its own negative
)

// Times returns the sign of a part within a position that has a sign itself.
func (s Sign) Times(position Sign) Sign {
	if s == Either || position != Minus {
		return s
	}
	return Plus + Minus - s
}

// A List holds the codes of some options or parts. The zero value is empty.
type List struct {
	// Codes has them end to end. Append one, and then call Add.
	Codes []byte

	// Ranked says whether the ranks of options matter.
	Ranked bool

	// Misere says that no option may be left out, though it is dominated in normal play.
	Misere bool

	items []Item
}

// An Item is what a list knows of a code.
type Item struct {
	// Rank is less for an option that is more promising. It should be how much the move
	// takes from the mover's prospects, with 64 for one free move.
	Rank int32

	Sign  Sign
	Small bool // whether the value of a part is cheap to find

	start, end int32
}

// rankOfAMove is the rank of a move that costs its player one free move.
const rankOfAMove = 64

// Add makes an item of what has been appended to Codes since the last one.
func (l *List) Add(item Item) {
	if n := len(l.items); n > 0 {
		item.start = l.items[n-1].end
	}
	item.end = int32(len(l.Codes))
	l.items = append(l.items, item)
}

// Len returns the number of items.
func (l *List) Len() int { return len(l.items) }

// At returns the i-th item and its code.
func (l *List) At(i int) (Item, []byte) {
	item := l.items[i]
	return item, l.Codes[item.start:item.end]
}

// Reset empties l, and keeps its memory.
func (l *List) Reset() { l.Codes, l.items = l.Codes[:0], l.items[:0] }

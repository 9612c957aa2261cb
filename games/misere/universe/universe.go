// Package universe compares partizan games that end, in misère play.
//
// Two games are compared within a universe: g ≥ h if Left does at least as well in g + x as in h + x, whoever
// starts, for each game x of the universe. The smaller that is, the more games are equal. The test is that of Larsson,
// Milley, Nowakowski, Renault and Santos, "Progress on misère dead ends", and needs only the options of the two games.
//
// A [Calculator] keeps each [Form] once, so that forms are equal if their pointers are, and remembers each comparison.
package universe

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A Universe is a class of games that holds the options, the sums and the negatives of its members.
type Universe uint8

// Each universe holds the one before.
const (
	Dicot      Universe = iota // at every position both players can move, or neither can
	DeadEnding                 // a player who has no move never gets one
	All
)

// Names are those of the universes, in order.
var Names = []string{"dicot", "dead-ending", "all"}

func (u Universe) String() string { return Names[u] }

// maxBirthday bounds the depth of the recursions.
const maxBirthday = 10_000

var errDeep = fmt.Errorf("a partizan misère form can last at most %s moves", job.Count(maxBirthday))

// A Form is a game given by its options. It belongs to the [Calculator] that made it.
type Form struct {
	id       uint32
	options  [2][]*Form // by player, each in order of id
	birthday int
	deadEnd  [2]bool // by player: whether they have no move here or at any later position
}

// isEnd reports whether a player has no move.
func (f *Form) isEnd(player graph.Player) bool { return len(f.options[player]) == 0 }

// A Calculator works in one universe. It is not safe for concurrent use, and after an error
// of the context or the budget it gives that error for ever.
type Calculator struct {
	universe Universe
	forms    map[string]*Form // by the ids of the options
	zero     *Form
	murders  [2][]*Form // by player: see murder

	order    map[pair]bool
	outcomes [2]map[pair]bool // by the player who starts in the sum
	simplest map[*Form]*Form
	sums     map[pair]*Form
	known    map[string]knownGame // by key

	// The recursions return no error. They stop at once when err is set, with results that mean nothing.
	ctx   context.Context
	meter *job.Meter
	steps int
	err   error
}

type pair struct{ a, b *Form }

// New returns a calculator that knows nothing yet.
func New(u Universe) *Calculator {
	c := &Calculator{
		universe: u,
		forms:    map[string]*Form{},
		order:    map[pair]bool{},
		outcomes: [2]map[pair]bool{{}, {}},
		simplest: map[*Form]*Form{},
		sums:     map[pair]*Form{},
		known:    map[string]knownGame{},
	}
	c.zero = c.form([2][]*Form{})
	return c
}

// Size returns about how many things c remembers.
func (c *Calculator) Size() int {
	return len(c.forms) + len(c.order) + len(c.outcomes[graph.Left]) + len(c.outcomes[graph.Right]) + len(c.sums)
}

// Failed reports whether c has met an error that it keeps.
func (c *Calculator) Failed() bool { return c.err != nil }

// begin starts an exported method.
func (c *Calculator) begin(ctx context.Context) {
	c.ctx = ctx
	c.meter = job.Start(ctx, "comparing misère games", "pairs")
}

// step counts the work on one pair, and reports whether it may go on.
func (c *Calculator) step() bool {
	const reserveEvery, entryBytes = 1 << 14, 128
	c.steps++
	if c.err == nil && c.steps%reserveEvery == 0 {
		c.err = c.meter.Explain(job.Reserve(c.ctx, reserveEvery, entryBytes))
	}
	if c.err == nil {
		c.err = c.meter.Add(1)
	}
	return c.err == nil
}

// form returns the form with just these options.
func (c *Calculator) form(options [2][]*Form) *Form {
	var key []byte
	for player := range options {
		options[player] = slices.Compact(slices.SortedFunc(slices.Values(options[player]), byID))
		key = binary.AppendUvarint(key, uint64(len(options[player])))
		for _, option := range options[player] {
			key = binary.AppendUvarint(key, uint64(option.id))
		}
	}
	if f := c.forms[string(key)]; f != nil {
		return f
	}
	f := &Form{id: uint32(len(c.forms)), options: options}
	for _, player := range graph.Players(false) {
		f.deadEnd[player] = f.isEnd(player)
		for _, option := range slices.Concat(options[:]...) {
			f.birthday = max(f.birthday, option.birthday+1)
			f.deadEnd[player] = f.deadEnd[player] && option.deadEnd[player]
		}
	}
	if f.birthday > maxBirthday && c.err == nil {
		c.err = errDeep
	}
	c.forms[string(key)] = f
	return f
}

func byID(a, b *Form) int { return int(a.id) - int(b.id) }

// sided returns the form in which one player has some options, and the opponent others.
func (c *Calculator) sided(player graph.Player, own, opponents []*Form) *Form {
	var options [2][]*Form
	options[player] = own
	options[player.Opponent()] = opponents
	return c.form(options)
}

// admits reports whether a game is in the universe, given that its options are. For each player,
// it is told whether the game is an end, and whether it is a dead one.
func (u Universe) admits(end, deadEnd [2]bool) bool {
	switch u {
	case Dicot:
		return end[graph.Left] == end[graph.Right]
	case DeadEnding:
		return end == deadEnd
	}
	return true
}

func (c *Calculator) admits(f *Form) bool {
	return c.universe.admits([2]bool{f.isEnd(graph.Left), f.isEnd(graph.Right)}, f.deadEnd)
}

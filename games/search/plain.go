package search

import (
	"bytes"
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// A Plain searcher is for the positions of one ruleset, as they are.
type Plain struct {
	Searcher
	rules *plainTree
}

// NewPlain returns a searcher of some rules, whose options must be positions.
func NewPlain(rules graph.Ruleset, misere bool) *Plain {
	t := &plainTree{rules: rules, ranker: ranker{rules: rules, misere: misere}}
	if !rules.Impartial() {
		t.turnSize = 1
	}
	return &Plain{Searcher{tree: t, misere: misere}, t}
}

// Position returns a position of the rules with a player to move.
func (s *Plain) Position(p graph.Position, toMove graph.Player) Position {
	key, _ := p.AppendBinary(nil) // it cannot fail
	return Position{s.rules.appendTurn(key, toMove), unknown}
}

// A plainTree has as a key the position's code and, if the rules are partizan, a byte for the
// player to move.
//
// To order the options of a position it asks the rules for their options in turn. It keeps those
// replies, so that it need not ask again when one of the options is expanded.
type plainTree struct {
	rules    graph.Ruleset
	turnSize int // 0 or 1
	ranker   ranker

	replies []graph.Options // by depth: to the open options of the position there
	depth   int

	// These are of the position last expanded, whose options the searcher takes all at once.
	mover   graph.Player
	options *graph.Options // a batch that holds them
	first   int            // the index in it of the first

	// Scratch.
	asked graph.Options
	from  []graph.Position
	open  []option
}

func (t *plainTree) appendTurn(key []byte, toMove graph.Player) []byte {
	if t.turnSize == 0 {
		return key
	}
	return append(key, byte(toMove))
}

func (t *plainTree) position(key []byte) []byte { return key[:len(key)-t.turnSize] }

func (t *plainTree) expand(ctx context.Context, key []byte, note int) (options, ahead int, err error) {
	if t.turnSize > 0 {
		t.mover = graph.Player(key[len(key)-1])
	}
	t.depth++
	row := note - 1
	if note > 0 {
		t.options = &t.replies[t.depth-2]
	} else {
		t.options = &t.asked
		row = 0
		t.from = append(t.from[:0], graph.FromBinary(t.position(key)))
		if err := moves(ctx, t.rules, t.mover, t.from, t.options); err != nil {
			return 0, 0, err
		}
	}
	t.first = t.options.First(row)
	return t.options.Count(row), t.options.Count(row), nil
}

func (t *plainTree) appendOption(_ context.Context, keys []byte, i int) ([]byte, bounds, error) {
	return t.appendTurn(append(keys, t.options.Code(t.first+i)...), t.mover.Opponent()), unknown, nil
}

// order sorts the options by their replies. In each it notes 1 + its row of the replies, unless
// there are too many to keep.
func (t *plainTree) order(ctx context.Context, open []option, keys []byte) error {
	if len(open) < 2 {
		return nil
	}
	offset := open[0].start
	codes := string(keys[offset:]) // one copy for all
	t.from = t.from[:0]
	for _, o := range open {
		t.from = append(t.from, graph.FromBinary(codes[o.start-offset:int(o.end-offset)-t.turnSize]))
	}
	for len(t.replies) < t.depth {
		t.replies = append(t.replies, graph.Options{})
	}
	replies := &t.replies[t.depth-1]
	if len(open) > batchSize {
		replies = &t.asked
	}
	if err := t.ranker.rank(ctx, t.from, t.mover, replies); err != nil {
		return err
	}
	t.open = append(t.open[:0], open...)
	for k, i := range t.ranker.order {
		o := &open[k]
		*o = t.open[i]
		if len(open) > batchSize {
			continue
		}
		o.note = int32(i + 1)
		o.known = o.known.intersect(t.obvious(replies, i, keys[o.start:o.end]))
	}
	return nil
}

// obvious returns the outcome of a position with no move, or with only one to itself.
func (t *plainTree) obvious(moves *graph.Options, row int, position []byte) bounds {
	switch count := moves.Count(row); {
	case count == 0 && t.ranker.misere:
		return exactly(solve.Win)
	case count == 0:
		return exactly(solve.Lose)
	case count == 1 && t.turnSize == 0 && bytes.Equal(moves.Binary(row), position):
		return exactly(solve.Draw)
	}
	return unknown
}

func (t *plainTree) pop() { t.depth-- }

func (t *plainTree) export(_ context.Context, to, key []byte) ([]byte, bool) {
	return append(to, key...), isPortable(t.rules, t.position(key))
}

func (*plainTree) restore(_ context.Context, exported []byte) ([]byte, error) { return exported, nil }

// isPortable reports whether a position means the same in every process. One that stands
// for a game is named in the order in which the games were met.
func isPortable(rules graph.Ruleset, code []byte) bool {
	if _, ok := rules.(*game.Catalog); ok {
		return false
	}
	embedder, ok := rules.(game.Embedder)
	return !ok || embedder.Embedded(graph.FromBinary(code)) == nil
}

package box

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/internal/packed"
)

// A source gives the options of nodes, by asking some rules about a batch of them.
type source struct {
	shape
	rules    graph.Ruleset
	splits   bool
	reversed bool // the rules are unmoves, so the options of a node are its predecessors
	noneEnds bool // the rules were found to have no move from None

	// The latest batch.
	asked   [2][]graph.Position // by the player to move
	answers [2]graph.Options    // likewise
	rows    graph.Relation
}

// endOfSum follows the parts of each option in a row, if the rules split.
const endOfSum = graph.NoNode

func newSource(rules graph.Ruleset, box graph.Position) (*source, error) {
	if e, ok := rules.(*graph.Explorer); ok {
		rules = e.Rules() // the explorer would keep the moves
	}
	s, err := newShape(box, rules.Impartial())
	return &source{shape: s, rules: rules, splits: graph.Splits(rules)}, err
}

// options returns a row of options for each of some nodes, valid until the next call.
func (s *source) options(ctx context.Context, nodes ...graph.Node) (graph.Relation, error) {
	if err := s.ask(ctx, nodes); err != nil {
		return graph.Relation{}, err
	}
	s.rows.First = append(s.rows.First[:0], 0)
	s.rows.To = s.rows.To[:0]
	var taken [2]int // of each player's answers
	for _, v := range nodes {
		player := s.player(v)
		if s.reversed {
			s.addPredecessors(player, taken[player])
		} else if err := s.addOptions(ctx, v, taken[player]); err != nil {
			return graph.Relation{}, err
		}
		taken[player]++
		s.rows.First = append(s.rows.First, uint32(len(s.rows.To)))
	}
	return s.rows, nil
}

// ask puts a batch to the rules, and keeps their answers.
func (s *source) ask(ctx context.Context, nodes []graph.Node) error {
	// The rules may keep a position, so these bytes are never used again.
	codes := make([]byte, 0, len(nodes)*(2+3*len(s.sides)))
	x := make([]int64, len(s.sides))
	for _, v := range nodes {
		codes = s.appendCode(codes, s.coordinates(x, int(v)>>(s.players-1)))
	}
	positions, err := graph.UnpackLabels(ctx, codes, len(nodes))
	if err != nil {
		return err
	}
	s.asked = [2][]graph.Position{s.asked[0][:0], s.asked[1][:0]}
	for i, v := range nodes {
		s.asked[s.player(v)] = append(s.asked[s.player(v)], positions.At(graph.Node(i)))
	}
	for player := range graph.Player(s.players) {
		from := s.asked[player]
		out := &s.answers[player]
		out.Reset()
		if len(from) == 0 {
			continue
		}
		if err := s.canonical(ctx, from); err != nil {
			return err
		}
		mover := player
		if s.reversed {
			mover = s.opponent(player)
		}
		if err := s.rules.Moves(ctx, mover, from, out); err != nil {
			return err
		}
		if out.Len() != len(from) {
			return fmt.Errorf("the rules gave %d answers for %d positions", out.Len(), len(from))
		}
	}
	return nil
}

// opponent returns who is to move after a player, and so also before.
func (s *source) opponent(player graph.Player) graph.Player {
	return player.Opponent() & graph.Player(s.players-1)
}

// canonical replaces each position by its representative.
func (s *source) canonical(ctx context.Context, positions []graph.Position) (err error) {
	switch rules := s.rules.(type) {
	case Symmetry:
		return rules.CanonicalAll(ctx, positions)
	case graph.Canonicalizer:
		for i := 0; i < len(positions) && err == nil; i++ {
			positions[i], err = rules.Canonical(ctx, positions[i])
		}
	}
	return err
}

// addPredecessors adds to the last row all of a player's i-th answer that is in the box.
func (s *source) addPredecessors(player graph.Player, i int) {
	answers := &s.answers[player]
	opponent := int(s.opponent(player))
	row := s.rows.To
	for k, end := answers.First(i), answers.First(i+1); k < end; k++ {
		if index, size := s.read(answers.Code(k)); size > 0 {
			row = append(row, graph.Node(index*s.players+opponent))
		}
	}
	s.rows.To = row
}

// addOptions adds to the last row the options of v, which are its player's i-th answer.
func (s *source) addOptions(ctx context.Context, v graph.Node, i int) error {
	codes := s.answers[s.player(v)].Binary(i)
	opponent := int(s.opponent(s.player(v)))
	row := s.rows.To
	parts := 0 // that are still to come in a sum; negative if the rules do not split
	for len(codes) > 0 {
		if s.splits && parts == 0 {
			count, size := packed.ReadHead(codes)
			parts = int(count)
			codes = codes[size:]
		} else {
			index, size := s.read(codes)
			w := graph.Node(index*s.players + opponent)
			if size == 0 {
				if err := s.allowNone(ctx, v, codes); err != nil {
					return err
				}
				w = s.none()
				size = 1
			}
			row = append(row, w)
			parts--
			codes = codes[size:]
		}
		if parts == 0 {
			row = append(row, endOfSum)
		}
	}
	s.rows.To = row
	return nil
}

// allowNone returns the error for a move from v out of the box, to the position that
// starts codes, unless that is None and a dead end.
func (s *source) allowNone(ctx context.Context, v graph.Node, codes []byte) error {
	if codes[0] == packed.None && !s.noneEnds {
		moves := 0
		for player := range graph.Player(s.players) {
			options, err := graph.OptionsOf(ctx, s.rules, player, graph.Position{})
			if err != nil {
				return err
			}
			moves += len(options)
		}
		s.noneEnds = moves == 0
	}
	if codes[0] == packed.None && s.noneEnds {
		return nil
	}
	outside := graph.FromBinary(codes[:packed.Size(codes)])
	return fmt.Errorf("the move from %v to %.200v leaves the box %v", s.At(v), outside, s.box())
}

package box

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/internal/packed"
)

// A source gives the options of nodes, by asking the rules about a batch.
type source struct {
	shape
	rules    graph.Ruleset
	splits   bool
	noneEnds bool // the rules were found to have no move from None

	answers [2]graph.Options // by player
	asked   [2][]graph.Position
	taken   [2]int // answers
	row     []graph.Node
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

func (s *source) player(v graph.Node) graph.Player { return graph.Player(int(v) & (s.players - 1)) }

// ask puts a batch to the rules. The same nodes then go, in order, to options.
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
	s.taken = [2]int{}
	for i, v := range nodes {
		s.asked[s.player(v)] = append(s.asked[s.player(v)], positions.At(graph.Node(i)))
	}
	for player, from := range s.asked {
		out := &s.answers[player]
		out.Reset()
		if len(from) == 0 {
			continue
		}
		if err := s.canonical(ctx, from); err != nil {
			return err
		}
		if err := s.rules.Moves(ctx, graph.Player(player), from, out); err != nil {
			return err
		}
		if out.Len() != len(from) {
			return fmt.Errorf("the rules gave %d answers for %d positions", out.Len(), len(from))
		}
	}
	return nil
}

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

// options returns those of the next node of the batch, valid until the next call.
func (s *source) options(ctx context.Context, v graph.Node) (_ []graph.Node, err error) {
	player := s.player(v)
	codes := s.answers[player].Binary(s.taken[player])
	row := s.row[:0]
	s.taken[player]++
	players, next := s.players, int(player.Opponent())&(s.players-1)
	for parts := 0; len(codes) > 0; {
		if s.splits && parts == 0 {
			count, size := packed.ReadHead(codes)
			parts = int(count)
			codes = codes[size:]
		} else if i, size := s.read(codes); size > 0 {
			parts = parts - 1
			codes = codes[size:]
			row = append(row, graph.Node(i*players+next))
		} else if err = s.allowNone(ctx, v, codes); err == nil {
			parts = parts - 1
			codes = codes[1:]
			row = append(row, s.none())
		} else {
			return nil, err
		}
		if parts == 0 {
			row = append(row, endOfSum)
		}
	}
	s.row = row
	return row, nil
}

// allowNone returns the error for a move from v out of the box, to the position that
// starts codes, unless that is None and a dead end.
func (s *source) allowNone(ctx context.Context, v graph.Node, codes []byte) error {
	if codes[0] == packed.None && !s.noneEnds {
		moves := 0
		for _, player := range graph.Players(s.rules.Impartial()) {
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
	return fmt.Errorf("the move from %v to %.200v leaves the box %v", s.At(v), s.outsider(v), s.shape)
}

// outsider returns the first option of v, or part of one, that may not be.
func (s *source) outsider(v graph.Node) graph.Position {
	for _, option := range s.answers[s.player(v)].Of(s.taken[s.player(v)] - 1) {
		parts := []graph.Position{option}
		if s.splits {
			parts, _ = option.Items()
		}
		for _, p := range parts {
			code, _ := p.AppendBinary(nil) // it cannot fail
			if _, size := s.read(code); size == 0 && (p != graph.Position{} || !s.noneEnds) {
				return p
			}
		}
	}
	return graph.Position{}
}

package payoff

import (
	"context"
	"math/big"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A subgame is one strong component, copied into small arrays. Its nodes are first the
// component's own, and then an exit for each move that leaves it, whose value is
// known. One subgame is loaded with each component in turn.
//
// Right always wins its endless play. If that is Left in the game, the subgame is the
// mirror image, with the players swapped and all that is paid negated. So the algorithms
// have only μ to find.
type subgame struct {
	game     *Game
	mirrored bool
	floor    Number  // what endless play pays, which no value is below
	horizon  float64 // 1/(1 − discount), or 0 without a discount

	nodes   []graph.Node   // of the game
	owners  []Owner        // of the component's own nodes
	moves   graph.Relation // in the game's order; an exit has none
	amounts []float64      // by move, as from [Game.appendFloats]
	choices []int32        // the index of each player's move among the options
	cyclic  bool
	plain   bool // whether a player's move is worth just the value that it leads to
	endless bool // whether the players can together stay in it for ever, without a discount

	bounds        []interval
	extrapolation extrapolation
	opposite      float64 // see [subgame.measureSigns]

	local  []graph.Node // scratch: the inverse of the component's own nodes, plus 1
	leaves []bool       // scratch
}

// newSubgame returns one that holds no component yet. It needs a zero for each node of the game.
// Subgames may share those, also at the same time if neither's component leads to the other's.
func newSubgame(g *Game, s side, local []graph.Node) *subgame {
	sub := &subgame{game: g, mirrored: s.winner == Left, floor: s.endless, local: local}
	if sub.mirrored {
		sub.floor = sub.floor.negative()
	}
	if g.isDiscounted() {
		sub.horizon = g.horizon()
	}
	return sub
}

// size returns the number of the component's own nodes.
func (s *subgame) size() int { return len(s.owners) }

// load copies a component, given bounds on the values of the game's nodes outside it.
func (s *subgame) load(ctx context.Context, meter *job.Meter, component []graph.Node, known func(graph.Node) interval) error {
	g := s.game
	moveCount := 0
	for _, v := range component {
		moveCount += len(g.moves.From(v))
	}
	if moveCount > cap(s.amounts) {
		if err := job.Reserve(ctx, 2*len(component)+moveCount, 64); err != nil {
			return err
		}
	}
	s.copyMoves(component)
	s.owners = s.owners[:0]
	s.choices = s.choices[:0]
	s.amounts = s.amounts[:0]
	s.cyclic = g.isCyclic(component)
	s.plain = s.horizon == 0
	for _, v := range component {
		s.addNode(v)
		if err := meter.Work(0, 4); err != nil {
			return err
		}
	}
	s.bounds = append(s.bounds[:0], make([]interval, s.size())...)
	for _, exit := range s.nodes[s.size():] {
		s.bounds = append(s.bounds, s.reflect(known(exit)))
	}
	s.endless = false
	if s.cyclic && s.horizon == 0 && !s.plainlyEnds() {
		_, count, err := s.trap(ctx, meter, s.moves)
		s.endless = count > 0
		return err
	}
	return nil
}

// copyMoves sets the nodes and the moves. Its loops are short, so that their cache misses overlap.
func (s *subgame) copyMoves(component []graph.Node) {
	nodes := append(s.nodes[:0], component...)
	first, to := append(s.moves.First[:0], 0), s.moves.To[:0]
	for i, v := range component {
		s.local[v] = graph.Node(i + 1)
		to = append(to, s.game.moves.From(v)...)
		first = append(first, uint32(len(to)))
	}
	for k, w := range to {
		to[k] = s.local[w] - 1
		if to[k] < 0 {
			to[k] = graph.Node(len(nodes))
			nodes = append(nodes, w)
			first = append(first, uint32(len(to)))
		}
	}
	for _, v := range component {
		s.local[v] = 0
	}
	s.nodes = nodes
	s.moves = graph.Relation{First: first, To: to}
}

// addNode copies the owner and the amounts of the game's node v.
func (s *subgame) addNode(v graph.Node) {
	g := s.game
	first := len(s.amounts)
	s.amounts = g.appendFloats(s.amounts, v)
	s.plain = s.plain && !g.pays(v)
	owner := g.owners[v]
	if s.mirrored && owner != Chance {
		owner = Left + Right - owner
		for k := first; k < len(s.amounts); k++ {
			s.amounts[k] = -s.amounts[k]
		}
	}
	s.owners = append(s.owners, owner)
	s.choices = append(s.choices, 0)
}

// reflect turns the bounds of the game into those of the subgame, and back.
func (s *subgame) reflect(b interval) interval {
	if s.mirrored {
		return b.negative()
	}
	return b
}

// reflectRat is reflect for a fraction.
func (s *subgame) reflectRat(x *big.Rat) *big.Rat {
	if s.mirrored {
		return new(big.Rat).Neg(x)
	}
	return x
}

// storeMoves writes the players' choices as the moves of the game's nodes.
func (s *subgame) storeMoves(moves []graph.Node) {
	for i, choice := range s.choices {
		v := s.nodes[i]
		moves[v] = s.game.moves.From(v)[choice]
	}
}

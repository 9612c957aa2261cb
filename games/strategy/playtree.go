package strategy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// A playState is a point in a play that follows the strategy.
type playState struct {
	game    game.Game
	machine machine
	toMove  graph.Player
	moves   int   // in the shortest play that leads here
	parent  int   // the index of the state before it in that play
	next    []int // the indices of the states after each move
}

type playStates []playState

// A playTree is the graph of the plays that follow a strategy, merged where they will go on alike.
// The strategy loses if it is stuck in some state. Otherwise it wins unless there is a cycle.
// It takes time linear in the states and their moves.
type playTree struct {
	strategy      *Strategy
	first         graph.Player
	limit, length int

	all   playStates // breadth first
	cutAt int        // the length of the plays that were cut off, if any were
	ends  bool       // whether the game is known to end
}

// How far a strategy on plays is followed in a game that is not known to end.
const (
	defaultLength = 100
	defaultPlays  = 20_000
	endingSearch  = 1 << 20 // positions in which to look for a proof that it ends
)

// judge returns the report on the plays in which t.first begins.
func (t *playTree) judge(ctx context.Context) (Report, error) {
	r := Report{Verdict: NonLosing, First: t.first}
	err := t.grow(ctx, func(i int, chatter *ChatterError) bool {
		r.Verdict = Losing
		r.Play = t.all.playTo(i)
		r.Chatter = chatter
		return false
	})
	switch {
	case err != nil:
		return Report{}, err
	case r.Verdict == Losing:
	case t.cutAt > 0:
		r.Length = t.cutAt
		r.Play = t.all.playTo(len(t.all) - 1)[:t.cutAt+1]
	default:
		r.Play = t.all.endlessPlay()
		if r.Play == nil {
			r = Report{Verdict: Winning}
		}
	}
	return r, nil
}

// grow finds the states, breadth first. It calls stuck at each where the strategy has no move, and
// stops if that returns false.
func (t *playTree) grow(ctx context.Context, stuck func(i int, chatter *ChatterError) bool) error {
	type identity struct {
		game, memory string
		toMove       graph.Player
	}
	s := t.strategy
	t.all = playStates{{game: s.game, machine: s.start, toMove: t.first, parent: -1}}
	index := map[identity]int{{s.game.Key(), s.start.memory(), t.first}: 0}
	meter := job.Start(ctx, "verifying", "positions")
	for i := 0; i < len(t.all); i++ {
		now := t.all[i]
		ours := t.all[i].toMove == s.role.Side(t.first)
		if i > 0 && now.moves > t.all[i-1].moves {
			if cut, err := t.cutsAt(ctx, now.moves); cut || err != nil {
				return err
			}
		}
		options, after, err := now.successors(ctx, ours)
		chatter, chatters := errors.AsType[*ChatterError](err)
		if chatters || err == nil && ours && len(options) == 0 {
			if !stuck(i, chatter) {
				return nil
			}
			continue
		}
		if err == nil && len(t.all) > t.limit {
			err = &graph.LimitError{Limit: t.limit}
		}
		if err == nil {
			err = meter.Step(1)
		}
		if err != nil {
			return meter.Explain(err)
		}
		memory := after.memory()
		for _, option := range options {
			id := identity{option.Key(), memory, now.toMove.Opponent()}
			if _, met := index[id]; !met {
				index[id] = len(t.all)
				t.all = append(t.all, playState{game: option, machine: after, toMove: id.toMove, moves: now.moves + 1, parent: i})
			}
			t.all[i].next = append(t.all[i].next, index[id])
		}
	}
	return nil
}

// cutsAt reports whether to stop before the plays of so many moves. It is called once it is known
// that some play is that long, and that the strategy loses no shorter one.
func (t *playTree) cutsAt(ctx context.Context, moves int) (cut bool, err error) {
	switch {
	case t.length > 0:
		cut = moves > t.length
	case t.strategy.onPlays && !t.ends && moves > 1 && (moves > defaultLength || len(t.all) > defaultPlays):
		t.ends, err = ends(ctx, t.strategy.game)
		cut = !t.ends
	}
	if cut {
		t.cutAt = moves - 1
	}
	return cut, err
}

// ends reports whether every alternating play of g is found to end.
func ends(ctx context.Context, g game.Game) (bool, error) {
	turns, err := game.Turns(ctx, g, endingSearch)
	if _, large := errors.AsType[*graph.LimitError](err); large {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	_, acyclic, err := turns.Postorder(ctx)
	return acyclic, err
}

// successors returns all the opponent's moves, or the strategy's one move once that is seen to
// be legal. It also returns the machine afterwards.
func (m playState) successors(ctx context.Context, ours bool) ([]game.Game, machine, error) {
	options, err := m.game.Options(ctx, m.toMove)
	if !ours || err != nil {
		return options, m.machine, err
	}
	reply, after, err := m.machine.respond(ctx, arrival(m.game, m.moves), m.toMove)
	own := reply.to
	if own == nil || err != nil {
		return nil, nil, err
	}
	if !contains(options, own) {
		return nil, nil, fmt.Errorf("the strategy moves from %s to %s, which %v cannot", brief(m.game), brief(own), m.toMove)
	}
	return []game.Game{own}, after, nil
}

// playTo returns the shortest play that leads to state i.
func (all playStates) playTo(i int) []game.Game {
	var play []game.Game
	for ; i >= 0; i = all[i].parent {
		play = append(play, all[i].game)
	}
	slices.Reverse(play)
	return play
}

// endlessPlay returns a play that ends where it has been before, if there is one.
// It is a depth-first search, which uses up the lists of next states.
func (all playStates) endlessPlay() []game.Game {
	const unmet, onPath, done = 0, 1, 2
	state := make([]uint8, len(all))
	path := []int{0}
	state[0] = onPath
	for len(path) > 0 {
		i := path[len(path)-1]
		if len(all[i].next) == 0 {
			state[i] = done
			path = path[:len(path)-1]
			continue
		}
		j := all[i].next[0]
		all[i].next = all[i].next[1:]
		switch state[j] {
		case unmet:
			state[j] = onPath
			path = append(path, j)
		case onPath:
			var play []game.Game
			for _, k := range append(path, j) {
				play = append(play, all[k].game)
			}
			return play
		}
	}
	return nil
}

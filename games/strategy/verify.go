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

// A Verdict says how good a strategy is against the best opponent.
type Verdict uint8

// The verdicts, from worst to best.
const (
	Losing Verdict = iota
	NonLosing
	Winning
)

// String returns "losing", "non-losing" or "winning".
func (v Verdict) String() string { return [...]string{"losing", "non-losing", "winning"}[v] }

// A Report is a verdict with the play that shows why it is not better.
type Report struct {
	Verdict Verdict

	// Play, which First begins, follows the strategy. It is a shortest that ends
	// with the strategy stuck, or else one whose last game has come round again, or
	// nil for a winning strategy.
	Play    []game.Game
	First   graph.Player
	Chatter *ChatterError // if that is why the strategy is stuck

	// If Length is not 0, no play was followed for more moves than that. The verdict is
	// then NonLosing, but holds only so far, and Play is one that was cut off.
	Length int
}

// Verify plays s against every reply, with either side starting if s is for both.
// More than limit positions are a [*graph.LimitError].
//
// No state of a strategy on plays comes round again. So unless the game ends, that
// is followed for 100 moves, or until there are 20,000 plays: see [Report.Length].
func Verify(ctx context.Context, s *Strategy, limit int) (Report, error) {
	return VerifyUpTo(ctx, s, limit, 0)
}

// VerifyUpTo is [Verify] on the plays of at most length moves, if that is not 0.
func VerifyUpTo(ctx context.Context, s *Strategy, limit, length int) (Report, error) {
	worst := Report{Verdict: Winning}
	for _, first := range s.firsts() {
		t := playTree{strategy: s, first: first, limit: limit, length: length}
		r, err := t.judge(ctx)
		switch {
		case err != nil || r.Verdict == Losing:
			return r, err
		case r.Verdict < worst.Verdict || shorter(worst.Length, r.Length) != worst.Length:
			worst = r
		}
	}
	return worst, nil
}

// shorter returns the lesser of two lengths, of which 0 is no bound.
func shorter(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

// FindChatter looks through at most limit positions for a play after which a
// composite chatters, and returns it with the [*ChatterError].
func FindChatter(ctx context.Context, s *Strategy, limit int) ([]game.Game, error) {
	r, err := Verify(ctx, s, limit)
	if _, cutOff := errors.AsType[*graph.LimitError](err); cutOff {
		return nil, nil
	}
	if r.Chatter != nil {
		return r.Play, r.Chatter
	}
	return nil, err
}

// A moment is a point in a play that follows the strategy.
type moment struct {
	game    game.Game
	machine machine
	toMove  graph.Player
	moves   int // in the shortest play that leads here
	parent  int
	next    []int
}

type moments []moment

// A playTree is the plays that follow a strategy, merged where they will go on alike.
type playTree struct {
	strategy      *Strategy
	first         graph.Player
	limit, length int

	all   moments // breadth first
	cutAt int     // the length of the plays that were cut off, if any were
	ends  bool    // whether the game is known to end
}

// How far a strategy on plays is followed in a game that is not known to end.
const (
	defaultLength = 100
	defaultPlays  = 20_000
	endingSearch  = 1 << 20 // positions in which to look for a proof that it ends
)

func (t *playTree) judge(ctx context.Context) (Report, error) {
	r := Report{Verdict: NonLosing, First: t.first}
	err := t.grow(ctx, func(i int, chatter *ChatterError) bool {
		r.Verdict, r.Play, r.Chatter = Losing, t.all.playTo(i), chatter
		return false
	})
	switch {
	case err != nil:
		return Report{}, err
	case r.Verdict == Losing:
	case t.cutAt > 0:
		r.Length, r.Play = t.cutAt, t.all.playTo(len(t.all) - 1)[:t.cutAt+1]
	default:
		r.Play = t.all.endlessPlay()
		if r.Play == nil {
			r = Report{Verdict: Winning}
		}
	}
	return r, nil
}

// grow finds the moments. It calls stuck at each where the strategy has no move, and
// stops if that returns false.
func (t *playTree) grow(ctx context.Context, stuck func(i int, chatter *ChatterError) bool) error {
	type identity struct {
		game, memory string
		toMove       graph.Player
	}
	s := t.strategy
	t.all = moments{{game: s.game, machine: s.start, toMove: t.first, parent: -1}}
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
		if chatter, ok := errors.AsType[*ChatterError](err); ok || err == nil && ours && len(options) == 0 {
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
				t.all = append(t.all, moment{game: option, machine: after, toMove: id.toMove, moves: now.moves + 1, parent: i})
			}
			t.all[i].next = append(t.all[i].next, index[id])
		}
	}
	return nil
}

// cutsAt decides whether to stop, once it is known that the strategy does not lose in
// fewer than so many moves, and that some play is that long.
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
	} else if err != nil {
		return false, err
	}
	_, acyclic, err := turns.Postorder(ctx)
	return acyclic, err
}

// successors returns all the opponent's moves, or our one once it is seen to be legal.
func (m moment) successors(ctx context.Context, ours bool) ([]game.Game, machine, error) {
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

func (all moments) playTo(i int) []game.Game {
	var play []game.Game
	for ; i >= 0; i = all[i].parent {
		play = append(play, all[i].game)
	}
	slices.Reverse(play)
	return play
}

// endlessPlay returns a play that ends where it has been before, if there is one.
// It is a depth-first search, which uses up the lists of next moments.
func (all moments) endlessPlay() []game.Game {
	const unmet, onPath, done = 0, 1, 2
	state := make([]uint8, len(all))
	path := []int{0}
	for state[0] = onPath; len(path) > 0; {
		i := path[len(path)-1]
		if len(all[i].next) == 0 {
			state[i], path = done, path[:len(path)-1]
			continue
		}
		j := all[i].next[0]
		all[i].next = all[i].next[1:]
		switch state[j] {
		case unmet:
			state[j], path = onPath, append(path, j)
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

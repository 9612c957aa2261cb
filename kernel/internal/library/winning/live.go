package winning

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
	"hypergame/viz/play"
)

// maxOptions is the most options of one turn that a live board lists.
const maxOptions = 20_000

// liveAdvice says how to play on a live board, where its page has been lost.
const liveAdvice = "run the notebook in JupyterLab: the game is too large for a page to hold."

// liveBoard returns a board whose page holds only the start, and asks the kernel for
// the rest. Nothing is solved until it does.
func (m match) liveBoard(ctx context.Context, o oracle) (*boardValue, error) {
	solver := &liveSolver{match: m, table: o, numbers: map[string]int{}}
	start, err := solver.Excerpt(ctx, solver.number(m.start), m.blank.First)
	if err != nil {
		return nil, err
	}
	id := rand.Text()
	page, err := play.LiveHTML(ctx, start, id)
	if err != nil {
		return nil, explainTooLarge(err)
	}
	session := cell.From(ctx)
	answer := func(ctx context.Context, question json.RawMessage, front repl.Frontend) (answer json.RawMessage, err error) {
		err = session.Callback(ctx, front, func() error {
			answer, err = play.Answer(session.Context(), solver, question)
			return explainTooLarge(err)
		})
		return answer, err
	}
	board := m.newBoard(page, start.States[0], liveAdvice)
	board.service = &repl.Service{ID: id, Answer: answer}
	return board, nil
}

// explainTooLarge adds to [play.ErrTooLarge] that even a single turn does not fit in a page.
func explainTooLarge(err error) error {
	if errors.Is(err, play.ErrTooLarge) {
		return fmt.Errorf("even with one position and its options at a time, %w; use best_move and playout", err)
	}
	return err
}

// An oracle knows the outcomes and the best moves of some games.
type oracle interface {
	Outcome(ctx context.Context, g game.Game, play analysis.Play) (solve.Outcome, error)
	BestMove(ctx context.Context, g game.Game, play analysis.Play) (game.Game, error)
}

// A liveSolver is the [play.Solver] of a live board. It holds no play in progress, only
// the states that it has numbered, so any number of pages can share it.
type liveSolver struct {
	match
	table   oracle         // nil to use the session's analyzer
	games   []game.Game    // by number
	numbers map[string]int // by key
}

func (s *liveSolver) oracle(ctx context.Context) oracle {
	if s.table != nil {
		return s.table
	}
	return core.Analyzer(ctx)
}

// number returns the number of the state of g, which it assigns on first use.
func (s *liveSolver) number(g game.Game) int {
	key := g.Key()
	n, ok := s.numbers[key]
	if !ok {
		n = len(s.games)
		s.numbers[key] = n
		s.games = append(s.games, g)
	}
	return n
}

func (s *liveSolver) game(state int) (game.Game, error) {
	if state < 0 || state >= len(s.games) {
		return nil, fmt.Errorf("this board has no position number %d", state)
	}
	return s.games[state], nil
}

// mover returns the player for a side. Left stands for both in an impartial game.
func (s *liveSolver) mover(side play.Side) graph.Player {
	if !s.blank.Partizan {
		return graph.Left
	}
	return playerOf(side)
}

// Excerpt implements [play.Solver]. For [play.Neither] it lists the options of both sides.
func (s *liveSolver) Excerpt(ctx context.Context, state int, side play.Side) (play.Excerpt, error) {
	g, err := s.game(state)
	if err != nil {
		return play.Excerpt{}, err
	}
	e := play.Excerpt{Game: s.blank}
	e.First = side
	var games []game.Game
	indices := map[int]int{} // in e, by number
	indexOf := func(g game.Game) int {
		number := s.number(g)
		if _, ok := indices[number]; !ok {
			indices[number] = len(games)
			games = append(games, g)
			e.Numbers = append(e.Numbers, number)
			e.States = append(e.States, play.State{Label: s.label(ctx, g)})
		}
		return indices[number]
	}
	e.Start = indexOf(g)
	for _, player := range firstMovers(e.Game) {
		options, err := g.Options(ctx, player)
		if err != nil {
			return play.Excerpt{}, err
		}
		if len(options) > maxOptions {
			return play.Excerpt{}, fmt.Errorf("%s has %s options, and a board can list %s: use best_move and playout",
				game.Brief(g, 60), job.Count(len(options)), job.Count(maxOptions))
		}
		listed := core.Map(options, indexOf)
		turnOf(&e.States[e.Start], player).Options = listed
	}
	err = addBoards(ctx, &e.Game, games)
	return e, err
}

// label returns the label of a state, with its priority if it has one. A missing priority is no
// error here: only states on endless plays need one, and the solver reports those.
func (s *liveSolver) label(ctx context.Context, g game.Game) string {
	if s.convention.Parity == nil {
		return stateLabel(g)
	}
	note, _ := s.priorityNote(ctx, g)
	return stateLabel(g) + note
}

// Move implements [play.Solver].
func (s *liveSolver) Move(ctx context.Context, state int, side play.Side) (int, error) {
	g, err := s.game(state)
	if err != nil {
		return 0, err
	}
	player := s.mover(side)
	options, err := g.Options(ctx, player)
	if err != nil || len(options) == 0 {
		return play.NoMove, err
	}
	if len(options) == 1 { // which needs no search
		return s.number(options[0]), nil
	}
	best, err := s.oracle(ctx).BestMove(ctx, g, s.withMover(player))
	if err != nil {
		return 0, err
	}
	if best == nil || !slices.Contains(core.Map(options, game.Game.Key), best.Key()) {
		return 0, fmt.Errorf("the move found from %s is not among its options (a fault in hypergame itself)", game.Brief(g, 60))
	}
	return s.number(best), nil
}

// Outcome implements [play.Solver].
func (s *liveSolver) Outcome(ctx context.Context, state int, side play.Side) (play.Outcome, error) {
	g, err := s.game(state)
	if err != nil {
		return "", err
	}
	outcome, err := s.oracle(ctx).Outcome(ctx, g, s.withMover(s.mover(side)))
	return play.Outcome(outcome.String()), err
}

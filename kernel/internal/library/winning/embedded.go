package winning

import (
	"context"
	"errors"
	"math/rand/v2"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz/play"
)

// embeddedBoard solves the whole game and puts it in a page. The error wraps
// [play.ErrTooLarge] if it does not fit.
func (m match) embeddedBoard(ctx context.Context) (*boardValue, error) {
	if err := m.probeSize(ctx); err != nil {
		return nil, err
	}
	catalog := game.NewCatalog(m.start.Impartial())
	reached, err := m.explore(ctx, catalog)
	if err != nil {
		return nil, err
	}
	solved, games, err := m.solve(ctx, reached, catalog)
	if err != nil {
		return nil, err
	}
	if err := addBoards(ctx, &solved, games); err != nil {
		return nil, err
	}
	for i, g := range games {
		state := &solved.States[i]
		if solved.Parity && min(state.Left.Depth, state.Right.Depth) < 0 { // priorities matter only where play is endless
			note, err := m.priorityNote(ctx, g)
			if err != nil {
				return nil, err
			}
			state.Label += note
		}
	}
	page, err := play.HTML(ctx, solved)
	if err != nil {
		return nil, err
	}
	board := m.newBoard(page, solved.States[0], core.ExportAdvice)
	board.states = len(solved.States)
	return board, nil
}

// probeSize returns [play.ErrTooLarge] if it quickly finds more turns than a page can hold, where a
// turn is a game with a player to move. Otherwise the game may or may not fit.
//
// A breadth-first search would be slow at that, because it reaches each turn once for every move
// that leads to it. This search expands a random turn of its frontier. In a large game those lie
// far apart, so nearly every move finds a new turn. It gives up when that stops being so, which
// bounds its cost by a few moves for each turn that it finds.
func (m match) probeSize(ctx context.Context) error {
	const movesPerTurn = 3
	type turn struct {
		game   game.Game
		player graph.Player
	}
	var frontier []turn
	seen := [2]map[string]bool{{}, {}} // the keys of games, by player
	count := 0
	visit := func(t turn) {
		if key := t.game.Key(); !seen[t.player][key] {
			seen[t.player][key] = true
			frontier = append(frontier, t)
			count++
		}
	}
	for _, player := range firstMovers(m.blank) {
		visit(turn{m.start, player})
	}
	random := rand.New(rand.NewPCG(1, 1))
	meter := job.Start(ctx, "exploring", "positions")
	for moves := 0; len(frontier) > 0 && moves <= movesPerTurn*count; {
		i := random.IntN(len(frontier))
		last := len(frontier) - 1
		from := frontier[i]
		frontier[i] = frontier[last]
		frontier = frontier[:last]

		options, err := from.game.Options(ctx, from.player)
		if err != nil {
			return meter.Explain(err)
		}
		next := graph.Left
		if m.blank.Partizan {
			next = from.player.Opponent()
		}
		for _, option := range options {
			visit(turn{option, next})
			if count > play.MaxStates {
				return play.ErrTooLarge
			}
		}
		moves += len(options)
		if err := meter.Step(1); err != nil {
			return err
		}
	}
	return nil
}

// explore returns the graph of all the turns that play can reach.
func (m match) explore(ctx context.Context, catalog *game.Catalog) (*graph.Graph, error) {
	var rules graph.Ruleset = &moveLimited{catalog, play.MaxMoves}
	start := catalog.Label(m.start)
	starts := []graph.Position{start}
	if m.blank.Partizan {
		rules = graph.Turns(rules)
		starts = core.Map(firstMovers(m.blank), func(player graph.Player) graph.Position { return graph.TurnPosition(start, player) })
	}
	reached, err := graph.NewExplorer(rules).Explore(ctx, starts, play.MaxStates)
	if _, tooMany := errors.AsType[*graph.LimitError](err); tooMany {
		return nil, play.ErrTooLarge
	}
	return reached, err
}

// solve returns the states of a graph of turns, without their boards, and the game at each.
func (m match) solve(ctx context.Context, reached *graph.Graph, catalog *game.Catalog) (solved play.Game, games []game.Game, err error) {
	s, err := solve.Graph(ctx, reached, m.convention.Misere)
	if err != nil {
		return solved, nil, err
	}
	outcome, move := s.Outcome, s.Move
	if m.convention.Parity != nil {
		outcomes, moves, err := m.convention.Parity.Solve(ctx, s, catalog)
		if err != nil {
			return solved, nil, err
		}
		outcome = func(v graph.Node) solve.Outcome { return outcomes[v] }
		move = func(v graph.Node) graph.Node { return moves[v] }
	}

	solved = m.blank
	index := map[graph.Position]int{}
	stateOf := func(v graph.Node) (int, graph.Player) {
		p := reached.Position(v)
		toMove := graph.Left
		if solved.Partizan {
			p, toMove, _ = graph.SplitTurn(p)
		}
		if _, ok := index[p]; !ok {
			index[p] = len(games)
			games = append(games, catalog.Game(p))
			solved.States = append(solved.States, play.State{Label: stateLabel(catalog.Game(p))})
		}
		return index[p], toMove
	}
	meter := job.Start(ctx, "writing the board", "positions")
	for v := range graph.Node(reached.Len()) {
		i, toMove := stateOf(v)
		turn := play.Turn{Outcome: play.Outcome(m.withMover(toMove).Judge(outcome(v)).String())}
		turn.Depth, _ = s.Depth(v)
		best := move(v)
		for _, w := range reached.Relation(graph.Left).From(v) {
			option, _ := stateOf(w)
			turn.Options = append(turn.Options, option)
			if w == best {
				turn.Best = option
			}
		}
		*turnOf(&solved.States[i], toMove) = turn
		if err := meter.Step(1); err != nil {
			return solved, nil, err
		}
	}
	return solved, games, nil
}

// moveLimited wraps a ruleset, and fails with [play.ErrTooLarge] once that has returned too many
// moves.
type moveLimited struct {
	graph.Ruleset
	moves int // how many more are allowed
}

func (r *moveLimited) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for i := range from {
		if err := r.Ruleset.Moves(ctx, player, from[i:i+1], out); err != nil {
			return err
		}
		r.moves -= len(out.Of(out.Len() - 1))
		if r.moves < 0 {
			return play.ErrTooLarge
		}
	}
	return nil
}

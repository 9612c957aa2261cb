package analysis

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/solve"
)

// A search explores alternating play from one game, ever further.
type search struct {
	game     game.Game
	play     Play
	arena    arena
	explorer *graph.Explorer // of the arena, or of its turns
	store    *memo.Store     // for the latest search of these rules; may be nil
}

// An arena is a ruleset whose positions stand for games.
type arena interface {
	graph.Ruleset
	locate(game.Game) graph.Position
	parts(graph.Position) []game.Game
}

func newSearch(g game.Game, play Play) *search {
	s := &search{game: g, play: play}
	if ruled, ok := g.(game.Ruled); ok && !ruled.Splits() {
		s.arena, s.explorer, s.store = ruledArena{ruled.Rules}, ruled.Rules, ruled.Rules.Memo()
	} else {
		s.arena = &bag{impartial: g.Impartial(), numbers: map[string]int64{}, allowed: math.Inf(1)}
		s.explorer = graph.NewExplorer(s.arena)
	}
	if !g.Impartial() {
		s.explorer = s.explorer.Turns()
	}
	return s
}

func (s *search) position(g game.Game, toMove graph.Player) graph.Position {
	if s.arena.Impartial() {
		return s.arena.locate(g)
	}
	return graph.TurnPosition(s.arena.locate(g), toMove)
}

// allow bounds the work that s may have done in all, if it is on a sum.
func (s *search) allow(work float64) {
	if b, ok := s.arena.(*bag); ok {
		b.allowed = work
	}
}

// run looks at the options of n positions.
func (s *search) run(q *query, n int, e effort) (verdict, error) {
	start := s.position(s.game, s.play.First)
	if n == firstLimit && !e.afresh {
		if v, err := s.recall(q, start, e.forMove); err != nil || v.outcome != solve.Unknown {
			return v, err
		}
	}
	part, err := s.explorer.Search(q.ctx, []graph.Position{start}, n)
	if err != nil {
		return verdict{}, err
	}
	proof, err := solve.Part(q.ctx, part, n, s.play.Misere)
	if err != nil {
		return verdict{}, err
	}
	q.explored = proof.Known()
	if s.store != nil && proof.Outcome(0) != solve.Unknown {
		s.store.Put(searchKey{s.play.Misere}, proof)
	}
	return s.verdict(q, proof, 0), nil
}

// recall settles a position by the latest proof for these rules, if it can.
func (s *search) recall(q *query, p graph.Position, forMove bool) (verdict, error) {
	if s.store == nil {
		return verdict{}, nil
	}
	proof, ok := memo.Load[*solve.Partial](s.store, searchKey{s.play.Misere})
	if !ok {
		return verdict{}, nil
	}
	find := func(p graph.Position) (v verdict, err error) {
		node, err := proof.Graph().Labels().Find(q.ctx, p)
		if node != graph.NoNode {
			v = s.verdict(q, proof, node)
		}
		return v, err
	}
	if v, err := find(p); v.outcome != solve.Unknown || err != nil || forMove {
		return v, err
	}
	proved := func(p graph.Position) (solve.Outcome, bool, error) {
		v, err := find(p)
		return v.outcome, v.outcome != solve.Unknown, err
	}
	outcome, _, err := infer(q.ctx, s.explorer, inferredKey{s.play.Misere}, p, proof.Known(), proved, func(options []solve.Outcome) solve.Outcome {
		if len(options) == 0 {
			return outcomeAtDepth(0, s.play.Misere)
		}
		return solve.Win + solve.Lose - slices.Min(options)
	})
	return verdict{outcome: outcome}, err
}

func (s *search) verdict(q *query, proof *solve.Partial, v graph.Node) verdict {
	return verdict{proof.Outcome(v), func() (game.Game, error) {
		w := proof.Move(v)
		if w == graph.NoNode {
			return nil, nil
		}
		if proof.Outcome(v) == solve.Win && !proof.Complete() {
			if err := s.plan(q, proof, v); err != nil {
				return nil, err
			}
		}
		return q.optionNamed(s.game, s.play, s.name(proof.Graph().Position(w)))
	}}
}

// plan remembers the winning strategy from v. A search that was cut off need not
// have found the quickest win, so a new one from each position could lead round
// in a circle. Plans are never replaced, and so lead only to themselves or to
// older ones.
func (s *search) plan(q *query, proof *solve.Partial, v graph.Node) error {
	part, plans := proof.Graph(), map[string]string{}
	for todo := []graph.Node{v}; len(todo) > 0; todo = todo[1:] {
		if q.ctx.Err() != nil {
			return context.Cause(q.ctx)
		}
		from, w := s.name(part.Position(todo[0])), proof.Move(todo[0])
		if w != graph.NoNode && q.plans[from] == "" && plans[from] == "" {
			plans[from] = s.name(part.Position(w))
			todo = append(todo, part.Relation(graph.Left).From(w)...)
		}
	}
	if q.plans == nil {
		q.plans = map[string]string{}
	}
	maps.Copy(q.plans, plans)
	return nil
}

// name is nameOf for a position of the search.
func (s *search) name(p graph.Position) string {
	play := s.play
	if !s.arena.Impartial() {
		p, play.First, _ = graph.SplitTurn(p)
	}
	return nameOf(s.arena.parts(p), play)
}

// nameOf identifies a sum, up to the order of its parts, with whose turn it is.
func nameOf(parts []game.Game, play Play) string {
	keys, turn := make([]string, len(parts)), ""
	for i, part := range parts {
		keys[i] = fmt.Sprint(len(part.Key()), ":", part.Key())
		if !part.Impartial() {
			turn = play.First.String()
		}
	}
	slices.Sort(keys)
	return fmt.Sprint(play.Misere, turn, " ", strings.Join(keys, ""))
}

// optionNamed returns the option of g with a name from nameOf.
func (q *query) optionNamed(g game.Game, play Play, name string) (game.Game, error) {
	options, err := g.Options(q.ctx, play.First)
	if err != nil {
		return nil, err
	}
	for _, option := range options {
		if nameOf(leaves(option), play.Next()) == name {
			return option, nil
		}
	}
	return nil, fmt.Errorf("the options of %s have changed", game.Brief(g, 60))
}

// leaves returns the parts of all that plays as a sum in some games.
func leaves(games ...game.Game) []game.Game {
	var all []game.Game
	for _, g := range games {
		if isSum(g) {
			all = append(all, leaves(game.Parts(g)...)...)
		} else {
			all = append(all, g)
		}
	}
	return all
}

type ruledArena struct{ *graph.Explorer }

func (ruledArena) locate(g game.Game) graph.Position { return g.Position() }

func (a ruledArena) parts(p graph.Position) []game.Game {
	return []game.Game{game.Ruled{Rules: a.Explorer, At: p}}
}

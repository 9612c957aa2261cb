package certificate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"hypergame/games/analysis"
	"hypergame/games/conway"
	"hypergame/games/enumerate"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
)

// A Distinction shows that g ≥ h fails: when First begins, Left fares worse in g + Z
// than in h + Z.
type Distinction struct {
	Z        game.Game
	First    graph.Player
	Outcomes [2]solve.Outcome // for First, of g + Z and of h + Z
}

// Distinguish returns nil if g ≥ h, and otherwise a small game that shows why not.
//
// If the onsides are out of order and h's is a stopper, its negative does: Left survives
// h + z by copying, and an endless play in z alone is impossible. Likewise the negative
// of g's offside. For a side that is no stopper there is only a search, which may fail.
func Distinguish(ctx context.Context, a *analysis.Analyzer, g, h game.Game) (*Distinction, error) {
	if holds, err := a.AtLeast(ctx, g, h); holds || err != nil {
		return nil, err
	}
	s := &search{ctx: ctx, analyzer: a, games: [2]game.Game{g, h}, meter: job.Start(ctx, "distinguishing", "games")}
	for _, stage := range []func() error{s.tryNegativeValue, s.trySmall, s.trySides, s.tryNegatives, s.tryUnrolled} {
		if err := stage(); err != nil {
			return nil, s.meter.Explain(err)
		}
		if s.found != nil {
			if err := s.shrink(); err != nil {
				return nil, s.meter.Explain(err)
			}
			return s.found, s.confirm()
		}
	}
	return nil, errors.New("g >= h fails, but no game was found that shows it: a side of one of them is no stopper")
}

// A search tries candidates for Z until one does.
type search struct {
	ctx      context.Context
	analyzer *analysis.Analyzer
	meter    *job.Meter
	games    [2]game.Game
	found    *Distinction
}

// try keeps the first of the candidates that distinguishes the games.
func (s *search) try(candidates ...game.Game) error {
	for _, z := range candidates {
		for _, first := range []graph.Player{graph.Right, graph.Left} {
			d := &Distinction{Z: z, First: first}
			for i, g := range s.games {
				sum, err := game.Add(g, z)
				if err == nil {
					d.Outcomes[i], err = s.analyzer.Outcome(s.ctx, sum, analysis.Play{First: first})
				}
				if err != nil {
					return err
				}
			}
			if d.Outcomes[0] != d.Outcomes[1] && (d.Outcomes[0] < d.Outcomes[1]) == (first == graph.Left) {
				s.found = d
				return nil
			}
		}
		if err := s.meter.Step(1); err != nil {
			return err
		}
	}
	return nil
}

// smallGame is the most positions that count as few.
const smallGame = 1 << 14

// tryNegativeValue serves a large game that is compared with a value that ends. It may
// be infinite, and then no other sum with it is sure to have an outcome that can be found.
func (s *search) tryNegativeValue() error {
	for i, g := range s.games {
		if c, ok := g.(game.Canonical); ok && c.Value.Ends() {
			_, err := game.Explore(s.ctx, s.games[1-i], smallGame)
			if err != nil && s.ctx.Err() == nil {
				return s.try(game.Neg(g))
			}
			return err
		}
	}
	return nil
}

// smallValues are those born by day 2, and then those of two positions that do not end.
var smallValues = sync.OnceValues(func() (values []game.Game, err error) {
	ctx := context.Background()
	born, err := enumerate.Born(ctx, 2)
	if err != nil {
		return nil, err
	}
	for _, v := range born {
		values = append(values, game.Canonical{Value: v})
	}
	games, err := enumerate.Hypergames(ctx, 2, false)
	var a analysis.Analyzer
	for _, g := range games {
		v, err := a.Value(ctx, g)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(values, func(w game.Game) bool { return w.Key() == v.Key() }) {
			values = append(values, v)
		}
	}
	return values, err
})

// trySmall tries the small values.
func (s *search) trySmall() error {
	values, err := smallValues()
	if err != nil {
		return err
	}
	return s.try(values...)
}

// trySides tries the negatives of g's offside and of h's onside, the shorter first.
func (s *search) trySides() error {
	var candidates []game.Game
	for i, g := range s.games {
		sides, err := s.analyzer.Sides(s.ctx, g)
		if s.ctx.Err() != nil || job.OverBudget(err) {
			return cmp.Or(err, context.Cause(s.ctx))
		}
		// A game too large to have its sides found is left to the later stages.
		if side := [2]*conway.Value{sides.Off, sides.On}[i]; side != nil && err == nil {
			candidates = append(candidates, game.Canonical{Value: side.Neg()})
		}
	}
	slices.SortStableFunc(candidates, func(y, z game.Game) int { return length(y) - length(z) })
	return s.try(candidates...)
}

// tryNegatives succeeds if Right can end g − h with a win.
func (s *search) tryNegatives() error { return s.try(game.Neg(s.games[1]), game.Neg(s.games[0])) }

// maxUnrolled is the most moves for which a game is unrolled.
const maxUnrolled = 64

// tryUnrolled tries −g and −h cut off by on or off after ever more moves.
func (s *search) tryUnrolled() error {
	type unrolling struct {
		graph  *graph.Graph
		values []*conway.Value // by node
	}
	var all []unrolling
	for _, g := range s.games {
		reached, err := game.Explore(s.ctx, game.Neg(g), graph.MaxNodes)
		if err != nil {
			return err
		}
		for _, end := range []*conway.Value{conway.On(), conway.Off()} {
			all = append(all, unrolling{reached, slices.Repeat([]*conway.Value{end}, reached.Len())})
		}
	}
	var c conway.Calculator
	for i := 0; i < maxUnrolled*len(all) && s.found == nil; i++ {
		u := &all[i%len(all)]
		before := slices.Clone(u.values)
		for v := range u.values {
			var options [2][]*conway.Value
			for player := range options {
				for _, w := range u.graph.Relation(graph.Player(player)).From(graph.Node(v)) {
					options[player] = append(options[player], before[w])
				}
			}
			var err error
			if u.values[v], err = c.Make(s.ctx, options[graph.Left], options[graph.Right]); err != nil {
				return err
			}
		}
		if err := s.try(game.Canonical{Value: u.values[0]}); err != nil {
			return err
		}
	}
	return nil
}

// length is that of a game's notation, as far as that is worth knowing.
func length(g game.Game) int { return len(game.Brief(g, 1<<12)) }

// shrink replaces a value by one of its options, or by itself without one, for as long
// as that is shorter to write and still distinguishes.
func (s *search) shrink() error {
	var before *Distinction
	for s.found != before {
		before = s.found
		z, ok := before.Z.(game.Canonical)
		if !ok {
			return nil
		}
		if _, _, _, isAtom := z.Value.Atom(); isAtom {
			return nil
		}
		simpler, err := simplifications(s.ctx, z.Value)
		if err != nil {
			return err
		}
		simpler = slices.DeleteFunc(simpler, func(y game.Game) bool { return length(y) >= length(z) })
		slices.SortStableFunc(simpler, func(x, y game.Game) int { return length(x) - length(y) })
		if err := s.try(simpler...); err != nil {
			return err
		}
	}
	return nil
}

// simplifications returns each option of z, and z without each.
func simplifications(ctx context.Context, z *conway.Value) (simpler []game.Game, err error) {
	var options [2][]*conway.Value
	for player := range options {
		if options[player], err = z.Options(ctx, graph.Player(player)); err != nil {
			return nil, err
		}
	}
	var c conway.Calculator
	for player, list := range options {
		for i, option := range list {
			fewer := options
			fewer[player] = slices.Delete(slices.Clone(list), i, i+1)
			v, err := c.Make(ctx, fewer[graph.Left], fewer[graph.Right])
			if err != nil {
				return nil, err
			}
			simpler = append(simpler, game.Canonical{Value: option}, game.Canonical{Value: v})
		}
	}
	return simpler, nil
}

// confirm finds both outcomes again.
func (s *search) confirm() error {
	for i, g := range s.games {
		sum, err := game.Add(g, s.found.Z)
		if err != nil {
			return err
		}
		o, err := independentOutcome(s.ctx, sum, s.found.First)
		if err != nil {
			return err
		}
		if o != s.found.Outcomes[i] {
			return errUnconfirmed
		}
	}
	return nil
}

// independentOutcome solves the graph of a game if that is small, which takes no theory, and
// otherwise asks an analyzer that knows nothing yet.
func independentOutcome(ctx context.Context, g game.Game, first graph.Player) (solve.Outcome, error) {
	reached, err := game.Explore(ctx, g, smallGame)
	if err != nil {
		return new(analysis.Analyzer).Outcome(ctx, g, analysis.Play{First: first})
	}
	turns, err := reached.Turns(ctx)
	if err != nil {
		return solve.Unknown, err
	}
	solution, err := solve.Graph(ctx, turns, false)
	if err != nil {
		return solve.Unknown, err
	}
	return solution.Outcome(graph.TurnNode(0, first)), nil
}

package payoff

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// An improver solves a subgame by strategy improvement, in fractions.
//
// Right's best reply to Left's strategy is found by switching his moves to better ones until
// there are none, with a linear system solved for each pair of strategies. Then Left switches
// hers, and so on. Her values never fall and some rise, so this ends, mostly after a few
// rounds. They are then a fixed point that a strategy of hers achieves, which is μ.
type improver struct {
	*subgame
	*effort
	solve    func(*effort, []equation) ([]*big.Rat, error)
	bonus    *big.Rat   // that each move pays on top
	margin   *big.Rat   // by which a move must be better to be taken
	discount *big.Rat   // the game's
	amounts  []*big.Rat // the subgame's, exactly
	choices  []int32    // a copy of the subgame's, since this may give up
	values   []*big.Rat // by node; the caller sets those of the exits
}

func newImprover(s *subgame, e *effort) (*improver, error) {
	if err := e.spend(200 * float64(len(s.amounts))); err != nil {
		return nil, err
	}
	if err := job.Reserve(e.ctx, len(s.nodes)+len(s.amounts), 200); err != nil {
		return nil, err
	}
	p := &improver{
		subgame: s, effort: e, solve: eliminate, bonus: new(big.Rat), margin: new(big.Rat), discount: s.game.discount.Rat(),
		choices: slices.Clone(s.choices), values: make([]*big.Rat, len(s.nodes)),
	}
	for i, v := range s.nodes[:s.size()] {
		if s.owners[i] == Chance {
			for _, probability := range s.game.Probabilities(v) {
				p.amounts = append(p.amounts, new(big.Rat).Mul(probability, p.discount))
			}
		} else {
			for k := range s.game.moves.From(v) {
				p.amounts = append(p.amounts, s.reflectRat(s.game.Payment(v, k).Rat()))
			}
		}
		if err := e.meter.Work(0, 64); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// run improves the choices until they are optimal, and sets the values. Endless play pays the floor.
func (p *improver) run(floor *big.Rat) error {
	for switched := true; switched; {
		if err := p.bestReply(floor); err != nil {
			return err
		}
		var err error
		if switched, err = p.switchMoves(Left); err != nil {
			return err
		}
	}
	return nil
}

// bestReply finds Right's best strategy against Left's. Where he can make play endless, that
// is best. From all other nodes any strategy of his reaches those or an exit, so each
// linear system has one solution.
func (p *improver) bestReply(floor *big.Rat) error {
	trapped, err := p.trappedByRight()
	if err != nil {
		return err
	}
	system := make([]equation, p.size())
	for switched := true; switched; {
		for v := range system {
			system[v] = equation{constant: floor}
			if !trapped[v] {
				system[v] = p.equation(v)
			}
			if err := p.made(system[v].constant); err != nil {
				return err
			}
		}
		values, err := p.solve(p.effort, system)
		if err != nil {
			return err
		}
		copy(p.values, values)
		if switched, err = p.switchMoves(Right); err != nil {
			return err
		}
	}
	return nil
}

// trappedByRight returns the nodes from which Right can make play endless against Left's choices.
func (p *improver) trappedByRight() ([]bool, error) {
	if !p.endless {
		return make([]bool, p.size()), nil
	}
	allowed, err := p.moves.Filter(p.ctx, func(v, w graph.Node) bool { return p.owners[v] != Left || w == p.moves.From(v)[p.choices[v]] })
	if err != nil {
		return nil, err
	}
	trapped, _, err := p.trap(p.ctx, p.meter, allowed)
	return trapped, err
}

// equation returns that of a node under the present choices.
func (p *improver) equation(v int) equation {
	e := equation{constant: new(big.Rat).Set(p.bonus)}
	add := func(w graph.Node, coefficient *big.Rat) {
		if int(w) < p.size() {
			e.terms = append(e.terms, term{w, coefficient})
		} else {
			e.constant.Add(e.constant, new(big.Rat).Mul(coefficient, p.values[w]))
		}
	}
	first := p.moves.First[v]
	if p.owners[v] != Chance {
		k := first + uint32(p.choices[v])
		e.constant.Add(e.constant, p.amounts[k])
		add(p.moves.To[k], p.discount)
		return e
	}
	for k := first; k < p.moves.First[v+1]; k++ {
		add(p.moves.To[k], p.amounts[k])
	}
	return e
}

// switchMoves gives a player the best move at each node, where that beats the present one by
// more than the margin. It reports whether there was such a node.
func (p *improver) switchMoves(player Owner) (switched bool, err error) {
	better, margin := 1, p.margin
	if player == Right {
		better, margin = -1, new(big.Rat).Neg(margin)
	}
	for v, owner := range p.owners {
		if owner != player {
			continue
		}
		first := p.moves.First[v]
		best := new(big.Rat).Add(p.worthOf(first+uint32(p.choices[v])), margin)
		for k := first; k < p.moves.First[v+1]; k++ {
			worth := p.worthOf(k)
			if worth.Cmp(best) == better {
				best = worth
				p.choices[v] = int32(k - first)
				switched = true
			}
			if err := p.made(worth); err != nil {
				return false, err
			}
		}
	}
	return switched, nil
}

// worthOf returns the worth of a player's move, without the bonus.
func (p *improver) worthOf(k uint32) *big.Rat {
	value := p.values[p.moves.To[k]]
	if p.plain {
		return value
	}
	worth := new(big.Rat).Mul(p.discount, value)
	return worth.Add(worth, p.amounts[k])
}

// encloseByStrategies replaces the bounds and the choices by those of strategy improvement,
// which may be share wider than the exits'. It cuts them to an interval that holds all the
// values. Its error is [errGaveUp] if the allowance is too small.
//
// Where play must end, gonum solves the linear systems nearly. Each move then pays a tiny
// bonus, downwards for the lower bounds and upwards for the upper ones. The bonus outweighs
// the residual and the margin together, both of which are checked exactly. So the game's own map
// moves the lower bounds up and the upper ones down, which proves that its one fixed point lies
// between them. In other subgames, and if floats are too coarse, the systems are solved exactly.
func (s *subgame) encloseByStrategies(ctx context.Context, meter *job.Meter, allowance, share float64, all interval) error {
	err := errGaveUp
	if !s.endless && s.size() <= maxDense {
		// Floats fail long before a play has 2⁶⁰ moves, so the bonuses add up to less than the share.
		bonus := Float(max(share, tiny) * 0x1p-60).Rat()
		err = s.improveBounds(&effort{ctx: ctx, meter: meter, allowance: allowance}, bonus, all)
	}
	if errors.Is(err, errGaveUp) {
		err = s.improveBounds(&effort{ctx: ctx, meter: meter, allowance: allowance}, new(big.Rat), all)
	}
	return err
}

// improveBounds solves the subgame twice: with the exits at their lower bounds, and at their
// upper ones. Without a bonus it does so exactly.
func (s *subgame) improveBounds(e *effort, bonus *big.Rat, all interval) error {
	p, err := newImprover(s, e)
	if err != nil {
		return err
	}
	if bonus.Sign() > 0 {
		p.margin = new(big.Rat).Mul(bonus, big.NewRat(1, 4))
		residual := new(big.Rat).Mul(bonus, big.NewRat(1, 1<<60)) // so small that it causes no switch
		p.solve = func(e *effort, system []equation) ([]*big.Rat, error) { return refine(e, system, residual) }
	}
	solveAt := func(end func(interval) float64) ([]float64, error) {
		for w := s.size(); w < len(s.nodes); w++ {
			p.values[w] = Float(end(s.bounds[w])).Rat()
		}
		if err := p.run(Float(end(s.floor.enclosure())).Rat()); err != nil {
			return nil, err
		}
		ends := make([]float64, s.size())
		for v := range ends {
			ends[v] = min(max(end(Fraction(p.values[v]).enclosure()), all.low), all.high)
		}
		return ends, nil
	}
	p.bonus = new(big.Rat).Neg(bonus)
	lows, err := solveAt(func(b interval) float64 { return b.low })
	if err != nil {
		return err
	}
	leftChoices := slices.Clone(p.choices)
	p.bonus = bonus
	highs, err := solveAt(func(b interval) float64 { return b.high })
	if err != nil {
		return err
	}
	for v, owner := range s.owners {
		s.bounds[v] = interval{lows[v], highs[v]}
		s.choices[v] = p.choices[v]
		if owner == Left {
			s.choices[v] = leftChoices[v]
		}
	}
	return nil
}

package universe

import (
	"context"

	"hypergame/games/graph"
)

// Distinguish returns nil if g ≥ h. Otherwise it returns a game z of the universe, and a player who
// starts, such that Left loses g + z and wins h + z.
//
// It tries the games born by day 2. Failing those, it builds a game from the reason why the comparison
// fails, as the proof of the test does. That takes one step for each pair of positions at most.
func (c *Calculator) Distinguish(ctx context.Context, g, h *Form) (z *Form, first graph.Player, err error) {
	c.begin(ctx)
	if c.atLeast(g, h) || c.err != nil {
		return nil, first, c.err
	}
	for _, z := range c.born(2) {
		if c.wins(graph.Left, h, z) && !c.wins(graph.Left, g, z) {
			return z, graph.Left, c.err
		}
		if c.wins(graph.Right, g, z) && !c.wins(graph.Right, h, z) {
			return z, graph.Right, c.err
		}
	}
	p := proof{c, map[claim]*Form{}, map[*Form]*Form{}}
	if c.keepsUp(graph.Left, g, h) {
		return p.witness(graph.Right, h, g), graph.Right, c.err
	}
	return p.witness(graph.Left, g, h), graph.Left, c.err
}

// A proof builds the games that show comparisons to fail.
type proof struct {
	*Calculator
	witnesses map[claim]*Form
	adjoints  map[*Form]*Form
}

// A claim is that a player does not prefer worse to better.
type claim struct {
	player        graph.Player
	worse, better *Form
}

// witness returns a game z such that a player who starts loses worse + z and wins better + z.
// The player must not prefer worse to better.
func (p *proof) witness(player graph.Player, worse, better *Form) *Form {
	key := claim{player, worse, better}
	if z := p.witnesses[key]; z != nil {
		return z
	}
	if !p.step() {
		return p.zero
	}
	var z *Form
	switch {
	case p.keepsUp(player, worse, better):
		// The comparison fails for the opponent. So the player's one move in z leads to the opponent's witness.
		own := []*Form{p.witness(player.Opponent(), better, worse)}
		z = p.sided(player, own, p.orZero(p.adjointsOf(worse.options[player])))
	case !better.isEnd(player):
		z = p.link(player, worse, p.unmatched(player, worse, better))
	case p.universe == All:
		z = p.sided(player, nil, p.adjointsOf(worse.options[player]))
	default:
		z = p.fatalMurder(player, worse)
	}
	if p.err != nil {
		return p.zero
	}
	z = p.canonical(z)
	p.witnesses[key] = z
	return z
}

// link returns a game z such that a player who starts loses g + z, and the opponent who starts loses option + z.
// The option must be unmatched in g. Each move in g or in the option then has a witness as its answer in z.
func (p *proof) link(player graph.Player, g, option *Form) *Form {
	if p.err != nil {
		return p.zero
	}
	opponent := player.Opponent()
	var own, opponents []*Form
	for _, reply := range option.options[opponent] {
		own = append(own, p.witness(opponent, reply, g))
	}
	for _, rival := range g.options[player] {
		opponents = append(opponents, p.witness(player, rival, option))
	}
	// Each side of z needs some move, and one that does not help its player.
	if own == nil {
		own = p.orZero(p.adjointsOf(g.options[opponent]))[:1]
	}
	if opponents == nil {
		opponents = p.orZero(p.adjointsOf(option.options[player]))[:1]
	}
	return p.sided(player, own, opponents)
}

// adjoint returns a dicot beside which whoever starts in g loses.
func (p *proof) adjoint(g *Form) *Form {
	if a := p.adjoints[g]; a != nil {
		return a
	}
	left := p.orZero(p.adjointsOf(g.options[graph.Right]))
	right := p.orZero(p.adjointsOf(g.options[graph.Left]))
	p.adjoints[g] = p.canonical(p.sided(graph.Left, left, right))
	return p.adjoints[g]
}

func (p *proof) adjointsOf(forms []*Form) (adjoints []*Form) {
	for _, f := range forms {
		adjoints = append(adjoints, p.adjoint(f))
	}
	return adjoints
}

func (p *proof) orZero(forms []*Form) []*Form {
	if len(forms) == 0 {
		return []*Form{p.zero}
	}
	return forms
}

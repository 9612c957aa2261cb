package universe

import (
	"slices"

	"hypergame/games/graph"
)

// canonical returns the canonical form of a game of the universe whose options are canonical. Equal
// games get the same one.
//
// As in normal play, dominated options go and reversible ones are bypassed. But an option may be
// reversible through a position where its player has no move, so that there is nothing to put in its place.
// All such options do one thing: they make sure that the player is strong. So they go, and one
// standard option stands for them if the game needs it.
func (c *Calculator) canonical(g *Form) *Form {
	if simplest := c.simplest[g]; simplest != nil {
		return simplest
	}
	var core [2][]*Form
	for _, player := range graph.Players(false) {
		core[player] = c.undominated(player, c.irreversible(player, g))
	}
	simplest := c.complete(g, core)
	c.simplest[g] = simplest
	return simplest
}

// irreversible returns a player's options from g, with the reversible ones bypassed.
func (c *Calculator) irreversible(player graph.Player, g *Form) (kept []*Form) {
	seen := map[*Form]bool{}
	for waiting := slices.Clone(g.options[player]); len(waiting) > 0 && c.err == nil; waiting = waiting[1:] {
		option := waiting[0]
		if seen[option] {
			continue
		}
		seen[option] = true
		replies := option.options[player.Opponent()]
		i := slices.IndexFunc(replies, func(reply *Form) bool { return c.prefers(player, g, reply) })
		if i < 0 {
			kept = append(kept, option)
		} else {
			waiting = append(waiting, replies[i].options[player]...)
		}
	}
	return kept
}

// undominated returns those of some distinct canonical forms that no other is as good as, for a player.
func (c *Calculator) undominated(player graph.Player, options []*Form) (kept []*Form) {
	for _, option := range options {
		dominates := func(other *Form) bool { return other != option && c.prefers(player, other, option) }
		if !slices.ContainsFunc(options, dominates) {
			kept = append(kept, option)
		}
	}
	return kept
}

// complete returns the game of the universe that equals g, and has some options and as few standard ones as can be.
func (c *Calculator) complete(g *Form, core [2][]*Form) *Form {
	for _, players := range [][]graph.Player{{}, {graph.Left}, {graph.Right}, {graph.Left, graph.Right}} {
		options := core
		for _, player := range players {
			options[player] = slices.Concat(core[player], c.standardOption(player, g))
		}
		if f := c.form(options); f == g || c.admits(f) && c.equal(f, g) {
			return f
		}
	}
	if c.err == nil {
		panic("universe: a game has no canonical form")
	}
	return g
}

// standardOption returns the simplest option of a player's that is reversible in g through an end, if any
// can be. The reply is the shortest murder that is no better than g. Among dicots the option is *.
func (c *Calculator) standardOption(player graph.Player, g *Form) []*Form {
	for n := range c.murdersFor(g) {
		reply := []*Form{c.murder(player, n)}
		switch {
		case !c.prefers(player, g, reply[0]):
		case c.universe == Dicot:
			return []*Form{c.sided(player, reply, reply)}
		default:
			return []*Form{c.sided(player, nil, reply)}
		}
	}
	return nil
}

// add returns the canonical form of the sum of two canonical forms.
func (c *Calculator) add(g, h *Form) *Form {
	if g.id > h.id {
		g, h = h, g
	}
	if g == c.zero {
		return h
	}
	if sum := c.sums[pair{g, h}]; sum != nil {
		return sum
	}
	if !c.step() {
		return c.zero
	}
	var options [2][]*Form
	for player := range options {
		for _, option := range g.options[player] {
			options[player] = append(options[player], c.add(option, h))
		}
		for _, option := range h.options[player] {
			options[player] = append(options[player], c.add(g, option))
		}
	}
	sum := c.canonical(c.form(options))
	c.sums[pair{g, h}] = sum
	return sum
}

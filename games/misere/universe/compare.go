package universe

import (
	"context"
	"slices"

	"hypergame/games/graph"
)

// AtLeast reports whether g ≥ h. It compares each position of g with each of h at most once.
func (c *Calculator) AtLeast(ctx context.Context, g, h *Form) (bool, error) {
	c.begin(ctx)
	holds := c.atLeast(g, h)
	return holds, c.err
}

func (c *Calculator) atLeast(g, h *Form) bool {
	if holds, ok := c.order[pair{g, h}]; ok || g == h {
		return holds || g == h
	}
	if !c.step() {
		return false
	}
	holds := c.keepsUp(graph.Left, g, h) && c.keepsUp(graph.Right, h, g)
	c.order[pair{g, h}] = holds
	return holds
}

// prefers reports whether g is at least as good as h for a player.
func (c *Calculator) prefers(player graph.Player, g, h *Form) bool {
	if player == graph.Right {
		return c.atLeast(h, g)
	}
	return c.atLeast(g, h)
}

func (c *Calculator) equal(g, h *Form) bool { return c.atLeast(g, h) && c.atLeast(h, g) }

// keepsUp is half of the test: whether a player who starts can do in g all that they can in h.
// If they have no move in h, that is to win beside any game in which they have none either.
func (c *Calculator) keepsUp(player graph.Player, g, h *Form) bool {
	if h.isEnd(player) {
		return c.isStrong(player, g)
	}
	return c.unmatched(player, g, h) == nil
}

// unmatched returns an option of a player's in h that is neither matched by one in g, nor
// reversed by a reply that leaves no more than g. It returns nil if there is none.
func (c *Calculator) unmatched(player graph.Player, g, h *Form) *Form {
	for _, option := range h.options[player] {
		matches := func(own *Form) bool { return c.prefers(player, own, option) }
		reverses := func(reply *Form) bool { return c.prefers(player, g, reply) }
		if !slices.ContainsFunc(g.options[player], matches) && !slices.ContainsFunc(option.options[player.Opponent()], reverses) {
			return option
		}
	}
	return nil
}

// isStrong reports whether a player wins g + x, moving first, for each x of the universe in which they have no move.
func (c *Calculator) isStrong(player graph.Player, g *Form) bool {
	return g.isEnd(player) || c.universe != All && c.fatalMurder(player, g) == nil
}

// fatalMurder returns the first murder beside which a player loses g, moving first, or nil.
func (c *Calculator) fatalMurder(player graph.Player, g *Form) *Form {
	for n := range c.murdersFor(g) {
		if murder := c.murder(player, n); !c.wins(player, g, murder) {
			return murder
		}
	}
	return nil
}

// murdersFor returns how many murders can matter to g. Among dicots the only end is 0.
func (c *Calculator) murdersFor(g *Form) int {
	if c.universe == Dicot {
		return 1
	}
	return g.birthday + 1
}

// murder returns the "perfect murder" of a player that lasts up to n moves: 0, and then for Left
// { | 0, the one before}. The opponent can end it whenever that suits, so no dead end of that length is worse.
func (c *Calculator) murder(player graph.Player, n int) *Form {
	if c.murders[player] == nil {
		c.murders[player] = []*Form{c.zero}
	}
	for len(c.murders[player]) <= n {
		last := c.murders[player][len(c.murders[player])-1]
		c.murders[player] = append(c.murders[player], c.sided(player, nil, []*Form{c.zero, last}))
	}
	return c.murders[player][n]
}

// wins reports whether a player who starts in g + x wins. One who cannot move has won.
func (c *Calculator) wins(player graph.Player, g, x *Form) bool {
	if won, ok := c.outcomes[player][pair{g, x}]; ok {
		return won
	}
	if !c.step() {
		return false
	}
	won := g.isEnd(player) && x.isEnd(player) ||
		slices.ContainsFunc(g.options[player], func(option *Form) bool { return !c.wins(player.Opponent(), option, x) }) ||
		slices.ContainsFunc(x.options[player], func(option *Form) bool { return !c.wins(player.Opponent(), g, option) })
	c.outcomes[player][pair{g, x}] = won
	return won
}

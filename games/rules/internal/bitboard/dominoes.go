package bitboard

import "hypergame/games/graph"

var domineering = game{planes: 1, small: 10, moves: domineeringMoves, group: emptyRegion, seeds: dominoSeeds, score: domineeringScore}

var cram = game{planes: 1, small: 14, moves: cramMoves, group: emptyRegion, seeds: dominoSeeds, score: cramScore}

// step returns how far the second square of a player's domino is from the first.
func (r *Rules) step(player graph.Player) uint {
	if player == graph.Left {
		return r.width
	}
	return 1
}

// dominoes returns the first square of each domino that fits.
func dominoes(empty set, step uint) set { return empty.and(empty.down(step)) }

// disjoint returns the first squares of as many dominoes as fit together.
func disjoint(first set, step uint) (chosen set) {
	for !first.isEmpty() {
		starts := first.without(first.up(step))
		chosen = chosen.or(starts)
		first = first.without(starts.or(starts.up(step)))
	}
	return chosen
}

func dominoSeeds(r *Rules, p position) set { return p.left.and(r.neighbours(p.left)) }

func emptyRegion(r *Rules, p position, seed set) set { return r.connected(seed, p.left) }

// domineeringMoves leaves out some that are dominated in normal play.
//
// Let a line of empty squares in the player's direction end in a, b, c, where the
// opponent can never cover a. Covering b and c then leaves the player every domino
// that covering a and b does, and the opponent none more. So ab is left out, unless
// bc is on the same grounds.
func domineeringMoves(r *Rules, p position, player graph.Player) {
	step, crossStep := r.step(player), r.step(player.Opponent())
	own := dominoes(p.left, step)
	safe := p.left.without(p.left.around(crossStep))
	first, last := own.without(own.up(step)), own.without(own.down(step)) // dominoes of their lines
	if !r.out.Misere {
		own = own.without(safe.and(last.down(step)))
		own = own.without(safe.down(step).and(first.and(own).up(step)))
	}

	before := domineeringScore(r, p, player)
	for !own.isEmpty() {
		s := own.first()
		own = own.xor(s)
		option := position{left: p.left.xor(s.or(s.up(step)))}
		r.add(option, before-domineeringScore(r, option, player))
	}
}

// domineeringScore counts the moves that each player could make alone, and those that
// the other cannot take away.
func domineeringScore(r *Rules, p position, player graph.Player) int {
	prospects := func(step, crossStep uint) int {
		all := dominoes(p.left, step)
		safe := p.left.without(p.left.around(crossStep))
		return 24*disjoint(all, step).count() + 16*disjoint(dominoes(safe, step), step).count() + 8*all.count()
	}
	step, crossStep := r.step(player), r.step(player.Opponent())
	return prospects(step, crossStep) - prospects(crossStep, step)
}

func cramMoves(r *Rules, p position, _ graph.Player) {
	before := cramScore(r, p, graph.Left)
	for _, step := range [2]uint{r.width, 1} {
		for own := dominoes(p.left, step); !own.isEmpty(); {
			s := own.first()
			own = own.xor(s)
			option := position{left: p.left.xor(s.or(s.up(step)))}
			r.add(option, before-cramScore(r, option, graph.Left))
		}
	}
}

// cramScore is greater the fewer moves are left.
func cramScore(r *Rules, p position, _ graph.Player) int {
	return -16 * (dominoes(p.left, r.width).count() + dominoes(p.left, 1).count())
}

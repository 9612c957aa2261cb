package bitboard

import "hypergame/games/graph"

var amazons = game{planes: 2, small: 4, moves: amazonsMoves, group: amazonsRegion, seeds: amazonsSeeds, score: amazonsScore}

// withKingSteps returns s and the squares that are one step from it in any of the eight directions.
func (r *Rules) withKingSteps(s set) set {
	s = s.or(s.around(1))
	return s.or(s.around(r.width))
}

// inSight returns the empty squares that a queen can reach from one of some.
func (r *Rules) inSight(from, empty set) (reached set) {
	for _, step := range [4]uint{1, r.width - 1, r.width, r.width + 1} {
		for s := from.up(step).and(empty); !s.isEmpty(); s = s.up(step).and(empty) {
			reached = reached.or(s)
		}
		for s := from.down(step).and(empty); !s.isEmpty(); s = s.down(step).and(empty) {
			reached = reached.or(s)
		}
	}
	return reached
}

func amazonsSeeds(r *Rules, p position) set {
	return p.left.xor(p.right).and(r.withKingSteps(p.empty()))
}

func amazonsRegion(r *Rules, p position, seed set) set {
	for {
		grown := r.withKingSteps(seed).and(p.squares())
		if grown == seed {
			return seed
		}
		seed = grown
	}
}

func amazonsMoves(r *Rules, p position, _ graph.Player) {
	before := amazonsScore(r, p, graph.Left)
	for movers := p.left.without(p.right); !movers.isEmpty(); {
		from := movers.first()
		movers = movers.xor(from)
		for targets := r.inSight(from, p.empty()); !targets.isEmpty(); {
			to := targets.first()
			targets = targets.xor(to)
			moved := position{p.left, p.right.xor(from.or(to))}
			for arrows := r.inSight(to, moved.empty()); !arrows.isEmpty(); {
				arrow := arrows.first()
				arrows = arrows.xor(arrow)
				option := position{moved.left.xor(arrow), moved.right.xor(arrow)}
				r.add(option, before-amazonsScore(r, option, graph.Left))
			}
		}
	}
}

// amazonsScore counts the squares that each side can reach in fewer king's steps than the
// other, and those that the opponent can move to.
func amazonsScore(r *Rules, p position, _ graph.Player) (score int) {
	open := p.empty()
	own, other := p.left.without(open), p.right.without(open)
	score = -48 * r.inSight(other, open).count()
	for {
		own = r.withKingSteps(own).and(open)
		other = r.withKingSteps(other).and(open)
		if own.or(other).isEmpty() {
			return score
		}
		score += 16 * (own.count() - other.count())
		open = open.without(own.or(other))
	}
}

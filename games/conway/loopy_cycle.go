package conway

import (
	"cmp"
	"slices"
)

// internCycle returns the values of unknowns that all lead to each other and are
// canonical already: they are stoppers, have no dominated or reversible option,
// and are equal neither to each other nor to anything that they lead to.
//
// Such values cannot be interned one by one, as each is an option of the others. So the whole
// cycle is built, given hashes that depend on its form alone, and looked up by the least of those.
func (c *Calculator) internCycle(s system) []*Value {
	values := c.newCycle(s)
	negatives := c.newCycle(s.neg())
	made := values[0].cycle
	opposite := negatives[0].cycle

	interned.Lock()
	defer interned.Unlock()
	known := findInterned(made.members[0].hash, func(v *Value) bool { return v.cycle != nil && v.cycle.matches(made) })
	if known != nil {
		for i, v := range values {
			values[i] = known.cycle.twin(v)
		}
		return values
	}
	symmetric := made.matches(opposite) // whether the cycle is its own negative
	for i, v := range values {
		if symmetric {
			negatives[i] = made.twin(negatives[i])
		}
		if v.neg == nil {
			addInternedPair(v, negatives[i])
		}
		// Make must find them too: {0|over} is over.
		addInterned(v.options.key(), v)
		if !symmetric {
			addInterned(negatives[i].options.key(), negatives[i])
		}
	}
	if len(values) == 1 {
		nameUptimal(values[0])
	}
	return values
}

// newCycle returns values, not yet interned, with the form of the system.
func (c *Calculator) newCycle(s system) []*Value {
	values := make([]*Value, len(s))
	depth := int32(0)
	for x := range values {
		c.tick(valueCost)
		values[x] = &Value{loopy: true}
	}
	for x, v := range values {
		v.options = s[x].at(values)
		for w := range all(v.options) {
			depth = max(depth, w.depth)
		}
	}
	depth += int32(len(values))
	if depth > MaxDepth {
		fail(errTooDeep)
	}
	made := &cycle{members: c.fingerprint(values)}
	for _, v := range values {
		v.cycle = made
		v.depth = depth
	}
	for _, v := range values {
		v.options.sort()
	}
	// A floor depends on the ceilings one move on, and the other way round. In a stopper such
	// alternating play ends, so the iteration does too.
	for changed := true; changed; {
		changed = false
		for _, v := range values {
			c.tick(1)
			b := v.options.bounds()
			changed = changed || b != v.bounds
			v.bounds = b
		}
	}
	return values
}

// fingerprint gives the members of a cycle distinct hashes that do not depend on their order,
// and returns them sorted by those. It is colour refinement: each round hashes the options'
// hashes, and so looks one move further. It ends because no two members are bisimilar.
func (c *Calculator) fingerprint(members []*Value) []*Value {
	sorted := slices.Clone(members)
	next := make([]uint64, len(members))
	for alike := true; alike; {
		var total uint64
		for i, v := range members {
			var sums [2]uint64
			for player, list := range v.options {
				for _, w := range list {
					sums[player] += mix(1, w.hash)
				}
				c.tick(len(list) + 1)
			}
			next[i] = mix(mix(v.hash, sums[left]), sums[right])
			total += next[i]
		}
		for i, v := range members {
			v.hash = mix(mix(2, total), next[i])
		}
		slices.SortFunc(sorted, compareHashes)
		alike = false
		for i, v := range sorted[1:] {
			alike = alike || v.hash == sorted[i].hash
		}
	}
	return sorted
}

func compareHashes(a, b *Value) int { return cmp.Compare(a.hash, b.hash) }

// twin returns y's member that corresponds to v, whose cycle has the same form.
func (y *cycle) twin(v *Value) *Value {
	i, _ := slices.BinarySearchFunc(v.cycle.members, v, compareHashes)
	return y.members[i]
}

// matches reports whether two cycles have the same form.
func (y *cycle) matches(z *cycle) bool {
	same := func(v, w *Value) bool { return v == w || w.cycle == z && v == y.twin(w) }
	return len(y.members) == len(z.members) && slices.EqualFunc(y.members, z.members, func(v, w *Value) bool {
		return slices.EqualFunc(v.options[left], w.options[left], same) &&
			slices.EqualFunc(v.options[right], w.options[right], same)
	})
}

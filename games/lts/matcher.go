package lts

import "slices"

// A matcher finds the actions of a system that action formulas allow.
type matcher struct {
	alphabet
	actions []int32 // the number in the alphabet of each of the system's
}

func newMatcher(s *System) (m matcher) {
	m.actions = m.add(s.actions)
	return m
}

// allowed tells for each action whether t allows it.
func (m matcher) allowed(t *term) []bool {
	if t.right == nil {
		set := slices.Repeat([]bool{t.op == "true"}, len(m.actions))
		if number, known := m.find(t.name); known && t.op == named {
			for a := range set {
				set[a] = m.actions[a] == number
			}
		}
		return set
	}
	set := m.allowed(t.right)
	if t.op == "!" {
		for a := range set {
			set[a] = !set[a]
		}
		return set
	}
	for a, left := range m.allowed(t.left) {
		if t.op == "&&" {
			set[a] = left && set[a]
		} else {
			set[a] = left != (t.op == "=>") || set[a]
		}
	}
	return set
}

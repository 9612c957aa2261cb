package conway

import (
	"slices"

	"hypergame/games/graph"
	"hypergame/games/hyper"
)

// A system is a loopy game on its way to a value: an equation x = {… | …} for
// each of the unknowns 0, 1, 2, …
type system []equation

// An equation has Left's and Right's options of an unknown.
type equation [2][]term

// A term is a value or, if that is nil, an unknown.
type term struct {
	value   *Value
	unknown int
}

// known returns a value as a term.
func known(v *Value) term { return term{value: v} }

func valueOf(t term) *Value { return t.value }

// A game is a term, with the equations of any unknowns that it leads to.
type game struct {
	system
	start term
}

// newSystem returns the equations of some positions, in which each option that
// is not among them stands for its value. It returns nil if such a value is nil.
func newSystem[P comparable, O ~[2][]P](c *Calculator, positions []P, options func(P) O, value func(P) *Value) system {
	c.reserve(len(positions), valueSize)
	unknowns := make(map[P]int, len(positions))
	for x, p := range positions {
		c.tick(valueCost)
		unknowns[p] = x
	}
	s := make(system, len(positions))
	complete := true
	for x, p := range positions {
		s[x] = mapped(options(p), func(q P) term {
			c.tick(1)
			if y, ok := unknowns[q]; ok {
				return term{unknown: y}
			}
			v := value(q)
			complete = complete && v != nil
			return known(v)
		})
		if !complete {
			return nil
		}
	}
	return s
}

// at returns the options of an equation when the unknowns have the given values.
func (e equation) at(values []*Value) options {
	return mapped(e, func(t term) *Value {
		if t.value == nil {
			return values[t.unknown]
		}
		return t.value
	})
}

// solveComponent returns the values of a strongly connected system. If it has a cycle, solveCycle
// finds them. Otherwise it is one equation whose options are all values.
func (c *Calculator) solveComponent(s system, solveCycle func(system) []*Value) []*Value {
	o := mapped(s[0], valueOf)
	if slices.Contains(o[left], nil) || slices.Contains(o[right], nil) {
		return solveCycle(s)
	}
	return []*Value{c.make(o)}
}

// expand returns the options of any term of s.
func (c *Calculator) expand(s system, t term) equation {
	if t.value == nil {
		return s[t.unknown]
	}
	return mapped(c.bothOptions(t.value), known)
}

func (t term) neg() term { return term{negOrNil(t.value), t.unknown} }

// neg returns the equations of the unknowns' negatives.
func (s system) neg() system {
	neg := make(system, len(s))
	for x, e := range s {
		neg[x] = mapped(equation{e[right], e[left]}, term.neg)
	}
	return neg
}

func (g game) neg() game { return game{g.system.neg(), g.start.neg()} }

// trimmed keeps the unknowns that a game can reach, with the start last.
func (c *Calculator) trimmed(g game) game {
	reached := reachable(c, []term{g.start}, func(t term, add func(...term)) {
		for option := range all(g.system[t.unknown]) {
			if option.value == nil {
				add(option)
			}
		}
	})
	slices.Reverse(reached)
	s := newSystem(c, reached, func(t term) equation { return g.system[t.unknown] }, valueOf)
	return game{s, term{unknown: len(reached) - 1}}
}

// quotient merges bisimilar unknowns. It also returns the new number of each.
func (c *Calculator) quotient(s system) (merged system, classes []int32) {
	classes = checked(hyper.Classes(c.ctx, c.markedGraph(s)))[:len(s)]
	class := func(t term) term {
		c.tick(1)
		if t.value != nil {
			return t
		}
		return term{unknown: int(classes[t.unknown])}
	}
	for x, e := range s {
		if int(classes[x]) == len(merged) {
			e = mapped(e, class)
			merged = append(merged, equation{distinct(e[left]), distinct(e[right])})
		}
	}
	return merged, classes
}

// markedGraph returns a graph whose first nodes are the unknowns, and in which two are bisimilar
// exactly if they are in s with each value taken as a label. So no value may be bisimilar to
// another or to an unknown. For that the k-th value met becomes the integer k, and Right gets
// a move from every unknown to 0.
func (c *Calculator) markedGraph(s system) *graph.Graph {
	marks := map[*Value]int{}
	origin := len(s)
	node := func(t term) graph.Node {
		if t.value == nil {
			return graph.Node(t.unknown)
		}
		if marks[t.value] == 0 {
			marks[t.value] = origin + len(marks) + 1
		}
		return graph.Node(marks[t.value])
	}
	rows := make([]moves, origin+1)
	for x, e := range s {
		c.tick(valueCost)
		m := mapped(e, node)
		rows[x] = moves{distinct(m[left]), append(distinct(m[right]), graph.Node(origin))}
	}
	for k := range len(marks) {
		rows = append(rows, moves{left: {graph.Node(origin + k)}})
	}
	return c.graphOf(rows)
}

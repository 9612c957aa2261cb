package lts

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// Distinguish returns a formula that holds at x and not at y, or "" if they are
// bisimilar. It has no fixed points, and no such formula has fewer modalities
// within each other (Hennessy and Milner, 1985).
func Distinguish(ctx context.Context, x, y State) (string, error) {
	s, v, w, err := together(ctx, x, y)
	if err != nil {
		return "", err
	}
	class, err := s.Classes(ctx)
	if err != nil || class[v] == class[w] {
		return "", err
	}
	d := distinguisher{
		System: s, meter: job.Start(ctx, "distinguishing", "states"),
		formulas: map[[2]graph.Node]*difference{}, truth: map[claim]bool{},
	}
	if err := d.refine(ctx, v, w); err != nil {
		return "", err
	}
	f, err := d.tell(v, w)
	if err != nil {
		return "", err
	}
	if ctx.Err() != nil { // then holds may have said anything
		return "", context.Cause(ctx)
	}
	var text strings.Builder
	d.write(&text, f)
	return text.String(), nil
}

// A distinguisher refines a partition of the states one modal depth at a time, and keeps the
// history of that. The formula is then read off from the depth at which two states part.
type distinguisher struct {
	*System
	meter    *job.Meter
	history  [][]membership // of each state, after block 0 at depth 0
	formulas map[[2]graph.Node]*difference
	truth    map[claim]bool
}

// A membership says that a state is in a block from some depth on. States share a
// block at depth k when no formula of that depth tells them apart.
type membership struct{ depth, block int32 }

// block returns the block of v at some depth.
func (d *distinguisher) block(v graph.Node, depth int) int32 {
	h := d.history[v]
	if i := sort.Search(len(h), func(i int) bool { return int(h[i].depth) > depth }); i > 0 {
		return h[i-1].block
	}
	return 0
}

// view returns the steps of v with blocks for targets, sorted and without repeats.
func (d *distinguisher) view(v graph.Node, depth int) []Step {
	steps := slices.Clone(d.From(v))
	for i := range steps {
		steps[i].To = d.block(steps[i].To, depth)
	}
	slices.SortFunc(steps, compareSteps)
	return slices.Compact(steps)
}

// maxDepth leaves the parser room for a bracket and some operands at each level.
const maxDepth = maxNesting / 4

// refine splits blocks, one depth at a time, until x and y are in different ones. Only a state with
// a step to one that has just changed its block can leave its own, so only those are looked at.
func (d *distinguisher) refine(ctx context.Context, x, y graph.Node) error {
	n := d.graph.Len()
	into, err := d.graph.Relation(graph.Left).Reverse(ctx)
	if err == nil {
		err = job.Reserve(ctx, n, 160)
	}
	if err != nil {
		return err
	}
	d.history = make([][]membership, n)
	sizes := []int{n}
	unsure := make([]graph.Node, n)
	for v := range unsure {
		unsure[v] = graph.Node(v)
	}
	for depth := 0; d.block(x, depth) == d.block(y, depth); depth++ {
		if depth == maxDepth {
			return fmt.Errorf("the states are not bisimilar, but a formula that shows it needs more than %s modalities within each other", job.Count(maxDepth))
		}
		var groups [][]graph.Node
		index := map[string]int{}
		for _, v := range unsure {
			key := binary.AppendUvarint(nil, uint64(d.block(v, depth)))
			for _, step := range d.view(v, depth) {
				key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(step.Action)), uint64(step.To))
			}
			i, ok := index[string(key)]
			if !ok {
				i = len(groups)
				index[string(key)] = i
				groups = append(groups, nil)
			}
			groups[i] = append(groups[i], v)
			if err := d.meter.Work(1, len(key)); err != nil {
				return err
			}
		}
		// Small groups leave first, so that the largest may be left with the block.
		slices.SortStableFunc(groups, func(a, b []graph.Node) int { return len(a) - len(b) })
		unsure = unsure[:0]
		for _, group := range groups {
			if old := d.block(group[0], depth); len(group) < sizes[old] {
				for _, v := range group {
					d.history[v] = append(d.history[v], membership{int32(depth + 1), int32(len(sizes))})
					unsure = append(unsure, into.From(v)...)
				}
				sizes[old] -= len(group)
				sizes = append(sizes, len(group))
			}
		}
		slices.Sort(unsure)
		unsure = slices.Compact(unsure)
	}
	return nil
}

// A difference is <action>(all of the operands), or [action](any of them).
type difference struct {
	box      bool
	action   int32
	operands []*difference
	size     int
}

// tell returns a formula that holds at x and not at y. One of them has a step that the other cannot
// match. The operands tell that step's target from the target of each step that might have matched.
func (d *distinguisher) tell(x, y graph.Node) (*difference, error) {
	if f, ok := d.formulas[[2]graph.Node{x, y}]; ok {
		return f, nil
	}
	depth := sort.Search(maxDepth, func(k int) bool { return d.block(x, k+1) != d.block(y, k+1) })
	f, target := d.unmatched(x, y, depth)
	other := y
	if f.box {
		other = x
	}
	for _, step := range d.From(other) {
		excluded := func(g *difference) bool { return d.holds(g, step.To) == f.box }
		if step.Action != f.action || slices.ContainsFunc(f.operands, excluded) {
			continue
		}
		v, w := target, step.To
		if f.box {
			v, w = w, v
		}
		g, err := d.tell(v, w)
		if err != nil {
			return nil, err
		}
		f.operands = append(f.operands, g)
		f.size += g.size + 1
		if f.size > maxSize {
			return nil, fmt.Errorf("the states are not bisimilar, but the formula found has more than %s operators", job.Count(maxSize))
		}
		if err := d.meter.Step(1); err != nil {
			return nil, err
		}
	}
	d.formulas[[2]graph.Node{x, y}] = f
	return f, nil
}

// unmatched starts a formula from a step of x or y that the other cannot match to
// some depth, and at which it has the fewest tries. It also returns the step's target.
func (d *distinguisher) unmatched(x, y graph.Node, depth int) (f *difference, target graph.Node) {
	fewest := 0
	for side, pair := range [][2]graph.Node{{x, y}, {y, x}} {
		replies := d.view(pair[1], depth)
		tries := map[int32]int{}
		for _, reply := range replies {
			tries[reply.Action]++
		}
		for _, step := range d.From(pair[0]) {
			_, matched := slices.BinarySearchFunc(replies, Step{step.Action, d.block(step.To, depth)}, compareSteps)
			if !matched && (f == nil || tries[step.Action] < fewest) {
				f = &difference{box: side == 1, action: step.Action, size: 2}
				target = step.To
				fewest = tries[step.Action]
			}
		}
	}
	return f, target
}

type claim struct {
	formula *difference
	state   graph.Node
}

// holds evaluates f at one state. After an interrupt its answer means nothing.
func (d *distinguisher) holds(f *difference, v graph.Node) bool {
	truth, ok := d.truth[claim{f, v}]
	if !ok && d.meter.Step(0) == nil {
		truth = f.box != slices.ContainsFunc(d.From(v), func(step Step) bool {
			return step.Action == f.action && !slices.ContainsFunc(f.operands, func(g *difference) bool { return d.holds(g, step.To) == f.box })
		})
		d.truth[claim{f, v}] = truth
	}
	return truth
}

func (d *distinguisher) write(text *strings.Builder, f *difference) {
	modality, empty, join := "<%s>", "true", " && "
	if f.box {
		modality, empty, join = "[%s]", "false", " || "
	}
	fmt.Fprintf(text, modality, spell(d.actions[f.action]))
	switch len(f.operands) {
	case 0:
		text.WriteString(empty)
	case 1:
		d.write(text, f.operands[0])
	default:
		sign := "("
		for _, g := range f.operands {
			text.WriteString(sign)
			d.write(text, g)
			sign = join
		}
		text.WriteString(")")
	}
}

// spell writes an action bare if it would be read as that action, and otherwise in quotes.
func spell(action string) string {
	f, err := Parse("<" + action + ">true")
	if err != nil || len(f.actions) != 1 || normalForm(f.actions[0].name) != normalForm(action) {
		return strconv.Quote(action)
	}
	return action
}

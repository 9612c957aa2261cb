package winning

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/layered"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// This file makes positions mean the same in every process. In a session, a record has the label
// "State#2" if its class is the second of that name. In a folder it has just the name.

func className(label string) string {
	name, _, _ := strings.Cut(label, "#")
	return name
}

func toFolder(p graph.Position) graph.Position {
	stored, _ := p.Relabel(className) // which merges no members, as no two classes share a name
	return stored
}

// folderRules are some rules, on positions as a folder has them.
type folderRules struct {
	explorer *graph.Explorer
	labels   map[string]string // by name, for the classes whose label is another
}

func newFolderRules(g game.Ruled) (*folderRules, error) {
	used := g.At.Classes()
	if own, ok := g.Rules.Rules().(core.CellRules); ok {
		for _, class := range own.Classes() {
			if kind, _ := class.Record(); kind != object.NoRecord {
				used = append(used, class.Label())
			}
		}
	}
	r := &folderRules{explorer: g.Rules, labels: map[string]string{}}
	byName := map[string]string{}
	for _, label := range used {
		name := className(label)
		if other, ok := byName[name]; ok && other != label {
			return nil, object.Errorf("ValueError", "the rules use two classes named %s, which a folder cannot tell apart", name)
		}
		byName[name] = label
		if label != name {
			r.labels[name] = label
		}
	}
	return r, nil
}

func (r *folderRules) fromFolder(p graph.Position) graph.Position {
	if len(r.labels) == 0 {
		return p
	}
	p, _ = p.Relabel(func(name string) string {
		if label, ok := r.labels[name]; ok {
			return label
		}
		return name
	})
	return p
}

func (r *folderRules) allFromFolder(positions []graph.Position) []graph.Position {
	if len(r.labels) == 0 {
		return positions
	}
	return core.Map(positions, r.fromFolder)
}

func (r *folderRules) Impartial() bool { return r.explorer.Impartial() }

func (r *folderRules) Canonical(ctx context.Context, p graph.Position) (graph.Position, error) {
	p, err := r.explorer.Canonical(ctx, r.fromFolder(p))
	return toFolder(p), err
}

var errKnownValue = errors.New("these rules give a game among their options, which a folder cannot hold")

func (r *folderRules) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	rules := r.explorer.Rules()
	answers := out
	if len(r.labels) > 0 {
		answers = new(graph.Options)
	}
	if err := rules.Moves(ctx, player, r.allFromFolder(from), answers); err != nil {
		return err
	}
	if own, ok := rules.(core.CellRules); ok && own.GaveGames() {
		return errKnownValue
	}
	for i := 0; answers != out && i < answers.Len(); i++ {
		for _, option := range answers.Of(i) {
			out.Add(toFolder(option))
		}
		out.Next()
	}
	return nil
}

// A folderTable is a solved folder, on positions as the session has them.
type folderTable struct {
	*layered.Solution
	rules *folderRules // nil if it was read without them

	flattened bool // whether it has given a record as the tuple of its fields
}

func newFolderSolution(solution *layered.Solution, rules *folderRules) *TableSolution {
	table := &folderTable{Solution: solution, rules: rules}
	var positions *graph.Graph
	if table.Len() <= graph.MaxNodes {
		positions = graph.Unexplored(solve.Numbering(table))
	}
	s := new(TableSolution)
	if rules != nil {
		s.explorer = rules.explorer
	}
	s.outcomes = newOutcomes(table, "folder", positions, s.explorer)
	return s
}

func (t *folderTable) Rules() graph.Ruleset {
	switch {
	case t.rules == nil:
		return nil
	case t.rules.Impartial():
		return t.rules.explorer.Rules()
	}
	return graph.Turns(t.rules.explorer.Rules())
}

// Find also finds a record by the tuple of its fields. It first tries the classes that the first position has in
// the same places. Failing that, it must still find what it has listed as a tuple, and so goes through all positions.
func (t *folderTable) Find(ctx context.Context, p graph.Position) (int, error) {
	p = toFolder(p)
	if p.Classes() != nil {
		return t.Solution.Find(ctx, p)
	}
	sample, err := t.Solution.PositionAt(0)
	if err != nil {
		return -1, err
	}
	for _, spelling := range slices.Compact([]graph.Position{withClassesOf(sample, p), p}) {
		if i, err := t.Solution.Find(ctx, spelling); i >= 0 || err != nil {
			return i, err
		}
	}
	meter := job.Start(ctx, "looking for a record", "positions")
	for i := 0; t.flattened && i < t.Len(); i++ {
		listed, err := t.PositionAt(i)
		if err := cmp.Or(err, meter.Add(1)); err != nil || listed.Same(p) {
			return i, err
		}
	}
	return -1, nil
}

// withClassesOf returns a position without classes, with those that a sample has in the same places.
func withClassesOf(sample, p graph.Position) graph.Position {
	if class, content, ok := sample.Instance(); ok && content.Kind() == p.Kind() {
		if sample.Kind() == graph.AliasKind {
			return graph.Alias(class, withClassesOf(content, p))
		}
		return graph.Record(class, withClassesOf(content, p))
	}
	models, _ := sample.Items()
	items, isTuple := p.Items()
	if !isTuple || len(models) == 0 {
		return p
	}
	for i, item := range items {
		items[i] = withClassesOf(models[min(i, len(models)-1)], item)
	}
	return graph.Tuple(items...)
}

func (t *folderTable) PositionAt(i int) (graph.Position, error) {
	p, err := t.Solution.PositionAt(i)
	if err != nil {
		return p, err
	}
	if t.rules != nil {
		return t.rules.fromFolder(p), nil
	}
	flat, err := p.Flat()
	t.flattened = t.flattened || !flat.Same(p)
	return flat, err
}

package graphs

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/gorules"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
)

var (
	_ core.Symmetric      = (*cellRules)(nil)
	_ core.DeadEndTracker = (*cellRules)(nil)
	_ core.Symmetric      = (*gorules.Rules)(nil)
	_ goRules             = (*gorules.Rules)(nil)
)

func (r *cellRules) Symmetric() bool { return r.canonical != nil }
func (r *cellRules) NoneEnds() *bool { return &r.none.Ends }

// Kinds says how the user's rules travel to the workers of a sweep.
func Kinds() []parcel.Kind {
	return []parcel.Kind{
		parcel.For("rules", parcel.Shared, func(_ *parcel.Encoder, rules graph.Ruleset) ([]any, error) {
			switch r := rules.(type) {
			case *cellRules:
				return splitRules(r, r.canonical, nil), nil
			case *partedRules:
				return splitRules(r.cellRules, r.canonicalPart, r.parts), nil
			}
			return nil, nil
		}, joinRules),
		parcel.For("go", parcel.Shared, splitGo, joinGo),
	}
}

func splitRules(r *cellRules, canonical, parts object.Callable) []any {
	all := []any{r.splits}
	for _, f := range append([]object.Callable{canonical, parts, r.board}, r.moves...) {
		all = append(all, parcel.Pinned{By: r.pinned, Part: f})
	}
	if r.order != nil { // a ruleset without one keeps the form in which it is stored
		all = append(all, parcel.Pinned{By: r.pinned, Part: r.order.function}, true)
	}
	if r.unmoves != nil { // likewise
		for _, f := range r.unmoves.moves {
			all = append(all, parcel.Pinned{By: r.pinned, Part: f})
		}
		all = append(all, len(r.unmoves.moves))
	}
	return all
}

func joinRules(d *parcel.Decoder, p parcel.Parts) (any, error) {
	var unmoves unmovesArg
	if count, ok := p[len(p)-1].(object.Int); ok {
		first := len(p) - 1 - int(count)
		unmoves = parcel.As[object.Callable](p[first : len(p)-1])
		p = p[:first]
	}
	var order object.Callable
	if last := len(p) - 1; p[last] == object.True {
		order = p[last-1].(object.Callable)
		p = p[:last-1]
	}
	f := parcel.As[object.Callable](p[1:])
	rules := newCellRules(d, f[3:], ruleOptions{p.Bool(0), &f[0], &f[1], &f[2], &order, &unmoves}).Rules.Rules()
	d.Repin(rules.(interface{ pin() *interp.Pinned }).pin())
	return rules, nil
}

func (d *definition) pin() *interp.Pinned { return d.pinned }

// goRules are those of a %%go cell, with or without parts.
type goRules interface {
	Source() (name string, cell repl.Cell)
	Program(ctx context.Context) (string, error)
	Inputs() ([]string, error)
}

// splitGo sends the built program along, as a cluster's nodes may have no Go.
func splitGo(e *parcel.Encoder, r goRules) ([]any, error) {
	inputs, err := r.Inputs()
	if err != nil {
		return nil, err
	}
	name, source := r.Source()
	program := fmt.Sprintf("%x", sha256.Sum256([]byte(source.Code)))
	e.Place(parcel.Cell{Cell: source}, 0)
	return parcel.Of(inputs, name, program), e.Attach(program, r.Program)
}

func joinGo(d *parcel.Decoder, p parcel.Parts) (any, error) {
	source, _ := d.Place()
	program := ""
	if d.Programs != "" {
		program = filepath.Join(d.Programs, filepath.Base(p.Text(1)))
	}
	rules, err := gorules.Load(d, p.Text(0), source.Cell, program)
	if err != nil {
		return nil, err
	}
	rules.Expect(core.Map(parcel.As[object.String](p[2:]), func(s object.String) string { return string(s) }))
	s := cell.From(d)
	rules.Print = func(text string) { s.Frontend().Print(text) }
	return rules.Ruleset(), nil
}

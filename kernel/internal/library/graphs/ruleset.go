package graphs

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/box"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/rules"
)

// cellRules is a ruleset written in a cell.
type cellRules struct {
	*definition
	canonical object.Callable     // may be nil
	compiled  []*rules.Rule       // for moves, and then for any parts
	check     *analysis.HintCheck // nil without hints
}

// A definition is what some rules share with the same rules without their hints.
type definition struct {
	session *cell.Session
	pinned  *interp.Pinned
	moves   []object.Callable // by player; just one if impartial
	board   object.Callable   // may be nil
	order   *ordering         // may be nil
	unmoves *cellRules        // may be nil
	splits  bool
	games   *game.Catalog // those that the rules have given; nil if none
	running int           // calls of the user's functions under way
	none    noneCheck

	// For state.go.
	draws    *stdlib.DrawWatch
	repeats  job.Allowance
	stateErr error
}

var _ interface {
	graph.Canonicalizer
	graph.Splitter
	box.Symmetry
	analysis.Hinted
	core.CellRules
	core.Engine
	core.Pinner
} = (*cellRules)(nil)

// ruleOptions are the keywords of ruleset that follow the moves.
type ruleOptions struct {
	Splits                         bool
	Canonical, Parts, Board, Order *object.Callable
	Unmoves                        *unmovesArg
}

func newCellRules(ctx context.Context, moves []object.Callable, o ruleOptions) *core.Ruleset {
	canonical, parts := core.OrZero(o.Canonical), core.OrZero(o.Parts)
	d := &definition{session: cell.From(ctx), moves: moves, board: core.OrZero(o.Board), splits: o.Splits}
	d.draws = cell.Local[stdlib.DrawWatch](d.session)
	functions := append([]object.Callable{canonical, parts, d.board, core.OrZero(o.Order)}, moves...)
	functions = append(functions, core.OrZero(o.Unmoves)...)
	d.pinned = d.session.Pin(slices.DeleteFunc(functions, func(f object.Callable) bool { return f == nil })...)
	d.unmoves = d.reversed(core.OrZero(o.Unmoves))
	if order := core.OrZero(o.Order); order != nil {
		d.order = &ordering{order, rules.New(d.pinned, rules.Spec{Function: order, Shape: rules.Single})}
	}

	var hinted graph.Ruleset
	switch {
	case parts != nil:
		hinted = newPartedRules(d, parts, canonical)
	case canonical != nil:
		r := d.rules(canonical)
		r.check = analysis.NewHintCheck("canonical", r, d.rules(nil))
		hinted = r
	default:
		hinted = d.rules(nil)
	}
	name := strings.Join(core.Map(moves, object.Callable.Name), " | ")
	return core.NewRuleset(name, graph.NewExplorer(hinted))
}

// rules returns the rules under a symmetry, which may be nil.
func (d *definition) rules(canonical object.Callable) *cellRules {
	r := &cellRules{definition: d, canonical: canonical}
	shape := rules.Options
	if d.splits {
		shape = rules.Sums
	}
	for _, rule := range d.moves {
		r.compiled = append(r.compiled, rules.New(d.pinned, rules.Spec{Function: rule, Shape: shape, Canonical: canonical, None: &d.none.NoneUse}))
	}
	return r
}

// run calls work, in which the user's functions see their pinned variables and stop when ctx ends.
func (d *definition) run(ctx context.Context, work func() error) error {
	if ctx.Done() != d.session.Context().Done() {
		defer d.session.Thread().Enter(ctx)()
	}
	d.running++
	defer func() { d.running-- }()
	return d.pinned.Run(work)
}

// Stale implements [core.Pinner].
func (d *definition) Stale() error { return cmp.Or(d.pinned.Err(), d.stateErr) }

// Afresh implements [core.Pinner].
func (d *definition) Afresh(work func() error) error { return d.pinned.RunAfresh(work) }

// Classes implements [core.CellRules].
func (d *definition) Classes() []*object.Type { return d.pinned.Classes() }

// GaveGames implements [core.CellRules].
func (d *definition) GaveGames() bool { return d.games != nil }

// HintCheck implements [analysis.Hinted].
func (r *cellRules) HintCheck() *analysis.HintCheck { return r.check }

// Engine implements [core.Engine], for the slowest function.
func (r *cellRules) Engine() (name, whySlow string) {
	name = "interpreted"
	for _, rule := range r.compiled {
		switch compiled, why := rule.State(); {
		case why != "" && !compiled:
			return "interpreted", why
		case compiled:
			name = "compiled"
			whySlow = cmp.Or(whySlow, why)
		}
	}
	return name, whySlow
}

func (r *cellRules) Impartial() bool { return len(r.moves) == 1 }
func (r *cellRules) Splits() bool    { return r.splits }

func (r *cellRules) Canonical(ctx context.Context, p graph.Position) (graph.Position, error) {
	one := []graph.Position{p}
	err := r.CanonicalAll(ctx, one)
	return one[0], err
}

// CanonicalAll implements [box.Symmetry]. Every start passes through it, so this is
// where the hints are checked.
func (r *cellRules) CanonicalAll(ctx context.Context, positions []graph.Position) error {
	if len(positions) == 0 {
		return nil
	}
	last := len(positions) - 1
	start := positions[last]
	if err := core.CheckClasses(start, r.pinned.Classes); err != nil {
		return err
	}
	r.pinClasses(start)
	r.none.Given = r.none.Given || start == graph.Position{}
	err := r.run(ctx, func() (err error) {
		for i, p := range positions {
			if r.canonical == nil || r.Embedded(p) != nil {
				continue
			}
			err = r.withoutChance(func() (err error) {
				positions[i], err = r.representative(core.FromPosition(p), r.canonical)
				return err
			})
			if err != nil {
				return err
			}
		}
		return r.checkNone(ctx)
	})
	if err != nil || r.running > 0 {
		return err
	}
	return r.check.Start(ctx, start, positions[last])
}

// pinClasses fixes the classes of the records in a position, whose methods the rules may call
// without naming them.
func (d *definition) pinClasses(p graph.Position) {
	for _, label := range p.Classes() {
		if class := object.ClassOf(label); class != nil {
			d.session.PinClass(d.pinned, class)
		}
	}
}

// representative returns a position or a game as a position, under a symmetry or nil.
func (r *cellRules) representative(v object.Value, symmetry object.Callable) (graph.Position, error) {
	if g, ok := v.(*core.Game); ok {
		return r.embed(g.Game)
	}
	r.none.Given = r.none.Given || v == object.None
	p, err := core.ToPositionWithin(r.session.Context(), v)
	if err != nil || symmetry == nil || v == object.None {
		return p, err
	}
	image, err := r.image(v, symmetry)
	if err != nil {
		return p, err
	}
	p, err = core.ToPositionWithin(r.session.Context(), image)
	return p, inCall(symmetry, v, err)
}

// image calls a symmetry.
func (r *cellRules) image(v object.Value, symmetry object.Callable) (object.Value, error) {
	image, err := r.session.Call(symmetry, v)
	if err == nil && image == object.None {
		err = object.Errorf("TypeError", "it returned None: a return statement may be missing")
	}
	return image, inCall(symmetry, v, err)
}

func inCall(f object.Callable, argument object.Value, err error) error {
	if err != nil {
		err = fmt.Errorf("in %s(%s): %w", f.Name(), object.Brief(argument), err)
	}
	return err
}

func (r *cellRules) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	rule := r.moves[int(player)%len(r.moves)]
	compiled := r.compiled[int(player)%len(r.moves)]
	var interpreter rules.Interpreter // made when it is needed, as a search calls this millions of times
	interpret := func(p graph.Position) error {
		if interpreter == nil {
			interpreter = r.interpreter(ctx, rule, out)
		}
		return interpreter(p)
	}
	first := out.Len()
	return r.run(ctx, func() error {
		err := r.inRuns(from,
			func(run []graph.Position) error { return compiled.Ask(ctx, run, out, interpret) },
			func(p graph.Position) error { return r.movesOfGame(ctx, player, p, out) })
		if err != nil {
			return err
		}
		if err := r.checkNone(ctx); err != nil {
			return err
		}
		return r.checkState(ctx, rule, from, func(i int) []graph.Position { return out.Of(first + i) },
			func(out *graph.Options) rules.Interpreter { return r.interpreter(ctx, rule, out) }, describeOptions)
	})
}

// interpreter returns what adds the options of one position to out, for a rule.
func (r *cellRules) interpreter(ctx context.Context, rule object.Callable, out *graph.Options) rules.Interpreter {
	room := make([]byte, 0, 128)
	add := func(option object.Value) error {
		if r.splits || option == object.None {
			return r.addOption(ctx, option, out)
		}
		code, small := core.AppendSmall(room, option)
		if !small {
			return r.addOption(ctx, option, out)
		}
		if r.canonical != nil {
			image, err := r.image(option, r.canonical)
			if err != nil {
				return err
			}
			code, small = core.AppendSmall(room, image)
			if !small {
				p, err := core.ToPositionWithin(ctx, image)
				out.Add(p)
				return inCall(r.canonical, option, err)
			}
		}
		out.AddBinary(code, []int{len(code)})
		return nil
	}
	return func(p graph.Position) error {
		return blame(ctx, rule, p, r.withoutChance(func() error { return r.ask(ctx, rule, p, nil, out, add) }))
	}
}

func (r *cellRules) addOption(ctx context.Context, option object.Value, out *graph.Options) error {
	p, err := r.option(ctx, option)
	out.Add(p)
	return err
}

// blame says in which call an error arose, if there is one.
func blame(ctx context.Context, f object.Callable, p graph.Position, err error) error {
	if err == nil || ctx.Err() != nil || job.OverBudget(err) { // the position may be too large to write
		return err
	}
	return fmt.Errorf("in %s(%s): %w", f.Name(), core.Shorten(p.String()), err)
}

// option returns an option as a position: with splits, the tuple of its parts.
func (r *cellRules) option(ctx context.Context, v object.Value) (graph.Position, error) {
	if _, isList := v.(*object.List); isList && !r.splits {
		return graph.Position{}, fmt.Errorf("%w; if it is a sum of positions, give splits=True", core.NotPosition(v))
	}
	if !r.splits {
		return r.representative(v, r.canonical)
	}
	if !isSum(v) {
		return graph.Position{}, object.Errorf("TypeError", "with splits=True each option is a list of positions: write [%s]", object.Brief(v))
	}
	var parts []graph.Position
	err := bind.Each(ctx, v, func(part object.Value) error {
		p, err := r.representative(part, r.canonical)
		parts = append(parts, p)
		return err
	})
	return graph.Tuple(parts...), err
}

// isSum reports whether an option lists its parts. A set would have lost those that are equal.
func isSum(option object.Value) bool {
	switch option.(type) {
	case *object.List, object.Tuple, *object.View:
		return true
	}
	return object.IsIterator(option)
}

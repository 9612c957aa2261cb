package gorules

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"hypergame/games/analysis"
	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/kernel/internal/filedigest"
	"hypergame/kernel/internal/gorules/child"
	"hypergame/kernel/internal/repl"
)

const maxBatch = 1 << 12 // positions in one request

// Rules is a compiled cell, as a [graph.Ruleset] and a [graph.Canonicalizer].
// Calls run one at a time, so the cell may keep state such as a memo. That
// state is lost when a call fails or is interrupted.
type Rules struct {
	// Print, if set, receives what the rules print, on the goroutine that
	// called them, up to a limit for each context. What the cell printed as it
	// started comes with the first call.
	Print func(text string)

	name       string
	source     *source
	program    string // if it was built elsewhere
	codec      codec
	impartial  bool
	symmetric  bool                // the cell declares Canonical, for whole positions
	hasParts   bool                // it declares Parts
	reversible bool                // it declares the unmoves of each player
	check      *analysis.HintCheck // nil if it declares neither

	mu      sync.Mutex
	process *process // nil if none is running
	cleanup runtime.Cleanup
	printer printer
	digests []string // of the source's inputs, when the rules were made
	files   filedigest.Cache
}

var _ interface {
	graph.Canonicalizer
	graph.Walker
	box.Symmetry
} = (*Rules)(nil)

// Compile returns the rules that a cell defines, given without its first line
// "%%go name". A fault in the cell is a [*repl.Error].
func Compile(ctx context.Context, name string, cell repl.Cell) (*Rules, error) {
	return Load(ctx, name, cell, "")
}

// Load is like [Compile], but uses the already compiled program at a path, unless that is "". It
// then needs no Go toolchain.
func Load(ctx context.Context, name string, cell repl.Cell, program string) (*Rules, error) {
	source, err := parse(cell)
	if err != nil {
		return nil, err
	}
	r := &Rules{name: name, source: source, program: program, files: filedigest.Cache{}}
	shape, err := r.start(ctx)
	if err != nil {
		return nil, err
	}
	if err := source.check(shape); err != nil {
		r.stop()
		return nil, err
	}
	for _, in := range source.inputs {
		r.digests = append(r.digests, r.digestOf(in))
	}
	r.codec = newCodec(shape)
	r.impartial = shape.Fits[child.Moves]
	r.hasParts = shape.Fits[child.Parts]
	r.reversible = shape.Fits[child.Unmoves] || shape.Fits[child.LeftUnmoves]
	r.symmetric = shape.Fits[child.Canonical] && !r.hasParts
	r.check = newHintCheck(r, shape)
	return r, nil
}

// Close ends the child process, as also happens once r is unreachable. A later
// call would start another.
func (r *Rules) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stop()
}

// Impartial implements [graph.Ruleset].
func (r *Rules) Impartial() bool { return r.impartial }

// Moves implements [graph.Ruleset].
func (r *Rules) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	return r.callAll(ctx, r.movesOf(player), from, out)
}

// movesOf returns the request for a player's moves.
func (r *Rules) movesOf(player graph.Player) child.Request {
	if r.impartial {
		return child.Request{Function: child.Moves}
	}
	return child.Request{Function: child.Left + int64(player)}
}

// Ruleset returns r, as a [graph.Decomposer] too if the cell declares Parts.
func (r *Rules) Ruleset() graph.Ruleset {
	if r.hasParts {
		return decomposer{r}
	}
	return r
}

type decomposer struct{ *Rules }

func (d decomposer) Parts(ctx context.Context, from []graph.Position, out *graph.Sums) error {
	return d.callAll(ctx, child.Request{Function: child.Parts}, from, &out.Options)
}

func (r *Rules) callAll(ctx context.Context, head child.Request, from []graph.Position, out *graph.Options) error {
	for batch := range slices.Chunk(from, maxBatch) {
		if err := r.call(ctx, head, batch, out); err != nil {
			return err
		}
	}
	return nil
}

// Canonical implements [graph.Canonicalizer]. It refuses a position that does
// not fit the cell's type.
func (r *Rules) Canonical(ctx context.Context, p graph.Position) (graph.Position, error) {
	one := []graph.Position{p.Plain()} // the form in which the cell would return it
	if _, err := r.encode(nil, one); err != nil {
		return p, err
	}
	err := r.CanonicalAll(ctx, one)
	return one[0], err
}

// CanonicalAll implements [box.Symmetry]. Every starting position passes through it, so this is
// also where the hints are checked.
func (r *Rules) CanonicalAll(ctx context.Context, positions []graph.Position) error {
	if len(positions) == 0 {
		return nil
	}
	last := len(positions) - 1
	start := positions[last]
	if r.symmetric {
		var out graph.Options
		if err := r.callAll(ctx, child.Request{Function: child.Canonical}, positions, &out); err != nil {
			return err
		}
		for i := range positions {
			positions[i] = out.Of(i)[0]
		}
	}
	return r.check.Start(ctx, start, positions[last])
}

func (r *Rules) encode(b []byte, positions []graph.Position) ([]byte, error) {
	b, done := r.codec.encode(b, positions)
	if done < len(positions) {
		return b, fmt.Errorf("%v is not a position of %s, which takes %v", positions[done], r.name, r.codec)
	}
	return b, nil
}

// Engine names what runs the rules, for R.engine.
func (*Rules) Engine() (name, whySlow string) { return "go", "" }

// Source returns what [Compile] was given.
func (r *Rules) Source() (name string, cell repl.Cell) { return r.name, r.source.cell }

// Program returns the path of the rules' program, for [Load].
func (r *Rules) Program(ctx context.Context) (string, error) {
	if r.program != "" {
		return r.program, nil
	}
	return build(ctx, r.source)
}

// Symmetric reports whether the cell declares Canonical for whole positions.
func (r *Rules) Symmetric() bool { return r.symmetric }

// Package gorules makes a ruleset of a cell written in Go.
//
// The Go toolchain compiles the cell, together with package child, into a
// program that is cached by content. The program runs as a child process and
// answers over a pipe: about a batch of positions, or with a whole walk.
// Whatever goes wrong in a rule costs that process and nothing else: the next
// call starts another.
package gorules

import (
	"context"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"hypergame/games/analysis"
	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/filedigest"
	"hypergame/kernel/internal/gorules/child"
	"hypergame/kernel/internal/memory"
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
	parted     bool                // it declares Parts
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

// Load is [Compile] with the cell's program at hand, unless that is "". It then
// needs no Go toolchain.
func Load(ctx context.Context, name string, cell repl.Cell, program string) (*Rules, error) {
	source, err := parse(cell)
	if err != nil {
		return nil, err
	}
	r := &Rules{name: name, source: source, program: program, files: filedigest.Cache{}}
	shape, err := r.start(ctx)
	if err == nil {
		err = source.check(shape)
	}
	if err != nil {
		r.stop()
		return nil, err
	}
	for _, in := range source.inputs {
		r.digests = append(r.digests, r.digestOf(in))
	}
	r.codec = newCodec(shape)
	r.impartial = shape.Fits[child.Moves]
	r.parted = shape.Fits[child.Parts]
	r.reversible = shape.Fits[child.Unmoves] || shape.Fits[child.LeftUnmoves]
	r.symmetric = shape.Fits[child.Canonical] && !r.parted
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
	if r.parted {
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
	one := []graph.Position{p.Plain()} // as the cell would give it back
	if _, err := r.encode(nil, one); err != nil {
		return p, err
	}
	err := r.CanonicalAll(ctx, one)
	return one[0], err
}

// CanonicalAll implements [box.Symmetry]. Every start passes through it, so this is
// where the hints are checked.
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

// call applies one of the cell's functions to a batch.
func (r *Rules) call(ctx context.Context, head child.Request, from []graph.Position, out *graph.Options) error {
	function := int(head.Function)
	head.Count = int64(len(from))
	request, err := r.encode(newRequest(ctx, head), from)
	if err != nil {
		return err
	}
	task := func() string {
		if len(from) == 1 {
			return r.task(function, from[0])
		}
		return functionNames[function] + " in " + r.name
	}
	first := out.Len()
	received := 0
	return r.ask(ctx, request, task, func(payload []byte) error {
		// An option costs its code and an offset, twice over while out grows.
		received += len(payload) / (1 + r.codec.size())
		if err := job.Reserve(ctx, received, 2*(8+r.codec.size())); err != nil {
			return fmt.Errorf("%s yields too many options: %w", r.task(function, from[min(out.Len()-first, len(from)-1)]), err)
		}
		return r.codec.decode(payload, out)
	})
}

func newRequest(ctx context.Context, head child.Request) []byte {
	head.Budget = job.Budget(ctx)
	request, _ := binary.Append(nil, binary.NativeEndian, head) // a Request has a fixed size
	return request
}

func (r *Rules) task(function int, p graph.Position) string {
	return fmt.Sprintf("%s of %v in %s", functionNames[function], p, r.name)
}

// ask is converse with a process that it starts if need be. A crash that does
// not say where it happened is put down to the task.
func (r *Rules) ask(ctx context.Context, request []byte, task func() string, take func(payload []byte) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := r.checkInputs(); err != nil {
		return err
	}
	if r.process == nil || r.process.ended() {
		if err := r.checkRestart(); err != nil {
			return err
		}
		if _, err := r.start(ctx); err != nil {
			return err
		}
	}
	err := r.converse(ctx, request, take)
	if err == nil {
		return r.checkInputs() // which may have changed meanwhile
	}
	c, ok := err.(*crash) //nolint:errorlint // converse does not wrap it
	if !ok {
		return err
	}
	var at graph.Options
	if c.at == nil || r.codec.decode(append(c.at[1:], child.End), &at) != nil {
		return r.source.crashError(c, task())
	}
	return r.source.crashError(c, r.task(int(c.at[0]), at.Of(0)[0]))
}

// start replaces the process, compiling the program if it is not in the cache.
func (r *Rules) start(ctx context.Context) (shape child.Shape, err error) {
	r.stop()
	path, err := r.Program(ctx)
	if err != nil {
		return shape, err
	}
	if r.process, err = launch(path); err != nil {
		return shape, err
	}
	r.cleanup = runtime.AddCleanup(r, (*process).kill, r.process)
	err = r.converse(ctx, nil, func(payload []byte) error {
		_, err := binary.Decode(payload, binary.NativeEndian, &shape)
		return err
	})
	if c, ok := err.(*crash); ok { //nolint:errorlint // converse does not wrap it
		err = r.source.crashError(c, "the start of "+r.name)
	}
	return shape, err
}

func (r *Rules) stop() {
	if r.process != nil {
		r.cleanup.Stop()
		r.process.kill()
		r.process = nil
	}
}

// converse sends a request and hands the parts of the answer to take. After
// any error the process is gone. If it ended by itself, the error is a *crash.
func (r *Rules) converse(ctx context.Context, request []byte, take func(payload []byte) error) (err error) {
	p := r.process
	spare := context.AfterFunc(ctx, p.kill)
	r.printer.begin(ctx, r.Print)
	defer func() {
		if !spare() {
			err = context.Cause(ctx)
		}
		if err != nil {
			r.stop()
		}
	}()
	p.send(request)
	for at := []byte(nil); ; {
		kind, payload, err := p.next(&r.printer)
		if err != nil {
			r.printer.flushAllButReport()
			return p.explain(err, at, r.printer.takeReport())
		}
		switch kind {
		case child.Failed:
			at = slices.Clone(payload)
			r.printer.flush()
		case child.Pulse:
			r.printer.flushAllButReport()
			size := int64(binary.NativeEndian.Uint64(payload))
			if err := job.Reserve(ctx, int(size), 1); err != nil {
				return fmt.Errorf("the Go code of %s takes too much memory: %w", r.name, err)
			}
			memory.ReleaseForChild(size, job.Budget(ctx))
		case child.Part:
			if err := take(payload); err != nil {
				return err
			}
		default:
			r.printer.flush()
			return take(payload)
		}
	}
}

// Engine names what runs the rules, for R.engine.
func (*Rules) Engine() (name, whySlow string) { return "go", "" }

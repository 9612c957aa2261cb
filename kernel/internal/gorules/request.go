package gorules

import (
	"context"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/gorules/child"
	"hypergame/kernel/internal/memory"
)

// This file has the kernel's side of a request to the child process.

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
			return r.describeCall(function, from[0])
		}
		return functionNames[function] + " in " + r.name
	}
	first := out.Len()
	received := 0
	return r.request(ctx, request, task, func(payload []byte) error {
		// Each option takes its code and an offset in out, and twice that while out is being grown.
		received += len(payload) / (1 + r.codec.size())
		if err := job.Reserve(ctx, received, 2*(8+r.codec.size())); err != nil {
			return fmt.Errorf("%s yields too many options: %w", r.describeCall(function, from[min(out.Len()-first, len(from)-1)]), err)
		}
		return r.codec.decode(payload, out)
	})
}

func newRequest(ctx context.Context, head child.Request) []byte {
	head.Budget = job.Budget(ctx)
	request, _ := binary.Append(nil, binary.NativeEndian, head) // a Request has a fixed size
	return request
}

func (r *Rules) describeCall(function int, p graph.Position) string {
	return fmt.Sprintf("%s of %v in %s", functionNames[function], p, r.name)
}

// request sends a request and passes each part of the answer to take. It starts a process if none
// is running. task describes the request, for a crash that does not say at which position it
// happened.
func (r *Rules) request(ctx context.Context, request []byte, task func() string, take func(payload []byte) error) error {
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
	err := r.exchange(ctx, request, take)
	if err == nil {
		return r.checkInputs() // they may have changed during the request
	}
	c, ok := err.(*crash) //nolint:errorlint // exchange does not wrap it
	if !ok {
		return err
	}
	var at graph.Options
	if c.at == nil || r.codec.decode(append(c.at[1:], child.End), &at) != nil {
		return r.source.crashError(c, task())
	}
	return r.source.crashError(c, r.describeCall(int(c.at[0]), at.Of(0)[0]))
}

// start starts a new process in place of any other, and returns the shape that it reports. It
// compiles the program if the cache lacks it.
func (r *Rules) start(ctx context.Context) (shape child.Shape, err error) {
	r.stop()
	path, err := r.Program(ctx)
	if err != nil {
		return shape, err
	}
	r.process, err = startProcess(path)
	if err != nil {
		return shape, err
	}
	r.cleanup = runtime.AddCleanup(r, (*process).kill, r.process)
	err = r.exchange(ctx, nil, func(payload []byte) error {
		_, err := binary.Decode(payload, binary.NativeEndian, &shape)
		return err
	})
	if c, ok := err.(*crash); ok { //nolint:errorlint // exchange does not wrap it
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

// exchange sends a request to the running process and passes each part of the answer to take. After
// any error the process has been stopped. If it ended by itself, the error is a [*crash].
func (r *Rules) exchange(ctx context.Context, request []byte, take func(payload []byte) error) (err error) {
	p := r.process
	cancelKill := context.AfterFunc(ctx, p.kill)
	r.printer.begin(ctx, r.Print)
	defer func() {
		if !cancelKill() {
			err = context.Cause(ctx)
		}
		if err != nil {
			r.stop()
		}
	}()
	p.send(request)
	var at []byte // where the rules failed, if they say
	for {
		kind, payload, err := p.next(&r.printer)
		if err != nil {
			r.printer.flushAllButReport()
			return p.asCrash(err, at, r.printer.takeReport())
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

package sweep

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"hypergame/games/job"
	"hypergame/kernel/internal/memory"
)

// A pool runs items in worker processes on one machine. The workers share a memory budget.
type pool struct {
	setup  setup
	store  *store // where to keep the records, or nil
	cores  int
	budget int64
	tick   func() // called a few times a second
}

// run computes the items, and calls take with the record of each. The failure of an item is
// in its record; the error is for a failure of the whole pool.
func (p *pool) run(ctx context.Context, items []item, take func(*record)) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	keep := take
	if p.store != nil {
		w := p.store.newWriter(stop)
		defer func() {
			closeErr := w.close()
			if err == nil {
				err = closeErr
			}
		}()
		keep = func(r *record) {
			w.add(r)
			take(r)
		}
	}
	// An item whose worker died, or that ran out of its share of the memory,
	// is tried again at the end by a single worker with the whole budget.
	var retry []item
	workers := max(min(p.cores, len(items), int(p.budget/(2*memory.MinBudget))), 1)
	err = p.runWith(ctx, workers, items, func(r *record) {
		if r.workerDied() || (r.outOfMemory() && workers > 1) {
			retry = append(retry, r.item)
		} else {
			keep(r)
		}
	})
	if err != nil {
		return err
	}
	return p.runWith(ctx, 1, retry, keep)
}

// runWith computes the items with this many workers. Each takes the next item as soon as it is
// free. take is called on the caller's goroutine.
func (p *pool) runWith(ctx context.Context, workers int, items []item, take func(*record)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	todo := make(chan item, len(items))
	done := make(chan *record, workers)
	for _, it := range items {
		todo <- it
	}
	close(todo)
	first := p.setup
	first.stamp = current
	first.Budget = max(p.budget/int64(workers), memory.MinBudget)
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			if err := runWorker(ctx, first, max(p.cores/workers, 1), todo, done); err != nil {
				stop(err)
			}
		})
	}
	go func() {
		running.Wait()
		close(done)
	}()
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case r, ok := <-done:
			if !ok {
				return context.Cause(ctx)
			}
			take(r)
		case <-ticker.C:
			p.tick()
		}
	}
}

// runWorker passes items to one worker until there are none left. It starts another worker whenever
// the last one has died or has run out of memory.
func runWorker(ctx context.Context, first setup, cores int, todo <-chan item, done chan<- *record) (err error) {
	var w *workerProcess
	defer func() { w.stop() }()
	for it := range todo {
		if w == nil {
			w, err = startWorker(ctx, first, cores)
			if err != nil {
				return err
			}
		}
		r := w.roundTrip(it)
		r.item = it
		switch {
		case r.Fatal:
			done <- r
			return r.Failure.err("")
		case r.Failure != nil && ctx.Err() != nil:
			return context.Cause(ctx)
		case r.workerDied() || r.outOfMemory(): // its memos may be what fills its budget
			w.stop()
			w = nil
		}
		done <- r
	}
	return nil
}

// A workerProcess is the pool's handle on a worker.
type workerProcess struct {
	cmd      *exec.Cmd
	requests *json.Encoder
	answers  *json.Decoder
	stderr   strings.Builder
}

// startWorker starts a worker that may use this many cores, and waits until it has decoded the
// function.
func startWorker(ctx context.Context, first setup, cores int) (*workerProcess, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	w := &workerProcess{cmd: exec.CommandContext(ctx, program, "worker")}
	w.cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores), "GOTRACEBACK=none")
	w.cmd.Stderr = &w.stderr
	w.cmd.WaitDelay = time.Second
	in, err := w.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := w.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := w.cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	w.requests = json.NewEncoder(in)
	w.answers = json.NewDecoder(out)
	if f := w.roundTrip(first).Failure; f != nil {
		w.stop()
		return nil, f.err(" (as a worker started, with a budget of " + job.Bytes(first.Budget) + ")")
	}
	return w, nil
}

// roundTrip sends a message and returns the answer. If the worker has died, the record says so.
func (w *workerProcess) roundTrip(request any) *record {
	r := new(record)
	if w.requests.Encode(request) == nil && w.answers.Decode(r) == nil {
		return r
	}
	w.stop()
	firstLine, _, _ := strings.Cut(strings.TrimSpace(w.stderr.String()), "\n")
	message := strings.TrimSuffix(fmt.Sprintf("the worker died: %v: %s", w.cmd.ProcessState, firstLine), ": ")
	return &record{Failure: &failure{Name: "RuntimeError", Message: message, Died: true}}
}

// stop kills the worker and waits for it. It may be called more than once, and on nil.
func (w *workerProcess) stop() {
	if w != nil && w.cmd.ProcessState == nil {
		_ = w.cmd.Process.Kill() // it may have ended already
		_ = w.cmd.Wait()         // roundTrip reads the status
	}
}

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

// A pool runs items on the cores of one machine, which share a memory budget.
type pool struct {
	start  start
	store  *store // or nil
	cores  int
	budget int64
	tick   func() // called a few times a second
}

// run hands a record for each item to take, unless it fails as a whole.
func (p *pool) run(ctx context.Context, items []item, take func(*record)) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	keep := take
	if p.store != nil {
		w := p.store.newWriter(stop)
		defer func() {
			failed := w.close()
			if err == nil {
				err = failed
			}
		}()
		keep = func(r *record) {
			w.add(r)
			take(r)
		}
	}
	// What ran out of memory in company, or lost its worker, is tried again alone.
	var again []item
	workers := max(min(p.cores, len(items), int(p.budget/(2*memory.MinBudget))), 1)
	err = p.share(ctx, workers, items, func(r *record) {
		if f := r.Failure; f != nil && (f.Died || f.Name == "MemoryError" && workers > 1) {
			again = append(again, r.item)
		} else {
			keep(r)
		}
	})
	if err != nil {
		return err
	}
	return p.share(ctx, 1, again, keep)
}

// share has each of some workers take the next item as soon as it is free.
func (p *pool) share(ctx context.Context, workers int, items []item, take func(*record)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	todo := make(chan item, len(items))
	done := make(chan *record, workers)
	for _, it := range items {
		todo <- it
	}
	close(todo)
	first := p.start
	first.stamp = current
	first.Budget = max(p.budget/int64(workers), memory.MinBudget)
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			if err := feed(ctx, first, max(p.cores/workers, 1), todo, done); err != nil {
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

// feed keeps one worker busy, and replaces it if it dies.
func feed(ctx context.Context, first start, cores int, todo <-chan item, done chan<- *record) (err error) {
	var w *process
	defer func() { w.end() }()
	for it := range todo {
		if w == nil {
			if w, err = launch(ctx, first, cores); err != nil {
				return err
			}
		}
		r := w.ask(it)
		r.item = it
		switch {
		case r.Fatal:
			done <- r
			return r.Failure.err("")
		case r.Failure != nil && ctx.Err() != nil:
			return context.Cause(ctx)
		case r.Failure != nil && (r.Failure.Died || r.Failure.Name == "MemoryError"): // whose memos may fill its budget
			w.end()
			w = nil
		}
		done <- r
	}
	return nil
}

// A process is a worker as its pool sees it.
type process struct {
	cmd      *exec.Cmd
	requests *json.Encoder
	answers  *json.Decoder
	stderr   strings.Builder
}

func launch(ctx context.Context, first start, cores int) (*process, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	w := &process{cmd: exec.CommandContext(ctx, program, "worker")}
	w.cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores), "GOTRACEBACK=none")
	w.cmd.Stderr = &w.stderr
	w.cmd.WaitDelay = time.Second
	in, err := w.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := w.cmd.StdoutPipe()
	if err == nil {
		err = w.cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker: %w", err)
	}
	w.requests, w.answers = json.NewEncoder(in), json.NewDecoder(out)
	if f := w.ask(first).Failure; f != nil {
		w.end()
		return nil, f.err(" (as a worker started, with a budget of " + job.Bytes(first.Budget) + ")")
	}
	return w, nil
}

func (w *process) ask(request any) *record {
	r := new(record)
	if w.requests.Encode(request) == nil && w.answers.Decode(r) == nil {
		return r
	}
	w.end()
	last, _, _ := strings.Cut(strings.TrimSpace(w.stderr.String()), "\n")
	message := strings.TrimSuffix(fmt.Sprintf("the worker died: %v: %s", w.cmd.ProcessState, last), ": ")
	return &record{Failure: &failure{Name: "RuntimeError", Message: message, Died: true}}
}

// end may be called again, and on nil.
func (w *process) end() {
	if w != nil && w.cmd.ProcessState == nil {
		_ = w.cmd.Process.Kill() // it may have ended already
		_ = w.cmd.Wait()         // ask reads the status
	}
}

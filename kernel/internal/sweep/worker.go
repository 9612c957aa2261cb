package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/filedigest"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
)

// A setup is the first message to a worker. Items follow, and the worker answers
// each message with a record.
type setup struct {
	stamp
	Function *parcel.Parcel
	Budget   int64
	Programs string // the folder of the attached programs, or ""
}

// Work is the main function of a process that a sweep has started. With the folder of a job as its
// argument, the process is a task of that job. Without arguments it is a worker, which answers
// messages until its input ends.
func Work(ctx context.Context, session *cell.Session, scope *parcel.Scope, args []string, in io.Reader, out io.Writer) error {
	if len(args) > 0 {
		return runTask(ctx, args[0])
	}
	signal.Ignore(os.Interrupt) // it goes to the whole group, and is for the notebook to handle
	requests := json.NewDecoder(in)
	answers := json.NewEncoder(out)
	w := &worker{session: session, scope: scope, digests: filedigest.Cache{}, memoFiles: map[string]string{}}
	if err := requests.Decode(&w.setup); err != nil {
		return err
	}
	items := make(chan item, 1)
	go func() {
		for {
			var next item
			if requests.Decode(&next) != nil {
				os.Exit(0) // at once, whatever the function is doing
			}
			items <- next
		}
	}()
	session.SetBudget(w.Budget)
	*cell.Local[*worker](session) = w
	*cell.Local[bind.OnRead](session) = w.noteFile
	step := w.prepare
	for {
		if err := answers.Encode(w.runStep(ctx, step)); err != nil {
			return err
		}
		next := <-items
		step = func(ctx context.Context, r *record) error { return w.call(ctx, next.Item, r) }
	}
}

// A worker is the state of a process that calls one function on the items that it is sent.
type worker struct {
	setup
	session  *cell.Session
	scope    *parcel.Scope // with the objects of the function, once that is decoded
	f        object.Callable
	snapshot *parcel.Snapshot // of all that f can reach
	seeds    *stdlib.SeedGuard

	exception *parcel.Parcel // what the current call has raised, or nil

	// The digests of files that have been read, by path.
	files     map[string]string // by the current call
	memoFiles map[string]string // while a memo was filled, so that any later call may depend on them
	digests   filedigest.Cache
}

// runStep runs a step and returns its record. The step runs as the magic of a cell, because only a
// cell is held to the memory budget and has a frontend.
func (w *worker) runStep(ctx context.Context, step func(context.Context, *record) error) *record {
	r := new(record)
	front := new(recorder)
	var cause error
	w.exception = nil
	w.session.Magic("step", func(ctx context.Context, _ string, _ repl.Cell) error {
		cause = step(ctx, r)
		return cause
	})
	_, err := w.session.Execute(ctx, repl.Cell{Code: "%%step"}, front)
	if cause != nil {
		r.Failure = newFailure(cause)
		r.Failure.Exception = w.exception
	} else if err != nil {
		r.Failure = newFailure(err)
	}
	r.Outputs = front.outputs
	return r
}

// prepare decodes the function, and takes the snapshot that each call is checked against.
func (w *worker) prepare(ctx context.Context, _ *record) error {
	if w.stamp != current {
		return errors.New("the program has been replaced by another version: restart the kernel")
	}
	w.seeds = stdlib.RequireSeed(ctx, object.Errorf("RuntimeError", "a result must follow from its item, so random numbers need a seed: "+
		"call random.seed(x) within the function, or random.Random(x), with an x for each item. A cached function shares no seed with its caller"))
	f, scope, err := w.scope.Decode(ctx, w.Function, w.Programs)
	if err != nil {
		return err
	}
	w.scope = scope
	w.snapshot = w.scope.Snapshot(interp.From(ctx), w.seeds, f)
	if withClasses, ok := f.(object.Tuple); ok { // see sweep.encode
		f = withClasses[0]
	}
	w.f = f.(object.Callable)
	w.Function = nil // frees the encoded copy
	return nil
}

// call calls the function on one item, and fills in its record.
func (w *worker) call(ctx context.Context, item *parcel.Parcel, r *record) error {
	x, scope, err := w.scope.Decode(ctx, item, w.Programs)
	if err != nil {
		return err
	}
	itemSnapshot := scope.Snapshot(interp.From(ctx), w.seeds, x)
	w.seeds.Forget()
	w.files = map[string]string{}
	result, err := w.session.Call(w.f, x)
	shared := w.snapshot.Compare()
	own := itemSnapshot.Compare()
	r.Grown = cmp.Or(shared.Grown, own.Grown)
	if r.Grown != "" {
		merge(w.memoFiles, w.files)
	}
	merge(w.files, w.memoFiles)
	r.Files = w.files
	if fatal := cmp.Or(fatalChange(shared), fatalChange(own)); fatal != nil {
		r.Fatal = true
		return fatal
	}
	if raised, ok := errors.AsType[*object.Raised](err); ok {
		w.exception, _, _ = scope.Encode(ctx, raised.Exception, nil) // if this fails, the failure has only a name and a message
	}
	if err != nil {
		return err
	}
	packed, _, err := scope.Encode(ctx, result, nil)
	if err != nil {
		return fmt.Errorf("the result: %w", err)
	}
	r.Result, err = json.Marshal(packed)
	return err
}

// fatalChange returns the error for a change through which one item could affect the next, or nil.
func fatalChange(c parcel.Changes) error {
	switch {
	case c.Changed != "":
		return object.Errorf("RuntimeError", "the function changes %s, which workers cannot share: "+
			"work on a copy within the function, and return what you need. A memo may only gain entries, as @cache does", c.Changed)
	case c.Stateful != "":
		return object.Errorf("RuntimeError", "%s holds an iterator or a random generator, whose state workers cannot share: "+
			"keep a list there, or make it anew for each item", c.Stateful)
	}
	return nil
}

// noteFile records the digest of a file that the function has read.
func (w *worker) noteFile(path string) {
	files := w.files
	if interp.From(w.session.Context()).Remembering() {
		files = w.memoFiles
	}
	merge(files, map[string]string{path: w.digests.Of(path)})
}

// merge copies digests from one map to another. A file that was seen with two different digests
// gets [filedigest.Unknown].
func merge(to, from map[string]string) {
	for path, digest := range from {
		if old, seen := to[path]; seen && old != digest {
			digest = filedigest.Unknown
		}
		to[path] = digest
	}
}

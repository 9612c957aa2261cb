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

// A start is the first message to a worker. Items follow, and each message is
// answered by a record.
type start struct {
	stamp
	Function *parcel.Parcel
	Budget   int64
	Programs string // a folder, or ""
}

// Work is a process that a sweep has started: with a job's folder as its argument
// a task of that job, and otherwise a worker, which ends when its input does.
func Work(ctx context.Context, session *cell.Session, scope *parcel.Scope, args []string, in io.Reader, out io.Writer) error {
	if len(args) > 0 {
		return runTask(ctx, args[0])
	}
	signal.Ignore(os.Interrupt) // it goes to the whole group, and is for the notebook to handle
	requests := json.NewDecoder(in)
	answers := json.NewEncoder(out)
	w := &worker{session: session, scope: scope, digests: filedigest.Cache{}, lasting: map[string]string{}}
	if err := requests.Decode(&w.start); err != nil {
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
	*cell.Local[*worker](session), *cell.Local[bind.OnRead](session) = w, w.noteFile
	for step := w.prepare; ; {
		if err := answers.Encode(w.try(ctx, step)); err != nil {
			return err
		}
		next := <-items
		step = func(ctx context.Context, r *record) error { return w.call(ctx, next.Item, r) }
	}
}

type worker struct {
	start
	session  *cell.Session
	scope    *parcel.Scope
	f        object.Callable
	snapshot *parcel.Snapshot
	seeds    *stdlib.SeedGuard

	exception *parcel.Parcel // that the item in hand has raised, or nil

	digests filedigest.Cache
	files   map[string]string // that the item in hand has read
	lasting map[string]string // those whose contents a memo may pass on to later items
}

// try runs a step as a cell, for the watch on the memory budget.
func (w *worker) try(ctx context.Context, step func(context.Context, *record) error) *record {
	r, front := new(record), new(recorder)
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

func (w *worker) prepare(ctx context.Context, _ *record) (err error) {
	if w.stamp != current {
		return errors.New("the program has been replaced by another version: restart the kernel")
	}
	w.seeds = stdlib.RequireSeed(ctx, object.Errorf("RuntimeError", "a result must follow from its item, so random numbers need a seed: "+
		"call random.seed(x) within the function, or random.Random(x), with an x for each item. A cached function shares no seed with its caller"))
	var f object.Value
	if f, w.scope, err = w.scope.Decode(ctx, w.Function, w.Programs); err != nil {
		return err
	}
	w.snapshot = w.scope.Snapshot(interp.From(ctx), w.seeds, f)
	if withClasses, ok := f.(object.Tuple); ok {
		f = withClasses[0]
	}
	w.f, w.Function = f.(object.Callable), nil
	return nil
}

func (w *worker) call(ctx context.Context, item *parcel.Parcel, r *record) error {
	x, scope, err := w.scope.Decode(ctx, item, w.Programs)
	if err != nil {
		return err
	}
	itemSnapshot := scope.Snapshot(interp.From(ctx), w.seeds, x)
	w.seeds.Forget()
	w.files = map[string]string{}
	result, err := w.session.Call(w.f, x)
	shared, own := w.snapshot.Compare(), itemSnapshot.Compare()
	r.Grown = cmp.Or(shared.Grown, own.Grown)
	if r.Grown != "" {
		merge(w.lasting, w.files)
	}
	merge(w.files, w.lasting)
	r.Files = w.files
	if fatal := cmp.Or(refusal(shared), refusal(own)); fatal != nil {
		r.Fatal = true
		return fatal
	}
	if raised, ok := errors.AsType[*object.Raised](err); ok {
		w.exception, _, _ = scope.Encode(ctx, raised.Exception, nil) // or else its name and text must do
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

// refusal returns the error for changes by which one item could affect the next, or nil.
func refusal(c parcel.Changes) error {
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

func (w *worker) noteFile(path string) {
	files := w.files
	if interp.From(w.session.Context()).Remembering() {
		files = w.lasting
	}
	merge(files, map[string]string{path: w.digests.Of(path)})
}

// merge adds the digests of some files. One that was seen with two has none.
func merge(to, from map[string]string) {
	for path, digest := range from {
		if old, seen := to[path]; seen && old != digest {
			digest = filedigest.Unknown
		}
		to[path] = digest
	}
}

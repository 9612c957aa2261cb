package sweep

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/filedigest"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
	"hypergame/kernel/internal/slurm"
)

// Options say where a sweep runs, and where its results are kept.
type Options struct {
	Folder string       // or "" for nowhere
	Slurm  *slurm.Array // or nil for this machine
}

// A sweep is the state of one call of [Run].
type sweep struct {
	front    repl.Frontend
	function *parcel.Parcel
	programs map[string]string // the compiled programs that the parcels need on a cluster, or nil
	items    []item            // in the caller's order, with any repeats
	scopes   []*parcel.Scope   // for decoding the result of each item
	store    *store            // nil without a folder

	records    map[string]*record // of the items that are done or have failed, by key
	notedGrown bool               // whether the user was told of a dict that grew
	shown      int                // the items before this one have had their outputs shown

	began time.Time
	total int // the number of distinct items
	found int // how many of those had a record from an earlier run
}

// unfinished holds the records of a session's latest sweep without a folder, until that sweep
// has succeeded. So an interrupt or a failed item does not lose the other results.
type unfinished struct {
	function string // its digest
	records  map[string]*record
}

// Run returns f of each item. The scope must know the kinds of all that f, the items and the
// results can hold.
func Run(ctx context.Context, scope *parcel.Scope, f object.Callable, items []object.Value, o Options) ([]object.Value, error) {
	session := cell.From(ctx)
	if *cell.Local[*worker](session) != nil {
		return runNested(ctx, f, items, o)
	}
	s := &sweep{front: session.Frontend(), records: map[string]*record{}, began: time.Now()}
	if o.Slurm != nil {
		s.programs = map[string]string{}
	}
	if err := s.encode(ctx, scope, f, items); err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return []object.Value{}, nil
	}
	s.total = len(s.missing())
	latest := cell.Local[unfinished](session)
	if o.Folder == "" {
		s.resumeFromSession(latest)
	} else if err := s.resumeFromFolder(ctx, f.Name(), o.Folder); err != nil {
		return nil, err
	}
	s.found = len(s.records)

	defer s.front.Progress("")
	var err error
	switch {
	case s.firstFatal() >= 0: // an earlier run has shown that the function is not fit for a sweep
	case o.Slurm != nil:
		err = s.runOnCluster(ctx, o.Slurm)
	default:
		err = s.runLocally(ctx)
	}
	s.showOutputs(true)
	if err := s.finalError(ctx, err, items); err != nil {
		return nil, err
	}
	results, err := s.decodeResults(ctx)
	if err != nil {
		return nil, err
	}
	if o.Folder == "" {
		*latest = unfinished{}
	}
	return results, nil
}

// runNested runs a sweep within a worker. All the cores are in use, so it is a plain loop.
func runNested(ctx context.Context, f object.Callable, items []object.Value, o Options) ([]object.Value, error) {
	if o.Folder != "" {
		return nil, object.Errorf("ValueError", "a sweep within another can have no folder of its own")
	}
	results := make([]object.Value, len(items))
	for i, x := range items {
		result, err := cell.From(ctx).Call(f, x)
		if err != nil {
			return nil, err
		}
		results[i] = result
	}
	return results, nil
}

// encode encodes the function and the items.
//
// If items hold records, their classes must be sent once, with the function. Otherwise each item
// would bring its own copy, and a worker's rulesets would see positions of many classes. So it
// encodes everything again with the classes that it has found, until the items bring no more.
func (s *sweep) encode(ctx context.Context, scope *parcel.Scope, f object.Callable, items []object.Value) error {
	if err := job.Reserve(ctx, len(items), itemCost); err != nil {
		return err
	}
	var shared object.Value = f
	var classes []*object.Type
	for {
		more, err := s.encodeWith(ctx, scope, shared, items)
		if err != nil || more == nil {
			return err
		}
		classes = append(classes, more...)
		slices.SortStableFunc(classes, func(a, b *object.Type) int { return strings.Compare(a.FullName(), b.FullName()) })
		withClasses := object.Tuple{f}
		for _, class := range classes {
			withClasses = append(withClasses, class)
		}
		shared = withClasses
	}
}

// resumeFromSession takes the records of the session's unfinished sweep, if that had the same
// function, and makes s the unfinished one.
func (s *sweep) resumeFromSession(latest *unfinished) {
	digest := s.function.Digest()
	if latest.function == digest {
		files := filedigest.Cache{}
		for _, it := range s.items {
			r := latest.records[it.Key]
			if r != nil && r.isPersistent() && files.Unchanged(r.Files) {
				s.reuse(r)
			}
		}
	}
	*latest = unfinished{digest, s.records}
}

// resumeFromFolder opens the function's store in a folder, and takes the records that are still valid.
func (s *sweep) resumeFromFolder(ctx context.Context, name, folder string) (err error) {
	s.store, err = openStore(folder, name, s.function)
	if err != nil {
		return err
	}
	stored, err := s.store.newRecords(ctx, s.missing())
	if err != nil {
		return err
	}
	for _, r := range stored {
		if r.isPersistent() {
			s.reuse(r)
		}
	}
	if len(s.records) < s.total && hasOtherEdition(folder, name) {
		s.front.Print(fmt.Sprintf("note: sweep: %s has results of %s from another release of hypergame, whose answers may differ. "+
			"They are kept but not used, and read(%[1]q) gives them\n", folder, name))
	}
	return nil
}

// reuse takes a record from an earlier run, whose output is not shown again.
func (s *sweep) reuse(r *record) {
	r.Outputs = nil
	s.records[r.Key] = r
}

// itemCost is roughly the memory that a sweep needs for each item, in bytes.
const itemCost = 800

// encodeWith encodes what all items share, and then the items. It returns the record classes that
// only items hold. If there are any, it must be called again with those in shared.
func (s *sweep) encodeWith(ctx context.Context, scope *parcel.Scope, shared object.Value, items []object.Value) (classes []*object.Type, err error) {
	s.items, s.scopes = nil, nil
	s.function, scope, err = scope.Encode(ctx, shared, s.programs)
	if err != nil {
		return nil, err
	}
	timed := s.function.ReadsClock()
	repeats := map[string]int{}
	for i, x := range items {
		p, inner, err := scope.Encode(ctx, x, s.programs)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", i, err)
		}
		for _, class := range inner.RecordClasses() {
			classes = append(classes, class)
			_, scope, err = scope.Encode(ctx, class, nil) // so that the next item does not bring it again
			if err != nil {
				return nil, err
			}
		}
		digest := p.Digest()
		key := digest
		if timed || p.ReadsClock() { // equal items then need not have equal results
			repeats[digest]++
			key = fmt.Sprintf("%s-%d", digest, repeats[digest])
		}
		s.items = append(s.items, item{key, p})
		s.scopes = append(s.scopes, inner)
	}
	return classes, nil
}

// firstFatal returns the index of the first item whose failure is fatal, or -1.
func (s *sweep) firstFatal() int {
	return slices.IndexFunc(s.items, func(it item) bool { return s.records[it.Key] != nil && s.records[it.Key].Fatal })
}

// missing lists the distinct items that have no record.
func (s *sweep) missing() (items []item) {
	listed := map[string]bool{}
	for _, it := range s.items {
		if s.records[it.Key] == nil && !listed[it.Key] {
			listed[it.Key] = true
			items = append(items, it)
		}
	}
	return items
}

// runLocally computes the missing items on this machine.
func (s *sweep) runLocally(ctx context.Context) error {
	p := pool{
		setup: setup{Function: s.function}, store: s.store, cores: runtime.GOMAXPROCS(0), budget: job.Budget(ctx) - job.InUse(),
		tick: func() { s.progress("") },
	}
	return p.run(ctx, s.missing(), func(r *record) {
		s.records[r.Key] = r
		s.showOutputs(false)
	})
}

// showOutputs shows what the items have printed and displayed, in their order. It stops at the
// first item that is not done, unless this is the final call.
func (s *sweep) showOutputs(final bool) {
	for ; s.shown < len(s.items); s.shown++ {
		r := s.records[s.items[s.shown].Key]
		if r == nil {
			if final {
				continue
			}
			return
		}
		for _, o := range r.Outputs {
			o.show(s.front)
		}
		if r.Grown != "" && !s.notedGrown {
			s.notedGrown = true
			s.front.Print(fmt.Sprintf("note: sweep: each worker adds to its own copy of %s, which stays here as it was\n", r.Grown))
		}
	}
}

// progress shows how many items are done and estimates the time left, followed by a remark.
func (s *sweep) progress(remark string) {
	elapsed := time.Since(s.began)
	done := len(s.records)
	if elapsed < time.Second {
		return
	}
	line := fmt.Sprintf("sweep: %s of %s done", job.Count(done), job.Count(s.total))
	if done > s.found {
		left := time.Duration(float64(elapsed) * float64(s.total-done) / float64(done-s.found))
		line += ", about " + max(left.Round(time.Second), time.Second).String() + " left"
	}
	s.front.Progress(line + remark)
}

// finalError returns the error for the whole sweep, or nil. That is a fatal failure, or else the
// first failed item, or else err, which is why the sweep stopped. It says how many results are
// kept.
func (s *sweep) finalError(ctx context.Context, err error, items []object.Value) error {
	if i := s.firstFatal(); i >= 0 {
		return s.records[s.items[i].Key].Failure.err(fmt.Sprintf(" (in the sweep's item %d, %s)", i, object.Brief(items[i])))
	}
	failed := 0
	for _, r := range s.records {
		if r.Failure != nil {
			failed++
		}
	}
	kept := fmt.Sprintf("%s of %s results are kept for the next run", job.Count(len(s.records)-failed), job.Count(s.total))
	first := slices.IndexFunc(s.items, func(it item) bool { return s.records[it.Key] != nil && s.records[it.Key].Failure != nil })
	switch {
	case first >= 0 && ctx.Err() == nil:
		if failed > 1 {
			kept = fmt.Sprintf("%s items failed, and %s", job.Count(failed), kept)
		}
		if err != nil {
			kept += "; " + err.Error()
		}
		failure := s.records[s.items[first].Key].Failure
		failure.decode(ctx, s.scopes[first])
		return failure.err(fmt.Sprintf(" (in the sweep's item %d, %s; %s)", first, object.Brief(items[first]), kept))
	case err != nil && (len(s.records) > 0 || ctx.Err() != nil):
		return fmt.Errorf("%w; %s", err, kept)
	}
	return err
}

// decodeResults returns the result of each item. All must have one.
func (s *sweep) decodeResults(ctx context.Context) ([]object.Value, error) {
	results := make([]object.Value, len(s.items))
	for i, it := range s.items {
		result, err := s.records[it.Key].decodeResult(ctx, s.scopes[i])
		if err != nil {
			return nil, fmt.Errorf("the result of item %d: %w", i, err)
		}
		results[i] = result
	}
	return results, nil
}

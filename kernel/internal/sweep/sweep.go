// Package sweep applies a cell's function to many items, in other processes.
//
// The function and each item become a [parcel.Parcel]. A pool hands the items to
// workers, which are this same program, and gets a record back for each. A store
// keeps the records in a folder, under the edition and the digests of the function
// and the item. A task of a Slurm job is a pool too, so the folder is all that it shares with
// the notebook. docs/running.md describes that folder.
package sweep

import (
	"context"
	"encoding/json"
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

// An item is the work for one call.
type item struct {
	Key  string         `json:"key,omitempty"`
	Item *parcel.Parcel `json:"item,omitempty"`
}

// A record is how one call went.
type record struct {
	item
	Result  json.RawMessage   `json:"result,omitempty"` // a parcel, unless it failed
	Files   map[string]string `json:"files,omitempty"`  // the digests of those that it read
	Outputs []output          `json:"outputs,omitempty"`
	Grown   string            `json:"grown,omitempty"` // a dict outside the function that it added to
	Failure *failure          `json:"failure,omitempty"`
	Fatal   bool              `json:"fatal,omitempty"` // whether that spoils the other items too

	edition int // of the file that it was read from
}

// lasts reports whether a record is kept for later runs. A fatal failure is, since a new
// worker might not meet it, and the spoilt results would then pass for right.
func (r *record) lasts() bool { return r.Failure == nil || r.Fatal }

// A sweep is one call of [Run].
type sweep struct {
	front    repl.Frontend
	function *parcel.Parcel
	programs map[string]string // that the parcels need, for a cluster
	items    []item
	scopes   []*parcel.Scope // by item
	store    *store          // or nil

	records map[string]*record // by key
	noted   bool               // whether the user was told of a dict that grew
	shown   int                // the items before this one have had their outputs shown

	began        time.Time
	total, found int // of distinct items, and of those that were done at the start
}

// Run returns f of each item. All that can travel must be known to the scope.
func Run(ctx context.Context, scope *parcel.Scope, f object.Callable, items []object.Value, o Options) ([]object.Value, error) {
	session := cell.From(ctx)
	if *cell.Local[*worker](session) != nil {
		return loop(ctx, f, items, o)
	}
	s := &sweep{front: session.Frontend(), records: map[string]*record{}, began: time.Now()}
	if o.Slurm != nil {
		s.programs = map[string]string{}
	}
	if err := s.pack(ctx, scope, f, items); err != nil || len(items) == 0 {
		return []object.Value{}, err
	}
	// Without a folder, the session keeps the results of a sweep until it has finished.
	type unfinished map[string]map[string]*record
	last := cell.Local[unfinished](session)
	if err := s.recall(ctx, f.Name(), o.Folder, (*last)[s.function.Digest()]); err != nil {
		return nil, err
	}
	if o.Folder == "" {
		*last = unfinished{s.function.Digest(): s.records}
	}

	defer s.front.Progress("")
	var err error
	switch {
	case s.spoiler() >= 0:
	case o.Slurm != nil:
		err = s.onCluster(ctx, o.Slurm)
	default:
		err = s.here(ctx)
	}
	s.show(true)
	if err = s.explain(ctx, err, items); err != nil {
		return nil, err
	}
	results, err := s.unpack(ctx)
	if err == nil && o.Folder == "" {
		*last = nil
	}
	return results, err
}

// loop is a sweep within another, whose cores are all in use.
func loop(ctx context.Context, f object.Callable, items []object.Value, o Options) (results []object.Value, err error) {
	if o.Folder != "" {
		return nil, object.Errorf("ValueError", "a sweep within another can have no folder of its own")
	}
	results = make([]object.Value, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		results[i], err = cell.From(ctx).Call(f, items[i])
	}
	return results, err
}

// itemCost is about the bytes that the bookkeeping of an item takes.
const itemCost = 800

// pack encodes the function and the items. The classes of the items' records go with the
// function, so that to a worker's rulesets all those positions are of one class.
func (s *sweep) pack(ctx context.Context, scope *parcel.Scope, f object.Callable, items []object.Value) error {
	if err := job.Reserve(ctx, len(items), itemCost); err != nil {
		return err
	}
	var all []*object.Type
	for shared := object.Value(f); ; {
		classes, err := s.packWith(ctx, scope, shared, items)
		if classes == nil || err != nil {
			return err
		}
		all = append(all, classes...)
		slices.SortStableFunc(all, func(a, b *object.Type) int { return strings.Compare(a.FullName(), b.FullName()) })
		withClasses := object.Tuple{f}
		for _, class := range all {
			withClasses = append(withClasses, class)
		}
		shared = withClasses
	}
}

// packWith encodes what all items share, and then those. If they bring classes of records it
// returns them, and its work is of no use.
func (s *sweep) packWith(ctx context.Context, scope *parcel.Scope, shared object.Value, items []object.Value) (classes []*object.Type, err error) {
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

// recall takes the results of earlier runs that still hold.
func (s *sweep) recall(ctx context.Context, name, folder string, kept map[string]*record) (err error) {
	s.total = len(s.missing())
	if folder != "" {
		if s.store, err = openStore(folder, name, s.function); err != nil {
			return err
		}
		if kept, err = s.store.news(ctx, s.missing()); err != nil {
			return err
		}
	}
	files := filedigest.Cache{}
	for _, it := range s.items {
		if r := kept[it.Key]; r != nil && r.lasts() && (folder != "" || files.Unchanged(r.Files)) {
			r.Outputs, s.records[it.Key] = nil, r
		}
	}
	s.found = len(s.records)
	if folder != "" && s.found < s.total && hasOtherEdition(folder, name) {
		s.front.Print(fmt.Sprintf("note: sweep: %s has results of %s from another release of hypergame, whose answers may differ. "+
			"They are kept but not used, and read(%[1]q) gives them\n", folder, name))
	}
	return nil
}

// spoiler returns the index of an item whose failure is fatal, or -1.
func (s *sweep) spoiler() int {
	return slices.IndexFunc(s.items, func(it item) bool { return s.records[it.Key] != nil && s.records[it.Key].Fatal })
}

// missing lists the distinct items that have no record.
func (s *sweep) missing() (items []item) {
	listed := map[string]bool{}
	for _, it := range s.items {
		if s.records[it.Key] == nil && !listed[it.Key] {
			listed[it.Key], items = true, append(items, it)
		}
	}
	return items
}

func (s *sweep) here(ctx context.Context) error {
	p := pool{
		start: start{Function: s.function}, store: s.store, cores: runtime.GOMAXPROCS(0), budget: job.Budget(ctx) - job.InUse(),
		tick: func() { s.progress("") },
	}
	return p.run(ctx, s.missing(), func(r *record) {
		s.records[r.Key] = r
		s.show(false)
	})
}

// show passes on what the items printed, in their order. At the end it skips those
// that are missing.
func (s *sweep) show(end bool) {
	for ; s.shown < len(s.items); s.shown++ {
		r := s.records[s.items[s.shown].Key]
		if r == nil && end {
			continue
		} else if r == nil {
			return
		}
		for _, o := range r.Outputs {
			o.show(s.front)
		}
		if r.Grown != "" && !s.noted {
			s.noted = true
			s.front.Print(fmt.Sprintf("note: sweep: each worker adds to its own copy of %s, which stays here as it was\n", r.Grown))
		}
	}
}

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

// explain returns the error of a sweep that was stopped, or else of its first item
// that failed, and says what is kept.
func (s *sweep) explain(ctx context.Context, err error, items []object.Value) error {
	if i := s.spoiler(); i >= 0 {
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

func (s *sweep) unpack(ctx context.Context) ([]object.Value, error) {
	results := make([]object.Value, len(s.items))
	for i, it := range s.items {
		var p parcel.Parcel
		err := json.Unmarshal(s.records[it.Key].Result, &p)
		if err == nil {
			results[i], _, err = s.scopes[i].Decode(ctx, &p, "")
		}
		if err != nil {
			return nil, fmt.Errorf("the result of item %d: %w", i, err)
		}
	}
	return results, nil
}

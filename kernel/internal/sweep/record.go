package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
)

// An item is the encoded argument of one call. Its key is the digest of the parcel.
type item struct {
	Key  string         `json:"key,omitempty"`
	Item *parcel.Parcel `json:"item,omitempty"`
}

// A record is the outcome of one call, as a worker sends it and as a store keeps it.
type record struct {
	item
	Result  json.RawMessage   `json:"result,omitempty"` // a parcel, unless the call failed
	Files   map[string]string `json:"files,omitempty"`  // the digests of the files that it read, by path
	Outputs []output          `json:"outputs,omitempty"`
	Grown   string            `json:"grown,omitempty"` // the name of a dict outside the function that it added to
	Failure *failure          `json:"failure,omitempty"`
	Fatal   bool              `json:"fatal,omitempty"` // whether the failure may have spoilt other items too

	edition int // of the file that it was read from
}

// isPersistent reports whether a record is kept for later runs. An ordinary failure is not, so that
// the item is tried again. A fatal one is: a new worker might not run into it, and the spoilt
// results would then be taken as right.
func (r *record) isPersistent() bool { return r.Failure == nil || r.Fatal }

func (r *record) workerDied() bool { return r.Failure != nil && r.Failure.Died }

func (r *record) outOfMemory() bool { return r.Failure != nil && r.Failure.Name == "MemoryError" }

// decode returns a record's item and result, given the scope of its function.
func (r *record) decode(ctx context.Context, scope *parcel.Scope) (item, result object.Value, err error) {
	item, itemScope, err := scope.Decode(ctx, r.Item, "")
	if err != nil {
		return nil, nil, err
	}
	result, err = r.decodeResult(ctx, itemScope)
	return item, result, err
}

// decodeResult returns a record's result, given the scope of its item.
func (r *record) decodeResult(ctx context.Context, scope *parcel.Scope) (object.Value, error) {
	var p parcel.Parcel
	if err := json.Unmarshal(r.Result, &p); err != nil {
		return nil, err
	}
	result, _, err := scope.Decode(ctx, &p, "")
	return result, err
}

// A failure is an error in a form that can be sent from a worker and stored.
type failure struct {
	Name, Message string
	Cells         []repl.Cell
	Frames        []frame
	Died          bool // whether the worker ended without answering

	// Exception is the Python exception, encoded in the scope of the item, or nil.
	Exception *parcel.Parcel `json:",omitempty"`
	raised    error          // that exception, once it has been decoded
}

// A frame is one line of a failure's traceback. Cell is an index into the failure's cells.
type frame struct {
	Cell     int
	Function string
	Pos      syntax.Pos
}

func newFailure(err error) *failure {
	f := &failure{Name: object.ErrorName(err), Message: err.Error()}
	if ready, ok := errors.AsType[*repl.Error](err); ok {
		f.Name, f.Message = ready.Name, ready.Message
	}
	if t, ok := errors.AsType[*interp.Traceback](err); ok {
		for _, at := range t.Frames {
			if !slices.Contains(f.Cells, at.Unit.Cell) {
				f.Cells = append(f.Cells, at.Unit.Cell)
			}
			f.Frames = append(f.Frames, frame{slices.Index(f.Cells, at.Unit.Cell), at.Function, at.Pos})
		}
	}
	return f
}

// err rebuilds the error with its traceback, and appends a remark to its message.
func (f *failure) err(remark string) error {
	err := object.Errorf(f.Name, "%s%s", f.Message, remark)
	if f.raised != nil && object.ErrorName(f.raised) == f.Name {
		err = rewordedError{f.raised, f.Message + remark}
	}
	if f.Frames == nil {
		return err
	}
	units := make([]interp.Unit, len(f.Cells))
	frames := make([]interp.Frame, len(f.Frames))
	for i, at := range f.Frames {
		units[at.Cell].Cell = f.Cells[at.Cell]
		frames[i] = interp.Frame{Unit: &units[at.Cell], Function: at.Function, Pos: at.Pos}
	}
	return interp.Traced(err, frames)
}

// decode decodes the exception, so that an except clause can match the failure by its class. If
// that is not possible, the failure keeps only its name and message.
func (f *failure) decode(ctx context.Context, scope *parcel.Scope) {
	if f.Exception == nil {
		return
	}
	exception, _, err := scope.Decode(ctx, f.Exception, "")
	if err == nil && object.IsException(exception) {
		f.raised = object.From(ctx).Reraise(exception)
	}
}

// A rewordedError wraps an error and replaces its message.
type rewordedError struct {
	cause   error
	message string
}

func (e rewordedError) Error() string { return e.message }
func (e rewordedError) Unwrap() error { return e.cause }

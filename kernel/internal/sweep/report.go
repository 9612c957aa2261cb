package sweep

import (
	"context"
	"errors"
	"slices"
	"sync"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
)

// A failure is an error on its way from a worker.
type failure struct {
	Name, Message string
	Cells         []repl.Cell
	Frames        []frame
	Died          bool // whether the worker ended without a word

	// Exception is in the scope of the item, or nil.
	Exception *parcel.Parcel `json:",omitempty"`
	raised    error          // that exception, once it has been decoded
}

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

// err returns the error as it was, with a remark at the end of its message.
func (f *failure) err(remark string) error {
	err := object.Errorf(f.Name, "%s%s", f.Message, remark)
	if f.raised != nil && object.ErrorName(f.raised) == f.Name {
		err = reworded{f.raised, f.Message + remark}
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

// decode makes the failure's error the exception that was raised, so that an except clause
// knows it by its class. If that cannot be done, its name and text must do.
func (f *failure) decode(ctx context.Context, scope *parcel.Scope) {
	if f.Exception == nil {
		return
	}
	exception, _, err := scope.Decode(ctx, f.Exception, "")
	if err == nil && object.IsException(exception) {
		f.raised = object.From(ctx).Reraise(exception)
	}
}

// A reworded is an error with another message.
type reworded struct {
	cause   error
	message string
}

func (e reworded) Error() string { return e.message }
func (e reworded) Unwrap() error { return e.cause }

// An output is some text that an item printed, or else something that it displayed.
type output struct {
	Text     string            `json:"text,omitempty"`
	Data     map[string][]byte `json:"data,omitempty"`
	Metadata map[string]any    `json:"metadata,omitempty"`
}

func (o output) show(front repl.Frontend) {
	if o.Data == nil {
		front.Print(o.Text)
		return
	}
	bundle := &repl.Bundle{Data: map[string]string{}, Metadata: o.Metadata}
	for mime, data := range o.Data {
		bundle.Data[mime] = string(data)
	}
	front.Display(bundle)
}

const maxOutput = 10_000_000 // bytes for one item

// A recorder is a worker's frontend.
type recorder struct {
	mu      sync.Mutex
	outputs []output
	size    int
}

func (r *recorder) add(o output, size int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size > maxOutput {
		return
	}
	r.size += size + 64
	if r.size > maxOutput {
		o = output{Text: "\nnote: sweep: an item's output past " + job.Bytes(maxOutput) + " is left out\n"}
	}
	r.outputs = append(r.outputs, o)
}

func (r *recorder) Print(text string) { r.add(output{Text: text}, len(text)) }
func (r *recorder) Progress(string)   {}

func (r *recorder) Display(bundle *repl.Bundle) {
	o := output{Data: map[string][]byte{}, Metadata: bundle.Metadata}
	size := 0
	for mime, data := range bundle.Data {
		o.Data[mime], size = []byte(data), size+len(data)
	}
	r.add(o, size)
}

func (r *recorder) Input(context.Context, string) (string, error) {
	return "", errors.New("within a sweep there is nobody to ask")
}

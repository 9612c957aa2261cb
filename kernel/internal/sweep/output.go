package sweep

import (
	"context"
	"errors"
	"sync"

	"hypergame/games/job"
	"hypergame/kernel/internal/repl"
)

// An output is text that a call printed, or else the MIME bundle of something that it displayed.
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

// A recorder is the frontend of a worker. It collects the outputs of one call.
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
		o.Data[mime] = []byte(data)
		size += len(data)
	}
	r.add(o, size)
}

func (r *recorder) Input(context.Context, string) (string, error) {
	return "", errors.New("within a sweep there is nobody to ask")
}

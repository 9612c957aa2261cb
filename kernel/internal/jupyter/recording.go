package jupyter

import (
	"context"
	"errors"
	"strings"
	"sync"

	"hypergame/kernel/internal/repl"
)

// The most that a recording keeps: bytes of text, and displays.
const maxRecordedText, maxRecordedDisplays = 1 << 16, 50

// A recording is the frontend for a call that happens outside a cell. It collects the call's
// outputs in order, so that an interaction can replace its whole result at once.
type recording struct {
	progress func(line string)

	mu                sync.Mutex
	kept              []*repl.Bundle
	text              strings.Builder // printed since the last display
	printed, displays int             // in all, including what was left out
}

func (r *recording) Print(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	room := max(maxRecordedText-r.printed, 0)
	r.text.WriteString(strings.ToValidUTF8(text[:min(len(text), room)], ""))
	r.printed += len(text)
}

func (r *recording) Display(output *repl.Bundle) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ; output != nil; output = output.Controls {
		r.displays++
		if r.displays <= maxRecordedDisplays {
			r.keepText()
			r.kept = append(r.kept, output)
		}
	}
}

func (r *recording) keepText() {
	if r.text.Len() > 0 {
		r.kept = append(r.kept, repl.Text(strings.TrimSuffix(r.text.String(), "\n")))
		r.text.Reset()
	}
}

func (r *recording) Progress(line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress(line)
}

func (*recording) Input(context.Context, string) (string, error) {
	return "", errors.New("a function with controls cannot ask for input")
}

// outputs ends the recording, and returns what it has kept.
func (r *recording) outputs() []*repl.Bundle {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keepText()
	if r.printed > maxRecordedText || r.displays > maxRecordedDisplays {
		return append(r.kept, repl.Text("[Some of the output is left out.]"))
	}
	return r.kept
}

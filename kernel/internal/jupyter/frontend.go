package jupyter

import (
	"context"
	"sync"
	"time"
	"unicode/utf8"

	"hypergame/kernel/internal/repl"
)

const (
	// Printed text and progress wait this long for more of the same.
	batchDelay = 50 * time.Millisecond

	// The most text in one message, in bytes.
	batchSize = 32 << 10
)

// A frontend carries the output of one cell to the clients.
//
// A cell that gives more than they can take is slowed down, so nothing is lost
// and nothing piles up. Only after an interrupt is output left out, with a note.
type frontend struct {
	kernel     *Kernel
	ctx        context.Context
	request    *message
	silent     bool
	allowStdin bool

	asking sync.Mutex // held by Input

	mu       sync.Mutex
	pace     pace
	timer    *time.Timer // set while something waits for the next batch
	text     []byte      // printed and not yet sent
	progress progress
	written  bool // the cell has output other than progress
	lost     bool // some was left out
	finished bool
	failed   *interaction // whose first call failed, if its result is the latest output
}

func (f *frontend) publish(kind string, content object) {
	if !f.silent {
		f.pace.charge(time.Now(), kind, f.kernel.publish(f.request, kind, content))
	}
}

// ready waits until the clients can take another message. It returns false if
// that needs a wait and the cell is interrupted.
func (f *frontend) ready() bool {
	if delay := f.pace.delay(time.Now()); delay > 0 {
		select {
		case <-time.After(delay):
		case <-f.ctx.Done():
			return false
		}
	}
	return f.kernel.iopub.WaitForRoom(f.ctx)
}

// update makes a change under the lock, unless nobody is to see it, and
// arranges for what it leaves waiting to be sent.
func (f *frontend) update(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.silent || f.finished {
		return
	}
	change()
	if f.timer == nil && (len(f.text) > 0 || f.progress.wanted != f.progress.shown) && f.ctx.Err() == nil {
		f.timer = time.AfterFunc(batchDelay, func() { f.update(f.sendBatch) })
	}
}

func (f *frontend) sendBatch() {
	f.timer = nil
	if f.ready() {
		f.sendText()
		f.sendProgress()
	}
}

func (f *frontend) Print(text string) {
	f.update(func() {
		for !f.lost && len(f.text)+len(text) > batchSize {
			cut := batchSize - len(f.text)
			for back := 1; back < utf8.UTFMax && cut > 0 && !utf8.RuneStart(text[cut]); back++ {
				cut--
			}
			f.text, text = append(f.text, text[:cut]...), text[cut:]
			f.lost = !f.ready()
			if !f.lost {
				f.sendText()
			}
		}
		if !f.lost {
			f.text = append(f.text, text...)
		}
	})
}

func (f *frontend) Display(output *repl.Bundle) {
	f.update(func() {
		f.lost = f.lost || !f.ready()
		if !f.lost {
			f.sendText()
			f.kernel.keep(output.Service)
			f.sendOutput("display_data", DisplayContent(output))
			if output.Controls != nil {
				f.sendOutput("display_data", DisplayContent(output.Controls))
			}
		}
	})
}

func (f *frontend) Progress(line string) {
	f.update(func() { f.progress.wanted = line })
}

// finish sends what is left without waiting, and ignores all later output.
func (f *frontend) finish() {
	f.update(func() {
		if f.timer != nil {
			f.timer.Stop()
		}
		f.sendText()
		f.progress.wanted = ""
		f.sendProgress()
		if f.lost {
			f.sendOutput("stream", object{"name": "stderr", "text": "[The interrupt cut this output short.]\n"})
		}
		f.finished = true
	})
}

// fail shows why the cell failed. After a failed call under controls that is a part
// of their result, which the next call replaces.
func (f *frontend) fail(failure *repl.Error) {
	if f.failed == nil {
		f.publish("error", ErrorContent(failure))
		return
	}
	f.failed.result = append(f.failed.result, traceback(failure))
	f.failed.show(f.publish)
}

func (f *frontend) sendText() {
	if len(f.text) > 0 {
		f.sendOutput("stream", object{"name": "stdout", "text": string(f.text)})
		f.text = f.text[:0]
	}
}

func (f *frontend) sendOutput(kind string, content object) {
	f.beginOutput()
	f.publish(kind, content)
}

// progress is the state of a cell's progress line, a display updated in place.
//
// The protocol can clear all of a cell's outputs, but not remove one. So while
// the line is the only output it is cleared, also to make way for the first real
// one. After that it is emptied, which leaves one blank output for the cell.
type progress struct {
	wanted, shown string
	id            string // of its display, if it has one
}

func (f *frontend) sendProgress() {
	p := &f.progress
	switch {
	case p.wanted == p.shown:
	case p.wanted == "" && !f.written:
		f.clearProgress()
	default:
		kind := "update_display_data"
		if p.id == "" {
			kind = "display_data"
			p.id = f.kernel.codec.newID()
		}
		content := DisplayContent(repl.Text(p.wanted))
		content["transient"] = object{"display_id": p.id}
		f.publish(kind, content)
		p.shown = p.wanted
	}
}

func (f *frontend) clearProgress() {
	f.publish("clear_output", object{"wait": false})
	f.progress.shown, f.progress.id = "", ""
}

// beginOutput must precede anything that stays in the cell.
func (f *frontend) beginOutput() {
	if !f.written && f.progress.id != "" {
		f.clearProgress()
	}
	f.written, f.failed = true, nil
}

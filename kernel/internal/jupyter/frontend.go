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
// A cell that produces more than they can take is slowed down, so nothing is lost and nothing piles
// up. Only after an interrupt is output left out, with a note.
type frontend struct {
	kernel     *Kernel
	ctx        context.Context
	request    *message
	silent     bool
	allowStdin bool

	asking sync.Mutex // held by Input

	mu       sync.Mutex
	limiter  rateLimiter
	timer    *time.Timer // set while something waits for the next batch
	text     []byte      // printed and not yet sent
	progress progress
	written  bool // the cell has output other than progress
	lost     bool // some was left out
	finished bool
	failed   *interaction // one whose first call failed, while its result is the latest output
}

func (f *frontend) publish(kind string, content object) {
	if !f.silent {
		size := f.kernel.publish(f.request, kind, content)
		f.limiter.charge(time.Now(), kind, size)
	}
}

// ready waits until the clients can take another message. It returns false if
// that needs a wait and the cell is interrupted.
func (f *frontend) ready() bool {
	if delay := f.limiter.delay(time.Now()); delay > 0 {
		select {
		case <-time.After(delay):
		case <-f.ctx.Done():
			return false
		}
	}
	return f.kernel.iopub.WaitForRoom(f.ctx)
}

// update calls change under the lock, unless the cell is silent or has finished. If that leaves
// text or progress unsent, it starts the timer for the next batch.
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
			cut := runeStart(text, batchSize-len(f.text))
			f.text = append(f.text, text[:cut]...)
			text = text[cut:]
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

// runeStart returns the offset at which the character at offset i of text starts.
// It looks back no further than a character can be long, as text may be invalid UTF-8.
func runeStart(text string, i int) int {
	limit := max(i-(utf8.UTFMax-1), 0)
	for i > limit && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}

func (f *frontend) Display(output *repl.Bundle) {
	f.update(func() {
		f.lost = f.lost || !f.ready()
		if !f.lost {
			f.sendText()
			f.kernel.keepService(output.Service)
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

// fail shows why the cell failed. If it was the first call of an interaction that failed, the
// traceback becomes part of the interaction's result, so that the next call replaces it.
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

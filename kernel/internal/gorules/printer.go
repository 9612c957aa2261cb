package gorules

import (
	"bytes"
	"context"
	"slices"
	"strings"
)

const (
	maxPrinted = 64 << 10 // bytes for each context
	cutNotice  = "\n(the rest of what the rules print is left out)\n"
)

// How the Go runtime starts its report of a crash.
var reportStarts = []string{"panic: ", "fatal error: ", "runtime: ", "unexpected fault address"}

// A printer passes on what a process prints. It holds back text that may be the start of
// a crash report, so that the report becomes an error and is not printed too.
type printer struct {
	print   func(string)    // may be nil
	cell    <-chan struct{} // the Done channel of the current context, which identifies a cell
	passed  int             // how many bytes were passed on for that cell
	pending []byte          // received and not yet passed on
	early   string          // what arrived while print was nil
}

// begin starts a request, whose text goes to the given function.
func (p *printer) begin(ctx context.Context, to func(string)) {
	p.print = to
	if ctx.Done() != p.cell {
		p.cell = ctx.Done()
		p.passed = 0
	}
	if to != nil && p.early != "" {
		to(p.early)
		p.early = ""
	}
}

func (p *printer) add(text []byte) {
	if len(p.pending) > 2*maxPrinted {
		p.flushAllButReport()
		if len(p.pending) > maxPrinted { // too long to be a report
			p.flush()
		}
	}
	p.pending = append(p.pending, text...)
}

// flush passes on all pending text. It is called when the process is known not to have crashed.
func (p *printer) flush() { p.pass(len(p.pending)) }

// flushAllButReport passes on the pending text up to anything that looks like a crash report.
func (p *printer) flushAllButReport() {
	n := len(p.pending)
	for _, start := range reportStarts {
		if i := bytes.Index(p.pending[:n], []byte(start)); i >= 0 {
			n = i
		}
	}
	p.pass(n)
}

// takeReport removes and returns the pending text.
func (p *printer) takeReport() string {
	report := string(p.pending)
	p.pending = nil
	return report
}

// pass passes on the first n pending bytes, as far as the limit allows.
func (p *printer) pass(n int) {
	room := maxPrinted - p.passed
	if n > 0 && room >= 0 {
		text := strings.ToValidUTF8(string(p.pending[:min(n, room)]), "\uFFFD")
		p.passed += n
		if n > room {
			text += cutNotice
		}
		if p.print != nil {
			p.print(text)
		} else if len(p.early) < maxPrinted {
			p.early += text
		}
	}
	p.pending = slices.Delete(p.pending, 0, n)
}

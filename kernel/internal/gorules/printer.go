package gorules

import (
	"bytes"
	"context"
	"strings"
)

const (
	maxPrinted = 64 << 10 // bytes for each context
	cutNotice  = "\n(the rest of what the rules print is left out)\n"
)

// How the Go runtime starts its report of a crash.
var reportStarts = []string{"panic: ", "fatal error: ", "runtime: ", "unexpected fault address"}

// A printer passes on what a process prints, but for a report of its crash.
type printer struct {
	print   func(string)
	cell    <-chan struct{} // a context's Done, the same for all calls from one cell
	passed  int             // bytes, for that context
	pending []byte
	early   string // what came while there was nobody to print it
}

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

// flush passes everything on, as the process is known to be well.
func (p *printer) flush() { p.pass(len(p.pending)) }

func (p *printer) flushAllButReport() {
	n := len(p.pending)
	for _, start := range reportStarts {
		if i := bytes.Index(p.pending[:n], []byte(start)); i >= 0 {
			n = i
		}
	}
	p.pass(n)
}

func (p *printer) takeReport() string {
	report := string(p.pending)
	p.pending = nil
	return report
}

// pass passes on the first n pending bytes, as far as the limit allows.
func (p *printer) pass(n int) {
	if room := maxPrinted - p.passed; n > 0 && room >= 0 {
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
	p.pending = p.pending[:copy(p.pending, p.pending[n:])]
}

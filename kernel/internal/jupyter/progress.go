package jupyter

import "hypergame/kernel/internal/repl"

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
	f.progress.shown = ""
	f.progress.id = ""
}

// beginOutput must be called before any output that stays in the cell. It clears a progress line
// that is the only output so far.
func (f *frontend) beginOutput() {
	if !f.written && f.progress.id != "" {
		f.clearProgress()
	}
	f.written = true
	f.failed = nil
}

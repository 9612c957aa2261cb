package cell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/repl"
)

const (
	maxMessage = 4000 // bytes
	maxCauses  = 10
	endFrames  = 10  // shown at either end of a long traceback
	maxQuoted  = 160 // characters of a line of code
)

// explain turns an error into what the user sees.
func (s *Session) explain(err error) *repl.Error {
	if ready, ok := errors.AsType[*repl.Error](err); ok {
		return ready
	}
	name := object.ErrorName(err)
	message := err.Error()
	if cause := s.machine.Stopped(); cause != nil && (errors.Is(err, cause) || name == "KeyboardInterrupt") {
		reason := cause.Error()
		name = object.ErrorName(cause)
		if name != "MemoryError" && name != "TimeoutError" {
			name = "KeyboardInterrupt"
			reason = "interrupted"
		}
		message = strings.NewReplacer(cause.Error(), reason, context.Canceled.Error(), reason).Replace(message)
	}
	message = shorten(message)
	if name == "MemoryError" {
		if steps := s.Thread().Steps - s.steps; !strings.Contains(message, "stopped ") && steps > 10_000 {
			message = fmt.Sprintf("stopped after %s steps: %s", job.Count(steps), message)
		}
		message += `; free a variable with x = None, or raise the budget, as in memory_budget("8GB")`
	}
	lines := s.causes(err)
	if t, ok := errors.AsType[*interp.Traceback](err); ok && len(t.Frames) > 0 {
		lines = append(lines, traceback(t.Frames)...)
		if errors.Is(err, object.ErrNotCallable) {
			message += s.callAdvice(t.Frames[0])
		}
	}
	if fault, ok := errors.AsType[*object.Panic](err); ok {
		trace := strings.Split(strings.TrimSpace(string(fault.Stack)), "\n")
		lines = append(lines, trace[:min(len(trace), 30)]...)
	}
	return &repl.Error{Name: name, Message: message, Traceback: append(lines, lastLine(name, message))}
}

func shorten(message string) string {
	if len(message) > maxMessage {
		return strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	return message
}

func lastLine(name, message string) string { return strings.TrimSuffix(name+": "+message, ": ") }

// causes returns the tracebacks of the exceptions that led to an error, the earliest first.
func (s *Session) causes(err error) (lines []string) {
	var seen []*object.Instance
	for len(seen) < maxCauses {
		exception := object.ExceptionOf(err)
		if exception == nil || slices.Contains(seen, exception) {
			break
		}
		seen = append(seen, exception)
		earlier, isCause := object.Earlier(exception)
		if earlier == nil {
			break
		}
		link := "During handling of the above exception, another exception occurred:"
		if isCause {
			link = "The above exception was the direct cause of the following exception:"
		}
		err = s.Thread().Reraise(earlier)
		var own []string
		if t, ok := errors.AsType[*interp.Traceback](err); ok && len(t.Frames) > 0 {
			own = traceback(t.Frames)
		}
		own = append(own, lastLine(object.ErrorName(err), shorten(err.Error())), "", link, "")
		lines = append(own, lines...)
	}
	return lines
}

// callAdvice returns the end of the message for a call of what is no function.
func (s *Session) callAdvice(at interp.Frame) string {
	switch name := dottedName(syntax.Code(at.Unit.Code[:at.Pos])); {
	case len(name) > 1:
		return fmt.Sprintf("; %s is no method, so leave out the parentheses", strings.Join(name, "."))
	case len(name) == 1 && s.library.index()[name[0]] != nil:
		return fmt.Sprintf("; a variable has taken the name of the built-in %s: rename it, and get the built-in back with %[1]s = builtins.%[1]s", name[0])
	}
	return ""
}

func traceback(frames []interp.Frame) []string {
	type run struct {
		frame interp.Frame
		count int
	}
	var runs []run
	for _, frame := range slices.Backward(frames) {
		if len(runs) == 0 || runs[len(runs)-1].frame != frame {
			runs = append(runs, run{frame: frame})
		}
		runs[len(runs)-1].count++
	}
	lines := []string{"Traceback (most recent call last):"}
	for i, r := range runs {
		if i >= endFrames && i < len(runs)-endFrames {
			if i == endFrames {
				lines = append(lines, fmt.Sprintf("  [%s more calls]", job.Count(len(runs)-2*endFrames)))
			}
			continue
		}
		lines = append(lines, quote(r.frame)...)
		if r.count > 1 {
			lines = append(lines, fmt.Sprintf("  [%s more of the same]", job.Count(r.count-1)))
		}
	}
	return lines
}

// quote returns a frame's place, its line of code and a caret.
func quote(frame interp.Frame) []string {
	// An error at the end of the cell belongs to the last line that has code.
	code := strings.TrimRightFunc(frame.Unit.Code, unicode.IsSpace)
	offset := min(int(frame.Pos), len(code))
	frame.Pos = syntax.Pos(offset)
	heading := "  " + frame.String()
	if frame.Function != "" {
		heading += ", in " + frame.Function
	}
	rest, _, _ := strings.Cut(code[offset:], "\n")
	before := []rune(strings.TrimLeft(code[strings.LastIndexByte(code[:offset], '\n')+1:offset], " \t"))
	after := []rune(rest)
	if len(before) == 0 {
		after = []rune(strings.TrimLeft(rest, " \t"))
	}
	if len(before) > maxQuoted*3/4 {
		before = append([]rune("…"), before[len(before)-maxQuoted/2:]...)
	}
	if room := maxQuoted - len(before); len(after) > room {
		after = append(after[:room], '…')
	}
	text := strings.ReplaceAll(string(before)+string(after), "\t", " ")
	return []string{heading, "    " + text, "    " + strings.Repeat(" ", len(before)) + "^"}
}

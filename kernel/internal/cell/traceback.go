package cell

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/source"
	"hypergame/kernel/internal/repl"
)

const (
	maxMessage = 4000 // bytes
	endFrames  = 10   // shown at either end of a long traceback
	maxQuoted  = 160  // characters of a line of code
)

// explain turns an error into what the user sees.
func (s *Session) explain(err error) *repl.Error {
	if ready, ok := errors.AsType[*repl.Error](err); ok {
		return ready
	}
	message := err.Error()
	name, advice := classify(err)
	if cause := context.Cause(s.ctx); cause != nil && (wasCancelled(err) || errors.Is(err, cause) || name == "KeyboardInterrupt") {
		reason := cause.Error()
		if name, advice = classify(cause); name != "MemoryError" && name != "RecursionError" && name != "TimeoutError" {
			name, reason = "KeyboardInterrupt", "interrupted"
		}
		message = strings.NewReplacer(cancelled+": stopped", reason, cause.Error(), reason, context.Canceled.Error(), reason).Replace(message)
	}
	if name == "MemoryError" && !strings.Contains(message, "stopped ") && s.thread.Steps > 10_000 {
		message = fmt.Sprintf("stopped after %s steps: %s", job.Count(int64(s.thread.Steps)), message)
	}

	stack := slices.DeleteFunc(slices.Clone(stackOf(err)), func(frame starlark.CallFrame) bool {
		return s.units[frame.Pos.Filename()] == nil
	})
	if failure, ok := errors.AsType[syntax.Error](err); ok {
		message, stack = failure.Msg, append(stack, starlark.CallFrame{Pos: failure.Pos})
		if message == "can't assign to sliceexpr" {
			message = "a slice cannot be assigned to: write xs = xs[:i] + ys + xs[j:]"
		}
	} else if len(stack) > 0 {
		last := stack[len(stack)-1]
		message += s.hint(message, last)
		if name == "TypeError" && strings.Contains(message, "function "+last.Name+" ") && len(stack) > 1 {
			stack = stack[:len(stack)-1] // the fault is in the call, not in the function's first line
		}
	}
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	if advice != "" {
		message += "; " + advice
	}

	lines := s.traceback(stack)
	if fault, ok := errors.AsType[*panicError](err); ok {
		trace := strings.Split(strings.TrimSpace(string(fault.stack)), "\n")
		lines = append(lines, trace[:min(len(trace), 30)]...)
	}
	return &repl.Error{Name: name, Message: message, Traceback: append(lines, name+": "+message)}
}

// hint returns the end of a message, where the code at the frame explains it.
func (s *Session) hint(message string, frame starlark.CallFrame) string {
	u := s.units[frame.Pos.Filename()]
	if _, keyword, ok := strings.Cut(message, "function "+frame.Name+" got an unexpected keyword argument "); ok {
		var params []string
		for d := range maps.Values(u.functions) {
			if d.name == frame.Name {
				params = append(params, d.params...)
			}
		}
		slices.Sort(params)
		return suggest(strings.Trim(keyword, `"`), params)
	}
	if _, rest, ok := strings.Cut(message, "local variable "); ok {
		name, _, _ := strings.Cut(rest, " ")
		if slices.Contains(s.names(s.globals), name) {
			return fmt.Sprintf("; the function assigns to %s, which hides the %[1]s outside it: rename the local, or keep shared state in a dict", name)
		}
	}
	if strings.Contains(message, "invalid call of non-function") {
		offset := source.Offset(u.Code, int(frame.Pos.Line), int(frame.Pos.Col))
		switch name := dottedName(source.Code(u.Code[:offset])); {
		case len(name) > 1:
			return fmt.Sprintf("; %s is no method, so leave out the parentheses", strings.Join(name, "."))
		case len(name) == 1 && s.library.index()[name[0]] != nil:
			return fmt.Sprintf("; a variable has taken the name of the built-in %s: rename it, and get the built-in back with %[1]s = builtins.%[1]s", name[0])
		}
	}
	return ""
}

func (s *Session) traceback(stack starlark.CallStack) []string {
	if len(stack) == 0 {
		return nil
	}
	type run struct {
		frame starlark.CallFrame
		count int
	}
	var runs []run
	for _, frame := range stack {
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
		lines = append(lines, s.units[r.frame.Pos.Filename()].quote(r.frame)...)
		if r.count > 1 {
			lines = append(lines, fmt.Sprintf("  [%s more of the same]", job.Count(r.count-1)))
		}
	}
	return lines
}

// quote returns a frame's place, its line of code and a caret.
func (u *unit) quote(frame starlark.CallFrame) []string {
	// An error at the end of the cell belongs to the last line that has code.
	code := strings.TrimRightFunc(u.Code, unicode.IsSpace)
	offset := source.Offset(code, int(frame.Pos.Line), int(frame.Pos.Col))
	line, _ := source.Place(code, offset)
	heading := fmt.Sprintf("  %s, line %d", u.Name, u.FirstLine+line-1)
	if frame.Name != "" && frame.Name != "<toplevel>" {
		heading += ", in " + frame.Name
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

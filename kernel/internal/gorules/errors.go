package gorules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hypergame/kernel/internal/repl"
)

const maxFrames = 10

var (
	// A place as the compiler writes it, perhaps with the raw place in brackets.
	compilerPlace = regexp.MustCompile(`[^\s[]*\bcell\.go:(\d+)(?::(\d+))?(?:\[\S*\])?`)

	// A call in the runtime's report: the function, then its file and line.
	reportedCall = regexp.MustCompile(`(?m)^\S*?\.(\S+)\(.*\)\n\t(?:.*/)?cell\.go:(\d+)`)

	reportedCause = regexp.MustCompile(`(?s)(?:panic|fatal error): (.*?)(?:\n\n|\n\[signal |$)`)
)

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// line returns the number that the user sees for a line of the cell.
func (s *source) line(n int) int { return max(s.cell.FirstLine, 1) + n - 1 }

// quote returns the lines of a traceback for a place: its location, its text, and a caret under the
// column.
func (s *source) quote(at place, function string) []string {
	if at.line == 0 {
		return nil
	}
	lines := strings.Split(strings.TrimRight(s.cell.Code, " \t\r\n"), "\n")
	if at.line > len(lines) { // the end of the cell
		at = place{len(lines), len(lines[len(lines)-1]) + 1}
	}
	where := fmt.Sprintf("  %s, line %d", s.cell.Name, s.line(at.line))
	if function != "" {
		where += ", in " + function
	}
	text := strings.ReplaceAll(lines[at.line-1], "\t", " ")
	quoted := []string{where, "    " + strings.TrimSpace(text)}
	if at.column > 0 {
		before := strings.TrimLeft(text[:min(at.column-1, len(text))], " ")
		quoted = append(quoted, "    "+strings.Repeat(" ", len([]rune(before)))+"^")
	}
	return quoted
}

func newError(name, message string, traceback []string) *repl.Error {
	e := &repl.Error{Name: name, Message: message}
	e.Traceback = append(traceback, e.Error())
	return e
}

func (s *source) compileError(at place, message string) *repl.Error {
	return newError("CompileError", message, s.quote(at, ""))
}

// buildError restates what the go command printed when it failed.
func (s *source) buildError(output string) error {
	var all *repl.Error
	for line := range strings.Lines(strings.ReplaceAll(output, "\n\t", "\t")) { // one error a line
		found := compilerPlace.FindStringSubmatch(line)
		if found == nil || !strings.HasPrefix(line, found[0]) {
			continue
		}
		message := strings.TrimSpace(strings.TrimPrefix(line, found[0]+":"))
		message = compilerPlace.ReplaceAllStringFunc(message, func(other string) string {
			return fmt.Sprint("line ", s.line(number(compilerPlace.FindStringSubmatch(other)[1])))
		})
		e := s.compileError(place{number(found[1]), number(found[2])}, strings.ReplaceAll(message, "\t", "\n    "))
		if all != nil {
			e.Traceback = append(all.Traceback, e.Traceback...)
		}
		all = e
	}
	switch {
	case all != nil:
		return all
	case strings.Contains(output, "rules.Position"): // Position is generic, or a constraint
		return s.positionError()
	}
	return fmt.Errorf("the Go toolchain failed: %s", strings.TrimSpace(output))
}

// crashError turns a crash into an error with the cell's part of the stack. task says what the
// rules were doing.
func (s *source) crashError(c *crash, task string) error {
	cause := reportedCause.FindStringSubmatch(c.report)
	if cause == nil {
		return newError("Panic", fmt.Sprintf("%s: the rules ended their process (%s)", task, c.status), nil)
	}
	var frames [][]string
	for _, call := range reportedCall.FindAllStringSubmatch(c.report, -1) {
		frame := s.quote(place{line: number(call[2])}, call[1])
		if len(frames) < maxFrames && (frames == nil || !slices.Equal(frame, frames[len(frames)-1])) {
			frames = append(frames, frame)
		}
	}
	slices.Reverse(frames)
	return newError("Panic", task+": "+strings.TrimSpace(cause[1]), slices.Concat(frames...))
}

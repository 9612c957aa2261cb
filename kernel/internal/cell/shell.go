package cell

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// shell is !command, which prints what the command writes. With a second ! it returns the
// lines instead. As in IPython a failure is no error, and _exit_code has the status.
func (s *Session) shell(command string) (object.Value, error) {
	command, capture := strings.CutPrefix(command, "!")
	t := s.Thread()
	lines := new(object.List)
	take := func(text string) error {
		if !capture {
			s.Frontend().Print(text)
			return nil
		}
		if err := job.Reserve(s.Context(), len(text), 1); err != nil {
			return err
		}
		return t.Append(lines, object.String(strings.TrimRight(text, "\r\n")))
	}
	status, err := runCommand(s.Context(), s.expand(command), take)
	if err != nil {
		return nil, err
	}
	s.Set("_exit_code", object.MakeInt(status))
	if capture {
		return lines, nil
	}
	return object.None, nil
}

// maxLine is the most bytes of a command's output that count as one line.
const maxLine = 1 << 20

// runCommand hands each line of a command's output to take, and returns the exit status.
func runCommand(ctx context.Context, command string, take func(string) error) (int, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	in, out := io.Pipe()
	cmd := shellCommand(ctx, command)
	cmd.Stdout, cmd.Stderr = out, out
	cmd.WaitDelay = 100 * time.Millisecond // for what it has left in the background
	ended := make(chan error, 1)
	go func() {
		ended <- cmd.Run()
		_ = out.Close() // it never fails
	}()
	var readErr error
	for reader := bufio.NewReaderSize(in, maxLine); !errors.Is(readErr, io.EOF); {
		var line []byte
		line, readErr = reader.ReadSlice('\n')
		if len(line) == 0 || ctx.Err() != nil {
			continue
		}
		if err := take(strings.ToValidUTF8(string(line), "\uFFFD")); err != nil {
			stop(err)
		}
	}
	err := <-ended
	if ctx.Err() != nil {
		return 0, context.Cause(ctx)
	}
	if err != nil && !is[*exec.ExitError](err) && !errors.Is(err, exec.ErrWaitDelay) {
		return 0, object.Errorf("OSError", "%w", err)
	}
	return cmd.ProcessState.ExitCode(), nil
}

// placeholder matches what IPython replaces in a command.
var placeholder = regexp.MustCompile(`\$\$|\{\{|\}\}|\$[A-Za-z_]\w*|\{[^{}]+\}`)

// expand replaces $name and {expression} by their values. What has none is left for the shell.
func (s *Session) expand(command string) string {
	return placeholder.ReplaceAllStringFunc(command, func(text string) string {
		var value object.Value
		switch text[0] {
		case text[1]: // it is doubled
			return text[:1]
		case '$':
			value = s.globals.Value(text[1:])
		default:
			value, _ = s.exec(repl.Cell{Code: "(" + text[1:len(text)-1] + ")"}, s.globals) // as for awk's braces
		}
		if value == nil {
			return text
		}
		written, err := s.Thread().Str(value)
		if err != nil {
			return text
		}
		return written
	})
}

package batch

import (
	"context"
	"strings"
	"sync"

	"hypergame/kernel/internal/jupyter"
	"hypergame/kernel/internal/repl"
)

// A frontend shows the output of one cell, and records it for the notebook.
type frontend struct {
	console   *Console
	figures   *figureSaver
	stop      context.CancelCauseFunc // ends the run
	recording bool

	asking sync.Mutex // held by Input

	mu      sync.Mutex
	printed strings.Builder // since the last of outputs
	outputs []object
}

func (f *frontend) Print(text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.write(text)
	if f.recording {
		f.printed.WriteString(text)
	}
}

func (f *frontend) Display(output *repl.Bundle) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.show(output)
	if f.recording {
		f.record(storedDisplay("display_data", jupyter.DisplayContent(output)))
		f.recordControls(output)
	}
}

func (f *frontend) Progress(line string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.console.showProgress(line)
}

func (f *frontend) Input(ctx context.Context, prompt string) (string, error) {
	f.asking.Lock()
	defer f.asking.Unlock()
	f.Print(prompt)
	line, err := f.console.readLine(ctx)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil {
		f.console.midLine = false // a terminal has echoed the new line
		if f.recording {
			f.printed.WriteString(line + "\n")
		}
	}
	return line, err
}

// finish shows how the cell ended, and returns all of its outputs.
func (f *frontend) finish(count int, result *repl.Bundle, failure *repl.Error) []object {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.console.showProgress("")
	switch {
	case failure != nil && failure != repl.ErrExit:
		output := jupyter.ErrorContent(failure)
		output["output_type"] = "error"
		f.record(output)
	case result != nil:
		f.show(result)
		if f.recording {
			output := storedDisplay("execute_result", jupyter.DisplayContent(result))
			output["execution_count"] = count
			f.record(output)
			f.recordControls(result)
		}
	default:
		f.record()
	}
	return f.outputs
}

func (f *frontend) write(text string) {
	if err := f.console.write(text); err != nil {
		f.stop(err) // or a loop would print for ever to a closed pipe
	}
}

func (f *frontend) show(output *repl.Bundle) {
	if text := output.Data["text/plain"]; text != "" {
		f.write(strings.TrimSuffix(text, "\n") + "\n")
	}
	f.figures.add(output)
}

func (f *frontend) recordControls(output *repl.Bundle) {
	if output.Controls != nil {
		f.record(storedDisplay("display_data", jupyter.DisplayContent(output.Controls)))
	}
}

// record adds outputs after what was printed.
func (f *frontend) record(outputs ...object) {
	if f.printed.Len() > 0 {
		f.outputs = append(f.outputs, object{"output_type": "stream", "name": "stdout", "text": splitLines(f.printed.String())})
		f.printed.Reset()
	}
	f.outputs = append(f.outputs, outputs...)
}

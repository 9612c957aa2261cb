package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hypergame/internal/atomicfile"
	"hypergame/kernel/internal/jupyter"
	"hypergame/kernel/internal/repl"
)

// The notebook is also saved between cells, at most this often, in case the
// process is killed.
var checkpointEvery = 5 * time.Second

// Options say what to give a run, and what to keep of it. Empty paths keep nothing.
type Options struct {
	Parameters []Parameter

	Output  string // the executed notebook
	Figures string // a folder for the PNG images shown
}

// Run runs the cells of code in order until one fails or ctx ends. The error of
// a failed cell is a [*repl.Error], whose traceback the console has shown.
//
// As under Jupyter, a notebook's folder is the working directory while it runs,
// a cell tagged "skip-execution" is skipped, and one tagged "raises-exception"
// may fail.
func (d *Document) Run(ctx context.Context, interpreter repl.Interpreter, console *Console, options Options) error {
	r := &run{document: d, interpreter: interpreter, console: console, saved: time.Now()}
	// A path that cannot be written must fail before the computation, not after.
	// All such mistakes are reported together.
	parametersErr := d.inject(options.Parameters)
	figuresErr := r.prepareFigures(options.Figures)
	outputErr := r.prepareOutput(options.Output)
	if err := errors.Join(parametersErr, figuresErr, outputErr); err != nil {
		return err
	}
	if !d.script {
		back, err := os.Getwd()
		if err != nil {
			return err
		}
		if err := os.Chdir(filepath.Dir(d.name)); err != nil {
			return err
		}
		defer func() { _ = os.Chdir(back) }() // the cells' work is done whether or not this succeeds
	}
	d.prepare()
	runErr := r.runCells(ctx)
	saveErr := r.save()
	return errors.Join(runErr, r.figures.err, saveErr)
}

// A run is the state of one call of [Document.Run].
type run struct {
	document    *Document
	interpreter repl.Interpreter
	console     *Console
	figures     figureSaver
	output      string // absolute, or empty
	saved       time.Time
	count       int // of cells run
}

func (r *run) prepareOutput(path string) (err error) {
	if path == "" {
		return nil
	}
	if !isNotebook(path) {
		return fmt.Errorf("the output is a notebook, so its name must end in .ipynb: %s", path)
	}
	r.output, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	return checkWritable(path)
}

func (r *run) prepareFigures(dir string) (err error) {
	if dir == "" {
		return nil
	}
	stem := "figure"
	if name := r.document.name; name != stdinName {
		stem = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	}
	r.figures.prefix, err = filepath.Abs(filepath.Join(dir, stem+"-"))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return checkWritable(r.figures.path(1))
}

func (r *run) runCells(ctx context.Context) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	for _, c := range r.document.cells {
		if !c.isCode() || strings.TrimSpace(c.source) == "" || c.hasTag("skip-execution") {
			continue
		}
		if ctx.Err() != nil {
			return errors.New("interrupted between two cells")
		}
		if time.Since(r.saved) >= checkpointEvery {
			_ = r.save() // the last save reports a fault that lasts
		}
		failure := r.runCell(ctx, c, stop)
		if err := r.console.err; err != nil {
			return err
		}
		if failure == repl.ErrExit {
			break
		}
		if failure != nil {
			fmt.Fprintln(r.console.Stderr, strings.Join(failure.Traceback, "\n"))
			if ctx.Err() != nil || !c.hasTag("raises-exception") {
				return failure
			}
		}
	}
	return nil
}

func (r *run) runCell(ctx context.Context, c cell, stop context.CancelCauseFunc) *repl.Error {
	r.count++
	code := repl.Cell{Name: r.document.name, FirstLine: c.firstLine, Code: unixLines(c.source)}
	if !r.document.script {
		code.Name = fmt.Sprintf("In[%d]", r.count)
	}
	front := &frontend{console: r.console, figures: &r.figures, stop: stop, recording: r.output != "", outputs: []object{}}
	result, failure := jupyter.Try(func() (*repl.Bundle, error) { return r.interpreter.Execute(ctx, code, front) })
	c.fields["execution_count"] = r.count
	c.fields["outputs"] = front.finish(r.count, result, failure)
	return failure
}

func (r *run) save() error {
	if r.output == "" {
		return nil
	}
	defer func() { r.saved = time.Now() }()
	text, err := r.document.encode()
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(r.output, []byte(text))
}

// A figureSaver saves the PNG images of a run under numbered names.
type figureSaver struct {
	prefix string // of each path; empty to save nothing
	count  int
	err    error // the first, which is no reason to stop a computation
}

func (a *figureSaver) path(number int) string { return fmt.Sprintf("%s%03d.png", a.prefix, number) }

func (a *figureSaver) add(output *repl.Bundle) {
	png, ok := output.Data["image/png"]
	if !ok || a.prefix == "" {
		return
	}
	a.count++
	err := atomicfile.WriteFile(a.path(a.count), []byte(png))
	if a.err == nil {
		a.err = err
	}
}

// checkWritable returns an error if the file at path cannot be written. It starts to write the
// file and then gives up, which changes nothing.
func checkWritable(path string) error {
	errStop := errors.New("the file is writable")
	err := atomicfile.Write(path, func(io.Writer) error { return errStop })
	if errors.Is(err, errStop) {
		return nil
	}
	return err
}

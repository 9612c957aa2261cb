// Package repl is the interface between a language and the programs that drive it.
//
// An [Interpreter] runs cells; package cell implements it. A [Frontend] receives what a running
// cell prints and displays; packages jupyter and batch implement it, and call the interpreter. An
// output is a [Bundle] of MIME types, and a failure is an [Error].
//
// Two kinds of output stay active after their cell has ended. An [Interaction] calls a function
// again whenever one of its controls changes, and a [Service] answers the questions of a script in
// the page.
package repl

import "context"

// A Bundle is one output in several forms, keyed by MIME type. Each has
// "text/plain". Images other than SVG hold their raw bytes.
type Bundle struct {
	Data     map[string]string
	Metadata map[string]any // as in a display_data message; may be nil

	// Controls, if not nil, is shown next, as an output of its own. So a picture is still
	// seen in a front end that drops the HTML of its slider.
	Controls *Bundle

	// Service, if not nil, answers the output's script for as long as the driver keeps it.
	Service *Service
}

// Text returns a bundle of plain text alone.
func Text(text string) *Bundle {
	return &Bundle{Data: map[string]string{"text/plain": text}}
}

// An Interpreter runs cells. Its methods are called one at a time, and offsets
// into code count bytes.
type Interpreter interface {
	// Execute runs a cell and returns the value to show for it, or nil. It
	// returns promptly once ctx ends. A failed cell gives an [*Error].
	Execute(ctx context.Context, cell Cell, front Frontend) (*Bundle, error)

	// Evaluate returns the value of one expression and binds nothing.
	Evaluate(ctx context.Context, expression string) (*Bundle, error)

	// Complete returns what could replace code[start:end].
	Complete(code string, cursor int) (matches []string, start, end int)

	// Inspect returns help on the name or call at the cursor, or nil.
	Inspect(code string, cursor int) *Bundle

	// IsComplete says whether a console should run code or read another line,
	// and how to indent that line.
	IsComplete(code string) (status Completeness, indent string)
}

// A Cell is code to run.
type Cell struct {
	Name      string // in tracebacks: "In[3]", or a script's path
	FirstLine int    // of a cell within a script; 0 means 1
	Code      string

	// ID is the same for each run of a notebook's cell, however it is edited. It may be empty.
	ID string `json:"-"`

	// Silent says that a program and not the user asks, so the value is not kept as _.
	Silent bool `json:"-"`
}

// A Frontend is the user's side of a running cell. Its methods may be called
// from any goroutine until Execute returns.
type Frontend interface {
	// Print writes to the cell's standard output.
	Print(text string)

	// Display shows an output, after all that was printed.
	Display(output *Bundle)

	// Progress shows a line in place of the last one; "" removes it.
	Progress(line string)

	// Input asks the user for a line.
	Input(ctx context.Context, prompt string) (string, error)
}

// Completeness is the answer to [Interpreter.IsComplete].
type Completeness string

// The values are those of Jupyter's is_complete_reply.
const (
	Complete   Completeness = "complete"
	Incomplete Completeness = "incomplete"
	Invalid    Completeness = "invalid"
)

// An Error is a failed cell as the user sees it.
type Error struct {
	Name      string   // such as "SyntaxError" or "KeyboardInterrupt"
	Message   string   // the cause
	Traceback []string // plain lines, the last of which repeats name and message
}

// ErrExit is the result of the cell "exit", which asks a console or a script to end.
var ErrExit = &Error{Name: "SystemExit"}

func (e *Error) Error() string { return e.Name + ": " + e.Message }

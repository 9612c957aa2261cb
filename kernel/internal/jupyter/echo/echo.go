// Package echo is an interpreter for testing whatever drives one. Each line of
// a cell is a command:
//
//	print TEXT       print a line; TEXT may hold the escapes of a Go string
//	repeat N LINE    run LINE N times, or until interrupted, with $ as the count
//	display TEXT     show a figure, whose PNG is [PNG]
//	progress TEXT    show a progress line
//	input PROMPT     ask for a line, and make it the cell's value
//	interact LINE    run LINE, or several between semicolons, with $ as a slider's value
//	serve ID         show an output whose service runs each question as a cell, and gives its value
//	sleep DURATION
//	block            wait for an interrupt
//	where            print the cell's name and first line, and the working folder
//	identify         make the cell's ID its value
//	fail MESSAGE     give a ValueError
//	panic MESSAGE
//
// Any other line but a comment becomes the cell's value.
package echo

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"hypergame/kernel/internal/repl"
)

// PNG stands for an image. It is not valid UTF-8.
const PNG = "\x89PNG\x00\xff"

// An Interpreter has no state.
type Interpreter struct{}

// Execute runs the commands in a cell.
func (in Interpreter) Execute(ctx context.Context, cell repl.Cell, front repl.Frontend) (value *repl.Bundle, err error) {
	for line := range strings.SplitSeq(cell.Code, "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		value, err = in.run(ctx, line, cell, front)
		if err != nil {
			return nil, err
		}
	}
	return value, nil
}

func (in Interpreter) answer(ctx context.Context, question json.RawMessage, front repl.Frontend) (json.RawMessage, error) {
	var cell repl.Cell
	if err := json.Unmarshal(question, &cell.Code); err != nil {
		return nil, err
	}
	value, err := in.Execute(ctx, cell, front)
	if value == nil {
		return nil, err
	}
	return json.Marshal(value.Data["text/plain"])
}

func (in Interpreter) run(ctx context.Context, line string, cell repl.Cell, front repl.Frontend) (*repl.Bundle, error) {
	command, text, _ := strings.Cut(line, " ")
	switch command {
	case "print":
		text, err := strconv.Unquote(`"` + text + `"`)
		front.Print(text + "\n")
		return nil, err
	case "repeat":
		return nil, in.repeat(ctx, text, cell, front)
	case "display":
		front.Display(&repl.Bundle{
			Data:     map[string]string{"text/plain": text, "image/png": PNG, "image/svg+xml": "<svg>\n</svg>"},
			Metadata: map[string]any{"image/png": map[string]int{"width": 4}},
		})
	case "identify":
		return repl.Text(cell.ID), nil
	case "progress":
		front.Progress(text)
	case "input":
		answer, err := front.Input(ctx, text)
		return repl.Text(answer), err
	case "interact":
		return nil, front.(repl.LiveFrontend).Interact(ctx, repl.Interaction{
			Controls: []repl.Control{{Name: "n", Max: 1000, Step: 1}},
			Call: func(ctx context.Context, controls []repl.Control, front repl.Frontend) error {
				code := strings.NewReplacer("$", fmt.Sprint(controls[0].Number), "; ", "\n").Replace(text)
				_, err := in.Execute(ctx, repl.Cell{Code: code}, front)
				return err
			},
		})
	case "serve":
		output := repl.Text(text)
		output.Service = &repl.Service{ID: text, Answer: in.answer}
		front.Display(output)
	case "sleep":
		pause, err := time.ParseDuration(text)
		time.Sleep(pause)
		return nil, err
	case "block":
		<-ctx.Done()
		return nil, ctx.Err()
	case "where":
		dir, err := os.Getwd()
		front.Print(fmt.Sprintf("%s:%d in %s\n", cell.Name, cell.FirstLine, filepath.Base(dir)))
		return nil, err
	case "fail":
		return nil, &repl.Error{Name: "ValueError", Message: text, Traceback: []string{"  " + line, "ValueError: " + text}}
	case "panic":
		panic(text)
	default:
		return repl.Text(line), nil
	}
	return nil, nil
}

// repeat runs the command "repeat", whose arguments are text.
func (in Interpreter) repeat(ctx context.Context, text string, cell repl.Cell, front repl.Frontend) error {
	number, line, _ := strings.Cut(text, " ")
	n, err := strconv.Atoi(number)
	if err != nil {
		return err
	}
	for i := range n {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := in.run(ctx, strings.ReplaceAll(line, "$", strconv.Itoa(i)), cell, front); err != nil {
			return err
		}
	}
	return nil
}

// Evaluate runs a command that has no output.
func (in Interpreter) Evaluate(ctx context.Context, expression string) (*repl.Bundle, error) {
	return in.run(ctx, expression, repl.Cell{}, nil)
}

// Complete offers the word before the cursor, doubled.
func (Interpreter) Complete(code string, cursor int) (matches []string, start, end int) {
	start = strings.LastIndexByte(code[:cursor], ' ') + 1
	word := code[start:cursor]
	if word == "panic" {
		panic(word)
	}
	if word != "" {
		matches = []string{word + word}
	}
	return matches, start, cursor
}

// Inspect returns the code before the cursor, if there is any.
func (Interpreter) Inspect(code string, cursor int) *repl.Bundle {
	if cursor == 0 {
		return nil
	}
	return repl.Text(code[:cursor])
}

// IsComplete wants more after a colon.
func (Interpreter) IsComplete(code string) (repl.Completeness, string) {
	if strings.HasSuffix(code, ":") {
		return repl.Incomplete, "    "
	}
	return repl.Complete, ""
}

// Close does nothing.
func (Interpreter) Close() {}

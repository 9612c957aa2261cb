// Package convenience is the part of the library that is neither about games nor
// Python's own: display, tables and the session's settings.
package convenience

import (
	"context"
	"fmt"
	"strings"
	"time"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/memory"
	"hypergame/kernel/internal/repl"
)

// Topic returns the conveniences.
func Topic() bind.Topic {
	return bind.Topic{Name: "Conveniences", Builtins: []bind.Builtin{{
		Signature: "display(*values)",
		Doc:       "Shows each value as if it ended a cell.",
		Example:   "for n in range(3):\n    display([n])",
		Impl:      display,
	}, {
		Signature: "markdown(text)",
		Doc:       "A value that displays as Markdown, with mathematics between dollar signs.",
		Example:   "markdown(\"**Win** for $n > 0$\")\n# => **Win** for $n > 0$",
		Makes:     core.MarkdownType,
		Impl: func(_ context.Context, text string) (markdown, error) {
			return markdown{text}, nil
		},
	}, {
		Signature: "table(rows, header=None)",
		Doc: "A table, from a list of rows or from a mapping. A large one displays only its ends. " +
			"`.save(path)` writes all of it as `.csv`, or as `.tex` to `\\input`. There strings are escaped, but games and a " +
			"formula such as `markdown(\"$n^2$\")` are typeset. In CSV, what a spreadsheet would take for a formula gains an " +
			"apostrophe: the game `-1/2` is written `'-1/2`, though `-2` and `-0.5` stay as they are. A string that " +
			"looks like a number is put in quotes, so `read_table` gives the same rows back.",
		Example: "table([(n, n * n) for n in [3, 12]], header=[\"n\", \"square\"])\n" +
			"# =>  n  square\n# => --  ------\n# =>  3       9\n# => 12     144",
		Gives: []string{"save"},
		Makes: tableType,
		Impl:  newTable,
	}, {
		Signature: `check(condition, message="")`,
		Doc:       "Stops the cell unless the condition, which must be a bool, is true.",
		Example:   `check(1 + 1 == 2, "arithmetic")`,
		Impl:      check,
	}, {
		Signature: "help(f=...)",
		Doc:       "Describes a function or value, as `f?` does. With no argument it lists the library by topic.",
		Example:   "help(sorted)",
		Impl:      help,
	}, {
		Signature: `input(prompt="")`,
		Doc:       "Asks for a line of text.",
		Example:   `heap = int(input("How many counters? "))`,
		Impl: func(ctx context.Context, prompt string) (string, error) {
			return cell.From(ctx).Frontend().Input(ctx, prompt)
		},
	}, {
		Signature: "clock()",
		Doc:       "The seconds since a fixed moment, for timing.",
		Example:   "began = clock()\nclock() - began >= 0\n# => True",
		Impl:      func(context.Context) (float64, error) { return time.Since(began).Seconds(), nil },
	}, {
		Signature: "memory_budget(size=None)",
		Doc: "The memory budget in bytes, after setting it if a size such as `\"4GB\"` or `\"512MiB\"` is given. " +
			"Work that would pass it ends with a MemoryError. It starts as `$" + memory.Variable + "`, " +
			"or else as three fifths of what the machine, its container or the job allows.",
		Example: "memory_budget(\"4GB\")\n# => 4000000000",
		Impl:    memoryBudget,
	}}}
}

var began = time.Now()

func display(ctx context.Context, values []object.Value) error {
	for _, v := range values {
		output, err := object.Display(ctx, v)
		if err != nil {
			return err
		}
		if output != nil {
			cell.From(ctx).Frontend().Display(output)
		}
	}
	return nil
}

type markdown struct {
	text string
}

func (markdown) Type() *object.Type { return core.MarkdownType }
func (m markdown) String() string   { return m.text }

// Hash lets it name a series, as the key of a dict. It equals its text, and so hashes as that.
func (m markdown) Hash(ctx context.Context) (int64, error) {
	return object.From(ctx).Hash(object.String(m.text))
}

// Compare goes by the text, also with a string.
func (m markdown) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	result, err = object.From(ctx).Compare(op, object.String(m.text), other)
	return result, true, err
}

func (m markdown) Has(ctx context.Context, part object.Value) (bool, error) {
	return object.From(ctx).Contains(object.String(m.text), part)
}

// TeX lets a single formula through to a saved table.
func (m markdown) TeX() string {
	if strings.Count(m.text, "$") == 2 && strings.HasPrefix(m.text, "$") && strings.HasSuffix(m.text, "$") {
		return m.text
	}
	return ""
}

func (m markdown) Display(context.Context) (*repl.Bundle, error) {
	return &repl.Bundle{Data: map[string]string{"text/plain": m.text, "text/markdown": m.text}}, nil
}

func check(ctx context.Context, condition bool, message object.Value) error {
	if condition {
		return nil
	}
	text, err := object.Str(ctx, message)
	if err != nil {
		return err
	}
	if text == "" {
		text = "the condition is false"
	}
	return object.Errorf("AssertionError", "%s", text)
}

func help(ctx context.Context, v object.Value) error {
	s := cell.From(ctx)
	s.Frontend().Display(s.Help(v))
	return nil
}

func memoryBudget(ctx context.Context, size object.Value) (int64, error) {
	text, isText := object.AsString(size)
	f, isNumber := object.AsFloat(size)
	switch {
	case size == object.None:
		return job.Budget(ctx), nil
	case isNumber:
		text = fmt.Sprintf("%.0f", f)
	case !isText:
		return 0, object.Want(`a size such as "4GB"`, size)
	}
	budget, err := memory.Parse(text)
	if err == nil {
		cell.From(ctx).SetBudget(budget)
	}
	return budget, err
}

package stdlib

import (
	"cmp"
	"context"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

func outputs() []bind.Builtin {
	return []bind.Builtin{
		impure(`fail(*values, sep=" ")`, "Stops the cell with an error that shows the values.", "if 1 > 2:\n    fail(\"the order is wrong\")", fail),
		impure(`print(*values, sep=" ", end="\n", file=None, flush=False)`, "Writes the values as text, under the cell or to an open file. Output needs no flushing.",
			"print(\"heap\", 3)", printValues),
	}
}

func outputPrimitives() bind.Members {
	return bind.Members{
		{Signature: "write(text)", Doc: "Writes under the cell.", Impl: writeOutput},
		{Signature: "redirect(sys, name, target)", Doc: "Replaces sys.stdout or sys.stderr, and gives what it was.",
			Impl: func(_ context.Context, sys *interp.Module, name string, target object.Value) (object.Value, error) {
				old := sys.Globals.Value(name)
				sys.Globals.Define(name, target)
				return old, nil
			}},
	}
}

func writeOutput(ctx context.Context, text string) error {
	(*object.Local[repl.Frontend](object.From(ctx))).Print(text)
	return nil
}

func joinValues(t *object.Thread, values object.Tuple, separator string) (string, error) {
	parts := make([]object.Value, len(values))
	for i, v := range values {
		text, err := t.Str(v)
		if err := cmp.Or(err, t.Poll()); err != nil {
			return "", err
		}
		parts[i] = object.String(text)
	}
	joined, err := t.Join(separator, parts)
	text, _ := object.AsString(joined)
	return text, err
}

func fail(ctx context.Context, values object.Tuple, separator string) error {
	message, err := joinValues(object.From(ctx), values, separator)
	if err != nil {
		return err
	}
	return object.Errorf("RuntimeError", "%s", message)
}

var (
	flushName = object.Select("flush")
	writeName = object.Select("write")
)

func printValues(ctx context.Context, values object.Tuple, separator, end *string, file object.Value, flush flag) error {
	t := object.From(ctx)
	text, err := joinValues(t, values, *cmp.Or(separator, new(" ")))
	if err != nil {
		return err
	}
	text += *cmp.Or(end, new("\n"))
	if file == object.None {
		sys := (*object.Local[loaded](t))["sys"]
		if sys == nil || sys.Globals.Value("stdout") == sys.Globals.Value("__stdout__") {
			return writeOutput(ctx, text)
		}
		file = sys.Globals.Value("stdout")
	}
	if file == object.None { // as sys.stdout may be
		return nil
	}
	_, err = t.CallMethod(file, writeName, object.Tuple{object.String(text)}, nil)
	if flush && err == nil {
		_, err = t.CallMethod(file, flushName, nil, nil)
	}
	return err
}

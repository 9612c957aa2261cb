package cpython

import (
	"context"
	"time"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// display returns a proxy in the forms that IPython would show.
func display(ctx context.Context, x object.Value) (*repl.Bundle, error) {
	forms, err := askAbout(object.From(ctx), "display", x)
	if err != nil {
		return nil, err
	}
	return bundle(forms), nil
}

// bundle reads pairs of a MIME type and a string or bytes.
func bundle(forms object.Value) *repl.Bundle {
	b := &repl.Bundle{Data: map[string]string{}}
	for _, item := range forms.(object.Tuple) {
		pair := item.(object.Tuple)
		picture, _ := pair[1].(object.Bytes)
		b.Data[text(pair[0])] = text(pair[1]) + string(picture)
	}
	return b
}

// peek is [askAbout] for an editor, which must not be kept waiting. It returns nil for any failure.
func peek(t *object.Thread, operation string, x object.Value, args ...object.Value) object.Value {
	if len(handleOf(x).child.unfinished) > 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Second)
	defer cancel()
	defer t.Enter(ctx)()
	result, err := askAbout(t, operation, x, args...)
	if err != nil {
		return nil
	}
	return result
}

// PeekAttr returns an attribute of a proxy, or nil if that fails or is slow.
func PeekAttr(t *object.Thread, x object.Value, name string) object.Value {
	return peek(t, "getattr", x, object.String(name))
}

// AttrNames lists the attributes of a proxy in order.
func AttrNames(t *object.Thread, x object.Value) []string { return peekNames(t, "attributes", x) }

// Keywords lists the parameters of a proxy that can be given by name.
func Keywords(t *object.Thread, x object.Value) []string { return peekNames(t, "parameters", x) }

func peekNames(t *object.Thread, operation string, x object.Value) []string {
	names := peek(t, operation, x)
	if names == nil {
		return nil
	}
	return texts(names)
}

// Help returns the signature and the docstring of a proxy, or if that is asked for and known its source.
func Help(t *object.Thread, x object.Value, withSource bool) *repl.Bundle {
	help := peek(t, "help", x, object.Bool(withSource))
	if help == nil {
		return repl.Text(x.Type().Name() + ": CPython is busy, or has ended")
	}
	return repl.Text(text(help))
}

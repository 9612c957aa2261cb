package parcel_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
)

// newSession returns a session in which cells can call this package.
func newSession() *cell.Session {
	return cell.NewSession(bind.Topic{Name: "Parcels", Builtins: []bind.Builtin{
		{Signature: "encoded(x)", Impl: encoded},
		{Signature: "decoded(text)", Impl: decoded},
		{Signature: "digest(x)", Impl: digest},
		{Signature: "copied(x)", Impl: copied},
		{Signature: "remote(f)", Impl: remote},
		{Signature: "changes(f)", Impl: changes},
	}})
}

// encoded returns the JSON of x, followed by the contents that come later.
func encoded(ctx context.Context, x object.Value) (string, error) {
	p, _, err := parcel.NewScope().Encode(ctx, x, nil)
	if err != nil {
		return "", err
	}
	text := string(p.Value)
	for _, contents := range p.Later {
		text += " " + string(contents)
	}
	return text, nil
}

func decoded(ctx context.Context, text string) (object.Value, error) {
	v, _, err := parcel.NewScope().Decode(ctx, &parcel.Parcel{Value: json.RawMessage(text)}, "")
	return v, err
}

func digest(ctx context.Context, x object.Value) (string, error) {
	p, _, err := parcel.NewScope().Encode(ctx, x, nil)
	if err != nil {
		return "", err
	}
	return p.Digest(), nil
}

// A transfer is a value that has been sent, with the scopes that its sender and its receiver then have.
type transfer struct {
	value            object.Value
	sender, receiver *parcel.Scope
}

// send passes x from one scope to another, as the text that a pipe would carry.
func send(ctx context.Context, x object.Value, from, to *parcel.Scope) (transfer, error) {
	sent, sender, err := from.Encode(ctx, x, nil)
	if err != nil {
		return transfer{}, err
	}
	text, err := json.Marshal(sent)
	if err != nil {
		return transfer{}, err
	}
	var received parcel.Parcel
	if err := json.Unmarshal(text, &received); err != nil {
		return transfer{}, err
	}
	value, receiver, err := to.Decode(ctx, &received, "")
	return transfer{value, sender, receiver}, err
}

func copied(ctx context.Context, x object.Value) (object.Value, error) {
	there, err := send(ctx, x, parcel.NewScope(), parcel.NewScope())
	return there.value, err
}

// remote calls a copy of f, and sends the result back within the scope of f.
func remote(ctx context.Context, f object.Value) (object.Value, error) {
	there, err := send(ctx, f, parcel.NewScope(), parcel.NewScope())
	if err != nil {
		return nil, err
	}
	result, err := cell.From(ctx).Call(there.value)
	if err != nil {
		return nil, err
	}
	back, err := send(ctx, result, there.receiver, there.sender)
	return back.value, err
}

// changes calls a copy of f twice, and returns the fields of what its snapshot reports.
func changes(ctx context.Context, f object.Value) ([]string, error) {
	there, err := send(ctx, f, parcel.NewScope(), parcel.NewScope())
	if err != nil {
		return nil, err
	}
	guard := stdlib.RequireSeed(ctx, errors.New("no seed"))
	snapshot := there.receiver.Snapshot(interp.From(ctx), guard, there.value)
	var found parcel.Changes
	for i := range 2 {
		if _, err := cell.From(ctx).Call(there.value, object.MakeInt(i)); err != nil {
			return nil, err
		}
		found = snapshot.Compare()
	}
	return []string{found.Grown, found.Changed, found.Stateful}, nil
}

func TestScripts(t *testing.T) { celltest.Scripts(t, newSession, "testdata/*.py") }

func TestEdition1IsReadWhole(t *testing.T) {
	for _, c := range []struct {
		stored, shown, want string
		noted               bool
	}{
		{`{"set":[3,1,2]}`, "x", "{1, 2, 3}", false},
		{`{"view":[3,1]}`, "x", "[3, 1]", false},
		{`[{"method":["get",{"dict":[1,2]}]},{"method":["upper",null]}]`, "x[0](1), x[1]('a')", "2 A", false},
		{`[{"built-in":["","json"]},{"built-in":["random",""]},{"built-in":["math","isqrt"]}]`, "x[0].dumps(1), x[1].__name__, x[2](9)", "1 random 3", false},
		{`[{"dict":[true,"a",1,"b"]},{"same":[1]}]`, "x[0], x[0] is x[1]", "[(True, 'a'), (1, 'b')] True", true},
		{`{"Counter":[{"tuple":[false]},2,{"tuple":[0]},3]}`, "x", "[((False,), 2), ((0,), 3)]", true},
		{`{"set":[true,1,2]}`, "x", "[True, 1, 2]", true},
		{`{"dict":[{"frozenset":[true,1]},"a",{"frozenset":[1]},"b"]}`, "x", "{(True, 1): 'a', frozenset({1}): 'b'}", true},
	} {
		s := newSession()
		defer s.Close()
		front := new(celltest.Recorder)
		code := "x = decoded('" + c.stored + "')\nprint(" + c.shown + ")"
		if _, err := s.Execute(t.Context(), repl.Cell{Name: "cell", Code: code}, front); err != nil {
			t.Fatalf("%s: %v", c.stored, err)
		}
		got := "\n" + front.Printed
		noted := strings.Contains(got, "keys that now count as one")
		if !strings.HasSuffix(got, "\n"+c.want+"\n") || noted != c.noted {
			t.Errorf("%s: got %s, want %s", c.stored, got, c.want)
		}
	}
}

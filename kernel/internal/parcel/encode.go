package parcel

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"strconv"
	"unicode/utf8"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// maxDepth keeps within the 10,000 levels that encoding/json reads.
const maxDepth = 4000

// An Encoder writes one parcel.
type Encoder struct {
	context.Context

	scope    *Scope
	parcel   *Parcel
	programs map[string]string
	thread   *object.Thread
	text     []byte
	depth    int
	pin      *interp.Pinned
	later    []pending
	cells    map[Cell]int
}

// Encode returns a value's parcel, and the scope that has its objects too. To
// programs, unless nil, it adds the paths that [Encoder.Attach] was given.
func (s *Scope) Encode(ctx context.Context, v object.Value, programs map[string]string) (*Parcel, *Scope, error) {
	e := &Encoder{Context: ctx, scope: s.inner(), parcel: new(Parcel), programs: programs, thread: object.From(ctx)}
	if err := e.write(v); err != nil {
		return nil, nil, err
	}
	e.parcel.Value = e.text
	for i := 0; i < len(e.later); i++ {
		next := e.later[i]
		e.text, e.pin = nil, next.pin
		parts, err := next.kind.Contents(e, next.x)
		if err == nil {
			err = e.list(parts)
		}
		if err != nil {
			return nil, nil, within(next.x, err)
		}
		e.parcel.Later = append(e.parcel.Later, e.text)
	}
	return e.parcel, e.scope, nil
}

// within says in whose contents an error arose.
func within(x any, err error) error {
	switch x := x.(type) {
	case *interp.Variable:
		return fmt.Errorf("the variable %v: %w", x, err)
	case *object.Type:
		return fmt.Errorf("an attribute of the class %s: %w", x, err)
	case *object.Instance:
		return fmt.Errorf("an attribute of %s: %w", describe(x), err)
	}
	return err
}

// Pinned is a part whose functions go with the values that a pin gives them.
type Pinned struct {
	By   *interp.Pinned
	Part any
}

// Place notes where some code stands, for [Decoder.Place].
func (e *Encoder) Place(c Cell, offset int) {
	if _, known := e.cells[c]; !known {
		if e.cells == nil {
			e.cells = map[Cell]int{}
		}
		e.cells[c], e.parcel.Cells = len(e.parcel.Cells), append(e.parcel.Cells, c)
	}
	e.parcel.Places = append(e.parcel.Places, Place{e.cells[c], offset})
}

// Attach offers a program to a receiver that cannot build it, under a file name
// that its source decides. The function is called only if its path is wanted.
func (e *Encoder) Attach(name string, path func(context.Context) (string, error)) (err error) {
	if e.programs != nil && e.programs[name] == "" {
		e.programs[name], err = path(e)
	}
	return err
}

func (e *Encoder) write(x any) error {
	if err := e.thread.Poll(); err != nil {
		return err
	}
	switch x := x.(type) {
	case nil:
		e.text = append(e.text, "null"...)
	case object.Constant:
		if x != object.None {
			return e.object(x)
		}
		return e.write(nil)
	case bool:
		e.text = strconv.AppendBool(e.text, x)
	case object.Bool:
		return e.write(bool(x))
	case int, *big.Int, object.Int, *object.BigInt:
		e.text = fmt.Append(e.text, x)
	case string:
		return e.write(object.String(x))
	case []byte:
		return e.write(object.Bytes(x))
	case Pinned:
		defer func(outer *interp.Pinned) { e.pin = outer }(e.pin)
		e.pin = x.By
		return e.write(x.Part)
	case object.Float:
		if !object.IsFinite(float64(x)) {
			return e.object(x)
		}
		e.text = strconv.AppendFloat(e.text, float64(x), 'e', -1, 64)
	case object.String:
		if !utf8.ValidString(string(x)) {
			return e.object(x)
		}
		if err := e.room(3 * len(x)); err != nil {
			return err
		}
		quoted, _ := json.Marshal(string(x)) // a string never fails
		e.text = append(e.text, quoted...)
	default:
		return e.object(x)
	}
	return nil
}

func (e *Encoder) room(bytes int) (err error) {
	e.text, err = job.Grow(e, e.text, bytes)
	return err
}

func (e *Encoder) list(parts []any) error {
	e.depth++
	if e.depth > maxDepth {
		return object.Errorf("RecursionError", "it is nested more than %s deep", job.Count(maxDepth))
	}
	e.text = append(e.text, '[')
	for i, part := range parts {
		if err := e.room(64); err != nil {
			return err
		}
		if i > 0 {
			e.text = append(e.text, ',')
		}
		if err := e.write(part); err != nil {
			return err
		}
	}
	e.text = append(e.text, ']')
	e.depth--
	return nil
}

func (e *Encoder) object(x any) error {
	if earlier, ok := e.scope.find(x, e.pin); ok {
		return e.same(x, earlier)
	}
	for i := range e.scope.kinds {
		kind := &e.scope.kinds[i]
		if kind.Split == nil {
			continue
		}
		parts, err := kind.Split(e, x)
		if err != nil {
			return err
		}
		if parts != nil {
			return e.as(kind, x, parts)
		}
	}
	advice := "make it within the function, and return plain data, games and values"
	switch x.(type) {
	case object.Iterator:
		advice = "write list(...) around it"
	case object.Mapping:
		advice = "write dict(...) around it"
	case object.Callable:
		advice = "make what it belongs to within the function"
	}
	return object.Errorf("TypeError", "%s cannot travel between a notebook and its workers: %s", describe(x), advice)
}

// same writes another mention of an object.
func (e *Encoder) same(x any, earlier numbered) error {
	written, err := e.scope.at(earlier.number)
	if err != nil {
		return err
	}
	if written == nil {
		return object.Errorf("TypeError", "%s cannot travel, as it holds itself", describe(x))
	}
	e.text = fmt.Appendf(e.text, `{"same":[%d]}`, earlier.number)
	switch x.(type) {
	case *object.Type, *object.Instance:
		if earlier.pin != e.pin {
			return e.checkViews(x.(object.Value), earlier.pin)
		}
	}
	return nil
}

func describe(x any) string {
	switch x := x.(type) {
	case *object.Instance:
		return "an instance of " + x.Type().Name()
	case object.Callable:
		return "the " + x.Type().Name() + " " + x.Name()
	case object.Value:
		if isGenerator(x) {
			return "a random generator"
		}
		return "a value of the type " + x.Type().Name()
	}
	return "a part of it"
}

// find returns the number of an object that has been written.
func (s *Scope) find(x any, pin *interp.Pinned) (numbered, bool) {
	if reflect.TypeOf(x).Kind() != reflect.Pointer {
		return numbered{}, false
	}
	for ; s != nil; s = s.outer {
		for _, o := range []identity{{x, everyPin}, {x, pin}} {
			if number, ok := s.numbers[o]; ok {
				return number, true
			}
		}
	}
	return numbered{}, false
}

// everyPin stands in the key of a [Shared] object.
var everyPin = new(interp.Pinned)

func (k *Kind) key(x any, pin *interp.Pinned) identity {
	if k.Identity == Shared {
		pin = everyPin
	}
	return identity{x, pin}
}

func (e *Encoder) as(kind *Kind, x any, parts []any) error {
	if kind.Contents != nil {
		e.later = append(e.later, pending{identity{x, e.pin}, kind})
	}
	if kind.Identity != Copied {
		index := e.scope.reserve()
		e.scope.number(kind, x, e.pin, index)
		defer func() { e.scope.objects[index] = x }()
		if _, isContainer := x.(object.Mutable); isContainer {
			e.scope.objects[index] = x
		}
	}
	if kind.Name == "list" {
		return e.list(parts)
	}
	e.text = append(append(append(e.text, `{"`...), kind.Name...), `":`...)
	err := e.list(parts)
	e.text = append(e.text, '}')
	return err
}

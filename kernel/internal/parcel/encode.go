package parcel

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"unicode/utf8"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// maxDepth bounds the nesting of objects. Each takes two levels of JSON, of which encoding/json
// reads 10,000.
const maxDepth = 4000

// An Encoder writes one parcel. It is also the context for the functions of a [Kind].
type Encoder struct {
	context.Context

	scope    *Scope
	parcel   *Parcel
	programs map[string]string // the paths of attached programs by name, or nil if none is wanted
	thread   *object.Thread
	text     []byte         // the JSON so far, of the value or of one entry of Later
	depth    int            // of nested lists in text
	pin      *interp.Pinned // through which the current object was reached, or nil
	later    []deferred
	cells    map[Cell]int // the index of each in parcel.Cells
}

// Encode returns the parcel of v, and an inner scope that also has the objects in it.
// If programs is not nil, Encode adds to it the paths given to [Encoder.Attach].
func (s *Scope) Encode(ctx context.Context, v object.Value, programs map[string]string) (*Parcel, *Scope, error) {
	e := &Encoder{Context: ctx, scope: s.inner(), parcel: new(Parcel), programs: programs, thread: object.From(ctx)}
	if err := e.write(v); err != nil {
		return nil, nil, err
	}
	e.parcel.Value = e.text
	for i := 0; i < len(e.later); i++ { // writing contents can defer more
		next := e.later[i]
		if err := e.writeContents(next); err != nil {
			return nil, nil, errorInContents(next.x, err)
		}
	}
	return e.parcel, e.scope, nil
}

// writeContents adds the contents of a deferred object to the parcel.
func (e *Encoder) writeContents(d deferred) error {
	e.text = nil
	e.pin = d.pin
	parts, err := d.kind.Contents(e, d.x)
	if err != nil {
		return err
	}
	if err := e.writeList(parts); err != nil {
		return err
	}
	e.parcel.Later = append(e.parcel.Later, e.text)
	return nil
}

// errorInContents adds to err the variable, class or instance x in whose contents it arose.
func errorInContents(x any, err error) error {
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

// Pinned is a part that is to be encoded through a pin: its functions get the values of their
// variables from the pin.
type Pinned struct {
	By   *interp.Pinned
	Part any
}

// Place records where a piece of code is, for the matching call of [Decoder.Place].
func (e *Encoder) Place(c Cell, offset int) {
	index, known := e.cells[c]
	if !known {
		if e.cells == nil {
			e.cells = map[Cell]int{}
		}
		index = len(e.parcel.Cells)
		e.cells[c] = index
		e.parcel.Cells = append(e.parcel.Cells, c)
	}
	e.parcel.Places = append(e.parcel.Places, Place{index, offset})
}

// Attach offers a compiled program to a receiver that cannot build it. name is a file name that
// depends only on the program's source. path is called only if the caller of [Scope.Encode] wants
// programs.
func (e *Encoder) Attach(name string, path func(context.Context) (string, error)) (err error) {
	if e.programs != nil && e.programs[name] == "" {
		e.programs[name], err = path(e)
	}
	return err
}

// write appends the JSON of a part.
func (e *Encoder) write(x any) error {
	if err := e.thread.Poll(); err != nil {
		return err
	}
	switch x := x.(type) {
	case nil:
		e.text = append(e.text, "null"...)
	case object.Constant:
		if x != object.None {
			return e.writeObject(x)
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
		outer := e.pin
		e.pin = x.By
		err := e.write(x.Part)
		e.pin = outer
		return err
	case object.Float:
		if !object.IsFinite(float64(x)) {
			return e.writeObject(x)
		}
		e.text = strconv.AppendFloat(e.text, float64(x), 'e', -1, 64)
	case object.String:
		if !utf8.ValidString(string(x)) {
			return e.writeObject(x)
		}
		if err := e.grow(3 * len(x)); err != nil {
			return err
		}
		quoted, _ := json.Marshal(string(x)) // a string never fails
		e.text = append(e.text, quoted...)
	default:
		return e.writeObject(x)
	}
	return nil
}

// grow makes room for more text, within the memory budget.
func (e *Encoder) grow(bytes int) (err error) {
	e.text, err = job.Grow(e, e.text, bytes)
	return err
}

func (e *Encoder) writeList(parts []any) error {
	e.depth++
	if e.depth > maxDepth {
		return object.Errorf("RecursionError", "it is nested more than %s deep", job.Count(maxDepth))
	}
	e.text = append(e.text, '[')
	for i, part := range parts {
		if err := e.grow(64); err != nil {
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

// writeObject writes x as a reference if the scope has it, and otherwise by the first kind that can
// split it.
func (e *Encoder) writeObject(x any) error {
	if earlier, ok := e.scope.find(x, e.pin); ok {
		return e.writeReference(x, earlier)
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
			return e.writeParts(kind, x, parts)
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

// writeReference writes {"same": [number]} for an object that already has a number.
func (e *Encoder) writeReference(x any, earlier numbering) error {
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
			return e.checkSameVariables(x.(object.Value), earlier.pin)
		}
	}
	return nil
}

// describe names x for an error message.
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

// writeParts writes an object of a known kind, and numbers it if the kind asks for that.
func (e *Encoder) writeParts(kind *Kind, x any, parts []any) error {
	if kind.Contents != nil {
		e.later = append(e.later, deferred{pinnedObject{x, e.pin}, kind})
	}
	if kind.Identity != Copied {
		index := e.scope.reserve()
		e.scope.number(kind, x, e.pin, index)
		// Only a container may be referred to from its own parts. The slot of any other
		// object stays nil until those are written, so that writeReference sees the cycle.
		if _, isContainer := x.(object.Mutable); isContainer {
			e.scope.objects[index] = x
		} else {
			defer func() { e.scope.objects[index] = x }()
		}
	}
	if kind.Name == "list" {
		return e.writeList(parts)
	}
	e.text = append(e.text, `{"`...)
	e.text = append(e.text, kind.Name...)
	e.text = append(e.text, `":`...)
	err := e.writeList(parts)
	e.text = append(e.text, '}')
	return err
}

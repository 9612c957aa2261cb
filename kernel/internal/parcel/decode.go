package parcel

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// A Decoder reads one parcel. It is also the context for the functions of a [Kind].
type Decoder struct {
	context.Context

	// Programs is the folder that holds the attached programs, or "". See [Encoder.Attach].
	Programs string

	scope  *Scope
	parcel *Parcel
	places []Place // those that have not been asked for yet
	later  []deferred

	// The work that must wait until all objects have their contents.
	classes   []unfinishedClass
	waiting   []table                 // dicts and sets whose keys cannot be hashed yet
	isWaiting map[object.Mutable]bool // the containers of those
	pins      []*interp.Pinned
}

// treeCost is roughly the bytes that encoding/json allocates for each byte of text.
const treeCost = 16

// Decode returns the value in p, and an inner scope that also has the objects in it. s must
// correspond to the scope in which p was encoded. programs becomes [Decoder.Programs].
func (s *Scope) Decode(ctx context.Context, p *Parcel, programs string) (_ object.Value, _ *Scope, err error) {
	defer func() {
		if fault := recover(); fault != nil { // see Kind.Join
			err = fmt.Errorf("the data is damaged, or comes from another version: %v", fault)
		}
	}()
	d := &Decoder{Context: ctx, Programs: programs, scope: s.inner(), parcel: p, places: p.Places, isWaiting: map[object.Mutable]bool{}}
	tree, err := d.parse(p.Value)
	if err != nil {
		return nil, nil, err
	}
	x, err := d.read(tree)
	if err != nil {
		return nil, nil, err
	}
	for i := 0; i < len(d.later); i++ { // reading contents can defer more
		if err := d.readContents(d.later[i], p.Later[i]); err != nil {
			return nil, nil, err
		}
	}
	if err := d.finish(); err != nil {
		return nil, nil, err
	}
	return x.(object.Value), d.scope, nil
}

// readContents fills in a deferred object from its entry in [Parcel.Later].
func (d *Decoder) readContents(empty deferred, text []byte) error {
	tree, err := d.parse(text)
	if err != nil {
		return err
	}
	parts, err := d.readParts(tree)
	if err != nil {
		return err
	}
	return empty.kind.Fill(d, empty.x, parts)
}

// finish does the work that had to wait until all objects had their contents. Classes come first,
// since hashing a key may call their methods.
func (d *Decoder) finish() error {
	for _, class := range d.classes {
		if err := class.finish(object.From(d)); err != nil {
			return err
		}
	}
	if err := d.fillWaiting(); err != nil {
		return err
	}
	for _, pin := range d.pins {
		pin.Retake()
	}
	return nil
}

// Repin arranges for a pin that a Join has made to be taken again at the end, when all that it
// reaches has been decoded.
func (d *Decoder) Repin(pin *interp.Pinned) { d.pins = append(d.pins, pin) }

// Place returns what the matching call of [Encoder.Place] was given. The encoder splits an object
// before its parts and the decoder joins it after them, so the calls match only for kinds that have
// no code among their parts.
func (d *Decoder) Place() (c Cell, offset int) {
	next := d.places[0]
	d.places = d.places[1:]
	return d.parcel.Cells[next.Cell], next.Offset
}

// parse returns the tree of some JSON, with its numbers as text.
func (d *Decoder) parse(text []byte) (tree any, err error) {
	if err := job.Reserve(d, len(text), treeCost); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&tree)
	return tree, err
}

// read returns the object for a tree of JSON values.
func (d *Decoder) read(tree any) (any, error) {
	if err := object.From(d).Poll(); err != nil {
		return nil, err
	}
	switch tree := tree.(type) {
	case bool:
		return object.Bool(tree), nil
	case string:
		return object.String(tree), nil
	case json.Number:
		return readNumber(tree)
	case []any:
		return d.readObject("list", tree)
	case map[string]any:
		for name, parts := range tree { // it has one entry
			return d.readObject(name, parts)
		}
	}
	return object.None, nil
}

// readNumber returns a float if the number has an exponent, as the encoder gives
// every float, and otherwise an int.
func readNumber(number json.Number) (any, error) {
	if strings.Contains(string(number), "e") {
		f, err := number.Float64()
		return object.Float(f), err
	}
	if n, err := number.Int64(); err == nil {
		return object.MakeInt(n), nil
	}
	n, _ := new(big.Int).SetString(string(number), 10)
	return object.MakeBigInt(n), nil
}

// readParts decodes a JSON list in place.
func (d *Decoder) readParts(tree any) (Parts, error) {
	parts := Parts(tree.([]any))
	for i := range parts {
		part, err := d.read(parts[i])
		if err != nil {
			return nil, err
		}
		parts[i] = part
	}
	return parts, nil
}

func (d *Decoder) kind(name string) (*Kind, error) {
	i := slices.IndexFunc(d.scope.kinds, func(k Kind) bool { return k.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("this version of hypergame cannot read a %.40q", name)
	}
	return &d.scope.kinds[i], nil
}

// readObject decodes {name: tree}. It numbers and defers objects before it reads
// their parts, which is the order that the encoder used.
func (d *Decoder) readObject(name string, tree any) (any, error) {
	if name == "same" {
		parts, err := d.readParts(tree)
		if err != nil {
			return nil, err
		}
		return d.scope.at(parts.Int(0))
	}
	kind, err := d.kind(name)
	if err != nil {
		return nil, err
	}
	if kind.Join == nil {
		return d.readContainer(name, tree)
	}

	index := 0
	if kind.Identity != Copied {
		index = d.scope.reserve()
	}
	laterIndex := len(d.later)
	if kind.Fill != nil {
		d.later = append(d.later, deferred{kind: kind})
	}
	parts, err := d.readParts(tree)
	if err != nil {
		return nil, err
	}
	x, err := kind.Join(d, parts)
	if err != nil {
		return nil, err
	}
	if kind.Fill != nil {
		d.later[laterIndex].x = x
	}
	if kind.Identity != Copied {
		d.scope.objects[index] = x
		if _, mayChange := x.(*interp.Variable); !mayChange {
			d.scope.number(kind, x, nil, index)
		}
	}
	return x, nil
}

// readContainer decodes a list, a dict or the like. The container exists before its
// items are read, since they may refer to it.
func (d *Decoder) readContainer(name string, tree any) (object.Value, error) {
	empty := containers[name]()
	index := d.scope.reserve()
	d.scope.objects[index] = empty
	parts, err := d.readParts(tree)
	if err != nil {
		return nil, err
	}
	filled, err := d.fill(empty, parts)
	d.scope.objects[index] = filled
	return filled, err
}

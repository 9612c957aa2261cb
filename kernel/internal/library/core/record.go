package core

import (
	"context"
	"slices"
	"strings"
	"sync"

	"hypergame/kernel/internal/cell/object"
)

// A Record is a result with named, read-only fields, which may be computed on demand.
type Record struct {
	Kind   string // the name of its type
	Fields []Field
	Text   func() string // its repr; if nil, that lists the fields

	// True makes the record true in an if, where it would otherwise be an error. It is for
	// a record that holds no verdict, or that a function returns as the alternative to None.
	True bool
}

// A Field is an attribute of a [Record].
type Field struct {
	Name string
	Get  func(context.Context) (object.Value, error)
}

// Constant returns a field with a fixed value.
func Constant(name string, v object.Value) Field {
	return Field{name, func(context.Context) (object.Value, error) { return v, nil }}
}

// NewRecord returns a record whose type has the name kind.
func NewRecord(kind string, fields ...Field) *Record {
	return &Record{Kind: kind, Fields: fields}
}

// Type implements [object.Value].
func (r *Record) Type() *object.Type { return RecordType(r.Kind) }

var recordTypes sync.Map // by kind

// RecordType returns the one type of all records of a kind.
func RecordType(kind string) *object.Type {
	typ, known := recordTypes.Load(kind)
	if !known {
		typ, _ = recordTypes.LoadOrStore(kind, object.NewType(kind))
	}
	return typ.(*object.Type)
}

func (r *Record) String() string {
	if r.Text != nil {
		return r.Text()
	}
	return r.Kind + "(" + strings.Join(Map(r.Fields, func(f Field) string {
		v, _ := f.Get(context.Background()) // listed fields are constants
		return f.Name + "=" + Text(v)
	}), ", ") + ")"
}

// AttrNames implements [object.Attributer].
func (r *Record) AttrNames() []string {
	return Map(r.Fields, func(f Field) string { return f.Name })
}

// Attr implements [object.Attributer].
func (r *Record) Attr(ctx context.Context, name string) (object.Value, error) {
	if i := slices.Index(r.AttrNames(), name); i >= 0 {
		return r.Fields[i].Get(ctx)
	}
	return nil, nil
}

// IsTrue implements [object.Truther]. Unless r.True is set it is an error, so that "if decide(g):"
// does not take a loss for a win.
func (r *Record) IsTrue(context.Context) (bool, error) {
	if r.True {
		return true, nil
	}
	return false, object.Errorf("TypeError", "this %s is neither true nor false: test one of its fields, .%s", r.Kind, strings.Join(r.AttrNames(), ", ."))
}

// Compare implements [object.Comparer]. Records of one kind are equal if their fields are. Any
// other comparison is an error, so that decide(g) == "win" is not silently False.
func (r *Record) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	o, ok := other.(*Record)
	if !ok || o.Kind != r.Kind || op != object.Eq {
		return Refuse(r, op, other, "compare one of its fields, ."+strings.Join(r.AttrNames(), ", ."))
	}
	var sides [2]object.Tuple
	for i, fields := range [][]Field{r.Fields, o.Fields} {
		for _, f := range fields {
			v, err := f.Get(ctx)
			if err != nil {
				return false, true, err
			}
			sides[i] = append(sides[i], v)
		}
	}
	result, err = object.From(ctx).Compare(op, sides[0], sides[1])
	return result, true, err
}

// A Verifiable is a solution that verify can check.
type Verifiable interface {
	Verify(ctx context.Context) (*Record, error)
}

// NewVerdict returns the result of verify for a solution: the verdict, and the reason to print with
// it.
func NewVerdict(verdict, why string) *Record {
	r := NewRecord("verification", Constant("verdict", object.String(verdict)))
	r.Text = func() string { return verdict + ": " + why }
	return r
}

package bind

import (
	"context"
	"fmt"
	"math/big"
	"reflect"
	"strings"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
)

// An Unpacker fills itself from an argument.
type Unpacker interface {
	Unpack(ctx context.Context, v object.Value) error
}

// Unpack converts v to T, which is one of:
//
//   - a type whose pointer is an [Unpacker];
//   - object.Value, or an interface or concrete type that implements it;
//   - bool, an integer type, *big.Int, float64 or string;
//   - a slice of such a type, from any iterable but a string or a mapping (see [Key]);
//   - a pointer to such a type, which is nil for None.
func Unpack[T any](ctx context.Context, v object.Value) (T, error) {
	var result T
	unpack := unpackerFor(reflect.TypeFor[T]())
	if unpack == nil {
		return result, object.Errorf("InternalError", "nothing can be unpacked into a %s", reflect.TypeFor[T]())
	}
	err := unpack(ctx, v, reflect.ValueOf(&result).Elem())
	return result, err
}

type unpacker func(ctx context.Context, v object.Value, into reflect.Value) error

var (
	valueType  = reflect.TypeFor[object.Value]()
	bigIntType = reflect.TypeFor[*big.Int]()
)

// unpackerFor returns the unpacker into t, or nil if there is none.
func unpackerFor(t reflect.Type) unpacker {
	switch {
	case t == valueType: // which needs no check
		return func(_ context.Context, v object.Value, into reflect.Value) error {
			*into.Addr().Interface().(*object.Value) = v
			return nil
		}
	case reflect.PointerTo(t).Implements(reflect.TypeFor[Unpacker]()):
		return func(ctx context.Context, v object.Value, into reflect.Value) error {
			return into.Addr().Interface().(Unpacker).Unpack(ctx, v)
		}
	case t.Kind() == reflect.Pointer && t.Implements(reflect.TypeFor[Unpacker]()):
		return optional(unpackerFor(t.Elem()))
	case t == bigIntType:
		return unpackScalar
	case t.Kind() == reflect.Pointer && t.Elem().Implements(valueType):
		// Either the pointer is the value, or it makes the value optional.
		return func(ctx context.Context, v object.Value, into reflect.Value) error {
			if reflect.TypeOf(v) == t {
				return unpackValue(ctx, v, into)
			}
			return optional(unpackValue)(ctx, v, into)
		}
	case t.Implements(valueType), t.Kind() == reflect.Interface:
		return unpackValue
	}
	switch t.Kind() {
	case reflect.Bool, reflect.Int, reflect.Int32, reflect.Int64, reflect.Uint64, reflect.Float64, reflect.String:
		return unpackScalar
	case reflect.Pointer:
		return optional(unpackerFor(t.Elem()))
	case reflect.Slice:
		return repeated(unpackerFor(t.Elem()))
	}
	return nil
}

func unpackValue(_ context.Context, v object.Value, into reflect.Value) error {
	if !reflect.TypeOf(v).AssignableTo(into.Type()) {
		v = object.Unwrap(v) // as a named tuple is a tuple
	}
	notCallable := into.Type() == reflect.TypeFor[object.Callable]() && !object.IsCallable(v)
	if notCallable || !reflect.TypeOf(v).AssignableTo(into.Type()) {
		return object.Want(describe(into.Type()), v)
	}
	into.Set(reflect.ValueOf(v))
	return nil
}

// describe names a type of values for the user.
func describe(t reflect.Type) string {
	name := strings.ToLower(t.Name())
	switch {
	case t == reflect.TypeFor[object.Callable]():
		name = "function"
	case t.Kind() == reflect.Pointer:
		name = reflect.New(t.Elem()).Interface().(object.Value).Type().Name()
	case t.Kind() != reflect.Interface:
		name = reflect.Zero(t).Interface().(object.Value).Type().Name()
	}
	if strings.IndexAny(name, "aeiou") == 0 {
		return "an " + name
	}
	return "a " + name
}

func unpackScalar(ctx context.Context, v object.Value, into reflect.Value) error {
	switch into.Kind() {
	case reflect.Bool:
		b, ok := v.(object.Bool)
		if !ok {
			return object.Want("True or False", v)
		}
		into.SetBool(bool(b))
	case reflect.String:
		text, ok := object.Unwrap(v).(object.String)
		if !ok {
			return object.Want("a string", v)
		}
		into.SetString(string(text))
	case reflect.Float64:
		if _, isBool := v.(object.Bool); isBool {
			return object.Want("a number", v)
		}
		f, err := object.ToFloat(ctx, v)
		into.SetFloat(f)
		return err
	default:
		n := object.ToBig(object.Unwrap(v))
		switch {
		case n == nil:
			return object.Want("an int", v)
		case into.Type() == bigIntType:
			into.Set(reflect.ValueOf(new(big.Int).Set(n))) // which the function may change
		case n.IsInt64() && into.CanInt() && !into.OverflowInt(n.Int64()):
			into.SetInt(n.Int64())
		case n.IsUint64() && into.CanUint():
			into.SetUint(n.Uint64())
		default:
			return object.Errorf("OverflowError", "%s is out of range", object.Brief(v))
		}
	}
	return nil
}

func optional(unpack unpacker) unpacker {
	if unpack == nil {
		return nil
	}
	return func(ctx context.Context, v object.Value, into reflect.Value) error {
		if v == object.None {
			return nil
		}
		into.Set(reflect.New(into.Type().Elem()))
		return unpack(ctx, v, into.Elem())
	}
}

func repeated(unpack unpacker) unpacker {
	if unpack == nil {
		return nil
	}
	return func(ctx context.Context, v object.Value, into reflect.Value) error {
		isKey := reflect.PointerTo(into.Type().Elem()).Implements(reflect.TypeFor[Key]())
		if err := RefuseMapping(v); err != nil && (!isKey || hasOnlyBools(v)) {
			return err
		}
		size := int(into.Type().Elem().Size())
		return Each(ctx, v, func(item object.Value) error {
			n := into.Len()
			if n == into.Cap() {
				more := max(object.KnownLen(v)-n, n, 1)
				if err := job.Reserve(ctx, n+more, size); err != nil {
					return err
				}
				into.Grow(more)
			}
			into.SetLen(n + 1)
			if err := unpack(ctx, item, into.Index(n)); err != nil {
				return fmt.Errorf("item %d: %w", n, err)
			}
			return nil
		})
	}
}

// Each calls f for the items of an argument until f fails or ctx ends. A string is
// refused: in place of a list it is a slip more often than a list of characters.
func Each(ctx context.Context, iterable object.Value, f func(object.Value) error) error {
	if _, isText := iterable.(object.String); isText {
		return errString
	}
	return object.From(ctx).Each(iterable, f)
}

// Collect returns the items of an argument in a new slice, as [Each] finds them.
func Collect(ctx context.Context, iterable object.Value) ([]object.Value, error) {
	if _, isText := iterable.(object.String); isText {
		return nil, errString
	}
	return object.From(ctx).Collect(iterable)
}

// A Valued is a mapping whose values are the point of it, as a dict's are.
type Valued interface{ HasValues() }

// A Key is an [Unpacker] of what mappings have as their keys, such as a position. A mapping
// may stand for a list of those, unless its values are bools, which would say which are meant.
type Key interface{ IsKey() }

func hasOnlyBools(v object.Value) bool {
	d, ok := v.(*object.Dict)
	if !ok {
		return false
	}
	for _, value := range d.Entries {
		if _, ok := value.(object.Bool); !ok {
			return false
		}
	}
	return d.Len() > 0
}

// RefuseMapping returns an error for a mapping that was given for a list or a set. To go
// through it would take its keys, and drop its values without a word.
func RefuseMapping(v object.Value) error {
	switch v.(type) {
	case *object.Dict, Valued:
		return object.Errorf("TypeError", "want a list, got a %s, of which only the keys would count: write list(m) for those, or a list of the values", v.Type())
	}
	return nil
}

// HasItems reports whether [Each] takes a value.
func HasItems(v object.Value) bool {
	_, isText := v.(object.String)
	return !isText && object.IsIterable(v)
}

var errString = object.Errorf("TypeError", "want an iterable, got str: write [s] for one item, or list(s) for its characters")

func isResult(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Bool, reflect.Int, reflect.Int32, reflect.Int64, reflect.Float64, reflect.String:
		return true
	}
	return t.Implements(valueType) || t == bigIntType || t.Kind() == reflect.Slice && isResult(t.Elem())
}

// pack converts a result for which isResult holds.
func pack(t *object.Thread, v reflect.Value) (object.Value, error) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return object.None, nil
	}
	switch x := v.Interface().(type) {
	case object.Value:
		return x, nil
	case *big.Int:
		return object.MakeBigInt(x), nil
	}
	switch v.Kind() {
	case reflect.Bool:
		return object.Bool(v.Bool()), nil
	case reflect.Float64:
		return object.Float(v.Float()), nil
	case reflect.String:
		return object.String(v.String()), nil
	case reflect.Slice:
		if err := job.Reserve(t.Context(), v.Len(), int(valueType.Size())); err != nil {
			return nil, err
		}
		items := make([]object.Value, v.Len())
		for i := range items {
			item, err := pack(t, v.Index(i))
			if err != nil {
				return nil, err
			}
			items[i] = item
			if err := t.Poll(); err != nil {
				return nil, err
			}
		}
		return object.NewList(items), nil
	}
	return object.MakeInt(v.Int()), nil
}

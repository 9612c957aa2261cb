package cell

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strings"

	"go.starlark.net/starlark"

	"hypergame/games/job"
)

// Unpack converts v to T, which is one of:
//
//   - a type whose pointer is an [Unpacker];
//   - starlark.Value, or an interface or concrete type that implements it;
//   - bool, an integer type, *big.Int, float64 or string;
//   - a slice of such a type, from any iterable but a string;
//   - a pointer to such a type, which is nil for None.
func Unpack[T any](ctx context.Context, v starlark.Value) (T, error) {
	var result T
	unpack := unpackerFor(reflect.TypeFor[T]())
	if unpack == nil {
		return result, Errorf("InternalError", "nothing can be unpacked into a %s", reflect.TypeFor[T]())
	}
	err := unpack(ctx, v, reflect.ValueOf(&result).Elem())
	return result, err
}

// Want returns the error for a value of the wrong type: Want("an int", v).
func Want(what string, got starlark.Value) error {
	return Errorf("TypeError", "want %s, got %s", what, got.Type())
}

type unpacker func(ctx context.Context, v starlark.Value, into reflect.Value) error

var (
	valueType  = reflect.TypeFor[starlark.Value]()
	bigIntType = reflect.TypeFor[*big.Int]()
)

// unpackerFor returns the unpacker into t, or nil if there is none.
func unpackerFor(t reflect.Type) unpacker {
	switch {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[Unpacker]()):
		return func(ctx context.Context, v starlark.Value, into reflect.Value) error {
			return into.Addr().Interface().(Unpacker).Unpack(ctx, v)
		}
	case t.Kind() == reflect.Pointer && t.Implements(reflect.TypeFor[Unpacker]()):
		return optional(unpackerFor(t.Elem()))
	case t == bigIntType:
		return unpackScalar
	case t.Kind() == reflect.Pointer && t.Elem().Implements(valueType):
		// Either the pointer is the value, or it makes the value optional.
		return func(ctx context.Context, v starlark.Value, into reflect.Value) error {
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

func unpackValue(_ context.Context, v starlark.Value, into reflect.Value) error {
	if !reflect.TypeOf(v).AssignableTo(into.Type()) {
		return Want(describe(into.Type()), v)
	}
	into.Set(reflect.ValueOf(v))
	return nil
}

// describe names a type of values for the user.
func describe(t reflect.Type) string {
	name := strings.ToLower(t.Name())
	switch {
	case t == reflect.TypeFor[starlark.Callable]():
		name = "function"
	case t.Kind() == reflect.Pointer:
		name = reflect.New(t.Elem()).Interface().(starlark.Value).Type()
	case t.Kind() != reflect.Interface:
		name = reflect.Zero(t).Interface().(starlark.Value).Type()
	}
	if strings.IndexAny(name, "aeiou") == 0 {
		return "an " + name
	}
	return "a " + name
}

func unpackScalar(ctx context.Context, v starlark.Value, into reflect.Value) error {
	switch into.Kind() {
	case reflect.Bool:
		b, ok := v.(starlark.Bool)
		if !ok {
			return Want("True or False", v)
		}
		into.SetBool(bool(b))
	case reflect.String:
		text, ok := v.(starlark.String)
		if !ok {
			return Want("a string", v)
		}
		into.SetString(string(text))
	case reflect.Float64:
		f, err := toFloat(ctx, v)
		into.SetFloat(f)
		return err
	default:
		n, ok := v.(starlark.Int)
		if !ok {
			return Want("an int", v)
		}
		if into.Type() == bigIntType {
			into.Set(reflect.ValueOf(n.BigInt()))
		} else if i, ok := n.Int64(); ok && into.CanInt() && !into.OverflowInt(i) {
			into.SetInt(i)
		} else if u, ok := n.Uint64(); ok && into.CanUint() {
			into.SetUint(u)
		} else {
			return Errorf("OverflowError", "%s is out of range", Brief(n))
		}
	}
	return nil
}

func toFloat(ctx context.Context, v starlark.Value) (float64, error) {
	if floater, ok := v.(Floater); ok {
		return floater.Float(ctx)
	}
	f, ok := starlark.AsFloat(v)
	if !ok {
		return 0, Want("a number", v)
	}
	if is[starlark.Int](v) && math.IsInf(f, 0) {
		return 0, Errorf("OverflowError", "int too large to convert to float")
	}
	return f, nil
}

func optional(unpack unpacker) unpacker {
	if unpack == nil {
		return nil
	}
	return func(ctx context.Context, v starlark.Value, into reflect.Value) error {
		if v == starlark.None {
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
	return func(ctx context.Context, v starlark.Value, into reflect.Value) error {
		size := int(into.Type().Elem().Size())
		return Each(ctx, v, func(item starlark.Value) error {
			n := into.Len()
			if n == into.Cap() {
				more := max(starlark.Len(v)-n, n, 1)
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

// Each calls f for the items of an iterable until f fails or ctx ends.
func Each(ctx context.Context, iterable starlark.Value, f func(starlark.Value) error) error {
	const pollEvery = 256
	if is[starlark.String](iterable) {
		return Errorf("TypeError", "want an iterable, got string; %s", stringAdvice)
	}
	iterator := starlark.Iterate(iterable)
	if iterator == nil {
		return Want("an iterable", iterable)
	}
	defer iterator.Done()
	var item starlark.Value
	for n := 1; iterator.Next(&item); n++ {
		if err := f(item); err != nil {
			return err
		}
		if n%pollEvery != 0 {
			continue
		}
		if s := From(ctx); s != nil {
			s.guard.wait(ctx)
		}
		if ctx.Err() != nil {
			break
		}
	}
	// An iterator has no way to say that it was stopped, so this is always asked.
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return nil
}

// errEnough ends an Each early.
var errEnough = errors.New("enough")

// Collect returns the items of an iterable in a new slice.
func Collect(ctx context.Context, iterable starlark.Value) ([]starlark.Value, error) {
	items, err := job.Grow(ctx, []starlark.Value(nil), max(starlark.Len(iterable), 0))
	if err != nil {
		return nil, err
	}
	err = Each(ctx, iterable, func(item starlark.Value) (err error) {
		if items, err = job.Grow(ctx, items, 1); err == nil {
			items = append(items, item)
		}
		return err
	})
	return items, err
}

func isResult(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Bool, reflect.Int, reflect.Int32, reflect.Int64, reflect.Float64, reflect.String:
		return true
	}
	return t.Implements(valueType) || t == bigIntType || t.Kind() == reflect.Slice && isResult(t.Elem())
}

// pack converts a result for which isResult holds.
func (s *Session) pack(v reflect.Value) (starlark.Value, error) {
	if (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return starlark.None, nil
	}
	switch x := v.Interface().(type) {
	case *starlark.Dict, *starlark.Set:
		table := x.(starlark.Value)
		return table, Each(s.ctx, table, s.checkKey)
	case starlark.Value:
		return x, nil
	case *big.Int:
		return starlark.MakeBigInt(x), nil
	}
	switch v.Kind() {
	case reflect.Bool:
		return starlark.Bool(v.Bool()), nil
	case reflect.Float64:
		return starlark.Float(v.Float()), nil
	case reflect.String:
		return starlark.String(v.String()), nil
	case reflect.Slice:
		if err := job.Reserve(s.ctx, v.Len(), valueSize); err != nil {
			return nil, err
		}
		items := make([]starlark.Value, v.Len())
		for i := range items {
			var err error
			if items[i], err = s.pack(v.Index(i)); err != nil {
				return nil, err
			}
			if err := s.poll(); err != nil {
				return nil, err
			}
		}
		return starlark.NewList(items), nil
	}
	return starlark.MakeInt64(v.Int()), nil
}

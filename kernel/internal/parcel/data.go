package parcel

import (
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"

	"hypergame/kernel/internal/cell/object"
)

// languageKinds returns the kinds of all the values of the language itself.
func languageKinds() []Kind {
	return slices.Concat(builtinKinds(), []Kind{
		Plain("tuple", Copied,
			func(t object.Tuple) []any { return Of(t) },
			func(p Parts) any { return object.Tuple(As[object.Value](p)) }),
		container("list"), container("dict"), container("set"), container("frozenset"),
		container("Counter"), container("defaultdict"), container("deque"), container("OrderedDict"), container("mappingproxy"), container("view"),
		Plain("dict view", Copied,
			func(v *object.View) []any { return []any{v.Type(), v.Dict} },
			func(p Parts) any { return object.NewView(p[1].(*object.Dict), p[0].(*object.Type)) }),
		Plain("slice", Copied,
			func(s *object.Slice) []any { return []any{s.Start, s.Stop, s.Step} },
			func(p Parts) any { return &object.Slice{Start: p.Value(0), Stop: p.Value(1), Step: p.Value(2)} }),
		For("float", Copied,
			func(_ *Encoder, f object.Float) ([]any, error) {
				return []any{strconv.FormatFloat(float64(f), 'g', -1, 64)}, nil
			},
			func(_ *Decoder, p Parts) (any, error) {
				f, err := strconv.ParseFloat(p.Text(0), 64)
				return object.Float(f), err
			}),
		binary[object.Bytes]("bytes"), binary[object.String]("str"),
		Plain("Fraction", Copied,
			func(q object.Fraction) []any { return []any{q.Rat.Num(), q.Rat.Denom()} },
			func(p Parts) any { return object.Fraction{Rat: new(big.Rat).SetFrac(p.BigInt(0), p.BigInt(1))} }),
		Plain("range", Copied,
			func(r *object.Range) []any { return []any{r.Start, r.Stop, r.Step} },
			func(p Parts) any { return &object.Range{Start: p.Int(0), Stop: p.Int(1), Step: p.Int(2)} }),
	}, functionKinds(), classKinds())
}

// binary returns the kind for bytes, or for a string that is not valid UTF-8. Both are written in
// base64.
func binary[T ~string](name string) Kind {
	return For(name, Copied,
		func(_ *Encoder, b T) ([]any, error) { return []any{base64.StdEncoding.EncodeToString([]byte(b))}, nil },
		func(_ *Decoder, p Parts) (any, error) {
			b, err := base64.StdEncoding.DecodeString(p.Text(0))
			return T(b), err
		})
}

package core

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/object"
)

// maxPositionItems bounds the work of reading one position. Tuples that share
// their parts can be far larger than the memory they take.
const maxPositionItems = 1_000_000

// PositionArg is an argument that is a position.
type PositionArg struct{ graph.Position }

// Unpack implements [bind.Unpacker].
func (a *PositionArg) Unpack(_ context.Context, v object.Value) (err error) {
	a.Position, err = ToPosition(v)
	return err
}

// IsKey implements [bind.Key].
func (*PositionArg) IsKey() {}

// PositionsOf returns the positions of some arguments.
func PositionsOf(args []PositionArg) []graph.Position {
	return Map(args, func(a PositionArg) graph.Position { return a.Position })
}

// ToPosition packs a value as a position.
func ToPosition(v object.Value) (graph.Position, error) {
	return ToPositionWithin(context.Background(), v)
}

// ToPositionWithin is [ToPosition] that keeps to the memory budget, for values that a rule has
// made.
func ToPositionWithin(ctx context.Context, v object.Value) (graph.Position, error) {
	return toNestedPosition(ctx, v, 0, new(positionSize))
}

// positionSize is how much of one position has been converted so far.
type positionSize struct{ items, bytes int }

// add counts the bytes of a string or a big int. It reserves memory for three copies: in the item,
// in the tuple that holds it, and in the list of options.
func (s *positionSize) add(ctx context.Context, bytes int) error {
	s.bytes += bytes
	return job.Reserve(ctx, s.bytes, 3)
}

func toNestedPosition(ctx context.Context, v object.Value, depth int, size *positionSize) (p graph.Position, err error) {
	switch v := v.(type) {
	case object.Constant:
		if v == object.None {
			return p, nil
		}
	case object.Bool:
		return graph.Bool(bool(v)), nil
	case object.Int:
		return graph.Int(int64(v)), nil
	case *object.BigInt:
		n := v.Big()
		if err := size.add(ctx, n.BitLen()/8); err != nil {
			return p, err
		}
		return graph.BigInt(n), nil
	case object.String:
		if err := size.add(ctx, len(v)); err != nil {
			return p, err
		}
		return graph.String(string(v)), nil
	case object.Tuple:
		items, err := toNestedPositions(ctx, v, depth, size)
		return graph.Tuple(items...), err
	case *object.Set:
		if v.Frozen {
			members, err := toNestedPositions(ctx, v.Keys(), depth, size)
			return graph.Set(members...), err
		}
	case *object.Instance:
		if object.IsForeign(v) && object.IsInt(v.Base) { // such as SymPy's Integer
			return toNestedPosition(ctx, v.Base, depth, size)
		}
		if content := contentOf(v); content != nil {
			p, err = toNestedPosition(ctx, content, depth, size)
			if v.Base != nil {
				return graph.Alias(v.Type().Label(), p), err
			}
			return graph.Record(v.Type().Label(), p), err
		}
	}
	return p, NotPosition(v)
}

// toNestedPositions converts the items of a tuple or the members of a set.
func toNestedPositions(ctx context.Context, values []object.Value, depth int, size *positionSize) (_ []graph.Position, err error) {
	size.items += len(values)
	if depth >= graph.MaxNesting || size.items > maxPositionItems {
		return nil, object.Errorf("ValueError", "a position can nest %s tuples deep and hold %s items",
			job.Count(graph.MaxNesting), job.Count(maxPositionItems))
	}
	items := make([]graph.Position, len(values))
	for i, item := range values {
		items[i], err = toNestedPosition(ctx, item, depth+1, size)
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

// AppendSmall appends the code of a position to code. It is the fast path for the options that a
// rule returns. It reports false if v is large, deeply nested or not a position, and the caller
// then falls back on [ToPositionWithin].
func AppendSmall(code []byte, v object.Value) (_ []byte, ok bool) {
	const maxBytes = graph.MaxNesting // each level takes a byte, so this bounds the depth too
	if n, ok := v.(object.Int); ok {
		return packed.AppendInt(code, int64(n)), true
	}
	switch v := v.(type) {
	case object.String:
		if len(code)+len(v) < maxBytes {
			return append(packed.AppendHead(code, packed.String, len(v)), v...), true
		}
	case object.Tuple:
		if len(code)+len(v) >= maxBytes {
			return code, false
		}
		code = packed.AppendHead(code, packed.Tuple, len(v))
		for _, item := range v {
			if n, isInt := item.(object.Int); isInt { // saves a call
				code = packed.AppendInt(code, int64(n))
				continue
			}
			code, ok = AppendSmall(code, item)
			if !ok {
				return code, false
			}
		}
		return code, true
	case *object.Set:
		if v.Frozen && len(code)+v.Len() < maxBytes {
			return appendSmallSet(code, v)
		}
	case *object.Instance:
		if content := contentOf(v); content != nil {
			tag := byte(packed.Record)
			label := v.Type().Label()
			if v.Base != nil {
				tag = packed.Alias
			}
			code = packed.AppendHead(code, tag, len(label))
			code = append(code, label...)
			return AppendSmall(code, content)
		}
	default:
		if p, err := ToPosition(v); err == nil {
			code, _ = p.AppendBinary(code) // it cannot fail
			return code, len(code) < maxBytes
		}
	}
	return code, false
}

// appendSmallSet is [AppendSmall] for a frozenset. The codes of the members must be sorted. A set
// usually iterates in that order already, so it sorts only if it finds that it has to.
func appendSmallSet(code []byte, set *object.Set) (_ []byte, ok bool) {
	start := len(code)
	code = packed.AppendHead(code, packed.Set, set.Len())
	first := len(code)
	previous, sorted := first, true
	for member := range set.Members {
		at := len(code)
		code, ok = AppendSmall(code, member)
		if !ok {
			return code, false
		}
		sorted = sorted && packed.ComparePlain(string(code[previous:at]), string(code[at:])) < 0
		previous = at
	}
	if sorted {
		return code, true
	}
	var members []graph.Position
	for rest := string(code[first:]); rest != ""; {
		size := packed.Size(rest)
		members = append(members, graph.FromBinary(rest[:size]))
		rest = rest[size:]
	}
	code, _ = graph.Set(members...).AppendBinary(code[:start]) // it cannot fail
	return code, true
}

// NotPosition returns the error for a value that cannot be a position, with advice on what to write
// instead.
func NotPosition(v object.Value) error {
	advice := "a position is None, a bool, an int, a string, a member of an enum, or a tuple, frozenset or frozen dataclass of positions"
	switch v := v.(type) {
	case *object.List, *object.Range, *object.View, *Sequence, object.Iterator:
		advice = "write a tuple, as in (1, 2) or tuple(items)"
	case *object.Set:
		advice = "write frozenset(items)"
	case *object.Instance:
		advice = instanceAdvice(v)
	case *object.Dict:
		advice = "write tuple(sorted(d.items()))"
	case object.Float:
		advice = "write an int, and divide with // rather than /"
	case object.Fraction:
		advice = "write (q.numerator, q.denominator)"
	case interface{ StatePosition() graph.Position }:
		advice = "its name is s.position"
	case *Game:
		advice = "its position is g.position"
	}
	return object.Errorf("TypeError", "the %s %s cannot be a position: %s", v.Type(), object.Brief(v), advice)
}

// FromPosition is the inverse of [ToPosition].
func FromPosition(p graph.Position) object.Value {
	v, _ := decodePosition(p.Code())
	return v
}

// decodePosition returns the value of the first position in code, and the bytes after it.
func decodePosition(code string) (v object.Value, rest string) {
	if n, size := packed.ReadInt(code); size > 0 {
		return object.MakeInt(n), code[size:]
	}
	switch code[0] {
	case packed.None:
		return object.None, code[1:]
	case packed.False, packed.True:
		return object.Bool(code[0] == packed.True), code[1:]
	}
	n, start := packed.ReadHead(code)
	rest = code[start:]
	switch code[0] {
	case packed.String:
		return object.String(rest[:n]), rest[n:]
	case packed.Positive, packed.Negative:
		large, _ := graph.FromBinary(code[:start+int(n)]).BigInt()
		return object.MakeBigInt(large), rest[n:]
	case packed.Record, packed.Alias:
		content, after := decodePosition(rest[n:])
		return newInstance(rest[:n], content), after
	}
	items := make(object.Tuple, n)
	for i := range items {
		items[i], rest = decodePosition(rest)
	}
	if code[0] == packed.Set {
		return newFrozenSet(items), rest
	}
	return items, rest
}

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

// PositionsOf unwraps some arguments.
func PositionsOf(args []PositionArg) []graph.Position {
	return Map(args, func(a PositionArg) graph.Position { return a.Position })
}

// ToPosition packs a value as a position.
func ToPosition(v object.Value) (graph.Position, error) {
	return ToPositionWithin(context.Background(), v)
}

// ToPositionWithin is ToPosition within the memory budget, for what a rule has made.
func ToPositionWithin(ctx context.Context, v object.Value) (graph.Position, error) {
	return toNestedPosition(ctx, v, 0, new(positionSize))
}

// positionSize is how much of a position has been read.
type positionSize struct{ items, bytes int }

// add counts the bytes of a long item. They will be copied into the item, into
// the tuple that holds it and into the list of options.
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

// AppendSmall appends the code of a position, and is the quick way for what a rule
// makes. It fails if the value is large, or deep, or no position.
func AppendSmall(code []byte, v object.Value) (_ []byte, ok bool) {
	const most = graph.MaxNesting // bytes, and so also the depth
	if n, ok := v.(object.Int); ok {
		return packed.AppendInt(code, int64(n)), true
	}
	switch v := v.(type) {
	case object.String:
		if len(code)+len(v) < most {
			return append(packed.AppendHead(code, packed.String, len(v)), v...), true
		}
	case object.Tuple:
		code, ok = packed.AppendHead(code, packed.Tuple, len(v)), len(code)+len(v) < most
		for i := 0; ok && i < len(v); i++ {
			if n, small := v[i].(object.Int); small {
				code = packed.AppendInt(code, int64(n))
			} else {
				code, ok = AppendSmall(code, v[i])
			}
		}
		return code, ok
	case *object.Set:
		if v.Frozen && len(code)+v.Len() < most {
			return appendSmallSet(code, v)
		}
	case *object.Instance:
		if content := contentOf(v); content != nil {
			tag := byte(packed.Record)
			label := v.Type().Label()
			if v.Base != nil {
				tag = packed.Alias
			}
			return AppendSmall(append(packed.AppendHead(code, tag, len(label)), label...), content)
		}
	default:
		if p, err := ToPosition(v); err == nil {
			code, _ = p.AppendBinary(code) // it cannot fail
			return code, len(code) < most
		}
	}
	return code, false
}

// appendSmallSet is [AppendSmall] for a frozenset. Its own order is mostly that of the codes already.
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

// NotPosition returns the error for a value that is no position, with what to write instead.
func NotPosition(v object.Value) error {
	cure := "a position is None, a bool, an int, a string, a member of an enum, or a tuple, frozenset or frozen dataclass of positions"
	switch v := v.(type) {
	case *object.List, *object.Range, *object.View, *Sequence, object.Iterator:
		cure = "write a tuple, as in (1, 2) or tuple(items)"
	case *object.Set:
		cure = "write frozenset(items)"
	case *object.Instance:
		cure = instanceCure(v)
	case *object.Dict:
		cure = "write tuple(sorted(d.items()))"
	case object.Float:
		cure = "write an int, and divide with // rather than /"
	case object.Fraction:
		cure = "write (q.numerator, q.denominator)"
	case interface{ StatePosition() graph.Position }:
		cure = "its name is s.position"
	case *Game:
		cure = "its position is g.position"
	}
	return object.Errorf("TypeError", "the %s %s cannot be a position: %s", v.Type(), object.Brief(v), cure)
}

// FromPosition is the inverse of [ToPosition].
func FromPosition(p graph.Position) object.Value {
	v, _ := decodePosition(p.Code())
	return v
}

// decodePosition returns the value of the position that starts code, and the rest.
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

// NodeOf returns the node of a position in g, or a KeyError.
func NodeOf(ctx context.Context, g *graph.Graph, position object.Value) (graph.Node, error) {
	v, err := FindNode(ctx, g, position)
	if v != graph.NoNode || err != nil {
		return v, err
	}
	cure := ""
	if hasTurns(g) {
		cure = `: its positions are pairs such as ` + g.Position(0).String()
	}
	where := "graph"
	if g.Relation(graph.Left).First == nil { // it is graph.Unexplored
		where = "solution"
	}
	return v, object.Errorf("KeyError", "%s is not a position of this %s%s", object.Brief(position), where, cure)
}

// FindTurn is [FindNode] for "in". In the turns of a partizan graph, a position that
// lacks its player is an error: "no" would pass for an answer about it.
func FindTurn(ctx context.Context, g *graph.Graph, position object.Value) (graph.Node, error) {
	v, err := FindNode(ctx, g, position)
	if v != graph.NoNode || err != nil || !hasTurns(g) {
		return v, err
	}
	p, _ := ToPosition(position)
	for _, player := range graph.Players(false) {
		// A ruleset's canonical function may reject what is no position at all.
		if w, _ := g.Find(ctx, graph.TurnPosition(p, player)); w != graph.NoNode {
			return NodeOf(ctx, g, position)
		}
	}
	return v, context.Cause(ctx)
}

func hasTurns(g *graph.Graph) (ok bool) {
	if g.Len() > 0 {
		_, _, ok = graph.SplitTurn(g.Position(0))
	}
	return ok
}

// FindNode returns the node of a position in g, or [graph.NoNode].
func FindNode(ctx context.Context, g *graph.Graph, position object.Value) (graph.Node, error) {
	p, err := ToPosition(position)
	if err != nil {
		return graph.NoNode, err
	}
	return g.Find(ctx, p)
}

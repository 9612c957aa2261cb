package core

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/parcel"
)

// Kinds returns the kinds by which package parcel encodes the types of this package.
func Kinds() []parcel.Kind {
	return slices.Concat(gameKinds(), []parcel.Kind{
		parcel.For("ruleset", parcel.Shared,
			func(_ *parcel.Encoder, r *Ruleset) ([]any, error) { return []any{r.name, r.Rules}, nil },
			func(_ *parcel.Decoder, p parcel.Parts) (any, error) {
				return NewRuleset(p.Text(0), p[1].(*graph.Explorer)), nil
			}),
		parcel.Plain("explorer", parcel.Shared,
			func(e *graph.Explorer) []any { return []any{e.Rules()} },
			func(p parcel.Parts) any { return graph.NewExplorer(p[0].(graph.Ruleset)) }),
		parcel.For("graph", parcel.Copied,
			func(_ *parcel.Encoder, g *Graph) ([]any, error) { return []any{g.Graph}, nil },
			func(_ *parcel.Decoder, p parcel.Parts) (any, error) { return NewGraph(p[0].(*graph.Graph)), nil }),
		parcel.For("moves", parcel.Shared, splitGraph, joinGraph),
		parcel.For("sequence", parcel.Copied,
			func(e *parcel.Encoder, s *Sequence) ([]any, error) {
				list, err := s.List(e)
				return parcel.Of(list.Items), err
			},
			func(_ *parcel.Decoder, p parcel.Parts) (any, error) {
				items := parcel.As[object.Value](p)
				return NewSequence(len(items), func(i int) object.Value { return items[i] }), nil
			}),
		parcel.For("record", parcel.Copied, splitRecord, joinRecord),
		parcel.For("positions", parcel.Copied, splitPositions, joinPositions),
	})
}

// positions are the concatenated codes of some positions that hold records. A code names a class by
// a label that is only valid in this process. So they are encoded with indices in place of labels,
// followed by the classes.
type positions struct {
	codes []byte
	count int
}

// positionPart returns a position as a part of a parcel.
func positionPart(p graph.Position) any {
	if p.Classes() == nil {
		return FromPosition(p)
	}
	return positions{[]byte(p.Code()), 1}
}

// positionFrom is the inverse of [positionPart].
func positionFrom(part any) (graph.Position, error) {
	if one, ok := part.(positions); ok {
		return graph.FromBinary(one.codes), nil
	}
	return ToPosition(part.(object.Value))
}

func splitPositions(e *parcel.Encoder, p positions) ([]any, error) {
	var labels []string
	codes, err := p.relabel(e, func(label string) string {
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		return strconv.Itoa(slices.Index(labels, label))
	})
	return parcel.Of(Map(labels, object.ClassOf), p.count, codes), err
}

func joinPositions(d *parcel.Decoder, p parcel.Parts) (any, error) {
	classes := parcel.As[*object.Type](p[2:])
	codes, err := positions{p.Bytes(1), p.Int(0)}.relabel(d, func(number string) string {
		i, _ := strconv.Atoi(number) // as splitPositions wrote it
		return classes[i].Label()
	})
	return positions{codes, p.Int(0)}, err
}

// relabel returns the codes with each label of a class replaced by label of it.
func (p positions) relabel(ctx context.Context, label func(string) string) (codes []byte, err error) {
	all, err := graph.UnpackLabels(ctx, p.codes, p.count)
	if err != nil {
		return nil, err
	}
	for v := range graph.Node(p.count) {
		position, err := all.At(v).Relabel(label)
		if err != nil {
			return nil, err
		}
		codes = append(codes, position.Code()...)
	}
	return codes, nil
}

func splitRecord(e *parcel.Encoder, r *Record) ([]any, error) {
	parts := []any{r.Kind, r.True, r.String()}
	for _, f := range r.Fields {
		v, err := f.Get(e)
		if err != nil {
			return nil, fmt.Errorf("the field %s of a %s: %w", f.Name, r.Kind, err)
		}
		parts = append(parts, f.Name, v)
	}
	return parts, nil
}

func joinRecord(_ *parcel.Decoder, p parcel.Parts) (any, error) {
	r := NewRecord(p.Text(0))
	text := p.Text(2)
	r.True = p.Bool(1)
	r.Text = func() string { return text }
	for field := range slices.Chunk(p[3:], 2) {
		r.Fields = append(r.Fields, Constant(field.Text(0), field[1].(object.Value)))
	}
	return r, nil
}

// lostSymmetry replaces a symmetry that could not be encoded. It makes the look-up of an unlisted
// position an error, since the graph may have an equivalent one.
type lostSymmetry struct{}

func (lostSymmetry) Canonical(_ context.Context, p graph.Position) (graph.Position, error) {
	return p, object.Errorf("KeyError", "the graph does not list %s, and has come through a sweep without its rules: explore it again", Shorten(p.String()))
}

// splitGraph gives the symmetry, the number of nodes, the codes of the positions, and the two
// arrays of each player's moves. The symmetry is a ruleset, or else a bool that says whether one is
// lost. The codes are nil if the positions are the numbers of the nodes.
func splitGraph(e *parcel.Encoder, g *graph.Graph) ([]any, error) {
	if err := job.Reserve(e, g.Len()+g.MoveCount(), 16); err != nil {
		return nil, err
	}
	var symmetry any = g.Symmetry() != nil
	if own, ok := g.Symmetry().(Symmetric); ok {
		symmetry = own
		if !own.Symmetric() {
			symmetry = false
		}
	}
	parts := []any{symmetry, g.Len(), nil}
	if !g.Labels().IsNumbered() {
		var codes []byte
		hasRecords := false
		for v := range graph.Node(g.Len()) {
			codes, _ = g.Position(v).AppendBinary(codes) // it never fails
			hasRecords = hasRecords || g.Position(v).Classes() != nil
		}
		parts[2] = codes
		if hasRecords {
			parts[2] = positions{codes, g.Len()}
		}
	}
	for _, player := range graph.Players(g.Impartial()) {
		for _, words := range []any{g.Relation(player).First, g.Relation(player).To} {
			packed, _ := binary.Append([]byte{}, binary.LittleEndian, words) // it cannot fail on slices of integers
			parts = append(parts, packed)
		}
	}
	return parts, nil
}

func joinGraph(d *parcel.Decoder, p parcel.Parts) (_ any, err error) {
	labels := graph.Numbered(p.Int(1))
	if with, ok := p[2].(positions); ok {
		p[2] = object.Bytes(with.codes)
	}
	if p[2] != object.None {
		labels, err = graph.UnpackLabels(d, p.Bytes(2), p.Int(1))
		if err != nil {
			return nil, err
		}
	}
	var moves []graph.Relation
	for rows := range slices.Chunk(p[3:], 2) {
		moves = append(moves, graph.Relation{First: words[uint32](rows.Bytes(0)), To: words[graph.Node](rows.Bytes(1))})
	}
	g, err := graph.New(d, labels, moves...)
	if err != nil {
		return nil, err
	}
	if symmetry, ok := p[0].(graph.Canonicalizer); ok {
		return g.WithSymmetry(symmetry), nil
	}
	if p.Bool(0) {
		return g.WithSymmetry(lostSymmetry{}), nil
	}
	return g, nil
}

// words decodes little-endian 32-bit integers.
func words[T uint32 | int32](packed []byte) []T {
	all := make([]T, len(packed)/4)
	_, _ = binary.Decode(packed, binary.LittleEndian, all) // there are bytes enough
	return all
}

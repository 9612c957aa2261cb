package graph

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/job"
	"hypergame/internal/packed"
)

// A file knows no classes, so it holds each position in its [Position.Flat] form. A look-up
// must work the same before a graph is written and after it is read, and so either form finds the other.

// Flat returns g with flat positions. It fails if two of them would be the same.
func (g *Graph) Flat(ctx context.Context) (*Graph, error) {
	if !g.labels.HasInstances() {
		return g, nil
	}
	flats := table{spelling: spelling{exact: g.Exact()}}
	meter := job.Start(ctx, "flattening", "positions")
	for v := range Node(g.Len()) {
		flat, err := g.Position(v).Flat()
		if err != nil {
			return nil, fmt.Errorf("a file holds no classes, and %w", err)
		}
		first, err := flats.add(ctx, flat)
		if err != nil {
			return nil, err
		}
		if first != v {
			return nil, fmt.Errorf("a file holds no classes, so %.200v and %.200v would both be %.200v: give them fields that differ",
				g.Position(first), g.Position(v), flat)
		}
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	return &Graph{labels: flats.labels(g.Len()), moves: g.moves}, nil
}

// HasSets reports whether any position is or holds a set.
func (l *Labels) HasSets() bool { return l.has(packed.Set) }

// HasInstances reports whether any position is or holds a record or an alias.
func (l *Labels) HasInstances() bool { return l.has(packed.Record, packed.Alias) }

// has reports whether any position is or holds something with one of some tags.
func (l *Labels) has(tags ...byte) bool {
	for range packed.Tokens(l.codes(), tags...) {
		return true
	}
	return false
}

// codes returns the codes that l stores, end to end. A formula gives only integers and tuples.
func (l *Labels) codes() string {
	switch {
	case l.turnsOf != nil:
		return l.turnsOf.codes()
	case l.packed == nil || l.n == 0:
		return ""
	}
	return view(l.packed.codes[:l.packed.ends[l.n-1]])
}

// A recordIndex is what a look-up needs to know about the records among some labels.
type recordIndex struct {
	classes []string

	// These are made when they are first needed.
	flats *table
	nodes [][2]Node // for each flat form, the first node with it, and a second or NoNode
}

// FindLoosely is like [Labels.Find]. But a record also finds its flat form among labels without
// records, a flat form finds the record, and a record finds that of a class that was defined again.
func (l *Labels) FindLoosely(ctx context.Context, p Position) (Node, error) {
	if l.turnsOf != nil {
		return findTurn(ctx, p, l.turnsOf.FindLoosely)
	}
	v, err := l.Find(ctx, p)
	if v != NoNode || err != nil {
		return v, err
	}
	classes := l.recordClasses()
	hasRecords := classesIn(p.code, packed.Record) != nil
	switch {
	case hasRecords:
		stored, err := p.Relabel(func(class string) string { return counterpart(class, classes) })
		if err != nil {
			return NoNode, nil //nolint:nilerr // such a position cannot have been stored
		}
		return l.Find(ctx, stored)
	case classes != nil:
		return l.findRecord(ctx, p)
	}
	return NoNode, nil
}

// counterpart returns which of the stored classes a class stands for: its only redefinition among
// them if it is not there itself. If none is stored it returns "", which asks for the flat form.
func counterpart(class string, classes []string) string {
	if classes == nil {
		return ""
	}
	redefines := func(other string) bool { return isRedefinition(class, other) }
	i := slices.IndexFunc(classes, redefines)
	if i < 0 || slices.Contains(classes, class) || slices.ContainsFunc(classes[i+1:], redefines) {
		return class
	}
	return classes[i]
}

// recordClasses returns the classes of the records among l.
func (l *Labels) recordClasses() []string {
	l.indexing.Lock()
	defer l.indexing.Unlock()
	if l.records == nil {
		l.records = &recordIndex{classes: classesIn(l.codes(), packed.Record)}
	}
	return l.records.classes
}

// findRecord returns the node whose position has the given flat form. If two have, it is an error.
func (l *Labels) findRecord(ctx context.Context, flat Position) (Node, error) {
	l.indexing.Lock()
	defer l.indexing.Unlock()
	if l.records.flats == nil {
		if err := l.indexRecords(ctx); err != nil {
			return NoNode, err
		}
	}
	i := l.records.flats.find(flat.bytes())
	if i == NoNode {
		return NoNode, nil
	}
	nodes := l.records.nodes[i]
	if nodes[1] != NoNode {
		return NoNode, fmt.Errorf("%.200v could be %.200v or %.200v: give the one that you mean", flat, l.At(nodes[0]), l.At(nodes[1]))
	}
	return nodes[0], nil
}

// indexRecords indexes the flat forms of all labels. The caller holds the lock.
func (l *Labels) indexRecords(ctx context.Context) error {
	flats := new(table)
	if err := flats.reindex(ctx, l.n); err != nil {
		return err
	}
	nodes, err := job.Grow(ctx, [][2]Node(nil), l.n)
	if err != nil {
		return err
	}
	meter := job.Start(ctx, "indexing", "positions")
	for v := range Node(l.n) {
		if err := meter.Add(1); err != nil {
			return err
		}
		flat, err := l.At(v).Flat()
		if err != nil {
			continue // it has no flat form
		}
		i, err := flats.add(ctx, flat)
		switch {
		case err != nil:
			return err
		case int(i) == len(nodes):
			nodes = append(nodes, [2]Node{v, NoNode})
		default:
			nodes[i][1] = v
		}
	}
	l.records.flats, l.records.nodes = flats, nodes
	return nil
}

package layered

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"hypergame/games/graph"
	"hypergame/games/layered/internal/pagefile"
	"hypergame/games/layered/internal/sorted"
	"hypergame/games/solve"
)

// A layerSummary is a row of the summary of a folder.
type layerSummary struct {
	Layer
	Count int `json:"count"`
}

// A Solution is a solved folder. It reads only the pages that it needs, and checks each. Its
// positions are numbered by layer, and within that by key. It is not safe for concurrent use.
type Solution struct {
	folder folder
	layers []layerSummary // in order
	starts []int          // the number of each layer's first position, and then the total
	census solve.Census
	game   *classifier // nil if the folder was opened without its rules

	stored storedLayers
	recent *place // nil at first
}

// A place is where in a layer the last position and the last depth were read.
type place struct {
	start, end int // the numbers of the layer's positions
	cursor     *sorted.Cursor
	depths     depthReader
}

var _ interface {
	solve.Table
	solve.Verifier
} = (*Solution)(nil)

// Open returns the solution in a folder, without its rules. It may be of any edition.
func Open(path string) (*Solution, error) {
	s := &Solution{folder: folder{path: path}, starts: []int{0}}
	var h header
	file, err := pagefile.Open(s.folder.pathOf(summaryFile), &h)
	switch {
	case errors.Is(err, ErrDamaged) && !s.folder.has(summaryFile):
		return nil, fmt.Errorf("the game in %s is not yet solved: the call of solve that began it goes on from there", path)
	case err != nil:
		return nil, advise(err)
	case h.Format != format:
		return nil, fmt.Errorf("the folder %s is in format %d, which needs a later release of hypergame", path, h.Format)
	case h.Tally == nil:
		return nil, advise(file.Damaged())
	}
	s.folder.identity = h.identity
	s.stored.folder = s.folder
	s.layers = h.Layers
	s.census = solve.NewCensus(h.Tally.Draws, h.Tally.ByDepth, h.Misere)
	for i, layer := range s.layers {
		s.starts = append(s.starts, s.starts[i]+layer.Count)
	}
	return s, nil
}

// advise says what to do about a damaged file.
func advise(err error) error {
	if errors.Is(err, ErrDamaged) {
		return fmt.Errorf("%w: the call of solve that made the folder makes it again", err)
	}
	return err
}

// Edition returns that of the program that solved the game.
func (s *Solution) Edition() int { return s.folder.Edition }

// Len implements [solve.Table].
func (s *Solution) Len() int { return s.starts[len(s.layers)] }

// Misere implements [solve.Table].
func (s *Solution) Misere() bool { return s.folder.Misere }

// Census implements [solve.Table].
func (s *Solution) Census() solve.Census { return s.census }

// Rules implements [solve.Table].
func (s *Solution) Rules() graph.Ruleset {
	if s.game == nil {
		return nil
	}
	return s.game.moves
}

// open returns the layer with an index.
func (s *Solution) open(i int) (*storedLayer, error) {
	s.stored.prepare(2 * idleBytes)
	layer, err := s.stored.open(s.layers[i].Layer)
	if err == nil && layer.positions.Len() != s.layers[i].Count {
		err = layer.depths.Damaged()
	}
	return layer, advise(err)
}

// Find implements [solve.Table]. Without the rules it has to look in every layer.
func (s *Solution) Find(ctx context.Context, p graph.Position) (int, error) {
	if s.game == nil {
		return s.findAmong(ctx, p, 0, len(s.layers))
	}
	if _, _, isTurn := graph.SplitTurn(p); !isTurn && !s.game.Rules.Impartial() {
		return -1, nil
	}
	if s.game.withoutTurn(p) == (graph.Position{}) { // which the rules need not know
		return s.findAmong(ctx, p, 0, len(s.layers))
	}
	i, err := s.findInItsLayer(ctx, p)
	if i >= 0 || err != nil {
		return i, err
	}
	representative, err := graph.Canonical(ctx, s.game.moves, p)
	if err != nil || representative.Same(p) {
		return -1, err
	}
	return s.findInItsLayer(ctx, representative)
}

func (s *Solution) findInItsLayer(ctx context.Context, p graph.Position) (int, error) {
	layer, err := s.game.layerOf(ctx, p)
	if err != nil { // the function has given a layer for each position of the game, so p is most likely none
		return s.findAmong(ctx, p, 0, len(s.layers))
	}
	i, ok := slices.BinarySearchFunc(s.layers, layer, func(row layerSummary, l Layer) int { return compareLayers(row.Layer, l) })
	if !ok {
		return -1, nil
	}
	return s.findAmong(ctx, p, i, i+1)
}

// findAmong looks for a position in the layers with some indices, the last first.
func (s *Solution) findAmong(ctx context.Context, p graph.Position, first, end int) (int, error) {
	key := []byte(p.Plain().Code())
	for i := end - 1; i >= first && ctx.Err() == nil; i-- {
		layer, err := s.open(i)
		if err != nil {
			return -1, err
		}
		c := layer.positions.Cursor()
		if c.Seek(key) {
			return s.starts[i] + c.Index, nil
		}
		if c.Err() != nil {
			return -1, advise(c.Err())
		}
	}
	return -1, context.Cause(ctx)
}

// placeOf returns a place in the layer of the position with a number.
func (s *Solution) placeOf(number int) (*place, error) {
	if p := s.recent; p != nil && p.start <= number && number < p.end && p.cursor.Err() == nil && p.depths.err == nil {
		return p, nil
	}
	i := sort.SearchInts(s.starts, number+1) - 1
	layer, err := s.open(i)
	if err != nil {
		return nil, err
	}
	s.recent = &place{s.starts[i], s.starts[i+1], layer.positions.Cursor(), depthReader{layer: layer}}
	return s.recent, nil
}

// PositionAt implements [solve.Table].
func (s *Solution) PositionAt(number int) (graph.Position, error) {
	p, err := s.placeOf(number)
	if err != nil {
		return graph.Position{}, err
	}
	if !p.cursor.MoveTo(number - p.start) {
		return graph.Position{}, advise(p.cursor.Err())
	}
	return graph.FromBinary(p.cursor.AppendCode(make([]byte, 0, 64))), nil
}

// DepthAt implements [solve.Table].
func (s *Solution) DepthAt(number int) (int, error) {
	p, err := s.placeOf(number)
	if err != nil {
		return 0, err
	}
	depth := p.depths.at(number - p.start)
	if p.depths.err != nil {
		return 0, advise(p.depths.err)
	}
	return int(depth), nil
}

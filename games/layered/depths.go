package layered

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/retrograde"
	"hypergame/games/job"
	"hypergame/games/layered/internal/pagefile"
	"hypergame/games/layered/internal/sorted"
)

// While a chunk is looked up, one number for each option says what is known of it: its depth if it is in a later
// layer, notFound if it is in none so far, and inLayer − i if it is the position with index i in this layer.
const (
	notFound = retrograde.Draw - 1
	inLayer  = notFound - 1
)

// solve finds the depths of a layer from those of the later ones.
func (s *Solver) solve(ctx context.Context, t Task) error {
	if s.folder.has(depthsName(t.Layer)) {
		return nil
	}
	file, h, err := s.folder.open(positionsName(t.Layer))
	if err != nil {
		return err
	}
	count := pagefile.Len(file.Pages)
	if err := job.Reserve(ctx, count, 4); err != nil {
		return err
	}
	depths := make([]int32, count)
	if t.Layer != endLayer {
		err = s.findDepths(ctx, file, h, depths)
	}
	if err != nil {
		return err
	}
	size, err := s.folder.writeDepths(ctx, t.Layer, depths)
	s.onDisk += size
	return err
}

// findDepths first gives each position the depth that it would have if it had only its moves
// out of the layer. If there are others, it then goes back along those.
func (s *Solver) findDepths(ctx context.Context, file *pagefile.File, h header, depths []int32) error {
	s.stored.prepare(roomForPages(job.Budget(ctx), len(depths)))
	later, err := s.stored.openAll(h.Next)
	if err != nil {
		return err
	}
	pass := outerPass{later: later, depths: depths, lost: retrograde.LostParity(s.Misere)}
	if h.Inner == 0 {
		return s.expand(ctx, sorted.FromFile(file, nil), pass.solveChunk)
	}

	pass.own = sorted.FromFile(file, &s.stored.cache)
	pass.inner, err = newInnerMoves(ctx, s.folder.pathOf(layersFolder), len(depths), h.Inner)
	if err != nil {
		return err
	}
	defer pass.inner.close()
	if err := s.expand(ctx, pass.own, pass.solveChunk); err != nil {
		return err
	}
	if s.stored.cache.Size() > idleBytes { // the layer is large, and what follows needs the room
		s.stored.forget()
		s.chunks = nil
	}
	return pass.inner.settle(ctx, s.meter, depths, pass.lost)
}

// roomForPages returns the bytes that cached pages may take while a layer of some positions is solved.
func roomForPages(budget int64, positions int) int64 {
	arrays := 8 * int64(positions) // a depth and a count of moves for each
	chunksAndScratch := budget / 3
	left := max(budget-arrays-chunksAndScratch, budget/16)
	return min(left, budget/cacheShare)
}

// An outerPass looks up the options of a layer.
type outerPass struct {
	later  []*storedLayer
	own    *sorted.Run // nil if no move stays in the layer
	inner  *innerMoves // likewise
	depths []int32
	lost   int32
}

// solveChunk sets the depths of a chunk's positions, and notes their moves within the layer.
func (p *outerPass) solveChunk(c *chunk) error {
	if err := c.lookUp(p.later); err != nil {
		return err
	}
	known := c.depths
	if p.own != nil {
		err := c.sorted.Join(p.own, func(number, index int) { known[number] = inLayer - int32(index) })
		if err != nil {
			return err
		}
	}

	c.moves = c.moves[:0]
	for i := range c.options.Len() {
		v := graph.Node(c.first + i)
		outer := c.places[:0]
		for k, end := c.options.First(i), c.options.First(i+1); k < end; k++ {
			switch depth := known[k]; {
			case depth == notFound:
				return changedRules(graph.FromBinary(c.options.Code(k)))
			case depth <= inLayer:
				c.moves = append(c.moves, move{from: v, to: inLayer - depth})
			default:
				outer = append(outer, graph.Node(k))
			}
		}
		p.depths[v] = retrograde.FromOptions(outer, known, p.lost)
		c.places = outer
	}
	if p.inner == nil {
		return nil
	}
	return p.inner.add(c.moves)
}

// lookUp sets the depths of the options that are in some layers, and the others to notFound.
func (c *chunk) lookUp(layers []*storedLayer) error {
	c.depths = slices.Grow(c.depths[:0], c.count())[:c.count()]
	for k := range c.depths {
		c.depths[k] = notFound
	}
	for _, layer := range layers {
		reader := depthReader{layer: layer}
		err := c.sorted.Join(layer.positions, func(number, index int) { c.depths[number] = reader.at(index) })
		if err := cmp.Or(err, reader.err); err != nil {
			return err
		}
	}
	return nil
}

func changedRules(option graph.Position) error {
	return fmt.Errorf("the rules now give the option %.200v, which they did not give when the game was explored", option)
}

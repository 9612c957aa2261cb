package layered

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
)

// Verify implements [solve.Verifier]. It takes a layer at a time, and checks its depths against
// the definition, and the census against the depths.
func (s *Solution) Verify(ctx context.Context) error {
	if s.game == nil {
		return solve.ErrNoRules
	}
	for _, start := range s.game.starts() {
		if _, err := solve.DepthOf(ctx, s, start); err != nil {
			return err
		}
	}
	v := verification{misere: s.Misere()}
	v.stored.folder = s.folder
	v.expander = expander{rules: s.game.moves, meter: job.Start(ctx, "verifying", "positions")}
	for _, row := range s.layers {
		if err := v.verify(ctx, row.Layer); err != nil {
			return v.meter.Explain(advise(err))
		}
	}
	if v.tally.Draws != s.census.Draw || !slices.Equal(v.tally.ByDepth, s.census.ByDepth) {
		return &solve.Flaw{Reason: "the counts of positions do not agree with their depths"}
	}
	return nil
}

type verification struct {
	expander
	misere bool
	stored storedLayers
	tally  tally
}

func (v *verification) verify(ctx context.Context, l Layer) error {
	v.stored.prepare(job.Budget(ctx) / cacheShare)
	layer, err := v.stored.open(l)
	if err != nil {
		return err
	}
	if err := v.count(layer, l == endLayer); err != nil || l == endLayer {
		return err
	}
	targets, err := v.stored.openAll(layer.header.Next)
	if err != nil {
		return err
	}
	if layer.header.Inner > 0 {
		targets = append(targets, layer)
	}
	return v.expand(ctx, layer.positions, func(c *chunk) error {
		if err := c.lookUp(targets); err != nil {
			return err
		}
		return v.verifyChunk(layer, c)
	})
}

// count adds the depths of a layer to the tally. They must be 0 if it holds dead ends.
func (v *verification) count(layer *storedLayer, deadEnds bool) error {
	reader := depthReader{layer: layer}
	for i := range layer.positions.Len() {
		depth := reader.at(i)
		if deadEnds && depth != 0 {
			return &solve.Flaw{Reason: "the dead end None does not have the depth 0"}
		}
		v.tally.add(int(depth))
	}
	return reader.err
}

func (v *verification) verifyChunk(layer *storedLayer, c *chunk) error {
	reader := depthReader{layer: layer}
	var options []int
	for i := range c.options.Len() {
		options = options[:0]
		for k := c.options.First(i); k < c.options.First(i+1); k++ {
			if c.depths[k] == notFound {
				option := graph.FromBinary(c.options.Code(k))
				return &solve.Flaw{Reason: fmt.Sprintf("the rules lead to %.200v, which is not in the solution", option)}
			}
			options = append(options, int(c.depths[k]))
		}
		depth := int(reader.at(c.first + i))
		if reader.err != nil {
			return reader.err
		}
		want := solve.DepthByOptions(options, v.misere)
		if depth == want {
			continue
		}
		cursor := layer.positions.Cursor() // only now is it worth reading the position
		if !cursor.MoveTo(c.first + i) {
			return cursor.Err()
		}
		return solve.WrongDepth(graph.FromBinary(cursor.AppendCode(nil)), depth, want, v.misere)
	}
	return nil
}

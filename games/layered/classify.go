package layered

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
)

// A classifier tells the layers of positions. It keeps its memory from one batch to the next.
type classifier struct {
	*play
	parsed map[string]Layer // by the code of what Layers gave

	layers []Layer
	asked  []graph.Position
	given  graph.Options
}

func newClassifier(p *play) *classifier {
	return &classifier{play: p, parsed: map[string]Layer{}}
}

// layersOf returns the layer of each position of play. The result is valid until the next call.
func (c *classifier) layersOf(ctx context.Context, positions []graph.Position) ([]Layer, error) {
	c.layers = slices.Grow(c.layers[:0], len(positions))[:len(positions)]
	clear(c.layers)
	c.asked = c.asked[:0]
	for i, turn := range positions {
		position := c.withoutTurn(turn)
		isEnd, err := c.isEnd(ctx, position)
		if err != nil {
			return nil, err
		}
		if isEnd {
			c.layers[i] = endLayer
		} else {
			c.asked = append(c.asked, position)
		}
	}
	if c.Layers == nil || len(c.asked) == 0 {
		return c.layers, nil
	}

	c.given.Reset()
	if err := c.Layers(ctx, c.asked, &c.given); err != nil {
		return nil, err
	}
	if c.given.Len() != len(c.asked) || c.given.First(c.given.Len()) != len(c.asked) {
		return nil, fmt.Errorf("%d layers were given for %d positions", c.given.First(c.given.Len()), len(c.asked))
	}
	var last []byte // neighbours mostly share their layer
	var layer Layer
	answer := 0
	for i := range c.layers {
		if c.layers[i] == endLayer {
			continue
		}
		code := c.given.Binary(answer)
		if !bytes.Equal(code, last) {
			var err error
			layer, err = c.parse(code, c.asked[answer])
			if err != nil {
				return nil, err
			}
			last = code
		}
		c.layers[i] = layer
		answer++
	}
	return c.layers, nil
}

func (c *classifier) parse(code []byte, position graph.Position) (Layer, error) {
	if layer, ok := c.parsed[string(code)]; ok {
		return layer, nil
	}
	given := graph.FromBinary(code)
	layer, ok := parseLayer(given)
	if !ok {
		return layer, fmt.Errorf("the layer of %.200v is %.200v: want an int of up to 63 bits, or a tuple that starts with one", position, given)
	}
	if len(c.parsed) >= MaxLayers {
		return layer, errManyLayers
	}
	c.parsed[string(code)] = layer
	return layer, nil
}

// layerOf is layersOf for one position.
func (c *classifier) layerOf(ctx context.Context, position graph.Position) (Layer, error) {
	layers, err := c.layersOf(ctx, []graph.Position{position})
	if err != nil {
		return Layer{}, err
	}
	return layers[0], nil
}

// describeLayer returns what Layers gives for a position of play.
func (c *classifier) describeLayer(ctx context.Context, position graph.Position) (graph.Position, error) {
	var given graph.Options
	if err := c.Layers(ctx, []graph.Position{c.withoutTurn(position)}, &given); err != nil {
		return graph.Position{}, err
	}
	return given.Of(0)[0], nil
}

package format

import (
	"context"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// An attribute is what a file says of a move besides its ends.
type attribute struct{ key, value string }

const playerKey = "player"

var (
	bothPlayers = graph.Players(false)
	playerWords = map[string][]graph.Player{
		"l": bothPlayers[:1], "left": bothPlayers[:1], "r": bothPlayers[1:], "right": bothPlayers[1:],
		"both": bothPlayers, "lr": bothPlayers, "rl": bothPlayers,
	}
)

// playersOf returns those whom a word names, if any.
func playersOf(word string) []graph.Player {
	return playerWords[strings.ToLower(strings.TrimSpace(word))]
}

// valueOf returns the last value given for a key, or "".
func valueOf(attributes []attribute, key string) string {
	for _, a := range slices.Backward(attributes) {
		if strings.EqualFold(a.key, key) {
			return a.value
		}
	}
	return ""
}

// A collector makes a graph of the positions and moves in a text file. The
// graph is partizan if the file says so or a move has a player.
type collector struct {
	ctx       context.Context
	meter     *job.Meter
	builder   graph.Builder
	partizan  bool
	unowned   int    // the first line with a move that has no player
	lookalike string // another attribute that names a player in all such moves
}

func newCollector(ctx context.Context) *collector {
	return &collector{ctx: ctx, meter: job.Start(ctx, "reading", "moves")}
}

func (c *collector) position(p graph.Position) error {
	if _, err := c.builder.Add(c.ctx, p); err != nil {
		return c.meter.Explain(err)
	}
	return c.meter.Step(0)
}

func (c *collector) move(line int, from, to graph.Position, attributes []attribute) error {
	word := valueOf(attributes, playerKey)
	players := playersOf(word)
	switch {
	case players != nil:
		c.partizan = true
	case word != "":
		return atLine(line, "the player is %.60q, but must be L, R or both", word)
	default:
		players = bothPlayers[:1]
		c.noteUnowned(line, attributes)
	}
	if c.partizan && c.unowned > 0 {
		return c.unownedError()
	}
	for _, player := range players {
		if err := c.builder.Move(c.ctx, player, from, to); err != nil {
			return c.meter.Explain(err)
		}
	}
	return c.meter.Step(1)
}

func (c *collector) noteUnowned(line int, attributes []attribute) {
	if c.unowned == 0 {
		c.unowned = line
		for _, a := range attributes {
			if playersOf(a.value) != nil {
				c.lookalike = a.key
			}
		}
	} else if c.lookalike != "" && playersOf(valueOf(attributes, c.lookalike)) == nil {
		c.lookalike = ""
	}
}

func (c *collector) unownedError() error {
	return atLine(c.unowned, "a move has no player, though the graph is partizan: give it L, R or both")
}

func (c *collector) graph() (*graph.Graph, error) {
	switch {
	case c.partizan && c.unowned > 0:
		return nil, c.unownedError()
	case c.lookalike != "":
		return nil, atLine(c.unowned, "%.60q seems to say whose each move is: rename it to player, "+
			"or remove it if the game is impartial", c.lookalike)
	}
	return c.builder.Graph(c.ctx, !c.partizan)
}

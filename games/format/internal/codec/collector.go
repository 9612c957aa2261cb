package codec

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/lts"
	"hypergame/internal/textfile"
)

// An Attribute is what a file says of a move besides its ends.
type Attribute struct{ Key, Value string }

// PlayerKey names the attribute that holds the player, unless the options name another.
const PlayerKey = "player"

var (
	bothPlayers = graph.Players(false)
	playerWords = map[string][]graph.Player{
		"l": bothPlayers[:1], "left": bothPlayers[:1], "r": bothPlayers[1:], "right": bothPlayers[1:],
		"both": bothPlayers, "lr": bothPlayers, "rl": bothPlayers,
	}
)

// Players returns the players that a word such as "L" or "both" names, or nil.
func Players(word string) []graph.Player {
	if word == "" { // as for every move of an impartial game
		return nil
	}
	return playerWords[strings.ToLower(strings.TrimSpace(word))]
}

// Value returns the last value given for a key, or "".
func Value(attributes []Attribute, key string) string {
	for _, a := range slices.Backward(attributes) {
		if strings.EqualFold(a.Key, key) {
			return a.Value
		}
	}
	return ""
}

// A Collector makes a graph of the positions and moves in a text file. The
// graph is partizan if the file says so or a move has a player.
type Collector struct {
	Options
	Ctx      context.Context
	Meter    *job.Meter
	Player   string // the key of the attribute that holds the player
	Partizan bool

	builder     graph.Builder
	transitions lts.Builder // if the options name an action
	moves       int         // with repeats
	unowned     int         // the first line with a move that has no player
	leftOut     []omission
}

// An omission is an attribute that is left out, with its first value.
type omission struct {
	Attribute
	players int // how many of its values name one
}

func newCollector(ctx context.Context, o Options) *Collector {
	c := &Collector{Options: o, Ctx: ctx, Meter: job.Start(ctx, "reading", "moves"), Player: PlayerKey}
	c.builder.Exact = true // a file may hold both True and 1
	if len(o.Columns) == 3 {
		c.Player = fmt.Sprint(o.Columns[2])
		c.Partizan = true
	}
	return c
}

// Unoriented refuses a file whose edges may go both ways, unless the options say.
func (c *Collector) Unoriented(line int, why string) error {
	if c.Undirected != nil {
		return nil
	}
	return textfile.AtLine(line, "%s: give undirected=True to make every edge two moves, or undirected=False for one", why)
}

// Remark refuses a file whose comment or title says that it is undirected, unless the options say.
func (c *Collector) Remark(line int, text string) error {
	if !strings.Contains(strings.ToLower(text), "undirected") {
		return nil
	}
	return c.Unoriented(line, "the file says that the graph is undirected")
}

// Position adds a position if it is new, and returns its place.
func (c *Collector) Position(p graph.Position) (graph.Node, error) {
	v, err := c.builder.Add(c.Ctx, p)
	return v, cmp.Or(c.Meter.Explain(err), c.Meter.Step(0))
}

// Move adds what one edge of the file stands for.
func (c *Collector) Move(line int, from, to graph.Position, attributes []Attribute) error {
	word := Value(attributes, c.Player)
	if c.Action != "" {
		word = "" // a system has no players
		if err := c.transition(line, from, to, attributes); err != nil {
			return err
		}
	}
	players := Players(word)
	switch {
	case players != nil:
		c.Partizan = true
	case word != "":
		return textfile.AtLine(line, "the player is %.60q, but must be L, R or both", word)
	default:
		players = bothPlayers[:1]
		c.unowned = cmp.Or(c.unowned, line)
	}
	for _, a := range attributes {
		if !strings.EqualFold(a.Value, "undirected") {
			c.leaveOut(a)
			continue
		}
		if err := c.Unoriented(line, "the edge is marked undirected"); err != nil {
			return err
		}
	}
	for _, player := range players {
		err := c.builder.Move(c.Ctx, player, from, to)
		c.moves++
		if err == nil && c.Undirected != nil && *c.Undirected {
			err = c.builder.Move(c.Ctx, player, to, from)
		}
		if err != nil {
			return c.Meter.Explain(err)
		}
	}
	return c.Meter.Step(1)
}

// transition adds a move to the transition system, under its action.
func (c *Collector) transition(line int, from, to graph.Position, attributes []Attribute) error {
	action := Value(attributes, c.Action)
	if action == "" {
		var keys []string
		for _, a := range attributes {
			keys = append(keys, a.Key)
		}
		return textfile.AtLine(line, "this move has no action under %.60q: its other columns or attributes are %.60q", c.Action, keys[:min(len(keys), 20)])
	}
	v, err := c.Position(from)
	if err != nil {
		return err
	}
	w, err := c.Position(to)
	if err == nil {
		err = c.transitions.Add(c.Ctx, v, action, w)
	}
	if err == nil && c.Undirected != nil && *c.Undirected {
		err = c.transitions.Add(c.Ctx, w, action, v)
	}
	return c.Meter.Explain(err)
}

// ignoredKeys are the attributes that say nothing of a game: those of NetworkX and pandas,
// and of Graphviz's drawings.
var ignoredKeys = strings.Fields("weight key index id pos lp xlp head_lp tail_lp dir style constraint minlen penwidth arrowhead arrowsize fontname fontsize")

// leaveOut records that an attribute is not used, for a note. Those that say nothing of a game get none.
func (c *Collector) leaveOut(a Attribute) {
	const most = 20
	same := func(key string) bool { return strings.EqualFold(key, a.Key) }
	if a.Key == "" || a.Value == "" || same(cmp.Or(c.Action, c.Player)) || slices.ContainsFunc(ignoredKeys, same) || strings.EqualFold(a.Value, "directed") {
		return
	}
	players := min(len(Players(a.Value)), 1)
	if i := slices.IndexFunc(c.leftOut, func(o omission) bool { return same(o.Key) }); i >= 0 {
		c.leftOut[i].players += players
		return
	}
	_, err := strconv.ParseFloat(a.Value, 64)
	isExpected := err == nil && c.Columns != nil // a column of numbers that the user passed over
	if len(c.leftOut) < most && !isExpected {
		c.leftOut = append(c.leftOut, omission{a, players})
	}
}

// colours are words that may be meant as players, though they do not say who is Left.
var colours = []string{"white", "black", "blue", "red", "w", "b"}

// Graph returns the graph, and notes what was left out of it.
func (c *Collector) Graph() (*graph.Graph, error) {
	if c.Action != "" {
		c.Partizan = false
	}
	if c.Partizan && c.unowned > 0 {
		return nil, textfile.AtLine(c.unowned, "a move has no player, though the graph is partizan: give it L, R or both")
	}
	for _, o := range c.leftOut {
		if !c.Partizan && o.players == c.moves && c.Columns == nil && c.Action == "" {
			return nil, textfile.AtLine(c.unowned, "%.60q seems to say whose each move is: give columns=(0, 1, %.60[1]q) if so, "+
				"or columns=(0, 1) if the game is impartial", o.Key)
		}
		c.Notef("the column or attribute %.60q, with values such as %.60q, was left out", o.Key, o.Value)
		if !c.Partizan && c.Action == "" && slices.Contains(colours, strings.ToLower(o.Value)) {
			c.Notef("both players have every move: for a partizan game, write L or R under the name player")
		}
	}
	g, err := c.builder.Graph(c.Ctx, !c.Partizan)
	if err == nil && c.leftOut != nil && c.Action == "" && g.MoveCount() < c.moves {
		c.Notef("moves with the same ends were merged, which leaves %s of %s", job.Count(g.MoveCount()), job.Count(c.moves))
	}
	return g, err
}

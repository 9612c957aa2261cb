package notation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/internal/tex"
)

// A System is equations that define some games, with one for each position up to
// bisimilarity. The position with no moves is written 0, unless it is one of the games.
type System struct{ equations []definition }

type definition struct {
	name    string
	alias   string // of a game that is the same as an earlier one
	options [2][]string
}

var plainName = regexp.MustCompile(`^[\pL_][\pL\p{Nd}_]*$`)

func isName(text string) bool { return plainName.MatchString(text) && text != "pass" }

// Define returns equations in which each name is bisimilar to its game. More than
// limit positions are a [*graph.LimitError].
func Define(ctx context.Context, names []string, games []game.Game, limit int) (System, error) {
	if len(names) != len(games) {
		return System{}, errors.New("each game needs one name")
	}
	for i, name := range names {
		if !isName(name) || slices.Contains(names[:i], name) {
			return System{}, fmt.Errorf("%q cannot be the name of a game here", name)
		}
	}
	catalog := game.NewCatalog(false)
	g, err := catalog.Explore(ctx, games, limit)
	if err != nil {
		return System{}, err
	}
	class, err := hyper.Classes(ctx, g)
	if err != nil {
		return System{}, err
	}
	w := systemWriter{graph: g, class: class, given: names, names: map[int32]string{}, labels: map[string]bool{}}
	for v := range graph.Node(g.Len()) {
		w.labels[ownName(g, v)] = true
	}
	for i, start := range games {
		v, err := g.Node(ctx, catalog.Label(start))
		if err != nil {
			return System{}, err
		}
		w.define(names[i], v)
	}
	for i := 0; i < len(w.nodes); i++ {
		w.fill(i)
		if ctx.Err() != nil {
			return System{}, context.Cause(ctx)
		}
	}
	return w.System, nil
}

// A systemWriter names the classes of a graph as it meets them.
type systemWriter struct {
	System
	nodes []graph.Node // one for each equation

	graph  *graph.Graph
	class  []int32
	names  map[int32]string // by class
	given  []string         // by the caller
	labels map[string]bool  // which only their own positions may have as names
	madeUp int
}

func (w *systemWriter) define(name string, v graph.Node) {
	alias := w.names[w.class[v]]
	if alias == "" {
		w.names[w.class[v]] = name
	}
	w.equations = append(w.equations, definition{name: name, alias: alias})
	w.nodes = append(w.nodes, v)
}

func (w *systemWriter) fill(i int) {
	for _, player := range graph.Players(false) {
		var options []string
		for _, v := range w.graph.Relation(player).From(w.nodes[i]) {
			options = append(options, w.name(v))
		}
		slices.Sort(options)
		w.equations[i].options[player] = slices.Compact(options)
	}
}

// name returns that of v's class. A new one is v's own label, if that will do.
func (w *systemWriter) name(v graph.Node) string {
	if name := w.names[w.class[v]]; name != "" {
		return name
	}
	if len(w.graph.Relation(graph.Left).From(v))+len(w.graph.Relation(graph.Right).From(v)) == 0 {
		return "0"
	}
	name := ownName(w.graph, v)
	if name == "" || slices.Contains(w.given, name) {
		name = w.madeUpName()
	}
	w.define(name, v)
	return name
}

func ownName(g *graph.Graph, v graph.Node) string {
	if p := g.Position(v); p.Kind() == graph.StringKind && isName(p.Label()) {
		return p.Label()
	}
	return ""
}

func (w *systemWriter) madeUpName() string {
	const letters = "abcdefhjkmnpqrstuw" // none that reads as a digit or as down
	for {
		name := letters[w.madeUp%len(letters):][:1]
		if round := w.madeUp / len(letters); round > 0 {
			name += strconv.Itoa(round)
		}
		w.madeUp++
		if !w.labels[name] && !slices.Contains(w.given, name) {
			return name
		}
	}
}

// String returns the text that [Equations] reads.
func (s System) String() string {
	return strings.Join(s.write("{%s|%s}", func(name string) string { return name }), "; ")
}

// TeX returns each equation as mathematics, without dollar signs.
func (s System) TeX() []string {
	return s.write(`\{%s \mid %s\}`, func(name string) string {
		if len(name) == 1 && name != "_" {
			return name
		}
		spelled := ""
		for _, r := range strings.ReplaceAll(name, "_", `\_`) {
			symbol, _ := tex.Symbol(r)
			spelled += cmp.Or(strings.TrimPrefix(symbol, `\ensuremath`), string(r))
		}
		return `\mathit{` + spelled + "}"
	})
}

func (s System) write(braces string, spell func(name string) string) (texts []string) {
	list := func(names []string) string {
		spelled := make([]string, len(names))
		for i, name := range names {
			spelled[i] = spell(name)
		}
		return strings.Join(spelled, ",")
	}
	for _, d := range s.equations {
		right := fmt.Sprintf(braces, list(d.options[graph.Left]), list(d.options[graph.Right]))
		if d.alias != "" {
			right = spell(d.alias)
		}
		texts = append(texts, spell(d.name)+" = "+right)
	}
	return texts
}

package graph_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/internal/packed"
)

func init() {
	graph.DescribeClass = func(label string) graph.Class {
		return map[string]graph.Class{
			"Point":   {Fields: []string{"x", "y"}},
			"Point#2": {Fields: []string{"x", "y"}},
			"Point#3": {Fields: []string{"y", "x"}},
			"Suit":    {Members: []graph.EnumMember{{"SPADE", graph.String("SPADE")}, {"CLUB", graph.String("CLUB")}}},
			"Rank":    {Members: []graph.EnumMember{{"ACE", graph.Int(1)}}},
		}[label]
	}
}

var yes, one = graph.Bool(true), graph.Int(1)

func point(class string, x, y int64) graph.Position { return graph.Record(class, graph.Ints(x, y)) }

func codeOf(p graph.Position) []byte { return gametest.Must(p.AppendBinary(nil)) }

// isolated returns a graph without moves.
func isolated(t *testing.T, exact bool, positions ...graph.Position) *graph.Graph {
	b := graph.Builder{Exact: exact}
	for _, p := range positions {
		gametest.Must(b.Add(t.Context(), p))
	}
	return gametest.Must(b.Graph(t.Context(), true))
}

func TestTextOfSetsAndInstances(t *testing.T) {
	spade, club := graph.Record("Suit", graph.String("SPADE")), graph.Record("Suit", graph.String("CLUB"))
	for want, p := range map[string]graph.Position{
		`frozenset()`:                           graph.Set(),
		`frozenset({None, -1, True, 300, "b"})`: graph.Set(graph.String("b"), graph.Int(300), yes, one, graph.Int(-1), graph.Position{}),
		`frozenset({"aa", "b"})`:                graph.Set(graph.String("b"), graph.String("aa")),
		`frozenset({Suit.SPADE, Suit.CLUB})`:    graph.Set(club, spade),
		`Point(x=1, y=2)`:                       point("Point#2", 1, 2),
		`Unknown(1)`:                            graph.Alias("Unknown#7", graph.Ints(1)),
		`(Rank.ACE,)`:                           graph.Tuple(graph.Alias("Rank", one)),
	} {
		if p.String() != want {
			t.Errorf("got %v, want %s", p, want)
		}
	}
}

// plainByParts is the definition of the plain spelling.
func plainByParts(p graph.Position) graph.Position {
	class, content, _ := p.Instance()
	switch p.Kind() {
	case graph.BoolKind:
		n, _ := p.Int()
		return graph.Int(n)
	case graph.AliasKind:
		return plainByParts(content)
	case graph.RecordKind:
		return graph.Record(class, plainByParts(content))
	}
	parts, join := []graph.Position(nil), graph.Tuple
	if items, ok := p.Items(); ok {
		parts = items
	} else if members, ok := p.Members(); ok {
		parts, join = members, graph.Set
	} else {
		return p
	}
	for i := range parts {
		parts[i] = plainByParts(parts[i])
	}
	return join(parts...)
}

func TestAllWaysToCompareAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 20_000 {
		p, q := randomPosition(rng, 2), randomPosition(rng, 2)
		if rng.IntN(4) == 0 {
			q = plainByParts(p)
		}
		if p.Plain() != plainByParts(p) {
			t.Fatalf("%v is plainly %v", p, p.Plain())
		}
		want := bytes.Compare(codeOf(p.Plain()), codeOf(q.Plain()))
		got := packed.ComparePlain(string(codeOf(p)), string(codeOf(q)))
		if got != want || p.Same(q) != (want == 0) || (graph.Compare(p, q) == 0) != (want == 0) {
			t.Fatalf("%v and %v are compared wrongly", p, q)
		}
		if _, err := graph.UnpackLabels(t.Context(), codeOf(p), 1); err != nil {
			t.Fatalf("%v: %v", p, err)
		}
	}
}

// A funcRules is an impartial ruleset.
type funcRules func(graph.Position) ([]graph.Position, error)

func (funcRules) Impartial() bool { return true }

func (f funcRules) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		options, err := f(p)
		if err != nil {
			return err
		}
		for _, option := range options {
			out.Add(option)
		}
		out.Next()
	}
	return nil
}

func TestTablesKeepTheFirstSpelling(t *testing.T) {
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 4))
		var options, want []graph.Position
		nodes := map[graph.Position]graph.Node{}
		for i := range 1000 {
			p := randomPosition(rng, 2)
			if i < 20*int(seed) { // so that the first other spelling comes within a batch
				p = p.Plain()
			}
			options = append(options, p)
			if _, met := nodes[p.Plain()]; !met {
				want = append(want, p)
				nodes[p.Plain()] = graph.Node(len(want))
			}
		}
		start := graph.String("start")
		rules := funcRules(func(p graph.Position) ([]graph.Position, error) {
			if p == start {
				return options, nil
			}
			return nil, nil
		})
		explored := gametest.Must(graph.NewExplorer(rules).Explore(t.Context(), []graph.Position{start}, graph.MaxNodes))
		copied := gametest.Must(explored.Reachable(t.Context(), []graph.Node{0}, graph.MaxNodes))
		built := isolated(t, false, append([]graph.Position{start}, options...)...)
		for _, g := range []*graph.Graph{explored, copied, built} {
			if g.Len() != len(want)+1 {
				t.Fatalf("%d positions, want %d", g.Len(), len(want)+1)
			}
			for _, p := range options {
				v := gametest.Must(g.Labels().Find(t.Context(), p))
				if v != nodes[p.Plain()] || g.Position(v) != want[v-1] {
					t.Fatalf("%v finds node %d", p, v)
				}
			}
		}
	}
}

func TestRulesThatFailOnOneSpellingGetTheOther(t *testing.T) {
	e := graph.NewExplorer(funcRules(func(p graph.Position) ([]graph.Position, error) {
		if p.Kind() != graph.AliasKind {
			return nil, errors.New("a tuple has no fields")
		}
		return nil, nil
	}))
	if _, err := graph.OptionsOf(t.Context(), e, graph.Left, graph.Ints(1, 2)); err == nil {
		t.Fatal("the rules did not fail")
	}
	if _, err := graph.OptionsOf(t.Context(), e, graph.Left, graph.Alias("Point", graph.Ints(1, 2))); err != nil {
		t.Error(err)
	}
}

func TestLookUps(t *testing.T) {
	twins := isolated(t, true, one, yes, graph.Ints(0, 0))
	records := isolated(t, false, point("Point", 1, 2), point("Point", 3, 4), point("Other", 3, 4), graph.Record("Suit", graph.String("CLUB")))
	tuples := isolated(t, false, graph.Ints(1, 2), graph.Set(graph.Ints(1, 2), graph.Int(5)))
	turns := gametest.Must(records.Turns(t.Context()))
	for _, c := range []struct {
		g    *graph.Graph
		p    graph.Position
		want string
	}{
		{gametest.Rows([][]graph.Node{{}, {}}), yes, "1"},
		{twins, one, "0"},
		{twins, yes, "1"},
		{twins, graph.Tuple(graph.Bool(false), graph.Int(0)), "2"},
		{records, graph.Ints(1, 2), "0"},
		{records, graph.String("CLUB"), "3"},
		{records, graph.Ints(3, 4), "(3, 4) could be Point(x=3, y=4) or Other(3, 4)"},
		{records, point("Other", 1, 2), "-1"},
		{records, point("Point#2", 3, 4), "1"},
		{records, point("Point#3", 3, 4), "-1"},
		{turns, graph.TurnPosition(graph.Ints(1, 2), graph.Right), "1"},
		{tuples, point("Point", 1, 2), "0"},
		{tuples, graph.Set(point("Point", 1, 2), graph.Int(5)), "1"},
		{tuples, graph.Set(point("Point", 1, 2), graph.Ints(1, 2), graph.Int(5)), "-1"},
	} {
		v, err := c.g.Find(t.Context(), c.p)
		if got := fmt.Sprint(v); err == nil && got != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%v finds %d, %v; want %s", c.p, v, err, c.want)
		}
	}
	// To the rules a record and a tuple differ, so what is known of one says nothing of the other.
	if v := gametest.Must(records.Labels().Find(t.Context(), graph.Ints(1, 2))); v != graph.NoNode {
		t.Errorf("a tuple is the label of node %d", v)
	}
	if gametest.Must(graph.Equal(t.Context(), twins, isolated(t, false, one, graph.Int(2), graph.Ints(0, 0)))) {
		t.Error("two positions were matched with one")
	}
}

func BenchmarkExplore(b *testing.B) {
	for name, scale := range map[string]int64{"small": 1, "wide": 0x1234_5678_9ABD} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				start := []graph.Position{graph.Ints(59*scale, 59*scale, 59*scale)}
				gametest.Must(graph.NewExplorer(countdown(scale)).Explore(b.Context(), start, graph.MaxNodes))
			}
		})
	}
}

// In a countdown a move takes one or two steps from one of the ints in a tuple.
type countdown int64

func (countdown) Impartial() bool { return true }

func (step countdown) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	var heaps []int64
	for _, p := range from {
		heaps, _ = p.AppendInts(heaps[:0])
		for i, heap := range heaps {
			for heaps[i] > max(0, heap-2*int64(step)) {
				heaps[i] -= int64(step)
				out.AddInts(heaps...)
			}
			heaps[i] = heap
		}
		out.Next()
	}
	return nil
}

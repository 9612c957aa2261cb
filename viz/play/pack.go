package play

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/viz/internal/board"
)

// packed is the type Packed of play.js: some states and their turns. It has a list for each field
// and stores moves as differences, because that compresses several times better than a list of records.
type packed struct {
	Numbers    []int // of the states in the whole game; nil if these are all
	Labels     []string
	Boards     [][][]string
	Graphs     []string // in SVG, or empty for one that is too large
	GraphOf    [][]int  // for each state's boards, an index into Graphs or -1; nil if none has a graph
	Gestures   [][]packedGesture
	HowToClick string
	Turns      []packedTurns // for each side
}

type packedTurns struct {
	Options  [][]int // as differences, starting from the state's own index; nil if they are not listed
	Gestures [][]int // for each option an index into packed.Gestures, as differences
	Outcomes string  // initials, or "?" for a turn that is not solved
	Depths   []int
	Best     []int // an index into the options
}

func (g *Game) pack(ctx context.Context) (packed, error) {
	p := packed{HowToClick: g.howToClick()}
	for _, s := range g.States {
		p.Labels = append(p.Labels, s.Label)
		p.Boards = append(p.Boards, s.Boards)
	}
	if err := p.addGraphs(ctx, g.States); err != nil {
		return packed{}, err
	}
	table := gestureTable{numbers: map[string]int{}}
	for _, side := range g.sides() {
		var turns packedTurns
		var outcomes []byte
		for state := range g.States {
			t := g.turn(state, side)
			turns.Options = append(turns.Options, differences(state, t.Options))
			turns.Gestures = append(turns.Gestures, differences(0, table.add(t)))
			turns.Depths = append(turns.Depths, t.Depth)
			turns.Best = append(turns.Best, slices.Index(t.Options, t.Best))
			outcomes = append(outcomes, cmp.Or(t.Outcome, "?")[0])
		}
		turns.Outcomes = string(outcomes)
		p.Turns = append(p.Turns, turns)
	}
	p.Gestures = table.lists
	return p, nil
}

// differences returns each number minus the one before it. The first is taken from last.
func differences(last int, numbers []int) []int {
	steps := make([]int, len(numbers))
	for i, n := range numbers {
		steps[i] = n - last
		last = n
	}
	return steps
}

// addGraphs draws each diagram of the states once.
func (p *packed) addGraphs(ctx context.Context, states []State) error {
	numbers := map[*graph.Diagram]int{nil: -1}
	for _, s := range states {
		own := make([]int, len(s.Boards))
		for i, rows := range s.Boards {
			d := board.DiagramOf(s.Boards, s.Diagrams, i)
			if _, drawn := numbers[d]; !drawn {
				svg := ""
				if board.Drawable(d) {
					arranged, err := board.Arrange(ctx, d)
					if err != nil {
						return err
					}
					svg = drawing{arranged}.svg(rows[0])
				}
				numbers[d] = len(p.Graphs)
				p.Graphs = append(p.Graphs, svg)
			}
			own[i] = numbers[d]
		}
		p.GraphOf = append(p.GraphOf, own)
	}
	if len(p.Graphs) == 0 {
		p.GraphOf = nil
	}
	return nil
}

package play

import (
	"context"
	_ "embed"
	"fmt"
	"html"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/viz/internal/board"
	"hypergame/viz/internal/widget"
)

var (
	//go:embed play.js
	script string
	//go:embed play.css
	styles string
)

// HTML returns a self-contained fragment in which one plays g against the
// solver. Where scripts are off it shows the start and its options.
func HTML(ctx context.Context, g Game) (string, error) {
	if err := g.check(ctx); err != nil {
		return "", err
	}
	states, err := g.pack(ctx)
	if err != nil {
		return "", err
	}
	return g.page(ctx, states, "")
}

// page returns the fragment that starts with some states, and asks a service for any
// others. The service is "" if there are none.
func (g *Game) page(ctx context.Context, states packed, service string) (string, error) {
	data := pageData{
		Known: states, Service: service,
		Start: g.Start, First: g.First, Endless: g.Endless, Parity: g.Parity, Misere: g.Misere, Partizan: g.Partizan,
		Rules: g.rules(), Look: boardLook(), Styles: styles,
	}
	advice := "To play, " + widget.Advice
	if service != "" {
		data.Start = states.Numbers[g.Start]
		data.Rules += " " + needsKernel
		advice = needsKernel + " To play, choose Run All Cells."
	}
	page, err := widget.HTML(ctx, g.static(advice), script, data)
	if err != nil {
		return "", err
	}
	if err := checkBytes(len(page)); err != nil {
		return "", err
	}
	return page, nil
}

func checkBytes(size int) error {
	if size > maxBytes {
		return fmt.Errorf("%w: it takes %s, and the limit is %s", ErrTooLarge, job.Bytes(int64(size)), job.Bytes(maxBytes))
	}
	return nil
}

// pageData is the type Data of play.js.
type pageData struct {
	Known    packed
	Service  string
	Start    int
	First    Side
	Endless  Side
	Parity   bool
	Misere   bool
	Partizan bool
	Rules    string
	Look     look
	Styles   string
}

// packed is the type Packed of play.js: some states and their turns. Like is kept
// with like, and moves are differences, because that compresses several times better.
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
	Options  [][]int // each less the one before, and the first less the state; nil if they are not listed
	Gestures [][]int // for each option an index into packed.Gestures, less the one before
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
			outcomes = append(outcomes, (t.Outcome + "?")[0])
		}
		turns.Outcomes = string(outcomes)
		p.Turns = append(p.Turns, turns)
	}
	p.Gestures = table.lists
	return p, nil
}

// differences returns each number less the one before it, and the first less last.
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

func (g *Game) name(side Side) string {
	if !g.Partizan {
		return "the first player"
	}
	return [...]string{Left: "Left", Right: "Right"}[side]
}

func (g *Game) rules() string {
	stuck := "Whoever cannot move loses."
	endless := "Endless play is a draw."
	if g.Misere {
		stuck = "In misère play, whoever cannot move wins."
	}
	if g.Endless != Neither {
		endless = g.name(g.Endless) + " wins endless play."
	} else if g.Parity {
		endless = "Left wins endless play if the greatest priority that keeps coming back is even, and Right if it is odd."
	}
	return stuck + " " + endless
}

// static shows the start, with the solver's verdicts folded away, and some advice.
func (g *Game) static(advice string) string {
	const (
		listed = 40
		cell   = `<td style="text-align:left;padding:0.2em 0.8em">`
	)
	var b strings.Builder
	start := g.States[g.Start]
	if len(start.Boards) > 0 {
		b.WriteString(Boards(start.Boards, start.Diagrams...))
	}
	fmt.Fprintf(&b, `<div style="margin:0.4em 0">%s</div>`, code(start.Label))
	for _, side := range g.starters() {
		t := g.turn(g.Start, side)
		fmt.Fprintf(&b, `<details><summary>The options of %s (%s)</summary><table style="margin-left:0">`, g.name(side), job.Count(len(t.Options)))
		for _, to := range t.Options[:min(len(t.Options), listed)] {
			fmt.Fprintf(&b, "<tr>%s%s</td>%[1]s%[3]s</td></tr>", cell, code(g.States[to].Label), g.turn(to, side.other()).hint())
		}
		if len(t.Options) > listed {
			fmt.Fprintf(&b, "<tr>%sand %s more</td></tr>", cell, job.Count(len(t.Options)-listed))
		}
		b.WriteString("</table></details>")
	}
	fmt.Fprintf(&b, `<div style="margin:0.4em 0;color:#888888">%s %s</div>`, g.rules(), advice)
	return b.String()
}

func code(label string) string {
	const longest = 300
	if short := fmt.Sprintf("%.*s", longest, label); len(short) < len(label) {
		label = short + "…"
	}
	return `<span style="font-family:monospace;white-space:pre-wrap">` + html.EscapeString(strings.ToValidUTF8(label, "\uFFFD")) + "</span>"
}

// hint says what moving to the turn brings the mover, counting that move. It is ""
// for a turn that is not solved.
func (t *Turn) hint() string {
	verdict := Win
	switch t.Outcome {
	case "", Draw:
		return string(t.Outcome)
	case Win:
		verdict = Lose
	}
	if t.Depth < 0 {
		return fmt.Sprintf("%s by endless play", verdict)
	}
	return fmt.Sprintf("%s in %d", verdict, t.Depth+1)
}

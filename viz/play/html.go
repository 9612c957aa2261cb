package play

import (
	"context"
	_ "embed"
	"fmt"
	"html"
	"strings"

	"hypergame/games/job"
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
		Rules: g.rules(), Look: newBoardStyle(), Styles: styles,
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
	Look     boardStyle
	Styles   string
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

package play

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"hypergame/games/job"
	"hypergame/viz/internal/widget"
)

//go:embed scored.js
var scoredScript string

// A Scored is a solved game with scores and chance. Its states are numbered from 0, which
// is the start.
type Scored struct {
	States, Moves int // how many
	Discount      float64
	State         func(n int) ScoredState
}

// A ScoredState is the type State of scored.js.
type ScoredState struct {
	Label        string
	Owner        string    // "L", "R", "chance" or "end"
	Lower, Upper float64   // the value, which may depend on what endless play pays
	Options      []int     // states
	Amounts      []float64 // what each move pays, or its probability
	Best         int       // the index of the solver's move among the options
}

// scoredData is the type Data of scored.js.
type scoredData struct {
	Known    map[int]ScoredState
	Service  string
	Discount float64
	Rules    string
	Styles   string
}

// HTML returns a self-contained fragment in which one plays against the solver, and which
// throws the dice. The error wraps [ErrTooLarge] if a page cannot hold the game.
func (g Scored) HTML(ctx context.Context) (string, error) {
	if g.States > MaxStates || g.Moves > MaxMoves {
		return "", ErrTooLarge
	}
	known := make(map[int]ScoredState, g.States)
	meter := job.Start(ctx, "writing the board", "positions")
	text := 0
	for n := range g.States {
		known[n] = g.State(n)
		text += len(known[n].Label)
		if text > maxText {
			return "", ErrTooLarge
		}
		if err := meter.Step(1); err != nil {
			return "", err
		}
	}
	return g.page(ctx, known, "")
}

// LiveHTML returns a fragment that holds only the start. It asks a service for other states,
// as that of [LiveHTML] does, and should be brought what [Scored.Answer] gives.
func (g Scored) LiveHTML(ctx context.Context, service string) (string, error) {
	return g.page(ctx, g.around(0), service)
}

// Answer returns a state and its options, given the number of that state. Both are JSON.
func (g Scored) Answer(question []byte) ([]byte, error) {
	var asked struct{ State int }
	if err := json.Unmarshal(question, &asked); err != nil {
		return nil, fmt.Errorf("the board's question is malformed: %w", err)
	}
	if asked.State < 0 || asked.State >= g.States {
		return nil, fmt.Errorf("this board has no position number %d", asked.State)
	}
	answer, err := json.Marshal(g.around(asked.State))
	if err != nil {
		return nil, err
	}
	return answer, checkBytes(len(answer))
}

// around returns a state and its options, by their numbers.
func (g Scored) around(n int) map[int]ScoredState {
	known := map[int]ScoredState{n: g.State(n)}
	for _, option := range known[n].Options {
		known[option] = g.State(option)
	}
	return known
}

func (g Scored) page(ctx context.Context, known map[int]ScoredState, service string) (string, error) {
	data := scoredData{Known: known, Service: service, Discount: g.Discount, Styles: styles}
	data.Rules = "Left wants to be paid much, and Right wants to pay little."
	if g.Discount < 1 {
		data.Rules += fmt.Sprintf(" Each move discounts all that follows by the factor %.6g.", g.Discount)
	}
	advice := "To play, " + widget.Advice
	if service != "" {
		data.Rules += " " + needsKernel
		advice = "To play, choose Run All Cells."
	}
	var static strings.Builder
	fmt.Fprintf(&static, `<div style="margin:0.4em 0">%s</div>`, code(known[0].Label))
	fmt.Fprintf(&static, `<div style="margin:0.4em 0;color:#888888">%s %s</div>`, data.Rules, advice)
	page, err := widget.HTML(ctx, static.String(), scoredScript, data)
	if err != nil {
		return "", err
	}
	return page, checkBytes(len(page))
}

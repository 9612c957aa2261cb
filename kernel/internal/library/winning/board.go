package winning

import (
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"path/filepath"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/atomicfile"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
	"hypergame/viz/play"
)

// A boardValue is the result of play: a page on which to click through a game.
type boardValue struct {
	core.Unhashable
	name, html string
	still      string // the start as text, for front ends that drop the page

	states  int           // how many the page holds, if it embeds the whole game
	service *repl.Service // answers the page's questions, if it is live
}

var boardType = object.NewType("board")

func (*boardValue) Type() *object.Type { return boardType }

func (b *boardValue) String() string {
	if b.service != nil {
		return fmt.Sprintf("<a board to play %s on: it needs the running kernel, in JupyterLab>", b.name)
	}
	return fmt.Sprintf("<a board to play %s on: %s>", b.name, core.Plural(b.states, "position"))
}

func (b *boardValue) Display(context.Context) (*repl.Bundle, error) {
	data := map[string]string{"text/plain": b.String(), "text/html": repl.HTML(b.html, b.still)}
	return &repl.Bundle{Data: data, Service: b.service}, nil
}

func (b *boardValue) AttrNames() []string { return []string{"save"} }

func (b *boardValue) Attr(_ context.Context, name string) (object.Value, error) {
	if name == "save" {
		return core.Method("save(path)", "Writes the board as an `.html` page, if that can hold the whole game.", b.save), nil
	}
	return nil, nil
}

func (b *boardValue) save(_ context.Context, name bind.Path) error {
	path := string(name)
	if !strings.EqualFold(filepath.Ext(path), ".html") {
		return object.Errorf("ValueError", "want a path that ends in .html, got %q", path)
	}
	if b.service != nil {
		return object.Errorf("ValueError", "a saved page could not be played: the game is too large to embed in one, so its board needs "+
			"the running kernel. A page holds %s positions and %s moves", job.Count(play.MaxStates), job.Count(play.MaxMoves))
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>%s</title>\n%s\n", html.EscapeString(b.name), b.html)
		return err
	})
}

func makeBoard(ctx context.Context, g core.GameArg, o playOptions) (*boardValue, error) {
	return boardWith(ctx, g.Game, o, nil)
}

// boardWith returns a board that embeds the whole game if that fits, and otherwise a live board. A
// live board asks the oracle, or the session's analyzer if the oracle is nil.
func boardWith(ctx context.Context, g game.Game, o playOptions, oracle oracle) (*boardValue, error) {
	convention, err := o.play(g, false)
	if err != nil {
		return nil, err
	}
	m := match{start: g, convention: convention}
	m.blank = play.Game{
		Partizan: !g.Impartial() || convention.Fixed || convention.Parity != nil,
		Misere:   convention.Misere,
		Parity:   convention.Parity != nil,
	}
	if convention.Fixed {
		m.blank.Endless = sideOf(convention.Endless)
	}
	if m.blank.Partizan && o.First != nil {
		m.blank.First = sideOf(convention.First)
	}
	board, err := m.embeddedBoard(ctx)
	if errors.Is(err, play.ErrTooLarge) {
		return m.liveBoard(ctx, oracle)
	}
	return board, err
}

// A match is the arguments of play: the game and the conventions for it.
type match struct {
	start      game.Game
	convention analysis.Play
	blank      play.Game // the conventions in the form that a page has, with no states yet
}

// withMover returns the conventions with a given player to move.
func (m match) withMover(player graph.Player) analysis.Play {
	convention := m.convention
	convention.First = player
	return convention
}

func sideOf(player graph.Player) play.Side { return play.Left + play.Side(player) }

func playerOf(side play.Side) graph.Player { return graph.Player(side - play.Left) }

// firstMovers returns the players who may move first. Left stands for both in an impartial game.
func firstMovers(g play.Game) []graph.Player {
	switch {
	case !g.Partizan:
		return []graph.Player{graph.Left}
	case g.First == play.Neither:
		return []graph.Player{graph.Left, graph.Right}
	}
	return []graph.Player{playerOf(g.First)}
}

func turnOf(state *play.State, player graph.Player) *play.Turn {
	if player == graph.Right {
		return &state.Right
	}
	return &state.Left
}

// newBoard returns the value for a page whose first state is start. advice says how to play if the
// front end has dropped the page.
func (m match) newBoard(page string, start play.State, advice string) *boardValue {
	name := game.Brief(m.start, 80)
	still := strings.TrimPrefix(play.Text(start.Boards, start.Diagrams...)+"\n", "\n") + name
	if m.convention.Misere {
		still += ", in misère play"
	}
	return &boardValue{name: name, html: page, still: still + "\nTo play, " + advice}
}

// stateLabel writes a position as the user gave it, and any other game by its form.
func stateLabel(g game.Game) string {
	switch g := g.(type) {
	case game.Vertex:
		return g.Position().Label()
	case game.Ruled:
		if g.Embedded() == nil {
			return g.At.Label()
		}
	}
	return game.Brief(g, 200)
}

// priorityNote is what follows the label of a state under a parity condition.
func (m match) priorityNote(ctx context.Context, g game.Game) (string, error) {
	priority, err := m.convention.Parity.Priority(ctx, g)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf(" (priority %d)", priority), nil
}

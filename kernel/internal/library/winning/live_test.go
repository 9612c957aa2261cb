package winning_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
	"hypergame/kernel/internal/repl"
	"hypergame/viz/play"
)

// A liveBoard asks what the page of a large game would. The start is state 0.
type liveBoard struct {
	t       *testing.T
	service *repl.Service
}

type liveAnswer struct {
	Move int
	Next struct { // the state that the move leads to, and then its options
		Numbers []int
		Labels  []string
	}
	Outcomes string
}

func openLive(t *testing.T, code string) liveBoard {
	t.Helper()
	session := library.NewSession()
	t.Cleanup(session.Close)
	shown, err := session.Execute(t.Context(), repl.Cell{Name: "cell", Code: code}, new(celltest.Recorder))
	if err != nil || shown.Service == nil {
		t.Fatalf("%s gives no live board; %v", code, err)
	}
	return liveBoard{t, shown.Service}
}

func (b liveBoard) try(ask string, state int, side play.Side) (answer liveAnswer, err error) {
	question := fmt.Appendf(nil, `{"Ask": %q, "States": [%d], "Side": %d}`, ask, state, side)
	text, err := b.service.Answer(b.t.Context(), question, new(celltest.Recorder))
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(text, &answer)
	return answer, err
}

func (b liveBoard) ask(ask string, state int, side play.Side) liveAnswer {
	b.t.Helper()
	answer, err := b.try(ask, state, side)
	if err != nil {
		b.t.Fatal(err)
	}
	return answer
}

// By Bouton's theorem the solver must always leave a nim sum of 0, but in misère play an
// odd number of single sticks once no larger heap is left.
func TestLiveNimFollowsBouton(t *testing.T) {
	for _, misere := range []string{"False", "True"} {
		lost := func(label string) bool {
			var a, b, c int
			if _, err := fmt.Sscanf(label, "nim(%d, %d, %d)", &a, &b, &c); err != nil {
				t.Fatal(label, err)
			}
			if misere == "True" && max(a, b, c) <= 1 {
				return a^b^c == 1
			}
			return a^b^c == 0
		}
		b := openLive(t, "play(nim(200, 190, 180), misere="+misere+")")
		for state := 0; ; {
			answer := b.ask("move", state, play.Right)
			if answer.Move == play.NoMove {
				if misere == "False" {
					t.Error("the solver has lost")
				}
				break
			}
			next := answer.Next
			if !lost(next.Labels[0]) {
				t.Fatalf("with misere=%s the solver moves to %s", misere, next.Labels[0])
			}
			if len(next.Numbers) == 1 {
				break
			}
			state = next.Numbers[len(next.Numbers)/2]
			now, then := b.ask("outcomes", answer.Move, play.Left), b.ask("outcomes", state, play.Right)
			if now.Outcomes+then.Outcomes != "lw" {
				t.Fatalf("the hints at %s are %s and %s", next.Labels[0], now.Outcomes, then.Outcomes)
			}
		}
	}
}

// Either player can go from 0 to the loop at -1, where endless play decides. Whoever moves
// to 1 loses at once, in so many ways that the game is large.
func TestLiveEndlessPlay(t *testing.T) {
	const game = "G = ruleset(lambda n: [1, -1] if n == 0 else [-1] if n < 0 else range(2, 100002) if n == 1 else [])(0)\n"
	for endless, want := range map[string]string{`"draw"`: "dd", `"L"`: "wl", "lambda n: 3": "lw"} {
		b := openLive(t, game+"play(G, endless="+endless+")")
		got := b.ask("outcomes", 0, play.Left).Outcomes + b.ask("outcomes", 0, play.Right).Outcomes
		if got != want {
			t.Errorf("with endless=%s the outcomes are %s, want %s", endless, got, want)
		}
		if want[1] == 'l' {
			continue
		}
		loop := b.ask("move", 0, play.Right)
		if !strings.HasPrefix(loop.Next.Labels[0], "-1") || b.ask("move", loop.Move, play.Right).Move != loop.Move {
			t.Errorf("with endless=%s the solver moves to %s", endless, loop.Next.Labels[0])
		}
	}
}

func TestLiveBoardRefuses(t *testing.T) {
	b := openLive(t, `play(ruleset(lambda n: [-1, 1] if n == 0 else [1] if n < 0 else range(2, 100002) if n == 1 else fail("too far"))(0))`)
	if _, err := b.try("move", 1000, play.Left); err == nil || !strings.Contains(err.Error(), "no position number 1000") {
		t.Errorf("an unknown state gives %v", err)
	}
	if _, err := b.try("move", 0, play.Left); err == nil || !strings.Contains(err.Error(), "too far") {
		t.Errorf("a rule that fails gives %v", err)
	}
}

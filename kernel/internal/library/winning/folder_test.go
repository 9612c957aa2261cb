package winning_test

import (
	"strings"
	"testing"
)

// Pawns race on two files, and may step between them, so there are cycles within a stage.
const race = `
from dataclasses import dataclass
from enum import Enum

class Lane(Enum):
    A = 0
    B = 1

@dataclass(frozen=True)
class Race:
    mine: int
    yours: int
    lane: Lane

def moves(p):
    if p.yours == 0:
        return "win" if p.mine == 3 else "lose"
    steps = [Race(p.yours, p.mine - k, p.lane) for k in (1, 2 + p.lane.value) if k <= p.mine]
    return steps + [Race(p.yours, p.mine, Lane(1 - p.lane.value))] * (p.mine % 4 == 0)

R = ruleset(moves)
start = Race(12, 12, Lane.A)
def solved():
    return solve(R(start), folder="race", layer=lambda p: -p.mine - p.yours)
`

func wantOutput(t *testing.T, code string, want ...string) {
	t.Helper()
	got := inNewSession(t, code)
	for _, text := range want {
		if !strings.Contains(got, text) {
			t.Errorf("want %q from\n%s\ngot %s", text, code, got)
		}
	}
}

const agrees = `
def agrees(s, t):
    assert len(s) == len(t) and list(s.by_depth) == list(t.by_depth) and s.misere == t.misere
    assert set(s) == set(t) and set(s.lose) == set(t.lose) and len(s.draw) == len(t.draw)
    for p in t:
        assert (s[p], s.depth(p), s.move(p), p in s.win) == (t[p], t.depth(p), t.move(p), p in t.win), p
    print(verify(s).verdict)
`

func TestAFolderHoldsRecordsForAnyProcess(t *testing.T) {
	t.Chdir(t.TempDir())
	for range 2 { // the second session's classes have other labels
		wantOutput(t, race+agrees+`agrees(solved(), solve(R(start)))`, "winning\n")
	}
	wantOutput(t, race+`
s, t = read("race"), solve(R(start))
print(all(s[p] == t[p] and s.depth(p) == t.depth(p) for p in t), len(s) == len(t))
print(s[12, 12, "A"] == t[start], len([s[p] for p in s]) == len(t))
s.move(start)`, "True True\nTrue True\n", "this needs the rules")
}

func TestAFolderFindsWhatItLists(t *testing.T) {
	t.Chdir(t.TempDir())
	wantOutput(t, race+`
solve(ruleset(lambda p: [p - {x} for x in p])(frozenset([start, Race(1, 2, Lane.B)])), folder="sets")
s = read("sets")
print([p in s.win for p in s.win], sorted(dict(s).values()), frozenset([(3, 3, "A")]) in s)`, "[True, True] ['lose', 'lose', 'win', 'win'] False")
}

func TestDictOfASolutionHasItsOutcomes(t *testing.T) {
	wantOutput(t, `print(dict(solve(nim(1, 1))), dict(solve(subtraction([1]), box=2)))`,
		"{(1, 1): 'lose', (0, 1): 'win', (1, 0): 'win', (0, 0): 'lose'} {0: 'lose', 1: 'win'}")
}

func TestAFolderHoldsAnyKindOfGame(t *testing.T) {
	t.Chdir(t.TempDir())
	wantOutput(t, agrees+`
from collections import namedtuple
P = namedtuple("P", "n turn")
named = ruleset(lambda p: [P(p.n - k, not p.turn) for k in (1, 3, 4) if k <= p.n] + [P(p.n, int(p.turn))] * (p.n == 9))
agrees(solve(named(P(30, 0)), True, folder="named", layer=lambda p: (-p.n, p.turn)), solve(named(P(30, 0)), True))

board = domineering(3, 3)
agrees(solve(board, folder="board"), solve(turns(board)))

twins = ruleset(lambda p: [(p[0], k) for k in range(p[1])] + [(k, p[1]) for k in range(p[0])], canonical=lambda p: tuple(sorted(p)))
s = solve(twins(6, 4), folder="twins", layer=lambda p: -sum(p))
agrees(s, solve(twins(6, 4)))
print(s[4, 1], (9, 9) in s, s.play((2, 3)))
plot_grid(s), plot_convergence(s)`, strings.Repeat("winning\n", 3)+"win False <a board to play")
}

func TestWhatAFolderRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	const take = "R = ruleset(lambda n: [n - k for k in (1, 2) if k <= n])\n"
	wantOutput(t, take+`print(solve(R(9), folder="f")[9])`, "lose")
	for code, want := range map[string]string{
		`solve(R(8), folder="f")`:                                          "other rules, another start or other layers",
		`solve(R(9), folder="f", misere=True)`:                             "holds a game in normal play",
		`solve(R(9), layer=abs)`:                                           "give a folder",
		`solve(R(9), folder="a", layer=lambda n: n)`:                       "goes from the layer 9 to 7",
		`solve(R(9), folder="b", layer=lambda n: 1 / n)`:                   "want a layer",
		`solve(R(9), folder="c", layer=lambda n: 0 // n)   `:               "ZeroDivisionError",
		`solve(R(9) + R(3), folder="d")`:                                   "a game of one ruleset",
		`solve(ruleset(lambda n: [star(2)])(1), folder="e")`:               "a game among their options",
		`solve(R(9), folder="f").graph`:                                    "a folder stores none",
		`solve(R(9), folder="f")[10]`:                                      "10 is not a position of this folder",
		`solve(R, box=5, folder="g")`:                                      "not both",
		`solve(R(9), folder="")`:                                           "folder: want a name",
		`outcome(R(9), folder="")`:                                         "folder: want a name",
		`solve(domineering(2, 2), folder="h")[domineering(2, 2).position]`: "its positions are pairs",
	} {
		wantOutput(t, take+code, want)
	}
	wantOutput(t, `read("a")`, "not yet solved") // as the failed solve has left it
}

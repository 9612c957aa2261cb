package play

import (
	"encoding/binary"
	"slices"
	"strings"

	"hypergame/viz/internal/board"
)

// A Gesture is the clicks that make a move.
//
// The page plays a move once all the clicks of a gesture are made, unless they are
// also, or also begin, a gesture for another move. Then it narrows the list of
// options to those that fit, and waits.
type Gesture struct {
	Option   int   // an index into the turn's Options
	Board    int   // an index into the state's Boards
	Places   []int // that board's runes, counted from 0, row by row
	AnyOrder bool  // whether the places may be clicked in any order
}

// packedGesture is the type Gesture of play.js.
type packedGesture struct {
	Board    int
	Places   []int
	AnyOrder bool
}

// A gestureTable numbers the distinct lists of gestures that options have. A game
// has few of them, however many moves it has, which keeps the page small.
type gestureTable struct {
	lists   [][]packedGesture
	numbers map[string]int
}

// add returns the number of the list of each option of a turn.
func (table *gestureTable) add(t *Turn) []int {
	lists := make([][]packedGesture, len(t.Options))
	for _, g := range t.Gestures {
		lists[g.Option] = append(lists[g.Option], packedGesture{g.Board, g.Places, g.AnyOrder})
	}
	numbers := make([]int, len(lists))
	for i, list := range lists {
		key := listKey(list)
		number, known := table.numbers[key]
		if !known {
			number = len(table.lists)
			table.numbers[key] = number
			table.lists = append(table.lists, list)
		}
		numbers[i] = number
	}
	return numbers
}

func listKey(list []packedGesture) string {
	var key []byte
	for _, g := range list {
		order := byte(0)
		if g.AnyOrder {
			order = 1
		}
		key = append(key, order)
		key = binary.AppendUvarint(key, uint64(g.Board))
		key = binary.AppendUvarint(key, uint64(len(g.Places)))
		for _, place := range g.Places {
			key = binary.AppendUvarint(key, uint64(place))
		}
	}
	return string(key)
}

// howToClick joins the game's instructions and the legends of its diagrams.
func (g *Game) howToClick() string {
	sentences := slices.Clone(g.HowToClick)
	start := g.States[g.Start]
	for i := range start.Boards {
		d := board.DiagramOf(start.Boards, start.Diagrams, i)
		if d != nil && g.Partizan && !slices.Contains(sentences, legend(d)) {
			sentences = append(sentences, legend(d))
		}
	}
	return strings.Join(sentences, " ")
}

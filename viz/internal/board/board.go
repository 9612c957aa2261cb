// Package board reads the boards of games, for the figures and the pages that draw them.
//
// A board is a list of rows. In a row '.' is an empty square and '#' a filled one, 'x' and
// 't' are Left's pieces, 'o' and 'f' are Right's, '─' is a line, and any other character
// stands for itself. A row of nothing but '|', or an empty row, is a heap. The board of a
// game on a graph is one row of letters, as [graph.Diagram] describes.
package board

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"hypergame/games/graph"
)

// Limits on what is drawn.
const (
	MaxSticks  = 40   // of one heap; the rest are only counted
	MaxSquares = 2500 // of all the boards of a sum
	MaxDiagram = 300  // vertices and edges of one graph
)

// IsHeap reports whether a row is a heap, with a stick for each byte.
func IsHeap(row string) bool { return strings.Trim(row, "|") == "" }

// HeapCount returns the text that follows the sticks of a heap.
func HeapCount(size int) string {
	if size > MaxSticks {
		return fmt.Sprint("… ", size)
	}
	return fmt.Sprint(" ", size)
}

// Squares counts the squares and sticks that a drawing of some boards would show.
func Squares(boards [][]string) (n int) {
	for _, rows := range boards {
		for _, row := range rows {
			if IsHeap(row) {
				n += 1 + min(len(row), MaxSticks)
			} else {
				n += utf8.RuneCountInString(row)
			}
		}
	}
	return max(n, len(boards))
}

// DiagramOf returns the diagram of the i-th of some boards, or nil if it has none or the
// board is not a row of letters that fits it.
func DiagramOf(boards [][]string, diagrams []*graph.Diagram, i int) *graph.Diagram {
	if i >= len(diagrams) || diagrams[i] == nil || len(boards[i]) != 1 {
		return nil
	}
	d, letters := diagrams[i], boards[i][0]
	places := len(d.Labels)
	if d.Grounded {
		places = len(d.Edges)
	}
	if len(letters) != places || strings.Trim(letters, ".xo#") != "" {
		return nil
	}
	return d
}

// Drawable reports whether a diagram is within [MaxDiagram].
func Drawable(d *graph.Diagram) bool { return len(d.Labels)+len(d.Edges) <= MaxDiagram }

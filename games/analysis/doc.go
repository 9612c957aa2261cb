// Package analysis answers questions about any [game.Game]: who wins, how, and what the game is
// worth. It picks the algorithm and owns the caches. Start with the methods of [Analyzer].
//
// # Parts
//
// A game is opened into its summands (sum.go), and each of those is classified once as a kind of
// part: a value, a node of a graph, a position of a ruleset, and so on (part.go, position.go,
// shortcuts.go). A part has up to four values, each of which adds up over a sum:
//
//   - its nim value, if it is impartial (nim.go);
//   - its canonical form, if it is short, which means that every play ends (canonical.go);
//   - its onside and offside, if it is loopy (sides.go);
//   - its misère form, if it is impartial and short (misere.go).
//
// Each kind computes the values that it has a shortcut for. The others come from a [graph.Fold]
// over the part's options (terms.go).
//
// # Outcomes
//
// A question about an outcome goes to the first row of a table of theorems that settles it
// (theorem.go). So an impartial sum is answered by nim values, and a short one by canonical
// forms. The last row searches breadth first, ever further, so an infinite game is answered
// exactly when a finite part of it settles the matter (breadthfirst.go).
//
// The rows work in rounds, under a limit on positions that grows fourfold each round. Between
// rounds a depth-first search gets a turn (race.go, depthfirst.go). All of them are exact, so
// whichever finishes first answers. Nothing is ever concluded from a search that was cut off.
//
// # Moves
//
// Different methods may choose different winning moves, and the same question must always get
// the same one. So the method that chooses a move is picked by counting positions, never by the
// clock or by what happens to be cached (move.go, movemethod.go, movelarge.go).
//
// # Hints
//
// The author of a ruleset may give a symmetry, or the parts of a position. These are hints,
// which can be wrong. A [HintCheck] compares answers with and without them on small positions,
// and a question is refused once a hint that it needs has failed (hints.go, hintcheck.go).
package analysis

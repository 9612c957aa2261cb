package celltest

import (
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/repl"
)

// Show is a cell that defines show(x): a text of x that is the same in CPython,
// whose order of a set differs from a cell's.
const Show = `
def show(x):
    if isinstance(x, str):
        return "<" + x + ">"
    if isinstance(x, dict):
        return "{" + ", ".join([show(k) + ": " + show(x[k]) for k in x]) + "}"
    if isinstance(x, (set, frozenset)):
        return type(x).__name__ + "(" + ", ".join(sorted([show(y) for y in x])) + ")"
    if isinstance(x, (list, tuple)):
        return type(x).__name__ + "(" + ", ".join([show(y) for y in x]) + ")"
    return repr(x)
`

// Shown runs a cell in a session that has run [Show]. It returns show of its value,
// or else the name and the message of its error.
func Shown(t testing.TB, s *cell.Session, code string) (text, message string) {
	Run(t, s, "_ = None")
	if _, failure := execute(t, s, repl.Cell{Name: "test", Code: code}); failure != nil {
		return failure.Name, failure.Message
	}
	var front Recorder
	if _, err := s.Execute(t.Context(), repl.Cell{Code: "print(show(_))"}, &front); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(front.Printed, "\n"), ""
}

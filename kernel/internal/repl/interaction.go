package repl

import (
	"context"
	"math"
	"strconv"
)

// A LiveFrontend can keep controls on show after their cell has ended.
type LiveFrontend interface {
	// Interact makes the first call, shows its output under the controls, and returns
	// its error. Later calls come between those of the [Interpreter].
	Interact(ctx context.Context, i Interaction) error
}

// An Interaction is a function, with a control for each of its arguments.
type Interaction struct {
	Controls []Control

	// Call shows the result for the controls' present values on front. It fails,
	// and returns on an interrupt, as [Interpreter.Execute] does.
	Call func(ctx context.Context, controls []Control, front Frontend) error
}

// A Control lets the user choose a value.
type Control struct {
	Name string
	Kind ControlKind

	Number float64 // a slider's value, a menu's index, or 1 for a ticked box
	Text   string  // of a text field

	Min, Max, Step float64  // of a slider
	Options        []string // of a menu
}

// Decimals returns the number of decimal places in a slider's values. For floats that gives 13
// significant digits to the end of the range that is further from zero.
func (c Control) Decimals() int {
	if c.Kind == IntSlider {
		return 0
	}
	return max(13-int(math.Ceil(math.Log10(max(-c.Min, c.Max)))), 0)
}

// Round returns x within a slider's range, and without the error of adding up steps,
// as in 2.3000000000000003.
func (c Control) Round(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', c.Decimals(), 64), 64)
	if x == 0 {
		x = 0 // and not -0
	}
	return min(max(x, c.Min), c.Max)
}

// A ControlKind is the form of a control.
type ControlKind uint8

// The kinds.
const (
	IntSlider ControlKind = iota
	FloatSlider
	Menu
	MenuSlider // a menu that looks like a slider
	Checkbox
	TextField
)

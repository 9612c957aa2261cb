package jupyter

import (
	"fmt"
	"math"

	"hypergame/kernel/internal/repl"
)

// This file maps a [repl.Control] to and from the state of a widget.

// widgetModel returns ipywidgets' name for a control, and the part of its state that is fixed.
func widgetModel(c repl.Control) (name string, state object) {
	switch c.Kind {
	case repl.IntSlider:
		return "IntSlider", object{"min": c.Min, "max": c.Max, "step": c.Step}
	case repl.FloatSlider:
		return "FloatSlider", object{"min": c.Min, "max": c.Max, "step": c.Step, "readout_format": fmt.Sprintf(".%d~f", c.Decimals())}
	case repl.MenuSlider:
		return "SelectionSlider", object{"_options_labels": c.Options}
	case repl.Menu:
		return "Dropdown", object{"_options_labels": c.Options}
	case repl.Checkbox:
		return "Checkbox", object{"indent": false}
	}
	return "Text", object{"continuous_update": false}
}

// valueState returns the part of a widget's state that holds a control's value.
func valueState(c repl.Control) object {
	switch c.Kind {
	case repl.Menu, repl.MenuSlider:
		return object{"index": c.Number}
	case repl.Checkbox:
		return object{"value": c.Number != 0}
	case repl.TextField:
		return object{"value": c.Text}
	}
	return object{"value": c.Number}
}

// withValue returns c with the value in a widget's state. It ignores a value of the wrong type, and
// keeps a number within the control's range.
func withValue(c repl.Control, state object) repl.Control {
	switch value := state["value"].(type) {
	case string:
		if c.Kind == repl.TextField {
			c.Text = value
		}
	case bool:
		if c.Kind == repl.Checkbox {
			c.Number = 0
			if value {
				c.Number = 1
			}
		}
	case float64:
		if c.Kind == repl.IntSlider || c.Kind == repl.FloatSlider {
			c.Number = c.Round(value)
		}
	}
	if index, ok := state["index"].(float64); ok && index >= 0 && index < float64(len(c.Options)) {
		c.Number = math.Floor(index)
	}
	return c
}

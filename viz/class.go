package viz

import (
	"fmt"
	"image/color"
)

// A Class is what a colour says of a position.
type Class uint8

// The classes. Outcomes are for the player about to move.
const (
	None Class = iota
	Win
	Lose
	Draw
	Marked      // a predicate holds, or a value is known
	NewlyMarked // the same, since this frame
	classes
)

// String returns the class's name in a legend.
func (c Class) String() string {
	if c >= classes {
		return fmt.Sprintf("Class(%d)", uint8(c))
	}
	return [...]string{"none", "win", "lose", "draw", "marked", "newly marked"}[c]
}

func (c Class) check() error {
	if c >= classes {
		return fmt.Errorf("%v is not a class", c)
	}
	return nil
}

func (c Class) color() color.RGBA {
	return [...]color.RGBA{white, blue, orange, mist, mix(white, green, 0.38), mix(green, ink, 0.3)}[c]
}

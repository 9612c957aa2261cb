package viz

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"hypergame/viz/internal/sheet"
)

// dollars matches an escaped dollar sign, a formula in double or single ones, or a stray one.
var dollars = regexp.MustCompile(`(?s)\\\$|\$\$(?:\\.|[^\\$])+\$\$|\$(?:\\.|[^\\$])+\$|\$`)

// Math returns a text in which what stood between dollar signs will be typeset. It
// serves as any title, label or name, also with other text around it.
//
// A formula is written as in LaTeX. It may hold Greek letters, the usual symbols of
// LaTeX and amssymb, sub- and superscripts, \frac, \binom, \sqrt, accents such as
// \tilde, alphabets such as \mathbb, \bmod, \operatorname and \text. An unknown
// command is an error. Outside a formula, \$ is a dollar sign.
func Math(text string) (label string, err error) {
	label = dollars.ReplaceAllStringFunc(text, func(match string) string {
		switch {
		case err != nil || match == `\$`:
			return "$"
		case match == "$":
			err = errors.New(`a formula lacks its closing $; for a dollar sign, write \$`)
			return ""
		}
		// A formula stands between one dollar sign on each side, or two.
		fence := len(match) - len(strings.TrimLeft(match, "$"))
		formula, cause := sheet.Formula(match[fence : len(match)-fence])
		if cause != nil {
			err = fmt.Errorf("cannot typeset %.80s: %w", match, cause)
		}
		return formula
	})
	if err != nil {
		return "", err
	}
	return label, nil
}

package tablefile

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// marks are a set of decimal marks. Under a point, "1,234" is an int, and under a comma a float.
type marks uint8

const (
	point marks = 1 << iota
	comma
)

// single returns m if it is one mark, and otherwise none.
func (m marks) single() marks { return m % (point | comma) }

func numeralPattern(decimal, thousands string) *regexp.Regexp {
	whole := `(\d+|[1-9]\d{0,2}((` + thousands + `\d{3})+|([ '’\x{a0}\x{202f}\x{2009}]\d{3})+))`
	return regexp.MustCompile(`^[-+−]?(` + whole + `(` + decimal + `\d+)?|` + decimal + `\d+)([eE][-+]?\d+)?$`)
}

var numerals = map[marks]*regexp.Regexp{point: numeralPattern(`\.`, `,`), comma: numeralPattern(`,`, `\.`)}

// marksOf returns the marks under which a text is a number.
func marksOf(text string) (m marks) {
	if isDigits(text) {
		return point | comma
	}
	for mark, pattern := range numerals {
		if pattern.MatchString(text) {
			m |= mark
		}
	}
	return m
}

func isDigits(text string) bool       { return text != "" && strings.Trim(text, "0123456789") == "" }
func isNumeral(text string) bool      { return marksOf(text) != 0 }
func isCommaNumeral(text string) bool { return strings.Contains(text, ",") && isNumeral(text) }

// parseNumber returns the value of a numeral under one mark. One that is too large stays a string.
func parseNumber(numeral string, mark marks) object.Value {
	const maxDigits = object.MaxIntBits / 4
	if len(numeral) > maxDigits {
		return object.String(numeral)
	}
	plain := strings.Map(func(c rune) rune {
		switch {
		case c == '−':
			return '-'
		case c == '.' && mark == point, c == ',' && mark == comma:
			return '.'
		case strings.ContainsRune("0123456789+-eE", c):
			return c
		}
		return -1
	}, numeral)
	if n, ok := new(big.Int).SetString(plain, 10); ok {
		return object.MakeBigInt(n)
	}
	if f, err := strconv.ParseFloat(plain, 64); err == nil {
		return object.Float(f)
	}
	return object.String(numeral)
}

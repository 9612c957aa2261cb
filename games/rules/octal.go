package rules

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"hypergame/games/rules/internal/heaps"
)

const (
	digits    = "0123456789ABCDEF"
	maxDigits = 1000
)

// Octal returns the game with a code such as "0.77", ".77", "4.3", "4" or "0.3F".
//
// The k-th digit after the point, of at most 1,000, says what may be left when
// k counters are taken from a heap. It is the sum of 1 for nothing, 2 for one
// heap, 4 for two and 8 for three, in hexadecimal. A 4 before the point lets a
// heap be split with nothing taken.
func Octal(code string) (*Heap, error) {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(code), ".")
	if err := checkCode(whole, fraction); err != nil {
		return nil, fmt.Errorf("the octal code %q %w", shorten(code), err)
	}
	whole = cmp.Or(whole, "0")
	fraction = strings.ToUpper(strings.TrimRight(fraction, "0"))
	var rule heaps.Rule
	for count, digit := range whole + fraction {
		if digit != '0' {
			rule.Takes = append(rule.Takes, heaps.Take{Count: count, Digit: heaps.Digit(strings.IndexRune(digits, digit))})
		}
	}
	return newHeap(fmt.Sprintf("octal(%q)", strings.TrimSuffix(whole+"."+fraction, ".")), rule), nil
}

func checkCode(whole, fraction string) error {
	for _, r := range whole + fraction {
		if r == '.' {
			return errors.New("has more than one point")
		}
		if !strings.ContainsRune(digits+"abcdef", r) {
			return fmt.Errorf("has %q, which is not a digit from 0 to 9 or A to F", r)
		}
	}
	switch {
	case whole+fraction == "":
		return errors.New(`has no digits; a code looks like "0.77"`)
	case whole != "" && whole != "0" && whole != "4":
		return errors.New(`must have 0 or 4 before the point, as in "0.77" or "4.3"`)
	case len(fraction) > maxDigits:
		return fmt.Errorf("has more than %d digits after the point", maxDigits)
	}
	return nil
}

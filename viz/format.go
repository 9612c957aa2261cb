package viz

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"hypergame/games/job"
	"hypergame/viz/internal/sheet"
)

// formatFixed writes v to the given decimal places, with commas between the thousands.
func formatFixed(v float64, places int) string {
	digits, decimals, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'f', places, 64), ".")
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		digits = job.Count(n)
	}
	if v < 0 {
		digits = "−" + digits
	}
	return strings.TrimSuffix(digits+"."+decimals, ".")
}

// formatScientific writes m × 10ᵉ.
func formatScientific(m float64, places, e int) string {
	power := "10" + strings.Map(func(r rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", r)]
	}, strconv.Itoa(e))
	if digits := formatFixed(m, places); digits != "1" {
		return digits + "×" + power
	}
	return power
}

// formatNumber writes a single value: in full if it is whole, else to three digits.
func formatNumber(v float64) string {
	size := math.Abs(v)
	switch {
	case size >= 1e15 || size != 0 && size < 1e-3:
		e := int(math.Floor(math.Log2(size) / math.Log2(10)))
		return formatScientific(v/math.Pow10(max(e, -323)), 1, e)
	case v == math.Floor(v) || size >= 100:
		return formatFixed(v, 0)
	}
	return strings.Replace(strconv.FormatFloat(v, 'g', 3, 64), "-", "−", 1)
}

// formatFraction writes a value with a small denominator as games are written.
func formatFraction(v float64) string {
	r := new(big.Rat).SetFloat64(v)
	if r.Denom().BitLen() > 21 || math.Abs(v) >= 1e15 {
		return formatNumber(v)
	}
	return strings.Replace(r.RatString(), "-", "−", 1)
}

// count writes a number with its noun, as in "1 point" or "1,200 points".
func count(n int, noun string) string {
	if n != 1 && !strings.HasSuffix(noun, "s") {
		noun += "s"
	}
	return job.Count(n) + " " + noun
}

// typesetFraction is [formatFraction] as a formula, to match the name of a game beside it.
func typesetFraction(v float64) string {
	plain := formatFraction(v)
	over, under, isFraction := strings.Cut(strings.TrimPrefix(plain, "−"), "/")
	if !isFraction {
		return plain
	}
	source := `\frac{` + over + "}{" + under + "}"
	if v < 0 {
		source = "-" + source
	}
	formula, _ := sheet.Formula(source) // which has only digits
	return formula
}

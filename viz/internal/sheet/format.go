package sheet

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
)

// decimal writes x to two places and never with an exponent, which TeX and PDF
// cannot read. It is most of the cost of a slider, and so avoids FormatFloat.
func decimal[F ~float64](x F) string {
	if !(math.Abs(float64(x)) < 1e15) {
		return strconv.FormatFloat(float64(x), 'f', 0, 64)
	}
	b := make([]byte, 0, 24)
	n := int64(math.Round(float64(x) * 100))
	if n < 0 {
		b = append(b, '-')
		n = -n
	}
	b = strconv.AppendInt(b, n/100, 10)
	if n%100 != 0 {
		b = append(b, '.', '0'+byte(n/10%10))
	}
	if n%10 != 0 {
		b = append(b, '0'+byte(n%10))
	}
	return string(b)
}

func hex(c color.RGBA) string { return fmt.Sprintf("%02X%02X%02X", c.R, c.G, c.B) }

// pattern joins the lengths of the shape's dashes and gaps.
func (m shape) pattern(separator string) string {
	var lengths []string
	for _, d := range m.dash {
		lengths = append(lengths, decimal(d))
	}
	return strings.Join(lengths, separator)
}

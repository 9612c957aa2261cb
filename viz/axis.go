package viz

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// An axis maps values to shares of its length, and chooses ticks.
type axis struct {
	label     string
	min, max  float64
	low, high float64 // the shares left free below min and above max
	log       bool
	flip      bool // values grow leftwards or downwards
	whole     bool // the values are whole, so the ticks must be
	dyadic    bool // ticks are fractions such as 3/4
	infinity  bool // +Inf has a place of its own, past the rest
	shared    bool // the panel to the left has the same axis, and carries the labels
	upright   bool // tick labels are turned on end

	name  func(i int) string // if set, the labels of whole ticks
	every bool               // tick every whole value, whatever the room
}

// newAxis returns an axis that holds no value yet.
func newAxis(label string, log bool) axis {
	return axis{label: label, log: log, min: math.Inf(1), max: math.Inf(-1), low: 0.025, high: 0.025, whole: true}
}

// cellAxis returns an axis for n cells in a row, centred on whole values.
func cellAxis(label string, first, n int) axis {
	return axis{label: label, min: float64(first) - 0.5, max: float64(first) + float64(n) - 0.5, whole: true}
}

// shows reports whether the axis can have a place for v.
func (a *axis) shows(v float64) bool {
	return math.Abs(v) <= math.MaxFloat64 && (v > 0 || !a.log) || a.infinity && math.IsInf(v, 1)
}

// include widens the axis to a value that it shows.
func (a *axis) include(v float64) {
	if !math.IsInf(v, 1) {
		a.min, a.max, a.whole = min(a.min, v), max(a.max, v), a.whole && v == math.Floor(v)
	}
}

// settle gives some width to a range that has none, or too little to divide.
func (a *axis) settle() {
	size := max(math.Abs(a.min), math.Abs(a.max))
	switch {
	case a.min > a.max && a.log:
		a.min, a.max = 1, 10
	case a.min > a.max:
		a.min, a.max = 0, 1
	case a.log && math.Log(a.max)-math.Log(a.min) < 1e-9:
		a.min, a.max = max(a.min/2, math.SmallestNonzeroFloat64), min(a.max*2, math.MaxFloat64)
	case !a.log && a.max-a.min <= max(size*1e-15, 1e-300):
		spread := size / 10
		if size < 1e-290 || a.whole && size < 1e15 {
			spread = 1
		}
		a.min, a.max = max(a.min-spread, -math.MaxFloat64), min(a.max+spread, math.MaxFloat64)
	}
}

// scaled halves linear values, so that no difference overflows.
func (a *axis) scaled(v float64) float64 {
	if a.log {
		return math.Log2(v)
	}
	return v / 2
}

const infinityRoom = 0.12 // the share of an axis that +Inf takes

// mapping returns the function from a value to its share of the axis.
func (a *axis) mapping() func(v float64) float64 {
	lo, span, room := a.scaled(a.min), a.scaled(a.max)-a.scaled(a.min), 1-a.low-a.high
	if a.infinity {
		room -= infinityRoom
	}
	return func(v float64) float64 {
		t := a.low + (a.scaled(v)-lo)/span*room
		if math.IsInf(v, 1) {
			t = 1 - infinityRoom/3
		}
		if a.flip {
			return 1 - t
		}
		return t
	}
}

// reach returns the values at the ends of the axis, free shares included.
func (a *axis) reach() (lo, hi float64) {
	span := (a.scaled(a.max) - a.scaled(a.min)) / (1 - a.low - a.high)
	if a.log {
		return max(a.min/math.Exp2(span*a.low), math.SmallestNonzeroFloat64), min(a.max*math.Exp2(span*a.high), math.MaxFloat64)
	}
	return max(a.min-span*(2*a.low), -math.MaxFloat64), min(a.max+span*(2*a.high), math.MaxFloat64)
}

// ticks returns the finest round ticks whose labels have room on an axis of the
// given length.
func (a *axis) ticks(length vg.Length, horizontal bool) (ticks []plot.Tick) {
	share := a.mapping()
	fits := func(ticks []plot.Tick) bool {
		var last *plot.Tick
		for _, t := range ticks {
			if t.IsMinor() {
				continue
			}
			need := vg.Length(17)
			if last != nil && horizontal {
				need = (smallFont.Width(last.Label)+smallFont.Width(t.Label))/2 + 12
				if !a.whole || math.Abs(t.Value-last.Value) > 1 {
					need += 12
				}
			} else if a.name != nil {
				need = smallFont.Size
			}
			if last != nil && !a.every && length*vg.Length(math.Abs(share(t.Value)-share(last.Value))) < need {
				return false
			}
			last = &t
		}
		return true
	}
	if a.log {
		ticks = a.logTicks(fits)
	}
	if ticks == nil {
		most := float64(length) / 27
		if a.name != nil && a.max-a.min <= 100 || a.whole && a.max-a.min <= 16 {
			most = float64(length) / 8
		}
		ticks = a.linearTicks(max(most, 4), fits)
	}
	if a.infinity {
		ticks = append(ticks, plot.Tick{Value: math.Inf(1), Label: "∞"})
	}
	return ticks
}

// linearTicks tries ever larger steps, from one that gives about most ticks.
func (a *axis) linearTicks(most float64, fits func([]plot.Tick) bool) []plot.Tick {
	lo, hi := a.reach()
	least := max(hi/most-lo/most, max(math.Abs(lo), math.Abs(hi))*1e-15, 1e-305)
	if a.every || a.whole && least < 1 {
		least = 1
	}
	stepAt := func(k int) float64 {
		decade := int(math.Floor(float64(k) / 3))
		return [...]float64{1, 2, 5}[k-3*decade] * math.Pow10(decade)
	}
	k := 3 * int(math.Floor(math.Log10(least)))
	if a.dyadic {
		stepAt, k = func(k int) float64 { return math.Ldexp(1, k) }, math.Ilogb(least)
	}
	var finer []plot.Tick
	for ; ; k++ {
		step := stepAt(k)
		if step < least {
			continue
		}
		var ticks []plot.Tick
		for i := math.Ceil(lo/step - 1e-9); i <= hi/step+1e-9 && math.Abs(i*step) <= math.MaxFloat64; i++ {
			ticks = append(ticks, plot.Tick{Value: min(max(i*step, lo), hi), Label: a.format(i*step, step)})
		}
		if len(ticks) == 0 {
			return finer[:min(1, len(finer))]
		}
		if fits(ticks) {
			return ticks
		}
		finer = ticks
	}
}

// logTicks returns nil if the range is too narrow for powers of ten.
func (a *axis) logTicks(fits func([]plot.Tick) bool) []plot.Tick {
	lo, hi := a.reach()
	if hi < 8*lo {
		return nil
	}
	first, last := int(math.Floor(math.Log2(lo)/math.Log2(10))), int(math.Ceil(math.Log10(hi)))
	for stride := 0; ; stride++ { // 0 labels 2 and 5 as well
		var ticks []plot.Tick
		for e := first; e <= last; e++ {
			for m := 1; m == 1 || m < 10 && last-first <= 9; m++ {
				t := plot.Tick{Value: float64(m) * math.Pow10(e)}
				if t.Value < lo || t.Value > hi || a.whole && e < 0 {
					continue
				}
				if m == 1 && e%max(stride, 1) == 0 || stride == 0 && (m == 2 || m == 5) && hi < 200*lo {
					if t.Label = scientific(float64(m), 0, e); lo > 1e-4 && hi < 1e6 {
						t.Label = fixed(t.Value, max(0, -e))
					}
				}
				ticks = append(ticks, t)
			}
		}
		if fits(ticks) {
			return ticks
		}
	}
}

// format writes a multiple of step with just the digits that tell it from the next.
func (a *axis) format(v, step float64) string {
	size := max(math.Abs(a.min), math.Abs(a.max))
	unit := int(math.Floor(math.Log10(step) + 1e-9))
	switch {
	case a.name != nil:
		return a.name(int(v))
	case a.dyadic:
		return fraction(v)
	case v == 0:
		return "0"
	case size >= 1e7 && step >= 1e6 || size > 1e15 || size < 1e-4:
		e := int(math.Floor(math.Log10(math.Abs(v)) + 1e-15))
		return scientific(v/math.Pow10(e), max(0, e-unit), e)
	}
	return fixed(v, max(0, -unit))
}

// fixed writes v to the given decimal places, with commas between the thousands.
func fixed(v float64, places int) string {
	digits, decimals, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'f', places, 64), ".")
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		digits = job.Count(n)
	}
	if v < 0 {
		digits = "−" + digits
	}
	return strings.TrimSuffix(digits+"."+decimals, ".")
}

// scientific writes m × 10ᵉ.
func scientific(m float64, places, e int) string {
	power := "10" + strings.Map(func(r rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", r)]
	}, strconv.Itoa(e))
	if digits := fixed(m, places); digits != "1" {
		return digits + "×" + power
	}
	return power
}

// number writes a single value: in full if it is whole, else to three digits.
func number(v float64) string {
	switch size := math.Abs(v); {
	case size >= 1e15 || size != 0 && size < 1e-3:
		e := int(math.Floor(math.Log2(size) / math.Log2(10)))
		return scientific(v/math.Pow10(max(e, -323)), 1, e)
	case v == math.Floor(v) || size >= 100:
		return fixed(v, 0)
	}
	return strings.Replace(strconv.FormatFloat(v, 'g', 3, 64), "-", "−", 1)
}

// fraction writes a value with a small denominator as games are written.
func fraction(v float64) string {
	r := new(big.Rat).SetFloat64(v)
	if r.Denom().BitLen() > 21 || math.Abs(v) >= 1e15 {
		return number(v)
	}
	return strings.Replace(r.RatString(), "-", "−", 1)
}

package viz

import (
	"iter"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// ticks returns the finest round ticks whose labels have room on an axis of the
// given length. gonum's own know nothing of the length, nor of whole numbers.
func (a *axis) ticks(length vg.Length, horizontal bool) (ticks []plot.Tick) {
	// fits reports whether the labels are apart, by some share of what looks best.
	fits := func(ticks []plot.Tick, ease vg.Length) bool {
		ticks = labelled(ticks)
		for i := 1; i < len(ticks) && !a.every; i++ {
			t, last := ticks[i], ticks[i-1]
			need := smallFont.Size + 8*ease
			if horizontal {
				need = (smallFont.Width(last.Label)+smallFont.Width(t.Label))/2 + 12*ease
				if !a.whole || math.Abs(t.Value-last.Value) > 1 {
					need += 12 * ease
				}
			} else if a.name != nil {
				need = smallFont.Size
			}
			if length*vg.Length(math.Abs(a.share(t.Value)-a.share(last.Value))) < need {
				return false
			}
		}
		return true
	}
	candidates := a.logTicks(length)
	if lo, hi := a.reach(); !a.log || hi < 6*lo { // too narrow for powers of ten
		most := float64(length) / 24
		if a.name != nil && a.max-a.min <= 100 || a.whole && a.max-a.min <= 16 {
			most = float64(length) / 8
		}
		candidates = a.linearTicks(max(most, 5))
	}
	// One label gives no scale, so two that are a little close are better.
	for coarser := range candidates {
		if n := len(labelled(coarser)); n < 2 && ticks != nil && (n == 0 || fits(ticks, 0.15)) {
			break
		}
		ticks = coarser
		if fits(ticks, 1) {
			break
		}
		if ends := labelled(ticks); len(ends) <= 4 && !fits(ticks, 0.15) {
			ticks = []plot.Tick{ends[0], ends[len(ends)-1]}
		}
	}
	if !fits(ticks, 0) { // one label is better than two that overlap
		ticks = labelled(ticks)[:1]
	}
	if a.infinity {
		ticks = append(ticks, plot.Tick{Value: math.Inf(1), Label: "∞"})
	}
	return ticks
}

func labelled(ticks []plot.Tick) []plot.Tick {
	return slices.DeleteFunc(slices.Clone(ticks), plot.Tick.IsMinor)
}

// linearTicks yields the ticks of ever larger steps, from one that gives about most.
func (a *axis) linearTicks(most float64) iter.Seq[[]plot.Tick] {
	lo, hi := a.reach()
	least := max(hi/most-lo/most, max(math.Abs(lo), math.Abs(hi))*1e-15, 1e-305, float64(a.unit))
	if a.every || a.whole && least < 1 {
		least = 1
	}
	stepAt := func(k int) float64 {
		decade := int(math.Floor(float64(k) / 3))
		return [...]float64{1, 2, 5}[k-3*decade] * math.Pow10(decade)
	}
	k := 3 * int(math.Floor(math.Log10(least)))
	if a.dyadic {
		stepAt = func(k int) float64 { return math.Ldexp(1, k) }
		k = math.Ilogb(least)
	}
	return func(yield func([]plot.Tick) bool) {
		for k := k; ; k++ {
			step := stepAt(k)
			if step < least {
				continue
			}
			var ticks []plot.Tick
			for i := math.Ceil(lo/step - 1e-9); i <= hi/step+1e-9 && math.Abs(i*step) <= math.MaxFloat64; i++ {
				ticks = append(ticks, plot.Tick{Value: min(max(i*step, lo), hi), Label: a.format(i*step, step)})
			}
			if !yield(ticks) {
				return
			}
		}
	}
}

// logTicks yields ticks with labels at ever fewer powers of ten.
func (a *axis) logTicks(length vg.Length) iter.Seq[[]plot.Tick] {
	return func(yield func([]plot.Tick) bool) {
		lo, hi := a.reach()
		first := int(math.Floor(math.Log2(lo) / math.Log2(10)))
		last := int(math.Ceil(math.Log10(hi)))
		roomy := float64(length) > 18*math.Log10(hi/lo) // for the ticks between those
		for stride := 0; ; stride++ {                   // 0 labels 2 and 5 as well
			var ticks []plot.Tick
			for e := first; e <= last; e++ {
				for m := 1; m == 1 || m < 10 && last-first <= 9 && (roomy || stride == 0 && hi < 200*lo); m++ {
					t := plot.Tick{Value: float64(m) * math.Pow10(e)}
					if t.Value < lo*(1-1e-12) || t.Value/(1+1e-12) > hi || a.whole && e < 0 {
						continue
					}
					if m == 1 && e%max(stride, 1) == 0 || stride == 0 && (m == 2 || m == 5) && hi < 200*lo {
						t.Label = scientific(float64(m), 0, e)
						if lo > 1e-4 && hi < 1e6 {
							t.Label = fixed(t.Value, max(0, -e))
						}
					}
					ticks = append(ticks, t)
				}
			}
			if !yield(ticks) {
				return
			}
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

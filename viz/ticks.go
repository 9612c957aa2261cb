package viz

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// ticks returns the finest round ticks whose labels have room on an axis of the
// given length. gonum's own know nothing of the length, nor of whole numbers.
func (a *axis) ticks(length vg.Length, horizontal bool) (ticks []plot.Tick) {
	// fits reports whether the labels are apart. With an ease of 1 they have the gap that
	// looks best, and with 0 they may touch.
	fits := func(ticks []plot.Tick, ease vg.Length) bool {
		ticks = labelled(ticks)
		for i := 1; i < len(ticks) && !a.tickAll; i++ {
			distance := length * vg.Length(math.Abs(a.share(ticks[i].Value)-a.share(ticks[i-1].Value)))
			if distance < a.tickSpacing(ticks[i-1], ticks[i], horizontal, ease) {
				return false
			}
		}
		return true
	}
	candidates := a.logTicks(length)
	lo, hi := a.visibleRange()
	if !a.log || hi < 6*lo { // a logarithmic axis may be too narrow for powers of ten
		most := float64(length) / 24
		if a.tickLabel != nil && a.max-a.min <= 100 || a.integral && a.max-a.min <= 16 {
			most = float64(length) / 8
		}
		candidates = a.linearTicks(max(most, 5))
	}
	const tight = 0.15 // the least ease that can be read
	for coarser := range candidates {
		// One label gives no scale, so the finer ticks are better even if they are a little close.
		labels := len(labelled(coarser))
		if ticks != nil && (labels == 0 || labels == 1 && fits(ticks, tight)) {
			break
		}
		ticks = coarser
		if fits(ticks, 1) {
			break
		}
		if ends := labelled(ticks); len(ends) <= 4 && !fits(ticks, tight) {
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

// tickSpacing returns the distance that two neighbouring ticks need for their labels.
func (a *axis) tickSpacing(first, second plot.Tick, horizontal bool, ease vg.Length) vg.Length {
	if !horizontal {
		if a.tickLabel != nil { // names may stand as close as lines of text
			return smallFont.Size
		}
		return smallFont.Size + 8*ease
	}
	spacing := (smallFont.Width(first.Label)+smallFont.Width(second.Label))/2 + 12*ease
	if consecutive := a.integral && math.Abs(second.Value-first.Value) <= 1; !consecutive {
		spacing += 12 * ease
	}
	return spacing
}

// labelled returns the ticks that have a label.
func labelled(ticks []plot.Tick) []plot.Tick {
	return slices.DeleteFunc(slices.Clone(ticks), plot.Tick.IsMinor)
}

// linearTicks yields lists of ticks with ever larger steps, starting with about most ticks.
// The steps are 1, 2 and 5 times a power of ten, or on a dyadic axis powers of two.
func (a *axis) linearTicks(most float64) iter.Seq[[]plot.Tick] {
	lo, hi := a.visibleRange()
	// The least step is also one that a float64 can take at these values.
	least := max(hi/most-lo/most, max(math.Abs(lo), math.Abs(hi))*1e-15, 1e-305, float64(a.tickUnit))
	if a.tickAll || a.integral && least < 1 {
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

// logTicks yields lists of ticks with ever fewer labels: first at 1, 2 and 5 times each power
// of ten, if the range is narrow, and then at every power, every second power, and so on.
func (a *axis) logTicks(length vg.Length) iter.Seq[[]plot.Tick] {
	return func(yield func([]plot.Tick) bool) {
		for stride := 0; ; stride++ {
			if !yield(a.logTicksAt(stride, length)) {
				return
			}
		}
	}
}

// logTicksAt returns ticks with a label at every stride-th power of ten. A stride of 0 is
// like 1, but also labels the multiples 2 and 5 in a narrow range.
func (a *axis) logTicksAt(stride int, length vg.Length) (ticks []plot.Tick) {
	lo, hi := a.visibleRange()
	first := int(math.Floor(math.Log2(lo) / math.Log2(10)))
	last := int(math.Ceil(math.Log10(hi)))
	labelMultiples := stride == 0 && hi < 200*lo
	roomy := float64(length) > 18*math.Log10(hi/lo)
	multiples := 1 // of each power, that get a tick
	if last-first <= 9 && (roomy || labelMultiples) {
		multiples = 9
	}
	for e := first; e <= last; e++ {
		for m := 1; m <= multiples; m++ {
			t := plot.Tick{Value: float64(m) * math.Pow10(e)}
			if t.Value < lo*(1-1e-12) || t.Value/(1+1e-12) > hi || a.integral && e < 0 {
				continue
			}
			if m == 1 && e%max(stride, 1) == 0 || labelMultiples && (m == 2 || m == 5) {
				t.Label = formatScientific(float64(m), 0, e)
				if lo > 1e-4 && hi < 1e6 {
					t.Label = formatFixed(t.Value, max(0, -e))
				}
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}

// format writes a multiple of step with just the digits that tell it from the next.
func (a *axis) format(v, step float64) string {
	size := max(math.Abs(a.min), math.Abs(a.max))
	unit := int(math.Floor(math.Log10(step) + 1e-9))
	switch {
	case a.tickLabel != nil:
		return a.tickLabel(int(v))
	case a.dyadic:
		return formatFraction(v)
	case v == 0:
		return "0"
	case size >= 1e7 && step >= 1e6 || size > 1e15 || size < 1e-4:
		e := int(math.Floor(math.Log10(math.Abs(v)) + 1e-15))
		return formatScientific(v/math.Pow10(e), max(0, e-unit), e)
	}
	return formatFixed(v, max(0, -unit))
}

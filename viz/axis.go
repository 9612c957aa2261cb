package viz

import "math"

// An axis first gathers the range of some values, by include. After finalize it maps each value
// to its share of the axis's length, from 0 to 1, and serves as the scale of one of gonum's axes.
type axis struct {
	label           string
	limits          Limits
	min, max        float64
	padLow, padHigh float64 // the shares of the length that stay empty below min and above max
	log             bool
	flip            bool // values grow leftwards or downwards
	fixed           bool // no value widens the range
	hasBars         bool // bars stand on 0, so there is no padding below it
	integral        bool // all values are integers, so the ticks must be too
	dyadic          bool // ticks are fractions such as 3/4
	infinity        bool // +Inf has a place of its own, past the rest
	shared          bool // the panel to the left has the same axis, and carries the labels

	tickLabel func(i int) string // if set, the labels of whole ticks
	tickUnit  int                // if set, a power of ten that divides every tick
	tickAll   bool               // tick every whole value, whatever the room

	origin, slope float64 // of the map from scaled values to shares
}

// newAxis returns an axis that holds no value yet.
func newAxis(label string, log bool, limits Limits) axis {
	return axis{label: label, log: log, limits: limits, min: math.Inf(1), max: math.Inf(-1), padLow: 0.025, padHigh: 0.025, integral: true}
}

// cellAxis returns an axis for n cells in a row, centred on whole values.
func cellAxis(label string, first, n int) axis {
	return axis{label: label, min: float64(first) - 0.5, max: float64(first) + float64(n) - 0.5, integral: true, fixed: true}
}

// shows reports whether the axis can have a place for v.
func (a *axis) shows(v float64) bool {
	return math.Abs(v) <= math.MaxFloat64 && (v > 0 || !a.log) || a.infinity && math.IsInf(v, 1)
}

// include widens the axis to a value, if it has a finite place for that.
func (a *axis) include(v float64) {
	if a.shows(v) && !math.IsInf(v, 1) && !a.fixed {
		a.min = min(a.min, v)
		a.max = max(a.max, v)
		a.integral = a.integral && v == math.Floor(v)
	}
}

// bounded reports whether the axis has ends that values do not move.
func (a *axis) bounded() bool { return a.fixed || a.limits != Limits{} }

// side returns -1 for a value below a fixed end or a limit, 1 for one above, and else 0.
func (a *axis) side(v float64) int {
	lo, hi := a.limits.sorted()
	if a.fixed {
		lo, hi = a.min, a.max
	}
	switch {
	case v < lo:
		return -1
	case v > hi && (!a.infinity || !math.IsInf(v, 1)):
		return 1
	}
	return 0
}

// finalize fixes the range, and with it the map from values to shares.
func (a *axis) finalize() {
	if a.hasBars && (a.min == 0 || a.log) {
		a.padLow = 0
	}
	a.applyLimits()
	a.widen()
	room := 1 - a.padLow - a.padHigh
	if a.infinity {
		room -= infinityRoom
	}
	a.origin = a.scaled(a.min)
	a.slope = room / (a.scaled(a.max) - a.scaled(a.min))
}

// applyLimits moves the ends of the range to the limits that the user gave.
func (a *axis) applyLimits() {
	if a.limits == (Limits{}) {
		return
	}
	lo, hi := a.limits.sorted()
	if !math.IsInf(lo, 0) {
		a.min, a.max = lo, max(a.max, lo)
		a.padLow = 0
	}
	if !math.IsInf(hi, 0) {
		a.min, a.max = min(a.min, hi), hi
		a.padHigh = 0
	}
	a.flip = a.flip || a.limits.From > a.limits.To
	a.integral = a.integral && math.Floor(a.max) > math.Ceil(a.min)
}

// widen gives some width to a range that is empty, or too narrow to divide by.
func (a *axis) widen() {
	size := max(math.Abs(a.min), math.Abs(a.max))
	switch {
	case a.min > a.max && a.log:
		a.min, a.max = 1, 10
	case a.min > a.max:
		a.min, a.max = 0, 1
	case a.log && math.Log(a.max)-math.Log(a.min) < 1e-9:
		a.min = max(a.min/2, math.SmallestNonzeroFloat64)
		a.max = min(a.max*2, math.MaxFloat64)
	case !a.log && a.max-a.min <= max(size*1e-15, 1e-300):
		spread := size / 10
		if size < 1e-290 || a.integral && size < 1e15 {
			spread = 1
		}
		a.min = max(a.min-spread, -math.MaxFloat64)
		a.max = min(a.max+spread, math.MaxFloat64)
	}
}

// scaled returns the logarithm of v on a logarithmic axis. On a linear one it returns half of v,
// so that no difference of two overflows.
func (a *axis) scaled(v float64) float64 {
	if a.log {
		return math.Log2(max(v, 0))
	}
	return v / 2
}

const infinityRoom = 0.12 // the share of an axis that +Inf takes

// share returns how far along a finalized axis a value lies. That is finite even for
// 0 on a logarithmic one, so that gonum can clip it.
func (a *axis) share(v float64) float64 {
	const far = 1e7
	t := min(max(a.padLow+(a.scaled(v)-a.origin)*a.slope, -far), far)
	if a.infinity && math.IsInf(v, 1) {
		t = 1 - infinityRoom/3
	}
	if a.flip {
		return 1 - t
	}
	return t
}

// Normalize implements [plot.Normalizer]. gonum's own scales overflow on large
// values, and panic at 0.
func (a *axis) Normalize(_, _, v float64) float64 { return a.share(v) }

// value is the inverse of share.
func (a *axis) value(share float64) float64 {
	if a.flip {
		share = 1 - share
	}
	past := (share - a.padLow) / a.slope
	if a.log {
		return min(max(math.Exp2(a.origin+past), math.SmallestNonzeroFloat64), math.MaxFloat64)
	}
	return min(max(2*(a.origin+past), -math.MaxFloat64), math.MaxFloat64)
}

// visibleRange returns the least and the greatest finite value on a finalized axis.
func (a *axis) visibleRange() (lo, hi float64) {
	lo = min(a.value(0), a.value(1))
	hi = max(a.value(0), a.value(1))
	if a.padLow == 0 {
		lo = a.min
	}
	if a.padHigh == 0 || a.infinity {
		hi = a.max
	}
	return min(lo, a.min), max(hi, a.max)
}

package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Overlay draws two figures on the same axes. Each option is that of the first to
// set it. One of them may have several pairs of axes, and the other is then drawn
// on each.
//
// The result is drawn only when it is rendered, so that adding figures one by one does
// not draw each of them many times. An error that depends on the data or on the room
// comes then.
func Overlay(_ context.Context, f, g *Figure) (*Figure, error) {
	a, b := f.scene, g.scene
	s := scene{
		Options:      a.or(b.Options),
		size:         cmp.Or(a.size, b.size),
		layers:       slices.Concat(a.layers, b.layers),
		overlays:     a.overlays + b.overlays + 1,
		reservedHues: a.reservedHues | b.reservedHues,
		linear:       cmp.Or(a.linear, b.linear),
		hasGrid:      a.hasGrid || b.hasGrid,
		fill:         a.fill,
	}
	if b.fill != nil {
		s.fill, s.size = b.fill, b.size
	}
	switch {
	case a.noAxes != "" || b.noAxes != "":
		return nil, fmt.Errorf("%s cannot share axes with another figure", cmp.Or(a.noAxes, b.noAxes))
	case a.hasGrid && b.hasGrid:
		return nil, errors.New("one grid would hide the other: set them side by side as panels")
	case a.fill != nil && b.fill != nil || s.fill != nil && s.hasGrid:
		return nil, errors.New("these two figures each have axes of their own kind: give all their data to one, or set them side by side as panels")
	case s.linear != "" && (s.LogX || s.LogY):
		return nil, errLinear(s.linear)
	case s.hasGrid && (s.XLim != Limits{} || s.YLim != Limits{}):
		return nil, errors.New("a grid keeps its own axes: give the limits to the grid")
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	return undrawn(s, count(s.overlays+1, "figure")+" on the same axes"), nil
}

// or returns o, with each option that it leaves unset taken from p, and the notes of both.
func (o Options) or(p Options) Options {
	if !strings.Contains(o.Note, p.Note) {
		o.Note += " " + p.Note
	}
	return Options{
		Title:  cmp.Or(o.Title, p.Title),
		XLabel: cmp.Or(o.XLabel, p.XLabel),
		YLabel: cmp.Or(o.YLabel, p.YLabel),
		Width:  cmp.Or(o.Width, p.Width),
		Height: cmp.Or(o.Height, p.Height),
		LogX:   o.LogX || p.LogX,
		LogY:   o.LogY || p.LogY,
		XLim:   cmp.Or(o.XLim, p.XLim),
		YLim:   cmp.Or(o.YLim, p.YLim),
		Note:   o.Note,
	}
}

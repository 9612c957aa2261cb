package viz

import (
	"context"
	_ "embed"

	"hypergame/viz/internal/widget"
)

// Bounds on a slider. Past them it shows evenly spaced frames, and says so.
const (
	maxSliderFrames = 500
	maxSliderBytes  = 1 << 20
)

//go:embed slider.js
var sliderScript string

// Slider returns a fragment to put after the figure's PNG, or "" if there is only
// one frame. Where scripts run it becomes a slider through the frames. That stops
// at up to 500 of them, and at fewer if they take more than a megabyte.
func (f *Figure) Slider(ctx context.Context) (string, error) {
	if f.frames == 1 {
		return "", nil
	}
	const note = `<div style="color:#888888">This is the last frame. For the slider, ` + widget.Advice + "</div>"
	// Too large a page is made again with fewer stops.
	for stops := min(f.frames, maxSliderFrames); ; stops = max(2, stops/3) {
		s, err := f.slides(ctx, stops)
		if err != nil {
			return "", err
		}
		page, err := widget.HTML(ctx, note, sliderScript, s)
		if len(page) <= maxSliderBytes || stops == 2 {
			return page, err
		}
	}
}

// slides is the type Slides of slider.js. Frames share most of their SVG, so each
// piece is sent once.
type slides struct {
	Parts []string
	Stops []slide
	Total int
	Width int // in CSS pixels
}

type slide struct {
	Frame int
	Parts []int // indices into slides.Parts, each as its difference from the one before
}

func (f *Figure) slides(ctx context.Context, stops int) (slides, error) {
	s := slides{Total: f.frames}
	s.Width, _ = f.Size()
	index := map[string]int{}
	for k := range stops {
		stop := slide{Frame: k * (f.frames - 1) / (stops - 1)}
		frame, err := f.frame(stop.Frame).draw(ctx)
		if err != nil {
			return s, err
		}
		parts, err := frame.SVGParts(ctx)
		if err != nil {
			return s, err
		}
		last := 0
		for _, part := range parts {
			i, ok := index[part]
			if !ok {
				i = len(s.Parts)
				index[part] = len(s.Parts)
				s.Parts = append(s.Parts, part)
			}
			stop.Parts = append(stop.Parts, i-last)
			last = i
		}
		s.Stops = append(s.Stops, stop)
	}
	return s, nil
}

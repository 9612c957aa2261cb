package viz

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func must(t testing.TB) func(*Figure, error) *Figure {
	return func(f *Figure, err error) *Figure {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
}

func plotPoints(ctx context.Context, series []Series, o Options) (*Figure, error) {
	return Plot(ctx, styled(series, PointStyle), o)
}

// sliderPage returns a figure's picture and slider, as a notebook shows them.
func sliderPage(ctx context.Context, f *Figure) (string, error) {
	png, err := f.Render(ctx, "png")
	if err != nil {
		return "", err
	}
	slider, err := f.Slider(ctx)
	width, _ := f.Size()
	return fmt.Sprintf(`<img src="data:image/png;base64,%s" width="%d">%s`, base64.StdEncoding.EncodeToString(png), width, slider), err
}

func render(t testing.TB, f *Figure, format string) []byte {
	t.Helper()
	data, err := f.Render(t.Context(), format)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decodePNG(t *testing.T, f *Figure) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(render(t, f, "png")))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// A placed is a line of text in an SVG, in points from the top left.
type placed struct {
	text string
	x, y float64
}

// svgPlaces parses a figure's SVG. It fails on a number that is none, on an element
// that figures do not use, and on text that starts off the page.
func svgPlaces(t *testing.T, f *Figure) (texts []placed) {
	t.Helper()
	data := render(t, f, "svg")
	for d, inText := xml.NewDecoder(bytes.NewReader(data)), false; ; {
		token, err := d.Token()
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "rect", "path", "text", "tspan", "image"}, token.Name.Local) {
				t.Fatalf("the SVG has an element %s", token.Name.Local)
			}
			for _, a := range token.Attr {
				if a.Name.Local != "href" && (strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf")) {
					t.Fatalf("the SVG has %s=%.80q", a.Name.Local, a.Value)
				}
			}
			if token.Name.Local == "text" {
				var p placed
				_, err := fmt.Sscanf(token.Attr[0].Value, "translate(%g %g)", &p.x, &p.y)
				if err != nil || min(p.x, p.y) < 0 || p.x > f.drawn.Load().W.Points() || p.y > f.drawn.Load().H.Points() {
					t.Fatalf("text at %s is off the page of %v", token.Attr[0].Value, f)
				}
				texts = append(texts, p)
				inText = true
			}
		case xml.CharData:
			if inText {
				texts[len(texts)-1].text += string(token)
			}
		case xml.EndElement:
			inText = inText && token.Name.Local != "text"
			if token.Name.Local == "svg" {
				return texts
			}
		}
	}
}

func svgTexts(t *testing.T, f *Figure) (texts []string) {
	t.Helper()
	for _, p := range svgPlaces(t, f) {
		texts = append(texts, p.text)
	}
	return texts
}

func wantText(t *testing.T, f *Figure, wants ...string) {
	t.Helper()
	all := strings.Join(svgTexts(t, f), "\n")
	for _, want := range wants {
		if !strings.Contains(all, want) {
			t.Errorf("no %q in %q", want, all)
		}
	}
}

// colorAt returns the colour where two ticks meet: the lowest that reads x, and the
// leftmost that reads y.
func colorAt(t *testing.T, f *Figure, img image.Image, x, y string) color.RGBA {
	t.Helper()
	across, up := placed{}, placed{x: math.Inf(1)}
	for _, p := range svgPlaces(t, f) {
		if p.text == x && p.y > across.y {
			across = p
		}
		if p.text == y && p.x < up.x {
			up = p
		}
	}
	if across.text == "" || up.text == "" {
		t.Fatalf("%v has no tick %s or no tick %s", f, x, y)
	}
	const perPoint = 192.0 / 72
	return color.RGBAModel.Convert(img.At(int(across.x*perPoint), int((up.y-3.15)*perPoint))).(color.RGBA)
}

func tabulate[T any](n int, f func(i int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = f(i)
	}
	return list
}

func noise(n int, seed uint64) []float64 {
	r := rand.New(rand.NewPCG(seed, 0))
	return tabulate(n, func(int) float64 { return r.NormFloat64() })
}

func formula(text string) string {
	label, err := Math(text)
	if err != nil {
		panic(err)
	}
	return label
}

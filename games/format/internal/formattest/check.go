package formattest

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

// CheckRead takes pairs of a text and of what it reads as: a graph, or the start of an error.
func CheckRead(t *testing.T, ext string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		g, err := Decode(ext, c[0])
		if err == nil && Show(g) != c[1] {
			t.Errorf("%.80q\n got %s\nwant %s", c[0], Show(g), c[1])
		} else if err != nil && !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.80q\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

// CheckContents is CheckRead for parity games or transition systems, whose notes follow them.
func CheckContents(t *testing.T, name string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		notes := ""
		got, err := ReadContents(t.Context(), name, c[0], codec.Options{Note: func(text string) { notes += ", noting " + text }})
		if err == nil && Describe(got)+notes != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], Describe(got)+notes, c[1])
		} else if err != nil && !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%q\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

// CheckRoundTrip checks that a graph comes back from a format as it was.
func CheckRoundTrip(t *testing.T, ext string, g *graph.Graph) {
	t.Helper()
	data := gametest.Must(Encode(ext, g, nil))
	back, err := Decode(ext, data)
	if err != nil {
		t.Fatalf("%s: %v, reading\n%.2000s", ext, err, data)
	}
	if Show(back) != Show(g) || back.Impartial() != g.Impartial() {
		t.Fatalf("%s: %.2000s came back as %.2000s from\n%.2000s", ext, Show(g), Show(back), data)
	}
}

// CheckComesBack is CheckRoundTrip for a parity game or a transition system.
func CheckComesBack(t *testing.T, name string, c codec.Contents) {
	t.Helper()
	var b strings.Builder
	f, _ := codec.Lookup(name)
	gametest.Must(0, f.Write(context.Background(), &b, c))
	if back, err := ReadContents(context.Background(), name, b.String(), codec.Options{}); err != nil || Describe(back) != Describe(c) {
		t.Fatalf("%s did not come back from\n%s%v", Describe(c), b.String(), err)
	}
}

// Fuzz checks that a reader never panics, and that what it reads survives every format.
func Fuzz(f *testing.F, ext string, seeds [][2]string) {
	for _, seed := range seeds {
		f.Add(seed[0])
	}
	f.Fuzz(func(t *testing.T, data string) {
		g, err := Decode(ext, data)
		if err != nil {
			return
		}
		for _, other := range Extensions {
			if _, err := Encode(other, g, nil); !strings.Contains(fmt.Sprint(err), "is not Unicode") {
				CheckRoundTrip(t, other, g)
			}
		}
	})
}

// FuzzContents is Fuzz for a parity game or a transition system.
func FuzzContents(f *testing.F, name string, seeds [][2]string) {
	for _, seed := range seeds {
		f.Add(seed[0])
	}
	f.Fuzz(func(t *testing.T, data string) {
		if c, err := ReadContents(context.Background(), name, data, codec.Options{}); err == nil && c.Graph.Len() < 10_000 {
			CheckComesBack(t, name, c)
		}
	})
}

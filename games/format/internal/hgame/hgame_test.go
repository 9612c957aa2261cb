package hgame_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"hypergame/games/format"
	"hypergame/games/format/internal/formattest"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/solve"
)

// As docs/formats.md has them.
const (
	hgameMagic = "\x89HGAME\r\n"
	headerSize = 48
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// These files are of version 1, and must be readable for ever.
var samples = []struct{ name, graph, solution string }{
	{"impartial", `0{1,2} 1{} 2{2}`, "misere false [1 0 -1]"},
	{"partizan", `None{True|(-1, "é")} True{|} (-1, "é"){18446744073709551616,None|} 18446744073709551616{|True}`, ""},
	{"turns", `("a", "L"){("b", "R")} ("a", "R"){} ("b", "L"){} ("b", "R"){("a", "L"),("b", "L")}`, "misere true [-1 0 0 -1]"},
}

func samplePath(name string) string { return "../../testdata/v1-" + name + ".hgame" }

func TestVersion1(t *testing.T) {
	for _, sample := range samples {
		g, s, err := format.Read(context.Background(), samplePath(sample.name))
		if err != nil {
			t.Fatal(err)
		}
		solution := ""
		if s != nil {
			solution = fmt.Sprint("misere ", s.Misere(), " ", s.Depths())
		}
		if formattest.Show(g) != sample.graph || solution != sample.solution {
			t.Errorf("%s holds %s and %q", sample.name, formattest.Show(g), solution)
		}
		if gametest.Must(formattest.Encode(".hgame", g, s)) != string(gametest.Must(os.ReadFile(samplePath(sample.name)))) {
			t.Errorf("%s is now written differently", sample.name)
		}
	}
}

func TestSolutionRoundTrip(t *testing.T) {
	path := t.TempDir() + "/a.HGAME"
	g := gametest.Must(gametest.Must(graph.Random(context.Background(), 80_000, 2.5, 1)).Turns(context.Background())) // several blocks
	s := gametest.Must(solve.Graph(context.Background(), g, true))
	if err := format.WriteSolution(context.Background(), path, s); err != nil {
		t.Fatal(err)
	}
	h, back, err := format.Read(context.Background(), path)
	last := graph.Node(g.Len() - 1)
	if err != nil || !slices.Equal(back.Depths(), s.Depths()) || h.Position(last) != g.Position(last) {
		t.Errorf("another solution came back: %v", err)
	}
}

// reseal gives a file the right checksums.
func reseal(data []byte) string {
	if end := len(data) - 4; end >= headerSize+4 {
		le.PutUint32(data[headerSize:], crc32.Checksum(data[:headerSize], castagnoli))
		le.PutUint32(data[end:], crc32.Checksum(data[headerSize+4:end], castagnoli))
	}
	return string(data)
}

func refuseHgame(t *testing.T, data, want string) {
	t.Helper()
	if _, err := formattest.Decode(".hgame", data); !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

// flipped returns a file with some bits of one byte changed.
func flipped(file []byte, at int, bits byte) []byte {
	data := slices.Clone(file)
	data[at] ^= bits
	return data
}

// checkDamage cuts a file short at each byte, and changes each.
func checkDamage(t *testing.T, good []byte) {
	t.Helper()
	for at := range good {
		refuseHgame(t, string(good[:at]), "cut short")
		switch data := string(flipped(good, at, 4)); {
		case at < len(hgameMagic):
			refuseHgame(t, data, "not a .hgame")
		case at < len(hgameMagic)+4:
			refuseHgame(t, data, "install a newer")
		default:
			refuseHgame(t, data, "corrupt")
		}
	}
	refuseHgame(t, string(good)+"\n", "corrupt")
}

func TestDamageIsRefused(t *testing.T) {
	good := gametest.Must(os.ReadFile(samplePath("turns")))
	checkDamage(t, good)
	refuseHgame(t, reseal(flipped(good, 19, 0x70)), "cut short")                   // two billion positions
	refuseHgame(t, reseal(flipped(good, len(good)-12, 2)), "by its options it is") // a wrong depth
}

func FuzzHgame(f *testing.F) {
	for _, sample := range samples {
		f.Add(gametest.Must(os.ReadFile(samplePath(sample.name))))
	}
	f.Add([]byte(gametest.Must(formattest.Encode(".hgame", gametest.Rows(nil), nil))))
	for _, file := range [][]byte{boxSolutionFile, boxValuesFile, graphValuesFile} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if g, err := formattest.Decode(".hgame", reseal(slices.Clone(data))); err == nil && g != nil {
			formattest.CheckRoundTrip(t, ".hgame", g)
		}
	})
}

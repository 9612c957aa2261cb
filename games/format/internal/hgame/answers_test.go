package hgame_test

import (
	"context"
	"os"
	"slices"
	"testing"

	"hypergame/games/box"
	"hypergame/games/format"
	"hypergame/games/format/internal/formattest"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/nim"
)

// hgameFile builds a file of version 2 as docs/formats.md describes it.
func hgameFile(flags uint32, positions, labelBytes, moves uint64, body ...byte) []byte {
	data := le.AppendUint32(le.AppendUint32([]byte(hgameMagic), 2), flags)
	for _, n := range []uint64{positions, labelBytes, moves, 0} {
		data = le.AppendUint64(data, n)
	}
	checksum := make([]byte, 4)
	return []byte(reseal(slices.Concat(data, checksum, body, checksum)))
}

func words(all ...int32) (data []byte) {
	for _, word := range all {
		data = le.AppendUint32(data, uint32(word))
	}
	return data
}

// In this game 0 is a dead end, 1 moves to it, and 2 moves to 1 or stays. So the depths are 0, 1
// and none, and the nim values 0, 1 and ∞{1}.
var (
	loop = gametest.Rows([][]graph.Node{{}, {0}, {1, 2}})

	boxSolutionFile = hgameFile(32+4, 3, 1, 2, 3, 2, 0b00_10_01)
	boxValuesFile   = hgameFile(32+16, 3, 1, 6, 3, 1, 1, 0b10, 3, 0b00_011_001, 0)
	graphValuesFile = hgameFile(16+2, 3, 0, 3, words(0, 0, 1, 3, 0, 1, 2, 0, 1, -1)...)
)

func TestAnswersAsDocumented(t *testing.T) {
	path := t.TempDir() + "/a.hgame"
	wrote := func(want []byte, err error) format.Contents {
		t.Helper()
		if got := gametest.Must(os.ReadFile(path)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("wrote % x, want % x; %v", got, want, err)
		}
		return gametest.Must(format.Options{}.ReadContents(context.Background(), path))
	}
	solution := gametest.Must(box.Solve(context.Background(), loop, graph.Int(3), false))
	if c := wrote(boxSolutionFile, format.WriteBoxSolution(context.Background(), path, solution)); gametest.Must(c.BoxSolution.DepthAt(1)) != 1 {
		t.Error("another solution came back")
	}
	if _, _, err := format.Read(context.Background(), path); err == nil {
		t.Error("a box was read as a graph")
	}
	values := gametest.Must(box.NimValues(context.Background(), loop, graph.Int(3)))
	if c := wrote(boxValuesFile, format.WriteBoxValues(context.Background(), path, values)); c.BoxValues.At(2).String() != "∞{1}" {
		t.Errorf("%v came back for the box", c.BoxValues.At(2))
	}
	if c := wrote(graphValuesFile, format.WriteNimValues(context.Background(), path, gametest.Must(nim.OfGraph(context.Background(), loop)))); c.NimValues.At(2).String() != "∞{1}" {
		t.Errorf("%v came back for the graph", c.NimValues.At(2))
	}
}

func TestDamagedAnswersAreRefused(t *testing.T) {
	for _, good := range [][]byte{boxSolutionFile, boxValuesFile, graphValuesFile} {
		checkDamage(t, good)
		refuseHgame(t, reseal(flipped(good, len(hgameMagic), 3)), "header is damaged") // version 1

		// With the right checksums, a changed file may be another, but must cause no panic.
		for at := range good {
			for bit := range 8 {
				_, _ = formattest.Read(job.WithBudget(context.Background(), 1<<30), ".hgame", reseal(flipped(good, at, 1<<bit)))
			}
		}
	}
	refuseHgame(t, reseal(flipped(graphValuesFile, len(graphValuesFile)-12, 2)), "do not follow")
	refuseHgame(t, reseal(flipped(boxSolutionFile, 16, 1)), "another number of positions")
}

package hgame_test

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/games/format/internal/formattest"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

func TestVersion2IsOnlyForSets(t *testing.T) {
	const versionAt = len(hgameMagic)
	if data := gametest.Must(formattest.Encode(".hgame", formattest.PathThrough(graph.String("\xF8"), graph.Int(124+1<<20)), nil)); data[versionAt] != 1 {
		t.Errorf("a file without sets has version %d", data[versionAt])
	}
	data := []byte(gametest.Must(formattest.Encode(".hgame", formattest.PathThrough(graph.Int(1), graph.Tuple(graph.Set(graph.Int(1)))), nil)))
	if data[versionAt] != 2 {
		t.Errorf("a file with a set has version %d", data[versionAt])
	}
	data[versionAt] = 1
	withRecord := gametest.Must(formattest.Encode(".hgame", formattest.PathThrough(graph.Record("A", graph.Tuple())), nil))
	for _, bad := range []string{reseal(data), withRecord} {
		if _, err := formattest.Decode(".hgame", bad); !strings.Contains(fmt.Sprint(err), "version 1 does not have") {
			t.Errorf("got %v", err)
		}
	}
}

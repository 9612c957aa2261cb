// Package layered solves games that are larger than memory, in a folder.
//
// The positions of a game fall into layers, each of which has a stage. A move stays in its
// layer or goes to a later stage. A layer is explored from the seeds that earlier layers have
// left for it, and leaves seeds in turn. When all are explored, they are solved from the last stage
// back, each with the later ones as known answers. No move is stored, so the rules are asked twice.
//
// What is stored of a position is its depth: the number of moves in best play, whose parity says who wins, or
// [solve.NoDepth] for a draw. A layer and the seeds that it leaves must fit in memory.
//
// There are three parts. A plan reads from the folder which tasks come next (plan.go). A [Solver] does one
// task (explore.go and depths.go). A folder names and checks the files (folder.go). Each file is written
// whole and says the same whoever writes it, so the tasks of a stage can run anywhere and in any order, and can be
// repeated, with no lock. docs/formats.md describes the files.
package layered

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"

	"hypergame/games/graph"
)

// A Game is what a folder is to hold the solution of.
type Game struct {
	// Rules and Start give the positions. If the rules are partizan, those are the pairs
	// of [graph.TurnPosition] that alternating play reaches, whoever starts.
	Rules  graph.Ruleset
	Start  graph.Position
	Misere bool

	// Layers, unless it is nil, gives each position of the rules its layer, as its only option
	// in out. That is an integer, the stage, or a tuple that starts with it.
	Layers func(ctx context.Context, positions []graph.Position, out *graph.Options) error

	// Digest must change whenever any of the above does.
	Digest string
}

// A Layer is known by its stage and its part. The part is a digest of the tuple that
// [Game.Layers] gave, or "" if that was an integer.
type Layer struct {
	Stage int64  `json:"stage"`
	Part  string `json:"part,omitempty"`
}

// MaxLayers is the most layers of a game. Each takes two files.
const MaxLayers = 1_000_000

// endLayer holds None where that is a dead end, as in rules that say "this position is won" by a move to None.
// The rules are not asked about it: in another process they may not yet have learnt that it is one.
var endLayer = Layer{Stage: math.MaxInt64}

// name returns the start of the names of a layer's files.
func (l Layer) name() string {
	switch {
	case l == endLayer:
		return "end"
	case l.Part == "":
		return fmt.Sprintf("stage%d", l.Stage)
	}
	return fmt.Sprintf("stage%d-%s", l.Stage, l.Part)
}

func (l Layer) describeStage() string {
	if l == endLayer {
		return "the last stage"
	}
	return fmt.Sprintf("stage %d", l.Stage)
}

func compareLayers(a, b Layer) int {
	return cmp.Or(cmp.Compare(a.Stage, b.Stage), cmp.Compare(a.Part, b.Part))
}

// parseLayer reads what [Game.Layers] gave for a position.
func parseLayer(given graph.Position) (l Layer, ok bool) {
	stage := given
	if items, _ := given.Items(); len(items) > 0 {
		stage = items[0]
		digest := sha256.Sum256([]byte(given.Plain().Code()))
		l.Part = fmt.Sprintf("%x", digest[:10])
	}
	l.Stage, ok = stage.Int()
	return l, ok && l.Stage != endLayer.Stage
}

// play is a game as an impartial one.
type play struct {
	Game
	moves graph.Ruleset // impartial

	noneEnds *bool // nil until the rules have been asked about None
}

func newPlay(g Game) *play {
	if e, ok := g.Rules.(*graph.Explorer); ok {
		g.Rules = e.Rules() // the explorer would keep the moves
	}
	p := &play{Game: g, moves: g.Rules}
	if !g.Rules.Impartial() {
		p.moves = graph.Turns(g.Rules)
	}
	return p
}

func (p *play) starts() []graph.Position {
	if p.Rules.Impartial() {
		return []graph.Position{p.Start}
	}
	return []graph.Position{graph.TurnPosition(p.Start, graph.Left), graph.TurnPosition(p.Start, graph.Right)}
}

// withoutTurn returns the position of the rules that stands behind one of play.
func (p *play) withoutTurn(turn graph.Position) graph.Position {
	if p.Rules.Impartial() {
		return turn
	}
	position, _, _ := graph.SplitTurn(turn)
	return position
}

// isEnd reports whether a position of the rules belongs to [endLayer].
func (p *play) isEnd(ctx context.Context, position graph.Position) (bool, error) {
	if position != (graph.Position{}) {
		return false, nil
	}
	if p.noneEnds == nil {
		ends := true
		for _, player := range graph.Players(p.Rules.Impartial()) {
			options, err := graph.OptionsOf(ctx, p.Rules, player, position)
			if err != nil {
				return false, err
			}
			ends = ends && len(options) == 0
		}
		p.noneEnds = &ends
	}
	return *p.noneEnds, nil
}

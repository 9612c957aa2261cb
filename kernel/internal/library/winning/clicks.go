package winning

import (
	"context"
	"encoding/binary"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz/play"
)

// addBoards gives each state of solved its boards, and each option that its turns list the gestures
// that make that move. A gesture is a sequence of clicks. games has the game at each state.
func addBoards(ctx context.Context, solved *play.Game, games []game.Game) error {
	const bytesPerMove = 160 // for its gesture, and the finder's copy
	moves := 0
	for _, state := range solved.States {
		moves += len(state.Left.Options) + len(state.Right.Options)
	}
	if err := job.Reserve(ctx, moves, bytesPerMove); err != nil {
		return err
	}
	finder := gestureFinder{numbers: map[string]uint32{}, known: map[partTurn][]partGesture{}}
	codes := core.Map(games, finder.code)
	meter := job.Start(ctx, "drawing the board", "positions")
	for i, g := range games {
		if err := meter.Step(1); err != nil {
			return err
		}
		boards, err := core.Boards(g)
		if err != nil {
			return err
		}
		if boards == nil {
			continue
		}
		state := &solved.States[i]
		state.Boards = boards
		state.Diagrams = game.Diagrams(g)
		if _, ok := g.(*game.Compound); ok {
			continue // a move may be in several parts, so the page lets the user click what changes
		}
		for player, turn := range []*play.Turn{&state.Left, &state.Right} {
			if len(turn.Options) == 0 {
				continue
			}
			options := make(map[string]int, len(turn.Options))
			for k, to := range turn.Options {
				options[codes[to]] = k
			}
			turn.Gestures, err = finder.ofSum(ctx, game.Parts(g), codes[i], graph.Player(player), options)
			if err != nil {
				return err
			}
		}
	}
	solved.HowToClick = finder.help
	return nil
}

// A gestureFinder matches the gestures of a sum's parts with the sum's options. It
// asks the rules only once about each part, which many sums share.
type gestureFinder struct {
	numbers map[string]uint32 // of the parts, by key
	known   map[partTurn][]partGesture
	help    []string // how to click, from each ruleset that has been asked
}

type partTurn struct {
	code   string
	player graph.Player
}

type partGesture struct {
	places   []int
	anyOrder bool
	option   string // the code of what the part becomes
}

// codeSize is the number of bytes for each part in a code.
const codeSize = 4

// code returns the numbers of a game's parts, concatenated. Unlike with keys, the code of an option
// of a sum is cheap to compute: that of the part's option is spliced in.
func (f *gestureFinder) code(g game.Game) string {
	var code []byte
	for _, part := range game.Parts(g) {
		key := part.Key()
		number, ok := f.numbers[key]
		if !ok {
			number = uint32(len(f.numbers))
			f.numbers[key] = number
		}
		code = binary.BigEndian.AppendUint32(code, number)
	}
	return string(code)
}

// ofSum returns a player's gestures in the sum of some parts, which has the given
// code. options has the index of each of its options, by code.
func (f *gestureFinder) ofSum(ctx context.Context, parts []game.Game, code string, player graph.Player, options map[string]int) ([]play.Gesture, error) {
	gestures := make([]play.Gesture, 0, len(options))
	for i, part := range parts {
		start, end := i*codeSize, (i+1)*codeSize
		turn := partTurn{code[start:end], player}
		own, ok := f.known[turn]
		if !ok {
			var err error
			own, err = f.ofPart(ctx, part, player)
			if err != nil {
				return nil, err
			}
			f.known[turn] = own
		}
		for _, g := range own {
			if option, ok := options[code[:start]+g.option+code[end:]]; ok {
				gestures = append(gestures, play.Gesture{Option: option, Board: i, Places: g.places, AnyOrder: g.anyOrder})
			}
		}
	}
	return gestures, nil
}

// ofPart returns a player's gestures in one part, if its rules know any.
func (f *gestureFinder) ofPart(ctx context.Context, part game.Game, player graph.Player) ([]partGesture, error) {
	ruled, ok := part.(game.Ruled)
	if !ok {
		return nil, nil
	}
	clicker, ok := ruled.Rules.Rules().(graph.Clicker)
	if !ok {
		return nil, nil
	}
	if help := clicker.HowToClick(); !slices.Contains(f.help, help) {
		f.help = append(f.help, help)
	}
	gestures, err := clicker.Gestures(ctx, player, ruled.At)
	return core.Map(gestures, func(g graph.Gesture) partGesture {
		return partGesture{g.Places, g.AnyOrder, f.code(ruled.Option(g.Option))}
	}), err
}

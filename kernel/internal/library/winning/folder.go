package winning

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/search"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A Digester returns a digest of a value and of all that it reads, such as a game's rules.
type Digester func(context.Context, object.Value) (string, error)

// outcome is the cell's function, which keeps its work under the game's digest.
func (digest Digester) outcome(ctx context.Context, g core.GameArg, first *string, misere bool, endless endlessArg, folder *bind.Path) (_ string, err error) {
	play, err := PlayOptions{first, misere, endless}.play(g.Game, true)
	if err != nil {
		return "", err
	}
	if folder == nil {
		outcome, err := core.Analyzer(ctx).Outcome(ctx, g.Game, play)
		return outcome.String(), err
	}
	if *folder == "" {
		return "", object.Errorf("ValueError", `folder: want a name, or "." or None, got an empty string`)
	}
	var name string
	err = core.Afresh(g.Game, func() (err error) {
		name, err = digest(ctx, core.NewGame(g.Game))
		return err
	})
	if err != nil {
		return "", fmt.Errorf("folder: %w", err)
	}
	journal, err := search.OpenJournal(ctx, string(*folder), name, play.Misere)
	if err != nil {
		return "", fmt.Errorf("folder: %w", err)
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	outcome, err := core.Analyzer(ctx).OutcomeKept(ctx, g.Game, play, journal)
	return outcome.String(), err
}

package winning

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/game"
	"hypergame/games/search"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/parcel"
)

// A Scope returns a parcel scope that knows all the types of the library. It is passed in, because
// the package that makes it imports this one.
type Scope func() *parcel.Scope

// digest returns a digest of a game, of f unless that is nil, and of all that they read. It is the
// same in every process, so it can name stored work.
func (scope Scope) digest(ctx context.Context, g game.Game, f object.Callable) (string, error) {
	var whole object.Value = core.NewGame(g)
	if f != nil {
		whole = object.Tuple{whole, f}
	}
	var p *parcel.Parcel
	err := core.Afresh(g, func() (err error) {
		p, _, err = scope().Encode(ctx, whole, nil)
		return err
	})
	if err != nil {
		return "", fmt.Errorf("folder: %w", err)
	}
	for _, reader := range []string{"open", "read", "read_table", "read_text"} {
		if p.Mentions(reader) {
			return "", object.Errorf("ValueError", "folder: the rules call %s, so a changed file would go unnoticed: read it before you make the ruleset", reader)
		}
	}
	return p.Digest(), nil
}

// outcome implements outcome. With a folder, the search keeps a journal there, named after the
// game's digest.
func (scope Scope) outcome(ctx context.Context, g core.GameArg, first *string, misere bool, endless endlessArg, folder *core.FolderArg) (_ string, err error) {
	play, err := playOptions{first, misere, endless}.play(g.Game, true)
	if err != nil {
		return "", err
	}
	if folder == nil {
		outcome, err := core.Analyzer(ctx).Outcome(ctx, g.Game, play)
		return outcome.String(), err
	}

	name, err := scope.digest(ctx, g.Game, nil)
	if err != nil {
		return "", err
	}
	journal, err := search.OpenJournal(ctx, string(*folder), name, play.Misere)
	if err != nil {
		return "", fmt.Errorf("folder: %w", err)
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	outcome, err := core.Analyzer(ctx).OutcomeWithJournal(ctx, g.Game, play, journal)
	return outcome.String(), err
}

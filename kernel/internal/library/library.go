// Package library offers the games and viz packages to cells.
//
// Each package below it is a subject and a section of the reference. Its topic.go
// describes its functions once; each unpacks its arguments, makes one call and
// wraps the result. Its other files hold the types that it shows to cells. All
// stand on core, and a subject may import another's types.
package library

import (
	"context"
	"io"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/convenience"
	"hypergame/kernel/internal/library/builtin"
	"hypergame/kernel/internal/library/figures"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/kernel/internal/library/graphs"
	"hypergame/kernel/internal/library/hypergames"
	"hypergame/kernel/internal/library/laws"
	"hypergame/kernel/internal/library/logic"
	"hypergame/kernel/internal/library/misereplay"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/kernel/internal/library/strategies"
	"hypergame/kernel/internal/library/sweeps"
	"hypergame/kernel/internal/library/values"
	"hypergame/kernel/internal/library/winning"
	"hypergame/kernel/internal/sweep"
)

// Topics returns all that cells know beyond the language itself.
func Topics() []bind.Topic {
	return []bind.Topic{
		graphs.Topic(),
		builtin.Topic(),
		winning.Topic(sweeps.Scope),
		fixedpoints.Topic(),
		logic.Topic(),
		nimvalues.Topic(),
		misereplay.Topic(),
		hypergames.Topic(),
		values.Topic(),
		strategies.Topic(),
		laws.Topic(),
		figures.Topic(),
		sweeps.Topic(),
		convenience.Topic(),
	}
}

// NewSession returns a session with the whole library.
func NewSession() *cell.Session {
	s := cell.NewSession(Topics()...)
	s.Magic("go", graphs.RunGoCell)
	*cell.Local[graphs.FolderReader](s) = sweeps.ReadFolder
	return s
}

// Work is a process that [sweep.Run] has started, with its arguments and streams.
func Work(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer) error {
	return sweep.Work(ctx, NewSession(), sweeps.Scope(), args, stdin, stdout)
}

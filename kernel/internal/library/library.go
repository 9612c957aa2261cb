// Package library makes the games and viz packages available in cells.
//
// Each package below it is one subject, and one section of the reference. Its Topic function lists
// its built-in functions, each as a [bind.Builtin] with a signature, a text, an example and an
// implementation. Help, completion, docs/reference.md and a test of every example are generated
// from those. An implementation unpacks its arguments, calls the games packages, and wraps the
// result. The other files of a subject define the types that it shows to cells.
//
// All subjects use package core, and one subject may import the types of another.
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
	"hypergame/kernel/internal/library/payoffs"
	"hypergame/kernel/internal/library/strategies"
	"hypergame/kernel/internal/library/sweeps"
	"hypergame/kernel/internal/library/values"
	"hypergame/kernel/internal/library/winning"
	"hypergame/kernel/internal/sweep"
)

// Topics returns all the built-ins that cells have beyond the language itself.
func Topics() []bind.Topic {
	return []bind.Topic{
		graphs.Topic(),
		builtin.Topic(),
		winning.Topic(sweeps.Scope),
		fixedpoints.Topic(),
		logic.Topic(),
		payoffs.Topic(),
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

// Work is the main function of a worker process that [sweep.Run] has started.
func Work(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer) error {
	return sweep.Work(ctx, NewSession(), sweeps.Scope(), args, stdin, stdout)
}

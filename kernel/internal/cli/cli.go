// Package cli is the command line of hypergame: the commands install, uninstall, kernel, run,
// examples and version, and the hidden command worker. It knows nothing of the language. The main
// function supplies that, and the example notebooks, in a [Program].
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime/debug"

	"github.com/spf13/cobra"

	"hypergame/kernel/internal/repl"
)

// An Interpreter is closed when its command ends.
type Interpreter interface {
	repl.Interpreter
	Close()
}

// A Program is what the commands work with.
type Program struct {
	NewInterpreter func() (Interpreter, error)
	Notebooks      fs.FS // the examples, as *.ipynb

	// Work is a process that a sweep has started.
	Work func(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer) error

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run runs the command in args, which omit the program's name, and returns the
// exit status: 0, 1 for a failure, or 2 for a mistake in args.
func (p Program) Run(ctx context.Context, args []string) int {
	understood := false // whether cobra has accepted the arguments
	root := &cobra.Command{
		Use:               "hypergame",
		Short:             "A Jupyter kernel for games that may never end",
		Version:           currentVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRun:  func(*cobra.Command, []string) { understood = true },
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.SetVersionTemplate("hypergame {{.Version}}\n")
	root.AddCommand(installCommand(), uninstallCommand(), p.kernelCommand(), p.runCommand(), p.examplesCommand(), p.workerCommand(), versionCommand())
	root.SetArgs(joinPairs(args))
	root.SetIn(p.Stdin)
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	p.report(err)
	if !understood {
		fmt.Fprintf(p.Stderr, "Usage: %s\nSee '%s --help'.\n", command.UseLine(), command.CommandPath())
		return 2
	}
	return 1
}

// report prints each cause in err. It skips the error of a cell, whose traceback has been shown.
func (p Program) report(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			p.report(err)
		}
		return
	}
	if _, shown := errors.AsType[*repl.Error](err); !shown {
		fmt.Fprintln(p.Stderr, "hypergame:", err)
	}
}

func (p Program) workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "worker [JOB]",
		Short:  "Compute items of a sweep; sweep runs this",
		Hidden: true,
		Args:   cobra.MaximumNArgs(1),
		RunE:   func(c *cobra.Command, args []string) error { return p.Work(c.Context(), args, p.Stdin, p.Stdout) },
	}
}

// version is set by the linker: -X hypergame/kernel/internal/cli.version=v1.0.0.
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(c *cobra.Command, _ []string) { c.Println("hypergame", currentVersion()) },
	}
}

// oneArgument accepts exactly one argument, which it describes as what.
func oneArgument(what string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one argument, %s, and got %d", c.Name(), what, len(args))
		}
		return nil
	}
}

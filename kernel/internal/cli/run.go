package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hypergame/kernel/internal/batch"
)

func (p Program) runCommand() *cobra.Command {
	var options batch.Options
	command := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a script or a notebook, with no Jupyter",
		Long: `Run a script, a .ipynb notebook, or standard input for "-".

It prints what the cells print and show, and exits with status 1 at the first
error. In a script, a line "# %%" starts a new cell and "# %% [markdown]" a cell
of text. A notebook runs in its own folder.

As with papermill, -p overrides a variable of the cell tagged "parameters". Its
value is an int, a float, True, False, None or else a string.

Ctrl-C stops the cell and still writes the output; a second one ends at once.`,
		Example: `  hypergame run study.py -p moves 2.7 --figures plots
  hypergame run study.ipynb --output study.ipynb
  echo 'outcome(nim(1, 2, 3))' | hypergame run -`,
		Args: oneArgument(`a script, a notebook or "-"`),
		RunE: func(c *cobra.Command, args []string) error { return p.run(c.Context(), args[0], options) },
	}
	command.Flags().StringVarP(&options.Output, "output", "o", "", "keep the executed notebook in `FILE.ipynb`, also if a cell fails")
	command.Flags().StringVar(&options.Figures, "figures", "", "save each figure shown in `DIR`, as PNG")
	command.Flags().VarP((*parameters)(&options.Parameters), "parameters", "p", "set a parameter, as `NAME VALUE`")
	return command
}

// parameters is the flag -p, whose two words [joinPairs] has made one.
type parameters []batch.Parameter

// pairSeparator joins the two words of -p. No argument of a program can contain it.
const pairSeparator = "\x00"

func (*parameters) String() string { return "" }
func (*parameters) Type() string   { return "parameter" }

func (p *parameters) Set(pair string) error {
	name, value, ok := strings.Cut(pair, pairSeparator)
	if !ok {
		return errors.New("want a name and a value, as in -p moves 2.7")
	}
	*p = append(*p, batch.Parameter{Name: name, Value: value})
	return nil
}

// joinPairs joins the two words after each -p into one, since pflag gives a flag only one word. It
// never returns nil, for which cobra would read os.Args.
func joinPairs(args []string) []string {
	joined := []string{}
	for i := 0; i < len(args); i++ {
		joined = append(joined, args[i])
		if args[0] == "run" && (args[i] == "-p" || args[i] == "--parameters") && i+2 < len(args) {
			joined = append(joined, args[i+1]+pairSeparator+args[i+2])
			i += 2
		}
	}
	return joined
}

func (p Program) run(ctx context.Context, path string, options batch.Options) error {
	document, err := batch.Read(path, p.Stdin)
	if err != nil {
		return err
	}
	interpreter, err := p.NewInterpreter()
	if err != nil {
		return err
	}
	defer interpreter.Close()

	restoreSIGPIPE := catchSIGPIPE()
	defer restoreSIGPIPE()
	// A cluster's scheduler warns with SIGTERM. The second signal is not caught.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	console := &batch.Console{Stdin: p.Stdin, Stdout: p.Stdout, Stderr: p.Stderr}
	if file, ok := p.Stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		console.Columns = func() int {
			if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
				return width
			}
			return 80
		}
	}
	return document.Run(ctx, interpreter, console, options)
}

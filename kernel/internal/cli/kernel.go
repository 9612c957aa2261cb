package cli

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"hypergame/kernel/internal/jupyter"
)

func (p Program) kernelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "kernel [-f] CONNECTION_FILE",
		Short: "Serve a session; Jupyter runs this",
		// Front ends append arguments of their own, meant for ipykernel.
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		Args: func(_ *cobra.Command, args []string) error {
			if connectionFile(args) == "" {
				return errors.New("kernel needs the connection file that Jupyter writes")
			}
			return nil
		},
		RunE: func(c *cobra.Command, args []string) error {
			if args[0] == "-h" || args[0] == "--help" {
				return c.Help()
			}
			return p.serve(c.Context(), connectionFile(args))
		},
	}
}

func connectionFile(args []string) string {
	if len(args) > 0 && args[0] == "-f" {
		args = args[1:]
	}
	if len(args) == 0 {
		return ""
	}
	return strings.TrimPrefix(strings.TrimPrefix(args[0], "-f="), "--f=")
}

func (p Program) serve(ctx context.Context, path string) error {
	log.SetPrefix("hypergame: ") // these lines land in Jupyter's log
	restoreSIGPIPE := catchSIGPIPE()
	defer restoreSIGPIPE()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	ctx, cancel := jupyter.WithParent(ctx)
	defer cancel()

	connection, err := jupyter.ReadConnection(path)
	if err != nil {
		return err
	}
	// Listen first: a client that finds a port closed waits 100 ms or more to redial.
	kernel, err := jupyter.Listen(connection, currentVersion())
	if err != nil {
		return err
	}
	defer kernel.Close()
	interpreter, err := p.NewInterpreter()
	if err != nil {
		return err
	}
	go func() {
		for {
			select {
			case <-interrupts:
				kernel.Interrupt()
			case <-ctx.Done():
				return
			}
		}
	}()
	if err := kernel.Serve(ctx, interpreter); err != nil {
		return err // the interpreter is busy, so it cannot be closed
	}
	interpreter.Close()
	return nil
}

// catchSIGPIPE makes a write to a closed standard stream return an error, where it would otherwise
// end the process, until stop is called.
func catchSIGPIPE() (stop func()) {
	ignored := make(chan os.Signal, 1) // signal.Ignore would pass to child processes
	signal.Notify(ignored, syscall.SIGPIPE)
	return func() { signal.Stop(ignored) }
}

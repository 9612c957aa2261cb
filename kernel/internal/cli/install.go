package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"hypergame/kernel/internal/kernelspec"
)

func installCommand() *cobra.Command {
	return specCommand("install", "Register a copy of this program as a Jupyter kernel", func(c *cobra.Command, dir string) error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		if err := kernelspec.Install(dir, self); err != nil {
			return err
		}
		c.Println("Installed the kernel in", dir)
		return nil
	})
}

func uninstallCommand() *cobra.Command {
	return specCommand("uninstall", "Remove the kernel from Jupyter", func(c *cobra.Command, dir string) error {
		switch found, err := kernelspec.Uninstall(dir); {
		case err != nil:
			return err
		case found:
			c.Println("Removed", dir)
		default:
			c.Println("No kernel is installed in", dir)
		}
		return nil
	})
}

// specCommand returns a command that acts on the kernel's folder.
func specCommand(name, summary string, act func(c *cobra.Command, dir string) error) *cobra.Command {
	var prefix string
	command := &cobra.Command{
		Use:   name,
		Short: summary,
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if prefix == "" && c.Flags().Changed("prefix") { // as from an unset $CONDA_PREFIX
				return errors.New("--prefix is empty")
			}
			dir, err := kernelspec.Dir(prefix)
			if err != nil {
				return err
			}
			return act(c, dir)
		},
	}
	command.Flags().StringVar(&prefix, "prefix", "", "use the Python or conda environment in `DIR`, not the user's own kernels")
	return command
}

func (p Program) examplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "examples DIR",
		Short: "Write the example notebooks to a folder, overwriting nothing",
		Args:  needs("a folder"),
		RunE: func(c *cobra.Command, args []string) error {
			names, err := fs.Glob(p.Notebooks, "*.ipynb")
			if err != nil {
				return err
			}
			if err := os.MkdirAll(args[0], 0o777); err != nil {
				return err
			}
			for _, name := range names {
				path := filepath.Join(args[0], name)
				switch err := copyNew(path, p.Notebooks, name); {
				case errors.Is(err, fs.ErrExist):
					c.Printf("Skipped %s, which exists\n", path)
				case err != nil:
					return err
				default:
					c.Println("Wrote", path)
				}
			}
			return nil
		},
	}
}

// copyNew copies a file of from to a path where nothing is yet.
func copyNew(path string, from fs.FS, name string) error {
	text, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path) // or the next attempt would skip the fragment
	}
	return err
}

// needs accepts exactly one argument, which it describes as what.
func needs(what string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one argument, %s, and got %d", c.Name(), what, len(args))
		}
		return nil
	}
}

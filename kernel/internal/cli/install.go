package cli

import (
	"errors"
	"os"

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
		found, err := kernelspec.Uninstall(dir)
		if err != nil {
			return err
		}
		if found {
			c.Println("Removed", dir)
		} else {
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

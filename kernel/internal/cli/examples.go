package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

func (p Program) examplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "examples DIR",
		Short: "Write the example notebooks to a folder, overwriting nothing",
		Args:  oneArgument("a folder"),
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
				err := copyNew(path, p.Notebooks, name)
				switch {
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

// copyNew copies the named file of from to path, and fails if something is there already.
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
	err = errors.Join(err, file.Close())
	if err != nil {
		os.Remove(path) // or the next attempt would skip the fragment
	}
	return err
}

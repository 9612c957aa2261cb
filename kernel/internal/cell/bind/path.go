package bind

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// A Path is an argument that names a file. A leading ~ is the home folder.
type Path string

var specialPath = object.Select("__fspath__")

// Unpack implements [Unpacker].
func (p *Path) Unpack(ctx context.Context, v object.Value) error {
	own, err := object.From(ctx).CallSpecial(v, specialPath) // as pathlib's paths have
	if err != nil {
		return err
	}
	if own != nil {
		v = own
	}
	path, err := Unpack[string](ctx, v)
	*p = Path(ExpandHome(path))
	return err
}

// ExpandHome replaces a leading ~ by the home folder.
func ExpandHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

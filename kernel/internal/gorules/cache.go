package gorules

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// A program is about 2 MB.
const (
	maxPrograms = 100
	maxUnused   = 30 * 24 * time.Hour
	maxBuilding = 24 * time.Hour // after which a build's folder is a leftover
)

// A cache is a folder of programs that only the user can read or change.
type cache struct {
	folder    string
	temporary bool
}

var temporaryFolder = sync.OnceValues(func() (string, error) { return os.MkdirTemp("", "hypergame-") })

func openCache() (cache, error) {
	if root, err := os.UserCacheDir(); err == nil {
		folder := filepath.Join(root, "hypergame", "rules")
		// Chmod also fails if the folder is another user's, or read-only.
		if os.MkdirAll(folder, 0o700) == nil && os.Chmod(folder, 0o700) == nil {
			return cache{folder: folder}, nil
		}
	}
	folder, err := temporaryFolder()
	return cache{folder, true}, err
}

// touch marks a program as used, and reports whether it is there.
func (cache) touch(path string) bool { return os.Chtimes(path, time.Time{}, time.Now()) == nil }

// prune makes room for a program, as far as it can. Rules whose program is
// removed compile it again when they need it.
func (c cache) prune(now time.Time) {
	entries, _ := os.ReadDir(c.folder)
	var all []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			all = append(all, info)
		}
	}
	slices.SortFunc(all, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, info := range all {
		age := now.Sub(info.ModTime())
		if info.IsDir() && age > maxBuilding || !info.IsDir() && (age > maxUnused || i+1 >= maxPrograms) {
			os.RemoveAll(filepath.Join(c.folder, info.Name()))
		}
	}
}

package gorules

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The limits of the cache. A program takes about 2 MB.
const (
	maxPrograms  = 100
	maxUnusedAge = 30 * 24 * time.Hour
	maxBuildAge  = 24 * time.Hour // after which a build's folder is a leftover
)

// A cache is a folder of programs that only the user can read or change.
type cache struct {
	folder string
	builds string // the GOCACHE to use if the default one cannot be written, or ""
}

// openCache returns the user's cache. If the home folder is missing or read-only, that is in
// the temporary folder, where all the user's processes share it too.
func openCache() (cache, error) {
	if root, err := os.UserCacheDir(); err == nil {
		folder := filepath.Join(root, "hypergame", "rules")
		if makePrivate(folder) == nil {
			return cache{folder: folder}, nil
		}
	}
	root, err := filepath.Abs(filepath.Join(os.TempDir(), fmt.Sprint("hypergame-", os.Geteuid())))
	if err != nil {
		return cache{}, err
	}
	if err := makePrivate(root); err != nil {
		return cache{}, fmt.Errorf("%w; set XDG_CACHE_HOME or TMPDIR to a folder of your own", err)
	}
	c := cache{filepath.Join(root, "rules"), filepath.Join(root, "go-build")}
	return c, makePrivate(c.folder)
}

// makePrivate makes sure that a folder exists and that only the user can access it. The
// programs in it will be run, so a folder that somebody else made is refused.
func makePrivate(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	for _, stat := range []func(string) (fs.FileInfo, error){os.Lstat, os.Stat} { // a link, and its target
		info, err := stat(folder)
		if err != nil {
			return err
		}
		if !isOurs(info) {
			return fmt.Errorf("%s belongs to another user", folder)
		}
	}
	return os.Chmod(folder, 0o700) // which also fails on a read-only disk
}

// touch marks a program as used, and reports whether it is there.
func (cache) touch(path string) bool { return os.Chtimes(path, time.Time{}, time.Now()) == nil }

// prune removes old and least recently used programs, to make room for one more. It ignores errors.
// Rules whose program is removed compile it again when they need it.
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
		expired := age > maxUnusedAge || i+1 >= maxPrograms
		if info.IsDir() {
			expired = age > maxBuildAge
		}
		if expired {
			os.RemoveAll(filepath.Join(c.folder, info.Name()))
		}
	}
}

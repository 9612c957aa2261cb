// Package filedigest tells whether a file has changed, by the SHA-256 of its contents. Stored
// results record the digests of the files that they read, and are used again only while those
// match.
package filedigest

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// The values that stand in place of a digest.
const (
	Unreadable = ""        // for a file that is missing, or cannot be read
	Unknown    = "unknown" // for contents that cannot be checked, such as a pipe's
)

// A Cache remembers the digest of each file for as long as its size and modification time stay the
// same.
type Cache map[version]string

type version struct {
	path           string
	size, modified int64
}

// Of returns the digest of a file, or of the names and contents of all files in a folder.
func (c Cache) Of(path string) string {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Unreadable
	case info.IsDir():
		return c.ofFolder(path)
	case !info.Mode().IsRegular():
		return Unknown
	}
	v := version{path, info.Size(), info.ModTime().UnixNano()}
	if c[v] == Unreadable {
		c[v] = ofFile(path)
	}
	return c[v]
}

func ofFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return Unreadable
	}
	defer file.Close()
	h := sha256.New()
	if _, err := io.Copy(h, file); err != nil {
		return Unreadable
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

func (c Cache) ofFolder(folder string) string {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return Unreadable
	}
	h := sha256.New()
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.Type()&fs.ModeSymlink != 0 && isFolder(path) { // it may lead round in a circle
			return Unknown
		}
		digest := c.Of(path)
		if digest == Unknown {
			return Unknown
		}
		fmt.Fprintf(h, "%s\x00%s\n", entry.Name(), digest)
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Unchanged reports whether all the files in a map from paths to digests still have those digests.
// One whose digest is [Unknown] counts as changed.
func (c Cache) Unchanged(digests map[string]string) bool {
	for path, digest := range digests {
		if digest == Unknown || c.Of(path) != digest {
			return false
		}
	}
	return true
}

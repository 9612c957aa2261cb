// Package atomicfile replaces files so that a failure, even of the machine,
// leaves either the old content or the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const maxLinks = 40 // as Linux allows

// Write replaces the file at path with what the function write writes. The writer is not buffered.
// Write follows symbolic links and keeps the permissions of an existing file. On failure the folder
// is left as it was.
//
// What is not a regular file, such as a pipe or a device, cannot be replaced
// and is written to directly.
func Write(path string, write func(io.Writer) error) error {
	// Opening the old file refuses a read-only one, which a rename would not.
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(path, nil, write)
	}
	if err != nil {
		return writeError(path, err)
	}
	info, err := old.Stat()
	if err != nil {
		old.Close()
		return writeError(path, err)
	}
	if !info.Mode().IsRegular() {
		err := write(old)
		return errors.Join(err, old.Close())
	}
	if err := old.Close(); err != nil {
		return writeError(path, err)
	}
	return replace(path, info, write)
}

// WriteFile is [Write] for contents that are already in memory.
func WriteFile(path string, contents []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// replace writes a temporary file and renames it. old is nil for a new file.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	target := resolve(path)
	folder, _ := filepath.Split(target)
	perm := fs.FileMode(0o666) // less the umask
	if old != nil {
		perm = old.Mode().Perm()
	}
	temp, err := os.OpenFile(folder+"."+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return writeError(path, err)
	}
	defer func() { // both fail harmlessly after the rename
		temp.Close()
		os.Remove(temp.Name())
	}()
	if old != nil {
		_ = temp.Chmod(perm) // some file systems have no permissions
	}
	if err := write(writer{temp, path}); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil {
		return writeError(path, err)
	}
	if err := temp.Close(); err != nil {
		return writeError(path, err)
	}
	return writeError(path, os.Rename(temp.Name(), target))
}

// resolve follows links to a file that, unlike for filepath.EvalSymlinks, need
// not exist. It does not clean paths, as ".." may follow a linked folder.
func resolve(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

// A writer reports its errors under the name that the user knows.
type writer struct {
	temp *os.File
	path string
}

func (w writer) Write(b []byte) (int, error) {
	n, err := w.temp.Write(b)
	return n, writeError(w.path, err)
}

// writeError restates an error of package os as a failure to write path.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

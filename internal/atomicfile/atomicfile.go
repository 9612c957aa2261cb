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

// Write makes the file at path hold what write writes, which is not buffered.
// It follows symbolic links and keeps the permissions of an existing file. On
// failure the folder is as it was.
//
// What is not a regular file, such as a pipe or a device, cannot be replaced
// and is written to directly.
func Write(path string, write func(io.Writer) error) error {
	// Opening the old file refuses a read-only one, which a rename would not.
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(path, nil, write)
	} else if err != nil {
		return blame(path, err)
	}
	info, err := old.Stat()
	if err == nil && !info.Mode().IsRegular() {
		return errors.Join(write(old), old.Close())
	}
	if err := errors.Join(err, old.Close()); err != nil {
		return blame(path, err)
	}
	return replace(path, info, write)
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
		return blame(path, err)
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
		return blame(path, err)
	}
	if err := temp.Close(); err != nil {
		return blame(path, err)
	}
	return blame(path, os.Rename(temp.Name(), target))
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
	return n, blame(w.path, err)
}

// blame restates an error of package os as a failure to write path.
func blame(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect checks the content of path and how many entries its folder has.
func expect(t *testing.T, path, content string, entries int) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	all, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != content || len(all) != entries {
		t.Errorf("got %q among %v, want %q among %d entries", got, all, content, entries)
	}
}

func TestFailureChangesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	must(t, Write(path, text("old")))
	failure := errors.New("failure")
	err := Write(path, func(w io.Writer) error { return errors.Join(text("new")(w), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 1)

	func() {
		defer func() { _ = recover() }()
		_ = Write(path, func(io.Writer) error { panic(failure) })
	}()
	expect(t, path, "old", 1)
}

func TestErrorNamesThePath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "a")
	if err := Write(path, text("")); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path+":") {
		t.Errorf("got %v", err)
	}
}

func TestKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	link := filepath.Join(t.TempDir(), "link")
	path := filepath.Join(filepath.Dir(link), "a")
	must(t, os.Symlink("a", link))
	must(t, Write(link, text("old")))
	must(t, os.Chmod(path, 0o662))
	must(t, Write(link, text("new")))
	expect(t, path, "new", 2)
	info, err := os.Stat(path)
	must(t, err)
	if info.Mode() != 0o662 {
		t.Errorf("the mode is now %v", info.Mode())
	}
}

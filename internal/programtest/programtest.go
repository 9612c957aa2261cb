// Package programtest builds the hypergame program for a test, and keeps what
// the test runs away from the user's own files and settings.
package programtest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// Build compiles the program into a folder and returns its path. It has the
// race detector if the test does.
func Build(t testing.TB, folder string) string {
	t.Helper()
	path := filepath.Join(folder, "hypergame")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	args := []string{"build", "-C", Root(t), "-o", path}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	runGo(t, append(args, "./kernel/cmd/hypergame")...)
	return path
}

// Root returns the top folder of the source, for a test that builds from it.
func Root(t testing.TB) string {
	t.Helper()
	root := filepath.Dir(GoSetting(t, "GOMOD"))
	// go test reuses a result unless something that the test itself opened has changed.
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// Environment returns the variables of a user with the given home folder, who
// shares only Go's settings and caches with the one who runs the test.
func Environment(t testing.TB, home string) []string {
	t.Helper()
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return slices.ContainsFunc([]string{"HYPERGAME_", "JUPYTER", "JPY_", "IPYTHON", "XDG_", "GIT_"},
			func(prefix string) bool { return strings.HasPrefix(setting, prefix) })
	})
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} {
		env = append(env, name+"="+GoSetting(t, name))
	}
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		env = append(env, name+"="+home)
	}
	return append(env, "GORACE=halt_on_error=1 atexit_sleep_ms=0")
}

// GoSetting returns what "go env" says of a name.
func GoSetting(t testing.TB, name string) string {
	t.Helper()
	return strings.TrimSpace(runGo(t, "env", name))
}

func runGo(t testing.TB, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, &stderr)
	}
	return string(output)
}

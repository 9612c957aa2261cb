package gorules

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// The range of language versions in which a cell is compiled. It means the same in all of them, as
// they only add features. Go 1.21 is too old because it shares a loop's variable between
// iterations. A newer toolchain is told to use newestGo.
const oldestGo, newestGo = "go1.22", "go1.26"

var errNoGo = errors.New("a %%go cell needs the Go toolchain, which was not found: " +
	"install it from https://go.dev/dl, or put the folder that holds the go command on PATH, and restart the kernel")

// goInstallDirs are where installers put the go command. A kernel that was started from a desktop
// often lacks the PATH of a shell.
var goInstallDirs = []string{
	"$GOROOT/bin", "/usr/local/go/bin", "/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin",
	"/usr/lib/go/bin", "/usr/lib/golang/bin", "/snap/bin", "$CONDA_PREFIX/bin", "$HOME/go/bin",
	"$HOME/.local/go/bin", "$ProgramFiles/Go/bin",
}

var goRelease = regexp.MustCompile(`go1\.\d+`)

// build returns the path of a cell's program. It compiles the program unless the cache has it.
func build(ctx context.Context, s *source) (string, error) {
	tool, err := findGo()
	if err != nil {
		return "", err
	}
	cache, err := openCache()
	if err != nil {
		return "", fmt.Errorf("there is no folder for compiled rules: %w", err)
	}
	about, err := runGo(ctx, tool, cache, cache.folder, "version")
	if err != nil {
		return "", err
	}
	release := goRelease.FindString(about)
	if version.Compare(release, oldestGo) < 0 {
		return "", fmt.Errorf("a %%%%go cell needs %s or later, but %s says: %s", oldestGo, tool, strings.TrimSpace(about))
	}
	if version.Compare(release, newestGo) > 0 {
		release = newestGo
	}
	files := s.files()
	files["go.mod"] = "module cell\ngo " + strings.TrimPrefix(release, "go") + "\n"

	// The name is a digest of the toolchain's version and of all the source.
	name := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", about, files)))
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path := filepath.Join(cache.folder, name)
	if cache.touch(path) {
		return path, nil
	}
	cache.prune(time.Now())

	module, err := os.MkdirTemp(cache.folder, "build-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(module)
	if err := writeFiles(module, files); err != nil {
		return "", err
	}
	output, err := runGo(ctx, tool, cache, module, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", name)
	if err != nil {
		if ctx.Err() == nil && output != "" {
			return "", s.buildError(output)
		}
		return "", err
	}
	// On Windows the rename fails if another kernel got there first and is running the program.
	err = os.Rename(filepath.Join(module, name), path)
	if err != nil && !cache.touch(path) {
		return "", err
	}
	return path, nil
}

func writeFiles(folder string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func findGo() (string, error) {
	if path, err := exec.LookPath("go"); err == nil {
		return path, nil
	}
	for _, place := range goInstallDirs {
		if folder := os.ExpandEnv(place); filepath.IsAbs(folder) {
			if path, err := exec.LookPath(filepath.Join(folder, "go")); err == nil {
				return path, nil
			}
		}
	}
	return "", errNoGo
}

// runGo runs the go command in a folder. It runs offline, and ignores all the user's Go settings
// except the location of the build cache.
func runGo(ctx context.Context, tool string, cache cache, folder string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir = folder
	cmd.WaitDelay = 50 * time.Millisecond // an interrupted go leaves its compilers to finish
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		name, value, _ := strings.Cut(setting, "=")
		return strings.HasPrefix(strings.ToUpper(name), "GO") && (name != "GOCACHE" || !filepath.IsAbs(value))
	})
	cmd.Env = append(cmd.Env, "GOENV=off", "GOWORK=off", "GOPROXY=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0",
		"GOTMPDIR="+folder, "GOMODCACHE="+filepath.Join(folder, "modules"))
	if cache.builds != "" {
		cmd.Env = append(cmd.Env, "GOCACHE="+cache.builds)
	}
	output, err := cmd.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return string(output), fmt.Errorf("%s %s: %w\n%s", tool, args[0], err, output)
	}
	return string(output), nil
}

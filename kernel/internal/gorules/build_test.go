package gorules

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const idle = "type Position int\nfunc Moves(Position, func(Position)) {}"

func TestBuildIgnoresSettingsAndIsCached(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := writeFiles(".", map[string]string{"go.mod": "broken", "go.work": "broken"}); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"GOFLAGS": "-mod=vendor -race", "GOWORK": must(filepath.Abs("go.work")), "GO111MODULE": "off",
		"GOOS": "plan9", "GOTOOLCHAIN": "go1.999.0", "GOEXPERIMENT": "none such",
	} {
		t.Setenv(name, value)
	}
	first := must(os.Stat(compile(t, idle).process.cmd.Path))
	if !os.SameFile(first, must(os.Stat(compile(t, idle).process.cmd.Path))) {
		t.Error("an unchanged cell was compiled again")
	}
}

func TestInterruptedBuild(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	folder := must(openCache()).folder
	go func() {
		for ctx.Err() == nil && len(must(filepath.Glob(filepath.Join(folder, "build-*", "go-build*")))) == 0 {
			time.Sleep(time.Millisecond)
		}
		cancel()
	}()
	if _, err := Compile(ctx, "race", cellOf(idle+" // new")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFindingGo(t *testing.T) {
	t.Setenv("GOROOT", filepath.Dir(filepath.Dir(must(findGo()))))
	t.Setenv("PATH", "")
	defer func(all []string) { goInstallDirs = all }(goInstallDirs)
	goInstallDirs = goInstallDirs[:1]
	if _, err := findGo(); err != nil {
		t.Error(err)
	}
	t.Setenv("GOROOT", t.TempDir())
	if _, err := Compile(t.Context(), "race", cellOf(idle)); !errors.Is(err, errNoGo) {
		t.Errorf("got %v", err)
	}
}

func TestCacheWithoutAHome(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	for _, name := range homeVariables {
		t.Setenv(name, "")
	}
	c := must(openCache())
	// The name must follow from the user alone, for the next process to find it.
	root := filepath.Join(temporary, fmt.Sprint("hypergame-", os.Geteuid()))
	if want := (cache{filepath.Join(root, "rules"), filepath.Join(root, "go-build")}); c != want {
		t.Errorf("got %v, want %v", c, want)
	}
	if os.Chown(root, os.Geteuid()+1, -1) == nil { // only root may
		if c, err := openCache(); err == nil || !strings.Contains(err.Error(), "another user") {
			t.Errorf("in another user's folder: got %v, %v", c, err)
		}
	}
}

func TestOddPath(t *testing.T) {
	home := filepath.Join(t.TempDir(), "run 12:30, é@it's")
	for _, name := range homeVariables {
		t.Setenv(name, home)
	}
	if path := compile(t, idle).process.cmd.Path; !strings.HasPrefix(path, home) {
		t.Errorf("the program is %s", path)
	}
}

func TestLanguageVersion(t *testing.T) {
	// This go command fails to build, but shows the module that it was given.
	folder := t.TempDir()
	script := "#!/bin/sh\nif [ $1 = version ]; then echo go version $RELEASE; else cat go.mod; exit 1; fi\n"
	if err := os.WriteFile(filepath.Join(folder, "go"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	for release, want := range map[string]string{"go1.21.13": "needs go1.22 or later", "go1.22.0": "go 1.22", "go1.40rc1": "go 1.26"} {
		t.Setenv("RELEASE", release)
		if _, err := Compile(t.Context(), "race", cellOf(idle)); !strings.Contains(describe(err), want) {
			t.Errorf("%s: got %v, want %s", release, err, want)
		}
	}
}

func TestPrune(t *testing.T) {
	c, now := cache{folder: t.TempDir()}, time.Now()
	for i := range maxPrograms + 5 {
		path := filepath.Join(c.folder, fmt.Sprintf("%03d", i))
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, now, now.Add(-time.Duration(i)*time.Hour))); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct {
		later time.Duration
		left  int
	}{{0, maxPrograms - 1}, {maxUnusedAge - 90*time.Minute, 2}} {
		c.prune(now.Add(step.later))
		if left := must(os.ReadDir(c.folder)); len(left) != step.left || left[0].Name() != "000" {
			t.Errorf("after %v there are %v", step.later, left)
		}
	}
}

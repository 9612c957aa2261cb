//go:build unix

package e2e

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"hypergame/internal/programtest"
)

// patience bounds the life of a process, which may have to compile the program
// on a busy machine.
const patience = 8 * time.Minute

var built struct {
	sync.Once
	folder, path string
}

func TestMain(m *testing.M) {
	var err error
	if built.folder, err = os.MkdirTemp("", "hypergame-e2e-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(built.folder)
	m.Run()
}

// program returns the path of the program, which is built once.
func program(t *testing.T) string {
	t.Helper()
	built.Do(func() { built.path = programtest.Build(t, built.folder) })
	if built.path == "" {
		t.Fatal("the program did not build")
	}
	return built.path
}

// A user works in a home folder that starts empty and ends with the test.
type user struct {
	t    *testing.T
	home string
	env  []string
}

func newUser(t *testing.T) *user {
	t.Helper()
	t.Parallel()
	// Not t.TempDir, which can be too long for the path of a socket.
	home, err := os.MkdirTemp(built.folder, "é ")
	must(t, err)
	return &user{t, home, programtest.Environment(t, home)}
}

func (u *user) path(name string) string { return filepath.Join(u.home, name) }

func (u *user) write(name, text string) {
	u.t.Helper()
	must(u.t, os.WriteFile(u.path(name), []byte(text), 0o666))
}

func (u *user) command(name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.t.Context(), patience)
	u.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = u.home, u.env
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 30 * time.Second
	return cmd
}

// run runs a command that must succeed, and returns all that it printed.
func (u *user) run(name string, args ...string) string {
	u.t.Helper()
	output, err := u.command(name, args...).CombinedOutput()
	if err != nil {
		u.t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
	return string(output)
}

// A process runs in the background until its test ends, and then shows what it
// printed if the test failed.
type process struct {
	*os.Process
	ended chan struct{}
}

func (u *user) start(name string, args ...string) process {
	u.t.Helper()
	var output strings.Builder
	cmd := u.command(name, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	must(u.t, cmd.Start())
	p := process{cmd.Process, make(chan struct{})}
	go func() {
		_ = cmd.Wait() // the state says more
		close(p.ended)
	}()
	u.t.Cleanup(func() {
		<-p.ended
		if u.t.Failed() || strings.Contains(output.String(), "DATA RACE") {
			u.t.Errorf("%s ended with %v and printed:\n%s", name, cmd.ProcessState, &output)
		}
	})
	return p
}

func (p process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func matches(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Fatalf("got %.2000q, want a match for %q", got, pattern)
	}
}

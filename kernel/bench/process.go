//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

const home = "kernel/bench/"

// A sample is one run of a program that ends its output with the seconds that it took.
type sample struct {
	answer  string // what it printed before that
	seconds float64
	peak    int64 // resident bytes of the whole process
}

// build compiles hypergame and the C baselines into a folder, and puts that on PATH.
func build(folder string) error {
	if err := command("go", "build", "-o", folder, "./kernel/cmd/hypergame").Run(); err != nil {
		return fmt.Errorf("building hypergame, which works only from the top of the source: %w", err)
	}
	for _, name := range []string{"retrograde", "negamax", "layers"} {
		if err := command("cc", "-O3", "-march=native", home+"baselines/"+name+".c", "-lm", "-o", filepath.Join(folder, name)).Run(); err != nil {
			return fmt.Errorf("building the baseline: %w", err)
		}
	}
	return os.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stderr = os.Stderr
	return cmd
}

// runScript runs a script in scripts/ with hypergame, after filling in its {{names}}.
func runScript(name string, fill []string) (sample, error) {
	text, err := os.ReadFile(home + "scripts/" + name + ".py")
	if err != nil {
		return sample{}, err
	}
	script := string(text)
	for pair := range slices.Chunk(fill, 2) {
		script = strings.ReplaceAll(script, "{{"+pair[0]+"}}", pair[1])
	}
	return measure(strings.NewReader(script), "hypergame", "run", "-")
}

// measure runs a command with some standard input, and returns its sample.
func measure(input io.Reader, args ...string) (s sample, err error) {
	cmd := command(args...)
	cmd.Stdin = input
	output, err := cmd.Output()
	if err != nil {
		return s, fmt.Errorf("%s: %w", args[0], err)
	}
	last := strings.LastIndexByte(string(output), ' ') + 1
	answer := strings.TrimSuffix(string(output[:last]), "seconds ")
	seconds := string(output[last:])
	s.answer = answer
	s.peak = int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // an int32 on some systems
	if runtime.GOOS != "darwin" {
		s.peak *= 1024
	}
	s.seconds, err = strconv.ParseFloat(strings.TrimSpace(seconds), 64)
	return s, err
}

// timedOut reports whether an error is that of a command that timeout(1) has ended.
func timedOut(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 124
}

// latency measures the kernel beside Python's, with both registered in a folder.
func latency(folder string) error {
	if err := os.Setenv("JUPYTER_PATH", filepath.Join(folder, "share", "jupyter")); err != nil {
		return err
	}
	if err := command("hypergame", "install", "--prefix", folder).Run(); err != nil {
		return err
	}
	fmt.Println()
	cmd := command("python3", home+"baselines/latency.py", "hypergame", "python3")
	cmd.Stdout = os.Stdout
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("latency.py, which needs ipykernel: %w", err)
	}
	return nil
}

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"hypergame/internal/programtest"
)

func TestProgramStaysWithinItsLimits(t *testing.T) {
	// Not programtest.Build: the race detector needs terabytes of addresses.
	program := filepath.Join(t.TempDir(), "hypergame")
	build := exec.CommandContext(t.Context(), "go", "build", "-C", programtest.Root(t), "-o", program, "./kernel/cmd/hypergame")
	// As install.sh builds it: with cgo, the C library takes some 70 MB more for each thread.
	build.Env = append(build.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, test := range []struct {
		limit, cell string
		most        int64
	}{
		{"ulimit -v 1800000", "random_graph(200000000, 2.5)", 100e6},
		{"ulimit -v 1800000", `explore(ruleset(lambda s: [s * 3, s + "b"])("a"))`, 1e9},
		{"export HYPERGAME_MEMORY=250MB", `outcome(ruleset(lambda s: [s + s])("a"))`, 280e6},
		{"export SLURM_MEM_PER_NODE=300", `explore(ruleset(lambda s: [(s[0] * 2,) * 9])(("a",)))`, 300 << 20},
	} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", test.limit+` && exec "$0" run -`, program)
		cmd.Env, cmd.Stdin = programtest.Environment(t, t.TempDir()), strings.NewReader(test.cell)
		output, _ := cmd.CombinedOutput() // it must fail
		peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
		if !strings.Contains(string(output), "MemoryError") || peak > test.most {
			t.Errorf("%s: %s took %d bytes and said %.500s", test.limit, test.cell, peak, output)
		}
	}
}

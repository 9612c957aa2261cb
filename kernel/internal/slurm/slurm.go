// Package slurm submits job arrays to Slurm and follows them, by running Slurm's commands.
//
// An [Array] holds the user's options for sbatch. From it comes a [Job], which has a unique name
// and can be stored as JSON. All questions about a job go by that name, so it can be found even if
// sbatch never reported its number. Within a task, [Task] says which one it is.
//
// The package relies on sbatch(1), squeue(1), sacct(1), scancel(1) and scontrol(1) of Slurm 22.05.
package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// withheldVariables matches the environment variables that Slurm's commands do not get. Some
// describe this process's own resources, which a task would inherit. The others would filter,
// redirect or delay an answer. The cluster is always given by an option, so that a job is looked
// for where it was submitted.
var withheldVariables = regexp.MustCompile(`^(HYPERGAME_MEMORY=|MEM_LIMIT=|GOMAXPROCS=|SLURM_(MEM_PER|CPUS_|RESTART_COUNT|CLUSTERS=)|` +
	`SBATCH_(WAIT|ERROR|CLUSTERS)=|SQUEUE_|SCANCEL_)`)

// errKilled is wrapped in the error of a command that was killed, so that its effect is unknown.
var errKilled = errors.New("it was stopped")

// run runs one of Slurm's commands, and returns its standard output. The error of a command that
// fails is what it wrote to standard error.
func run(ctx context.Context, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(cmd.Environ(), withheldVariables.MatchString)
	cmd.WaitDelay = time.Second
	output, err := cmd.Output()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay): // a child of a site's wrapper may hold the pipe
		return string(output), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("there is no %s on this machine: run this on the cluster, or give slurm=None", name)
	case ran && !exit.Exited():
		return "", fmt.Errorf("%s: %w: %w", name, errKilled, cmp.Or(context.Cause(ctx), err))
	case ran && len(exit.Stderr) > 0:
		return "", errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return "", fmt.Errorf("%s: %w", name, cmp.Or(context.Cause(ctx), err))
}

// Task returns the index of the task that this process is, and how many cores it has.
func Task() (index, cores int, err error) {
	index, err = strconv.Atoi(os.Getenv("SLURM_ARRAY_TASK_ID"))
	if err != nil {
		return 0, 0, errors.New("this is not a task of a job array")
	}
	cores, _ = strconv.Atoi(os.Getenv("SLURM_CPUS_ON_NODE")) // 0 if there is none
	return index, max(cores, 1), nil
}

// Restarted reports whether this process's task has run before.
func Restarted() bool { return os.Getenv("SLURM_RESTART_COUNT") != "" }

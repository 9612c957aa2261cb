package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// SubmitTimeout bounds the time that Submit takes.
const SubmitTimeout = time.Minute

// ErrNoAnswer is in the error of a submission that may have reached Slurm all the same.
var ErrNoAnswer = errors.New("sbatch got no answer")

// noAnswer matches Slurm's messages for a request that was sent but not answered.
var noAnswer = regexp.MustCompile(`(?i)timed out|zero bytes|(send|receive|shutdown) failure|connection reset|unexpected message`)

// script runs its arguments. It is the same for every job, so that no shell ever parses the user's
// text.
const script = "#!/bin/sh\nexec \"$@\"\n"

// Submit submits j, whose tasks each run command in folder and write their output there: see
// [LogName]. It returns the job's number.
func (a *Array) Submit(j Job, folder string, command ...string) (string, error) {
	if strings.Contains(folder, `\`) { // which turns off the patterns in a file's name
		return "", fmt.Errorf("sbatch cannot write logs to a path with a backslash: %s", folder)
	}
	// An interrupt must not leave it unknown whether there is a job.
	ctx, cancel := context.WithTimeout(context.Background(), SubmitTimeout)
	defer cancel()
	path := folder + "/task.sh"
	if err := os.WriteFile(path, []byte(script), 0o666); err != nil {
		return "", err
	}
	var dependency []string
	if j.After != "" {
		dependency = []string{"--dependency=afterany:" + j.After}
	}
	output, err := j.run(ctx, "sbatch", slices.Concat(a.options, dependency, []string{
		"--parsable", "--job-name=" + j.Name, fmt.Sprintf("--array=0-%d%s", j.Tasks-1, a.throttle),
		"--chdir=" + folder, "--output=" + strings.ReplaceAll(folder, "%", "%%") + "/%a.log", "--open-mode=append", path,
	}, command)...)
	switch {
	case err == nil:
		lines := strings.Split(strings.TrimSpace(output), "\n")
		id, _, _ := strings.Cut(lines[len(lines)-1], ";")
		return id, nil
	case errors.Is(err, errKilled), noAnswer.MatchString(err.Error()):
		return "", fmt.Errorf("%w (%w)", ErrNoAnswer, err)
	case strings.Contains(err.Error(), "Invalid job array specification"):
		return "", fmt.Errorf("%w; %s", err, j.arrayHint(ctx))
	}
	return "", err
}

// arrayLimit matches the two settings that bound the tasks of an array.
var arrayLimit = regexp.MustCompile(`(MaxArraySize|max_array_tasks) *= *(\d+)`)

// arrayHint says what to do about an array that is too large.
func (j Job) arrayHint(ctx context.Context) string {
	config, _ := j.run(ctx, "scontrol", "show", "config") // there is a hint without it
	setting, limit := "", j.Tasks
	for _, match := range arrayLimit.FindAllStringSubmatch(config, -1) {
		if n, err := strconv.Atoi(match[2]); err == nil && n < limit {
			setting, limit = match[1], n
		}
	}
	switch {
	case setting == "":
		return fmt.Sprintf(`%d tasks may be more than the cluster's MaxArraySize: give a smaller "array" in slurm`, j.Tasks)
	case limit == 0:
		return "the cluster allows no job arrays, as its " + setting + " is 0"
	}
	return fmt.Sprintf(`%d tasks are more than the cluster's %s: give "array": %d or less in slurm`, j.Tasks, setting, limit)
}

// LogName returns the name of the file that has a task's output.
func LogName(task int) string { return fmt.Sprint(task, ".log") }

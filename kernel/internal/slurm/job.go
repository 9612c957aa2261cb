package slurm

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Job is a job array. It is identified by its name, so that it can be found even if the process
// that submitted it never learnt its number.
type Job struct {
	Name     string   `json:"name"`
	Clusters string   `json:"clusters,omitempty"`
	Tasks    int      `json:"tasks"`
	Options  []string `json:"options,omitempty"`
	After    string   `json:"after,omitempty"` // the number of a job that must end first, in any way
}

// run runs a command on the job's clusters.
func (j Job) run(ctx context.Context, command string, args ...string) (string, error) {
	if j.Clusters != "" {
		args = slices.Insert(args, 0, "--clusters="+j.Clusters)
	}
	return run(ctx, command, args...)
}

// A State is Slurm's name for the state of a task, such as "TIMEOUT", or "" if Slurm does not know
// the task.
type State string

// Live reports whether a task is running, or may yet run.
func (s State) Live() bool {
	return !slices.Contains([]State{
		"", "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",
	}, s)
}

// A Status is what the queue has on a job. Slurm forgets a task some minutes after its end.
type Status struct {
	ID      string  // or "" if there is no such job
	States  []State // by task
	Reason  string  // why tasks are pending, such as "Priority", or ""
	Blocked bool    // whether that reason will never go away by itself
}

// blockingReason matches the reasons for which a job can never start: its own options break a
// limit, whatever other jobs do.
var blockingReason = regexp.MustCompile(`^(Partition(TimeLimit|NodeLimit|Config)|BadConstraints|DependencyNeverSatisfied|MaxMemPerLimit|` +
	`Invalid(Account|QOS)|(Account|QOS)NotAllowed|(Assoc|QOS)Max\w*Per(Job|Node)\w*|QOSMin\w+)$`)

// Status asks squeue about the job.
func (j Job) Status(ctx context.Context) (Status, error) {
	output, err := j.run(ctx, "squeue", "--name="+j.Name, "--all", "--array", "--states=all", "--noheader", "--format=%F_%K|%T|%P|%r")
	if err != nil {
		return Status{}, err
	}
	return j.parse(output), nil
}

// History asks sacct how the tasks ended. Unlike the queue, accounting does not forget, but not
// every site has it. It can lag, or miss an end for good, so it is no evidence that a task is live:
// the state of such a task is returned as "".
func (j Job) History(ctx context.Context, id string) ([]State, error) {
	output, err := j.run(ctx, "sacct", "--jobs="+id, "--name="+j.Name, "--allocations", "--noheader", "--parsable2", "--format=JobID,State")
	states := j.parse(output).States
	for task, state := range states {
		if state.Live() {
			states[task] = ""
		}
	}
	return states, err
}

// statusLine matches a line from squeue or sacct: the job's number, a task, its state, and perhaps
// its partitions and the reason why it is pending.
var statusLine = regexp.MustCompile(`(?m)^(\d+)_?([^|\n]*)\|([A-Z_]+)(?:\|(.*)\|(.*))?`)

// parse reads the output of squeue or sacct.
func (j Job) parse(output string) Status {
	status := Status{States: make([]State, j.Tasks)}
	var others State
	for _, line := range statusLine.FindAllStringSubmatch(output, -1) {
		state := State(line[3])
		partitions := line[4]
		reason := line[5]
		status.ID = line[1]
		task, err := strconv.Atoi(line[2])
		if err != nil {
			others = state // tasks that have not started share a line, which need not list them all
		} else if 0 <= task && task < j.Tasks {
			status.States[task] = state
		}
		if state == "PENDING" && reason != "None" && !status.Blocked {
			// With several partitions, the reason may hold for only one.
			status.Reason = reason
			status.Blocked = blockingReason.MatchString(reason) && !strings.Contains(partitions, ",")
		}
	}
	for task, state := range status.States {
		if state == "" {
			status.States[task] = others
		}
	}
	return status
}

// CancelPending ends the tasks that have not started.
func (j Job) CancelPending(ctx context.Context) error {
	_, err := j.run(ctx, "scancel", "--name="+j.Name, "--state=PENDING")
	return err
}

// CancelCommand returns the shell command that ends the job, whose number may be "".
func (j Job) CancelCommand(id string) string {
	command := "scancel "
	if j.Clusters != "" {
		command += "--clusters=" + j.Clusters + " "
	}
	if id == "" || j.Clusters == "all" || strings.Contains(j.Clusters, ",") { // each cluster has its own numbers
		return command + "--name='" + strings.ReplaceAll(j.Name, "'", `'\''`) + "'"
	}
	return command + id
}

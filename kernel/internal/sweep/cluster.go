package sweep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/slurm"
)

// A task is one task of a job array.
type task struct {
	*clusterJob
	index int
}

func (t task) state() slurm.State { return t.status.States[t.index] }

// runOnCluster submits the missing items that no live task already has, and waits for all of them.
func (s *sweep) runOnCluster(ctx context.Context, array *slurm.Array) error {
	if len(s.records) == s.total {
		return nil
	}
	tasks, err := s.assignTasks(ctx, array)
	for errors.Is(err, errJobNumberTaken) {
		tasks, err = s.assignTasks(ctx, array)
	}
	if err != nil {
		return err
	}
	var jobs []*clusterJob
	for _, it := range s.missing() {
		if j := tasks[it.Key].clusterJob; !slices.Contains(jobs, j) {
			jobs = append(jobs, j)
		}
	}
	err = s.wait(ctx, jobs, tasks)
	switch {
	case errors.Is(err, errBlocked):
		return object.Errorf("RuntimeError", "%w; correct them and run this again, which replaces the job, or end it with %s",
			err, cancelCommands(jobs))
	case err != nil:
		return fmt.Errorf("%w; the jobs go on: run this again to wait for them, or end them with %s", err, cancelCommands(jobs))
	}
	return s.collectFailures(tasks)
}

func cancelCommands(jobs []*clusterJob) string {
	var commands []string
	for _, j := range jobs {
		commands = append(commands, j.CancelCommand(j.id()))
	}
	return strings.Join(commands, " and ")
}

// assignTasks returns the task that is to compute each missing item, by key. It uses the live tasks
// of the store's earlier jobs, and submits a new job for the remaining items.
func (s *sweep) assignTasks(ctx context.Context, array *slurm.Array) (map[string]task, error) {
	jobs, next, err := s.store.jobs()
	if err != nil {
		return nil, err
	}
	tasks := map[string]task{}
	for _, j := range jobs {
		if !slices.ContainsFunc(j.Items, func(it item) bool { return s.records[it.Key] == nil }) {
			continue
		}
		if err := j.refresh(ctx); err != nil {
			return nil, err
		}
		if s.shouldReplace(j, array) {
			if err := s.cancelPending(ctx, j); err != nil {
				return nil, err
			}
		}
		for i, it := range j.Items {
			if old, ok := tasks[it.Key]; !ok || !old.state().Live() {
				tasks[it.Key] = task{j, i % j.Tasks}
			}
		}
	}
	if err := s.collect(ctx); err != nil { // after asking Slurm, so that an ended task's records are seen
		return nil, err
	}
	var items []item
	var failed task
	inHand := 0 // the number of items that live tasks have
	remark := ""
	for _, it := range s.missing() {
		t, assigned := tasks[it.Key]
		if assigned && t.state().Live() {
			inHand++
			if !array.Describes(t.Job) {
				remark = ", with the options of an earlier run"
			}
			continue
		}
		items = append(items, it)
		if assigned && t.state() != "COMPLETED" && !t.cancelledByUs {
			failed = t
		}
	}
	if inHand > 0 {
		s.front.Print(fmt.Sprintf("note: sweep: Slurm already has %s of the items in hand%s\n", job.Count(inHand), remark))
	}
	if items == nil {
		return tasks, nil
	}
	j, err := s.submit(array, next, items)
	if err != nil {
		return nil, err
	}
	if failed.clusterJob != nil {
		s.front.Print("note: sweep: trying again, after " + failed.reason(failed.index) + "\n")
	}
	for i, it := range items {
		tasks[it.Key] = task{j, i % j.Tasks}
	}
	return tasks, nil
}

// shouldReplace reports whether the pending tasks of an earlier job should be cancelled and
// submitted again. They should if they have missing items and can never start, or if they have
// missing items, other options than array, and no items of another sweep.
func (s *sweep) shouldReplace(j *clusterJob, array *slurm.Array) bool {
	if j.status.ID == "" || !j.status.Blocked && array.Describes(j.Job) {
		return false
	}
	ours := map[string]bool{}
	for _, it := range s.items {
		ours[it.Key] = true
	}
	missing, foreign := false, false
	for i, it := range j.Items {
		if j.status.States[i%j.Tasks] == "PENDING" {
			missing = missing || ours[it.Key] && s.records[it.Key] == nil
			foreign = foreign || !ours[it.Key]
		}
	}
	return missing && (j.status.Blocked || !foreign)
}

// cancelPending cancels the tasks of a job that have not started, and tells the user why.
func (s *sweep) cancelPending(ctx context.Context, j *clusterJob) error {
	why := "have other options"
	if j.status.Blocked {
		why = "cannot start (" + j.status.Reason + ")"
	}
	if err := j.CancelPending(ctx); err != nil {
		return err
	}
	j.cancelledByUs = true
	s.front.Print(fmt.Sprintf("note: sweep: replacing the pending tasks of the job %s, which %s\n", j.id(), why))
	return j.refresh(ctx)
}

// submit submits a job for some items, under a number in the store.
func (s *sweep) submit(array *slurm.Array, number int, items []item) (*clusterJob, error) {
	directory, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	j := newJob(array, items, directory)
	err = s.store.submit(j, number, array, s.function, s.programs)
	if errors.Is(err, slurm.ErrNoAnswer) {
		s.front.Print(fmt.Sprintf("note: sweep: %v; looking for the job by its name, %s\n", err, j.Name))
		return j, nil
	}
	return j, err
}

// collect takes the records that tasks have stored since the last call.
func (s *sweep) collect(ctx context.Context) error {
	records, err := s.store.newRecords(ctx, s.missing())
	maps.Copy(s.records, records)
	s.showOutputs(false)
	return err
}

const (
	longestPause   = time.Minute      // between two queries to Slurm's controller, which all users share
	schedulerDelay = 15 * time.Second // within which Slurm usually names the limit that a job breaks
	nfsDelay       = time.Minute      // within which another machine's file shows, by default
)

var errBlocked = errors.New("Slurm cannot start the job") //nolint:staticcheck // it is a name

// wait returns when each missing item has a record or its task has ended. It returns an
// error that wraps errBlocked if such a task can never start.
func (s *sweep) wait(ctx context.Context, jobs []*clusterJob, tasks map[string]task) error {
	began := time.Now()
	lastQuery := began // of Slurm
	lastScan := began  // of the store
	lastLive := began  // when a missing item was last seen to have a live task
	var trouble error  // from the last query
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for len(s.records) < s.total && s.firstFatal() < 0 {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		// The longer the wait has been, the less a delay matters.
		pause := min(max(time.Since(began)/5, time.Second), longestPause)
		query := time.Since(lastQuery) >= pause
		if query {
			lastQuery = time.Now()
			trouble = refreshAll(ctx, jobs) // a busy controller is no reason to give up
		}
		if query || time.Since(lastScan) >= pause/5 {
			if err := s.collect(ctx); err != nil {
				return err
			}
			lastScan = time.Now()
			if err := s.blocked(tasks, time.Since(began)); err != nil {
				return err
			}
			switch {
			case s.waitsFor(tasks, slurm.State.Live):
				lastLive = lastScan
			case s.waitsFor(tasks, isCompleted) && time.Since(lastLive) <= nfsDelay:
				// The task has written its records, but this machine may not see them yet.
			default:
				return nil
			}
		}
		s.progress(describeJobs(jobs, trouble))
	}
	return nil
}

// refreshAll refreshes every job, and returns the last error.
func refreshAll(ctx context.Context, jobs []*clusterJob) (last error) {
	for _, j := range jobs {
		if err := j.refresh(ctx); err != nil {
			last = err
		}
	}
	return last
}

// waitsFor reports whether the task of some missing item is in a state that matches.
func (s *sweep) waitsFor(tasks map[string]task, matches func(slurm.State) bool) bool {
	return slices.ContainsFunc(s.missing(), func(it item) bool { return matches(tasks[it.Key].state()) })
}

func isCompleted(state slurm.State) bool { return state == "COMPLETED" }

// blocked returns an error if a missing item waits for a task that cannot start.
func (s *sweep) blocked(tasks map[string]task, waited time.Duration) error {
	for _, it := range s.missing() {
		t := tasks[it.Key]
		if t.isBlocked(waited) && t.state() == "PENDING" {
			return fmt.Errorf("%w %s with these options (%s)", errBlocked, t.id(), t.status.Reason)
		}
	}
	return nil
}

// describeJobs returns the end of a progress line: how many tasks are running and pending, or the
// trouble with asking Slurm.
func describeJobs(jobs []*clusterJob, trouble error) string {
	if trouble != nil {
		return "; " + trouble.Error()
	}
	count := map[slurm.State]int{}
	reason := ""
	for _, j := range jobs {
		for _, state := range j.status.States {
			count[state]++
		}
		if j.status.Reason != "" {
			reason = " (" + j.status.Reason + ")"
		}
	}
	return fmt.Sprintf("; Slurm's tasks: %s running, %s pending%s", job.Count(count["RUNNING"]), job.Count(count["PENDING"]), reason)
}

// collectFailures takes the records of the failed items that the tasks have written. If other items
// are still missing, it returns an error with Slurm's reason.
func (s *sweep) collectFailures(tasks map[string]task) error {
	failures := map[task]map[string]*record{}
	for _, it := range s.missing() {
		t := tasks[it.Key]
		if _, read := failures[t]; !read {
			failures[t] = t.failures(t.index)
		}
		if r := failures[t][it.Key]; r != nil {
			s.records[it.Key] = r
			if r.Failure.Died {
				r.Failure.Message += "; " + t.reason(t.index)
			}
		}
	}
	missing := s.missing()
	if missing == nil {
		return nil
	}
	t := tasks[missing[0].Key]
	return object.Errorf("RuntimeError", "%s; run this again for the items that are missing", t.reason(t.index))
}

package sweep

import (
	"cmp"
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

// A task is one of a job's, on which some missing items wait.
type task struct {
	*clusterJob
	index int
}

func (t task) state() slurm.State { return t.last.States[t.index] }

// onCluster submits the missing items that no task has in hand, and waits for all.
func (s *sweep) onCluster(ctx context.Context, array *slurm.Array) error {
	if len(s.records) == s.total {
		return nil
	}
	tasks, err := s.assign(ctx, array)
	for errors.Is(err, errTaken) {
		tasks, err = s.assign(ctx, array)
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
	return s.blame(tasks)
}

func cancelCommands(jobs []*clusterJob) string {
	var commands []string
	for _, j := range jobs {
		commands = append(commands, j.CancelCommand(j.id()))
	}
	return strings.Join(commands, " and ")
}

// assign returns the task of each missing item, by its key.
func (s *sweep) assign(ctx context.Context, array *slurm.Array) (map[string]task, error) {
	jobs, next, err := s.store.jobs()
	if err != nil {
		return nil, err
	}
	tasks := map[string]task{}
	for _, j := range jobs {
		if !slices.ContainsFunc(j.Items, func(it item) bool { return s.records[it.Key] == nil }) {
			continue
		}
		if err := j.ask(ctx); err != nil {
			return nil, err
		}
		if s.replaces(j, array) {
			if err := s.withdraw(ctx, j); err != nil {
				return nil, err
			}
		}
		for i, it := range j.Items {
			if old, ok := tasks[it.Key]; !ok || !old.state().Live() {
				tasks[it.Key] = task{j, i % j.Tasks}
			}
		}
	}
	if err := s.collect(ctx); err != nil { // what the tasks did before they ended
		return nil, err
	}
	var items []item
	var failed task
	inHand, remark := 0, ""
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
		if assigned && t.state() != "COMPLETED" && !t.withdrawn {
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

// replaces reports whether the pending tasks of a job are to give way to new ones: if they
// have missing items and cannot start, or have other options and no other sweep's items.
func (s *sweep) replaces(j *clusterJob, array *slurm.Array) bool {
	if j.last.ID == "" || !j.last.Blocked && array.Describes(j.Job) {
		return false
	}
	ours := map[string]bool{}
	for _, it := range s.items {
		ours[it.Key] = true
	}
	missing, foreign := false, false
	for i, it := range j.Items {
		if j.last.States[i%j.Tasks] == "PENDING" {
			missing = missing || ours[it.Key] && s.records[it.Key] == nil
			foreign = foreign || !ours[it.Key]
		}
	}
	return missing && (j.last.Blocked || !foreign)
}

// withdraw cancels the tasks of a job that have not started.
func (s *sweep) withdraw(ctx context.Context, j *clusterJob) error {
	why := "have other options"
	if j.last.Blocked {
		why = "cannot start (" + j.last.Reason + ")"
	}
	if err := j.CancelPending(ctx); err != nil {
		return err
	}
	j.withdrawn = true
	s.front.Print(fmt.Sprintf("note: sweep: replacing the pending tasks of the job %s, which %s\n", j.id(), why))
	return j.ask(ctx)
}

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

func (s *sweep) collect(ctx context.Context) error {
	news, err := s.store.news(ctx, s.missing())
	maps.Copy(s.records, news)
	s.show(false)
	return err
}

const (
	longestPause   = time.Minute      // between questions to Slurm, which all users share
	schedulerDelay = 15 * time.Second // within which Slurm usually names the limit that a job breaks
	nfsDelay       = time.Minute      // within which another machine's file shows, by default
)

var errBlocked = errors.New("Slurm cannot start the job") //nolint:staticcheck // it is a name

// wait returns when each missing item has a result, or its task has ended or cannot start.
func (s *sweep) wait(ctx context.Context, jobs []*clusterJob, tasks map[string]task) error {
	began := time.Now()
	asked, looked, busy := began, began, began
	var trouble error
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for len(s.records) < s.total && s.spoiler() < 0 {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		// The longer the wait has been, the less a delay matters.
		pause := min(max(time.Since(began)/5, time.Second), longestPause)
		if time.Since(asked) >= pause {
			asked = time.Now()
			looked = began
			trouble = nil
			for _, j := range jobs {
				trouble = cmp.Or(j.ask(ctx), trouble) // a busy controller is no reason to give up
			}
		}
		if time.Since(looked) >= pause/5 {
			if err := s.collect(ctx); err != nil {
				return err
			}
			looked = time.Now()
			unfinished := func(is func(slurm.State) bool) bool {
				return slices.ContainsFunc(s.missing(), func(it item) bool { return is(tasks[it.Key].state()) })
			}
			if err := s.blocked(tasks, time.Since(began)); err != nil {
				return err
			}
			if unfinished(slurm.State.Live) {
				busy = looked
			} else if time.Since(busy) > nfsDelay || !unfinished(func(s slurm.State) bool { return s == "COMPLETED" }) {
				break
			}
		}
		s.progress(describe(jobs, trouble))
	}
	return nil
}

// blocked returns an error if a missing item waits for a task that cannot start.
func (s *sweep) blocked(tasks map[string]task, waited time.Duration) error {
	for _, it := range s.missing() {
		t := tasks[it.Key]
		if t.isBlocked(waited) && t.state() == "PENDING" {
			return fmt.Errorf("%w %s with these options (%s)", errBlocked, t.id(), t.last.Reason)
		}
	}
	return nil
}

func describe(jobs []*clusterJob, trouble error) string {
	if trouble != nil {
		return "; " + trouble.Error()
	}
	count := map[slurm.State]int{}
	reason := ""
	for _, j := range jobs {
		for _, state := range j.last.States {
			count[state]++
		}
		if j.last.Reason != "" {
			reason = " (" + j.last.Reason + ")"
		}
	}
	return fmt.Sprintf("; Slurm's tasks: %s running, %s pending%s", job.Count(count["RUNNING"]), job.Count(count["PENDING"]), reason)
}

// blame takes the failures that the tasks have noted, and returns Slurm's reason for
// any other items that are missing.
func (s *sweep) blame(tasks map[string]task) error {
	failures := map[task]map[string]*record{}
	for _, it := range s.missing() {
		t := tasks[it.Key]
		if _, read := failures[t]; !read {
			var noted map[string]*record
			_ = readJSON(t.failures(t.index), &noted) // there may be none
			failures[t] = noted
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

package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/repl"
	"hypergame/kernel/internal/slurm"
)

// A link says where a job stands in a chain of stages. Each stage is a job array, and is followed by a
// planner: a job of one task, which Slurm starts when the array has ended, and which submits the next two.
type link struct {
	Title    string `json:"title"`              // of the stage
	Planner  bool   `json:"planner,omitempty"`  // or else the job is the stage itself
	Attempt  int    `json:"attempt"`            // 1, or more if the stage before had the same items
	Programs string `json:"programs,omitempty"` // the folder of the job that has them, if not this one
}

// maxAttempts is how often a stage is submitted while none of its items gets done.
const maxAttempts = 3

// A chain submits the jobs of [RunStages], from the notebook or from a planner.
type chain struct {
	store     *store
	array     *slurm.Array
	function  *parcel.Parcel
	directory string            // the notebook's
	programs  map[string]string // to copy into the next job
	copied    string            // or else the folder that has them
}

// RunStages does work on a cluster whose stages are not known in advance, and waits for its end.
//
// f(None) plans the next stage. It returns some lines: a title and then the items, or "" if all is done.
// f(item) does one, and keeps its result by itself. An item that did not get done must be planned again.
// The jobs are noted in the folder, and go on if this process ends.
func RunStages(ctx context.Context, scope *parcel.Scope, f object.Callable, folder string, array *slurm.Array) (err error) {
	session := cell.From(ctx)
	c := &chain{array: array, programs: map[string]string{}}
	c.function, _, err = scope.Encode(ctx, f, c.programs)
	if err != nil {
		return err
	}
	c.directory, err = os.Getwd()
	if err != nil {
		return err
	}
	c.store, err = openStore(folder, f.Name(), c.function)
	if err != nil {
		return err
	}
	defer session.Frontend().Progress("")

	// The planners should leave nothing to do here. But at some sites a node cannot submit a job.
	for w := (watch{chain: c, front: session.Frontend()}); ; {
		next, err := w.wait(ctx)
		if err != nil {
			return err
		}
		plan, err := session.Call(f, object.None)
		if err != nil || plan == object.String("") {
			return err
		}
		if err := w.cancelled(); err != nil {
			return err
		}
		text, _ := object.AsString(plan)
		if err := c.extend(text, next, w.stage()); err != nil && !errors.Is(err, errJobNumberTaken) && !errors.Is(err, slurm.ErrNoAnswer) {
			return err
		}
		w.ours = true
	}
}

// extend submits a stage and its planner, under a number and the next. The stage before may be nil.
func (c *chain) extend(plan string, number int, before *clusterJob) error {
	lines := strings.Split(plan, "\n")
	place := link{Title: lines[0], Attempt: 1, Programs: c.copied}
	var items []item
	for _, line := range lines[1:] {
		text, err := json.Marshal(line)
		if err != nil {
			return err
		}
		items = append(items, item{line, &parcel.Parcel{Value: text}})
	}
	if before != nil {
		if err := before.firstError(); err != nil {
			return err
		}
		if slices.EqualFunc(items, before.Items, func(a, b item) bool { return a.Key == b.Key }) {
			place.Attempt = before.Link.Attempt + 1
		}
	}
	if place.Attempt > maxAttempts {
		return object.Errorf("RuntimeError", "%s: nothing got done in %d attempts: %s; run this again to go on", before.Link.Title, maxAttempts, before.reason(0))
	}

	stage := newJob(c.array, items, c.directory)
	stage.Link = &place
	if err := c.store.submit(stage, number, c.array, c.function, c.programs); err != nil {
		return err
	}
	if c.copied == "" {
		c.programs, c.copied = nil, stage.folder
	}
	planner := newJob(c.array, []item{{"plan", &parcel.Parcel{Value: json.RawMessage("null")}}}, c.directory)
	planner.Link = &link{Title: place.Title, Planner: true, Programs: c.copied}
	planner.After = stage.id()
	return c.store.submit(planner, number+1, c.array, c.function, nil)
}

// firstError returns an error that the function has raised in a job, or nil. A worker that died does not count.
func (j *clusterJob) firstError() error {
	for task := range j.Tasks {
		noted := j.failures(task)
		for _, it := range j.itemsOf(task) {
			if r := noted[it.Key]; r != nil && !r.Failure.Died {
				return r.Failure.err(fmt.Sprintf(" (in Slurm's task %s_%d)", j.id(), task))
			}
		}
	}
	return nil
}

// continueChain is the rest of a planner's task, once the function has given its plan.
func continueChain(ctx context.Context, s *store, planner *clusterJob, function *parcel.Parcel, result json.RawMessage) error {
	var plan struct {
		Value string `json:"value"`
	}
	if err := json.Unmarshal(result, &plan); err != nil || plan.Value == "" {
		return err
	}
	array, err := planner.Array()
	if err != nil {
		return err
	}
	stage, err := s.job(planner.number() - 1)
	if err != nil {
		return err
	}
	if err := stage.refresh(ctx); err != nil {
		return err
	}
	c := &chain{store: s, array: array, function: function, directory: planner.Directory, copied: planner.Link.Programs}
	return c.extend(plan.Value, planner.number()+1, stage)
}

// A watch follows a chain from the notebook.
type watch struct {
	*chain
	front  repl.Frontend
	latest []*clusterJob // the last two
	ours   bool          // whether this run has submitted a job, or has seen one live
}

// wait returns when no job of the chain is live, with the number for the next.
func (w *watch) wait(ctx context.Context) (next int, err error) {
	began := time.Now()
	for {
		before := next
		next, err = w.look(ctx)
		switch {
		case err != nil && !w.ours:
			return 0, err
		case err != nil: // a busy controller is no reason to give up
			w.front.Progress(err.Error())
		case w.live() != nil:
			if err := w.tend(ctx, time.Since(began)); err != nil {
				return 0, err
			}
		case next == before: // so no planner has added a job since it was asked about
			return next, nil
		default:
			continue
		}
		// The longer the wait has been, the less a delay matters.
		select {
		case <-time.After(min(max(time.Since(began)/20, time.Second), longestPause)):
		case <-ctx.Done():
			return 0, fmt.Errorf("%w; the jobs go on: run this again to wait for them, or end them now with %s", context.Cause(ctx), w.cancelCommands())
		}
	}
}

// look reads the latest jobs, and asks Slurm about them.
func (w *watch) look(ctx context.Context) (next int, err error) {
	numbers, err := w.store.jobNumbers()
	if err != nil || len(numbers) == 0 {
		return 1, err
	}
	var latest []*clusterJob
	for _, number := range numbers[max(len(numbers)-2, 0):] {
		known := slices.IndexFunc(w.latest, func(j *clusterJob) bool { return j.number() == number })
		if known >= 0 {
			latest = append(latest, w.latest[known])
			continue
		}
		j, err := w.store.job(number)
		if err != nil {
			return 0, err
		}
		latest = append(latest, j)
	}
	w.latest = latest
	for _, j := range latest {
		if err := j.refresh(ctx); err != nil {
			return 0, err
		}
	}
	return numbers[len(numbers)-1] + 1, nil
}

func (w *watch) live() (jobs []*clusterJob) {
	for _, j := range slices.Backward(w.latest) { // the planner first, as it must be cancelled first
		if slices.ContainsFunc(j.status.States, slurm.State.Live) {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

func (w *watch) cancelCommands() string { return cancelCommands(w.live()) }

// tend reports on the live jobs. If they are an earlier run's, and have other options or cannot start, it
// withdraws what is pending, so that the chain goes on from here.
func (w *watch) tend(ctx context.Context, waited time.Duration) error {
	live := w.live()
	blocked := slices.IndexFunc(live, func(j *clusterJob) bool { return j.isBlocked(waited) })
	switch {
	case !w.ours && (blocked >= 0 || !w.array.Describes(live[0].Job)):
		for _, j := range live {
			if err := j.CancelPending(ctx); err != nil {
				return err
			}
			j.cancelledByUs = true
		}
	case blocked >= 0:
		return object.Errorf("RuntimeError", "%w %s with these options (%s); correct them and run this again, which replaces the job, or end it with %s",
			errBlocked, live[blocked].id(), live[blocked].status.Reason, w.cancelCommands())
	default:
		w.ours = true
	}
	w.front.Progress(live[0].Link.Title + describeJobs(live[len(live)-1:], nil))
	return nil
}

// cancelled returns an error if somebody else has cancelled the planner that this run waited for.
func (w *watch) cancelled() error {
	if !w.ours || len(w.latest) == 0 {
		return nil
	}
	last := w.latest[len(w.latest)-1]
	if last.Link.Planner && last.status.States[0] == "CANCELLED" && !last.cancelledByUs {
		return object.Errorf("RuntimeError", "%s: %s; run this again to go on", last.Link.Title, last.reason(0))
	}
	return nil
}

// stage returns the last stage that this run has waited for, or nil.
func (w *watch) stage() *clusterJob {
	for _, j := range slices.Backward(w.latest) {
		if w.ours && !j.Link.Planner {
			return j
		}
	}
	return nil
}

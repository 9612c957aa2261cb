package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"hypergame/internal/atomicfile"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/slurm"
)

// A clusterJob is a job array. Its exported fields are stored as jobs/N/job.json in the store.
type clusterJob struct {
	stamp
	slurm.Job
	Directory string `json:"directory"` // the notebook's working directory
	Items     []item `json:"items"`
	Link      *link  `json:"link,omitempty"` // nil in a sweep

	folder        string
	status        slurm.Status // as of the latest refresh
	cancelledByUs bool         // whether this sweep has cancelled its pending tasks
}

func (j *clusterJob) read() error {
	if err := readJSON(filepath.Join(j.folder, "job.json"), j); err != nil {
		return err
	}
	if j.stamp != current {
		return fmt.Errorf("%s was submitted by another release of hypergame", j.folder)
	}
	return nil
}

// itemsOf returns the items of one task. They are dealt out round robin, since neighbouring items
// tend to cost the same.
func (j *clusterJob) itemsOf(task int) (items []item) {
	for i := task; i < len(j.Items); i += j.Tasks {
		items = append(items, j.Items[i])
	}
	return items
}

// failuresPath returns the file in which a task writes the records of its failed items.
func (j *clusterJob) failuresPath(task int) string {
	return filepath.Join(j.folder, fmt.Sprint(task, ".failures.json"))
}

// failures returns the records of a task's failed items, by key.
func (j *clusterJob) failures(task int) (records map[string]*record) {
	_ = readJSON(j.failuresPath(task), &records) // a task without failures writes no file
	return records
}

// id returns Slurm's number for the job, or "" if it has not been saved.
func (j *clusterJob) id() string {
	text, _ := os.ReadFile(filepath.Join(j.folder, "id"))
	return strings.TrimSpace(string(text))
}

func (j *clusterJob) saveID(id string) error {
	return atomicfile.WriteFile(filepath.Join(j.folder, "id"), []byte(id+"\n"))
}

// arrivalTime is how long a job may take to appear in the queue after its folder was written: the
// timeout of sbatch, and as much again for a request that timed out but still arrives.
const arrivalTime = 2 * slurm.SubmitTimeout

// refresh updates j.status from Slurm. Once all tasks have ended it stores their states, so that
// Slurm is not asked again.
func (j *clusterJob) refresh(ctx context.Context) error {
	ended := filepath.Join(j.folder, "ended.json")
	var final []slurm.State
	if readJSON(ended, &final) == nil && len(final) == j.Tasks && !slices.ContainsFunc(final, slurm.State.Live) {
		j.status = slurm.Status{States: final}
		return nil
	}
	id := j.id() // before the query: if the id is saved by now, the queue has the job
	status, err := j.Status(ctx)
	if err != nil {
		return err
	}
	switch {
	case id == "" && status.ID != "":
		id = status.ID
		if err := j.saveID(id); err != nil {
			return err
		}
	case id == "" && j.isRecent():
		status.States = pending(j.Tasks)
	}
	status.States = j.keepFinalStates(status.States)
	j.status = status
	if slices.ContainsFunc(j.status.States, slurm.State.Live) {
		return nil
	}
	if slices.Contains(j.status.States, "") && id != "" {
		history, _ := j.History(ctx, id) // it only gives reasons
		j.status.States = j.keepFinalStates(history)
	}
	if !slices.Contains(j.status.States, "") { // unknown tasks may only mean that this is the wrong cluster
		return writeJSON(ended, j.status.States)
	}
	return nil
}

func pending(tasks int) []slurm.State { return slices.Repeat([]slurm.State{"PENDING"}, tasks) }

// isRecent reports whether the job may still be on its way to the queue.
func (j *clusterJob) isRecent() bool {
	info, err := os.Stat(filepath.Join(j.folder, "job.json"))
	return err == nil && time.Since(info.ModTime()) < arrivalTime
}

// keepFinalStates fills in the states that Slurm has forgotten, where an earlier refresh saw the
// task end.
func (j *clusterJob) keepFinalStates(states []slurm.State) []slurm.State {
	for task, old := range j.status.States {
		if states[task] == "" && !old.Live() {
			states[task] = old
		}
	}
	return states
}

// reason says why a task has not done all its items.
func (j *clusterJob) reason(task int) string {
	state := j.status.States[task]
	id := j.id()
	path := filepath.Join(j.folder, slurm.LogName(task))
	log, err := os.ReadFile(path)
	hasLog := err == nil
	text := fmt.Sprintf("Slurm's task %s_%d ", id, task)
	switch {
	case !hasLog && id == "":
		return "the job " + j.Name + " never reached Slurm"
	case !hasLog && state == "CANCELLED":
		return text + "was cancelled before it started"
	case !hasLog && state == "FAILED":
		return text + "ended in FAILED, and left no log: can the nodes see the folder?"
	case !hasLog && state == "":
		return text + "left the queue without a log: it was cancelled before it started, or the nodes cannot see the folder"
	case state == "COMPLETED":
		text += "ended in COMPLETED, but its results have not shown, or a file that they depend on has changed"
	case state == "":
		text += "ended in a state that Slurm has forgotten"
	default:
		text += "ended in " + string(state)
	}
	if len(log) > 0 {
		lines := strings.Split(strings.TrimSpace(string(log)), "\n")
		text += fmt.Sprintf(", and %s says: %.600s", path, strings.Join(lines[max(len(lines)-2, 0):], " / "))
	}
	return text
}

// isBlocked reports whether the job can never start, given how long it has been watched. The reason
// PartitionConfig is not trusted at first, since Slurm usually replaces it with a more precise one.
func (j *clusterJob) isBlocked(waited time.Duration) bool {
	vague := j.status.Reason == "PartitionConfig" && waited < schedulerDelay
	return j.status.Blocked && !vague
}

// number returns the job's number within its store.
func (j *clusterJob) number() int {
	n, _ := strconv.Atoi(filepath.Base(j.folder)) // as claim has named it
	return n
}

// jobNumbers returns the numbers of the store's jobs, in order.
func (s *store) jobNumbers() (numbers []int, err error) {
	entries, err := os.ReadDir(filepath.Join(s.folder, "jobs"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers, err
}

func (s *store) job(number int) (*clusterJob, error) {
	j := &clusterJob{folder: filepath.Join(s.folder, "jobs", strconv.Itoa(number))}
	return j, j.read()
}

// jobs returns the store's jobs, the oldest first, and the number for the next.
func (s *store) jobs() (jobs []*clusterJob, next int, err error) {
	numbers, err := s.jobNumbers()
	if err != nil {
		return nil, 0, err
	}
	for _, number := range numbers {
		j, err := s.job(number)
		if err != nil {
			return nil, 0, err
		}
		jobs = append(jobs, j)
		next = number
	}
	return jobs, next + 1, nil
}

// By default the number of tasks is the square root of the number of items, within these bounds. A
// task takes seconds to start, and an array has at most 1,001 tasks unless a site allows more.
const fewTasks, manyTasks = 16, 1000

func newJob(array *slurm.Array, items []item, directory string) *clusterJob {
	usual := min(max(int(math.Sqrt(float64(len(items)))), fewTasks), manyTasks)
	tasks := min(len(items), cmp.Or(array.Tasks, usual))
	return &clusterJob{stamp: current, Job: array.NewJob(tasks), Directory: directory, Items: items, status: slurm.Status{States: pending(tasks)}}
}

// submit writes the folder of a job under a number, and submits the job to Slurm. If that fails it
// removes the folder, except after [slurm.ErrNoAnswer], when the job may exist.
func (s *store) submit(j *clusterJob, number int, array *slurm.Array, function *parcel.Parcel, programs map[string]string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if err := s.claim(j, number, function, programs); err != nil {
		return err
	}
	id, err := array.Submit(j.Job, j.folder, program, "worker", j.folder)
	switch {
	case errors.Is(err, slurm.ErrNoAnswer):
		return err
	case err != nil:
		return errors.Join(object.Errorf("OSError", "%w", err), os.RemoveAll(j.folder))
	}
	return j.saveID(id)
}

var errJobNumberTaken = errors.New("another sweep has submitted a job meanwhile")

// claim writes the folder of a job under a number. It fills a draft and renames that, so of two
// sweeps that want the same number, one gets errJobNumberTaken.
func (s *store) claim(j *clusterJob, number int, function *parcel.Parcel, programs map[string]string) error {
	j.folder = filepath.Join(s.folder, "jobs", strconv.Itoa(number))
	draft := j.folder + "." + unsafeInName.ReplaceAllString(j.Name, "")
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for name, path := range programs {
		program, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(draft, name), program, 0o777); err != nil {
			return err
		}
	}
	// The store has the function already, but its code may have moved since, and tracebacks
	// should show where it is now.
	if err := writeJSON(filepath.Join(draft, "function.json"), description{stamp: current, Function: function}); err != nil {
		return err
	}
	if err := writeJSON(filepath.Join(draft, "job.json"), j); err != nil {
		return err
	}
	err := os.Rename(draft, j.folder)
	if errors.Is(err, fs.ErrExist) {
		return errJobNumberTaken
	}
	return err
}

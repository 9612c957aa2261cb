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

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/slurm"
)

// A clusterJob is a job array, as its folder jobs/N in a store has it.
type clusterJob struct {
	stamp
	slurm.Job
	Directory string `json:"directory"` // the notebook's
	Items     []item `json:"items"`
	Link      *link  `json:"link,omitempty"` // nil in a sweep

	folder    string
	last      slurm.Status // when last asked
	withdrawn bool         // whether this sweep has cancelled its pending tasks
}

func (j *clusterJob) read() error {
	err := readJSON(filepath.Join(j.folder, "job.json"), j)
	if err == nil && j.stamp != current {
		err = fmt.Errorf("%s was submitted by another release of hypergame", j.folder)
	}
	return err
}

// share deals the items out in turn, as neighbours tend to cost the same.
func (j *clusterJob) share(task int) (items []item) {
	for i := task; i < len(j.Items); i += j.Tasks {
		items = append(items, j.Items[i])
	}
	return items
}

func (j *clusterJob) failures(task int) string {
	return filepath.Join(j.folder, fmt.Sprint(task, ".failures.json"))
}

// id returns Slurm's number for the job, or "" if none has been noted.
func (j *clusterJob) id() string {
	text, _ := os.ReadFile(filepath.Join(j.folder, "id"))
	return strings.TrimSpace(string(text))
}

func (j *clusterJob) noteID(id string) error {
	return writeFile(filepath.Join(j.folder, "id"), []byte(id+"\n"))
}

// arrivalTime is how long a job may take to show in the queue after its folder was
// written: the time for sbatch, and as much again for a request that it gave up on.
const arrivalTime = 2 * slurm.SubmitTimeout

// ask brings the status up to date. Once all tasks have ended it notes that, so
// that Slurm is not asked again.
func (j *clusterJob) ask(ctx context.Context) error {
	ended := filepath.Join(j.folder, "ended.json")
	var final []slurm.State
	if readJSON(ended, &final) == nil && len(final) == j.Tasks && !slices.ContainsFunc(final, slurm.State.Live) {
		j.last = slurm.Status{States: final}
		return nil
	}
	id := j.id() // first, or the job could come between the two
	status, err := j.Status(ctx)
	if err != nil {
		return err
	}
	switch {
	case id == "" && status.ID != "":
		id = status.ID
		if err := j.noteID(id); err != nil {
			return err
		}
	case id == "" && j.isRecent():
		status.States = pending(j.Tasks)
	}
	status.States = j.keepEnds(status.States)
	j.last = status
	if slices.ContainsFunc(j.last.States, slurm.State.Live) {
		return nil
	}
	if slices.Contains(j.last.States, "") && id != "" {
		history, _ := j.History(ctx, id) // it only gives reasons
		j.last.States = j.keepEnds(history)
	}
	if !slices.Contains(j.last.States, "") { // or else this may be the wrong cluster
		return writeJSON(ended, j.last.States)
	}
	return nil
}

func pending(tasks int) []slurm.State { return slices.Repeat([]slurm.State{"PENDING"}, tasks) }

// isRecent reports whether the job may still be on its way to the queue.
func (j *clusterJob) isRecent() bool {
	info, err := os.Stat(filepath.Join(j.folder, "job.json"))
	return err == nil && time.Since(info.ModTime()) < arrivalTime
}

// keepEnds returns new states, with the ends that Slurm has since forgotten.
func (j *clusterJob) keepEnds(states []slurm.State) []slurm.State {
	for task, old := range j.last.States {
		if states[task] == "" && !old.Live() {
			states[task] = old
		}
	}
	return states
}

// reason says why a task has not done all its items.
func (j *clusterJob) reason(task int) string {
	state := j.last.States[task]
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

// isBlocked reports whether the job cannot start, some time after it was first asked about.
func (j *clusterJob) isBlocked(waited time.Duration) bool {
	vague := j.last.Reason == "PartitionConfig" && waited < schedulerDelay
	return j.last.Blocked && !vague
}

// number returns that of the job in its store.
func (j *clusterJob) number() int {
	n, _ := strconv.Atoi(filepath.Base(j.folder)) // as claim has named it
	return n
}

// jobNumbers returns those of the store's jobs, in order.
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

// A task takes seconds to start, and an array has at most 1,001 unless a site says
// otherwise. So by default their number grows as the root of that of the items.
const fewTasks, manyTasks = 16, 1000

func newJob(array *slurm.Array, items []item, directory string) *clusterJob {
	usual := min(max(int(math.Sqrt(float64(len(items)))), fewTasks), manyTasks)
	tasks := min(len(items), cmp.Or(array.Tasks, usual))
	return &clusterJob{stamp: current, Job: array.NewJob(tasks), Directory: directory, Items: items, last: slurm.Status{States: pending(tasks)}}
}

// submit writes a job's folder under a number, and hands the job to Slurm. After [slurm.ErrNoAnswer] the folder stays.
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
	return j.noteID(id)
}

var errTaken = errors.New("another sweep has submitted a job meanwhile")

// claim writes a job's folder under a number. Of two sweeps that rename theirs to
// the same name, one gets errTaken.
func (s *store) claim(j *clusterJob, number int, function *parcel.Parcel, programs map[string]string) error {
	j.folder = filepath.Join(s.folder, "jobs", strconv.Itoa(number))
	draft := j.folder + "." + unusual.ReplaceAllString(j.Name, "")
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for name, path := range programs {
		program, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(filepath.Join(draft, name), program, 0o777)
		}
		if err != nil {
			return err
		}
	}
	// The function goes again, for the places that its code has now.
	if err := errors.Join(writeJSON(filepath.Join(draft, "function.json"), description{stamp: current, Function: function}), writeJSON(filepath.Join(draft, "job.json"), j)); err != nil {
		return err
	}
	if err := os.Rename(draft, j.folder); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return errTaken
}

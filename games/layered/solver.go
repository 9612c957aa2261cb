package layered

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/layered/internal/pagefile"
)

// A Solver works on one game in one folder. It is not safe for concurrent use, but any
// number of solvers may share a folder.
type Solver struct {
	*classifier
	expander
	folder folder
	stored storedLayers
	onDisk int64 // bytes, as far as this solver knows
}

// NewSolver returns a solver, and makes the folder if need be. If that holds another game, it
// is an error, and nothing is touched.
func NewSolver(ctx context.Context, g Game, path string) (*Solver, error) {
	s := &Solver{classifier: newClassifier(newPlay(g)), folder: newFolder(path, g)}
	if graph.Splits(s.Rules) {
		return nil, errors.New("the options of these rules are sums, which a folder cannot hold")
	}
	s.rules = s.moves
	s.stored.folder = s.folder
	// A function that fails at once should not leave a folder that refuses its correction.
	if _, err := s.layerOf(ctx, s.starts()[0]); err != nil {
		return nil, err
	}
	return s, s.folder.claim(ctx)
}

// IsStale reports whether an error of a task can be cured by looking at the folder again: a
// file is damaged, or another process has got ahead and has removed it.
func IsStale(err error) bool {
	renaming, ok := errors.AsType[*os.LinkError](err)
	return errors.Is(err, ErrDamaged) || ok && errors.Is(renaming, fs.ErrNotExist)
}

// maxAttempts is how often in a row the folder may turn out stale in the same way.
const maxAttempts = 10

// Run does all the tasks that are left, one after another and each on all cores. It first checks
// every file, and makes again what is damaged.
func (s *Solver) Run(ctx context.Context) (*Solution, error) {
	var failure string
	for attempts := 1; ; attempts++ {
		err := s.runTasks(ctx)
		if err == nil {
			return s.Solution()
		}
		if errors.Is(err, ErrDamaged) && err.Error() != failure { // another file, so the work has got further
			failure = err.Error()
			attempts = 1
		}
		if !IsStale(err) || attempts == maxAttempts {
			return nil, err
		}
	}
}

func (s *Solver) runTasks(ctx context.Context) error {
	if err := s.Repair(ctx); err != nil {
		return err
	}
	meters := map[string]*job.Meter{} // each counts on through all the tasks of a phase
	p, err := s.newPlan(ctx)
	for err == nil {
		var tasks []Task
		tasks, err = p.next()
		if tasks == nil && err == nil {
			return s.finish(ctx, p.explored)
		}
		for i := 0; i < len(tasks) && err == nil; i++ {
			phase := tasks[i].phase()
			if meters[phase] == nil {
				meters[phase] = job.Start(ctx, phase, "positions")
			}
			err = s.do(ctx, tasks[i], meters[phase])
		}
	}
	return err
}

func (s *Solver) newPlan(ctx context.Context) (*plan, error) {
	start, err := s.layerOf(ctx, s.starts()[0])
	return newPlan(s.folder, start), err
}

// Repair reads every file, and removes those that are damaged, so that they are made again.
func (s *Solver) Repair(ctx context.Context) error {
	if err := s.folder.claim(ctx); err != nil {
		return err
	}
	s.stored.forget()
	var err error
	s.onDisk, err = s.folder.removeDamaged(job.Start(ctx, "checking the folder", "entries").Step)
	return err
}

// A Stage is some tasks that may be done in any order, and at once.
type Stage struct {
	Tasks     []Task
	Positions int   // that have been explored so far
	OnDisk    int64 // bytes that those take
}

// String says how far the work has got. There must be tasks.
func (s Stage) String() string {
	return fmt.Sprintf("%v, with %s positions and %s on disk", s.Tasks[0], job.Count(s.Positions), job.Bytes(s.OnDisk))
}

// Next returns the next stage. If the game is solved that has no tasks, and [Solver.Solution] is ready.
func (s *Solver) Next(ctx context.Context) (Stage, error) {
	stage, err := s.next(ctx)
	if !IsStale(err) {
		return stage, err
	}
	if err := s.Repair(ctx); err != nil {
		return stage, err
	}
	return s.next(ctx)
}

func (s *Solver) next(ctx context.Context) (Stage, error) {
	p, err := s.newPlan(ctx)
	if err != nil {
		return Stage{}, err
	}
	tasks, err := p.next()
	if tasks == nil && err == nil {
		err = s.finish(ctx, p.explored)
	}
	return Stage{tasks, p.positions, p.onDisk}, err
}

// Do does a task, unless it has been done. After an error that [IsStale], call
// [Solver.Repair] and ask for the next tasks again.
func (s *Solver) Do(ctx context.Context, t Task) error {
	return s.do(ctx, t, job.Start(ctx, t.phase(), "positions"))
}

func (s *Solver) do(ctx context.Context, t Task, meter *job.Meter) error {
	s.meter = meter
	meter.Detail = func() string {
		return fmt.Sprintf("%s, %s on disk", t.Layer.describeStage(), job.Bytes(s.onDisk))
	}
	work := s.explore
	if t.Solve {
		work = s.solve
	}
	err := work(ctx, t)
	if job.OverBudget(err) {
		return fmt.Errorf("%v: %w; a layer must fit in memory, so give a layer function that makes smaller ones", t, err)
	}
	return meter.Explain(err)
}

// finish writes the summary of some layers, which are solved, and removes what is no longer needed.
func (s *Solver) finish(ctx context.Context, layers []Layer) error {
	if _, _, err := s.folder.open(summaryFile); err != nil {
		if err := s.writeSummary(ctx, layers); err != nil {
			return err
		}
	}
	leftovers, err := s.folder.list(seedsEnd, pagefile.Draft)
	if err != nil {
		return err
	}
	_, err = s.folder.remove(leftovers...)
	return err
}

func (s *Solver) writeSummary(ctx context.Context, layers []Layer) error {
	summary := s.folder.header(summaryFile)
	summary.Tally = new(tally)
	for _, layer := range layers {
		file, h, err := s.folder.open(depthsName(layer))
		if err != nil {
			return err
		}
		if h.Tally == nil {
			return file.Damaged()
		}
		summary.Tally.merge(h.Tally)
		summary.Layers = append(summary.Layers, layerSummary{layer, pagefile.Len(file.Pages)})
	}
	return s.folder.writeHeader(ctx, summary)
}

// Solution returns the solution, with its rules, once all tasks are done.
func (s *Solver) Solution() (*Solution, error) {
	solution, err := Open(s.folder.path)
	if err != nil {
		return nil, err
	}
	if solution.folder.identity != s.folder.identity {
		return nil, s.folder.refuse(solution.folder.identity)
	}
	solution.game = newClassifier(s.play)
	return solution, nil
}

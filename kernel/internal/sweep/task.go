package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"hypergame/games/job"
	"hypergame/kernel/internal/memory"
	"hypergame/kernel/internal/slurm"
)

// runTask is the main function of a Slurm task. It computes the task's share of the job in a
// folder.
func runTask(ctx context.Context, folder string) error {
	// Slurm warns with SIGTERM, which leaves time to store what is done.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	index, cores, err := slurm.Task()
	if err != nil {
		return err
	}
	j := &clusterJob{folder: folder}
	if err := j.read(); err != nil {
		return err
	}
	var function description
	if err := readJSON(filepath.Join(folder, "function.json"), &function); err != nil {
		return err
	}
	_ = os.Chdir(j.Directory) // a node need not have it, unless the function opens a file there
	s := newStore(filepath.Dir(filepath.Dir(folder)))
	items := j.itemsOf(index)
	if slurm.Restarted() {
		done, err := s.newRecords(ctx, items)
		if err != nil {
			return err
		}
		items = slices.DeleteFunc(items, func(it item) bool { return done[it.Key] != nil })
	}
	budget, err := memory.Default()
	if err != nil {
		return err
	}
	p := pool{
		setup: setup{Function: function.Function, Programs: folder}, store: s,
		cores: min(cores, runtime.GOMAXPROCS(0)), budget: budget, tick: func() {},
	}
	if j.Link != nil {
		p.store = nil // a stage keeps its results by itself
		p.setup.Programs = cmp.Or(j.Link.Programs, folder)
	}
	failed := map[string]*record{}
	var last *record
	err = p.run(ctx, items, func(r *record) {
		last = r
		if r.Failure != nil {
			failed[r.Key] = r
		}
	})
	if len(failed) > 0 {
		err = errors.Join(err, writeJSON(j.failuresPath(index), failed), fmt.Errorf("%s of its items failed", job.Count(len(failed))))
	}
	if err == nil && j.Link != nil && j.Link.Planner {
		return continueChain(ctx, s, j, function.Function, last.Result)
	}
	return err
}

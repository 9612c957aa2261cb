package winning

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/layered"
	"hypergame/internal/edition"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/parcel"
	"hypergame/kernel/internal/sweep"
)

// FolderOptions are the keywords of solve for a game that is kept on disk.
type FolderOptions struct {
	Folder *core.FolderArg
	Layer  *object.Callable
	Slurm  *core.SlurmArg
}

// solveInFolder is solve with a folder.
func (scope Scope) solveInFolder(ctx context.Context, what object.Value, misere bool, o FolderOptions) (object.Value, error) {
	g, err := core.Argument[core.GameArg](ctx, "G", what)
	if err != nil {
		return nil, err
	}
	ruled, ok := g.Game.(game.Ruled)
	if !ok {
		return nil, object.Errorf("TypeError", "a folder holds a game of one ruleset, such as R(p), and %s is a sum, a value or a form: write a rule for its moves", game.Brief(g.Game, 60))
	}
	// A folder outlives what is known against the hints, so it must not hold what rests on them.
	if err := analysis.DepthHintError(ruled.Rules); err != nil {
		return nil, err
	}
	if err := analysis.MisereHintError(ruled.Rules); misere && err != nil {
		return nil, err
	}

	work := &folderWork{game: core.NewGame(ruled), layer: core.OrZero(o.Layer), misere: misere}
	work.digest, err = scope.digest(ctx, ruled, work.layer)
	if err != nil {
		return nil, err
	}
	work.folder, err = filepath.Abs(string(*o.Folder))
	if err != nil {
		return nil, err
	}
	if err := work.open(ctx); err != nil {
		return nil, err
	}
	solution, err := scope.run(ctx, work, o.Slurm)
	if err != nil {
		return nil, err
	}
	return newFolderSolution(solution, work.rules), nil
}

// run does the work on this machine, or else on a cluster.
func (scope Scope) run(ctx context.Context, work *folderWork, slurm *core.SlurmArg) (*layered.Solution, error) {
	if slurm == nil {
		return work.solver.Run(ctx)
	}
	if err := work.solver.Repair(ctx); err != nil {
		return nil, err
	}
	err := core.Afresh(work.game.Game, func() error {
		return sweep.RunStages(ctx, scope(), work, filepath.Join(work.folder, "slurm"), slurm.Array)
	})
	if err != nil {
		return nil, err
	}
	return work.solver.Solution()
}

// ReadFolder returns the solution in a folder, without its rules.
func ReadFolder(ctx context.Context, folder string) (object.Value, error) {
	path, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	solution, err := layered.Open(path)
	if err != nil {
		return nil, err
	}
	if solution.Edition() != edition.Current {
		cell.From(ctx).Frontend().Print(fmt.Sprintf("note: %s: it was solved by another release of hypergame, whose answers may differ\n", folder))
	}
	return newFolderSolution(solution, nil), nil
}

// A folderWork is a game that is being solved in a folder. It is also the function of
// [sweep.RunStages], and so travels to the tasks of a cluster.
type folderWork struct {
	game           *core.Game
	layer          object.Callable // may be nil
	misere         bool
	digest, folder string

	rules  *folderRules // nil until it is opened
	solver *layered.Solver
}

// Kind says how the work on a folder travels.
func Kind() parcel.Kind {
	return parcel.Plain("layers", parcel.Shared,
		func(w *folderWork) []any { return []any{w.misere, w.digest, w.folder, w.game, w.layer} },
		func(p parcel.Parts) any {
			layer, _ := p[4].(object.Callable)
			return &folderWork{misere: p.Bool(0), digest: p.Text(1), folder: p.Text(2), game: p[3].(*core.Game), layer: layer}
		})
}

func (w *folderWork) open(ctx context.Context) (err error) {
	ruled := w.game.Game.(game.Ruled)
	if ruled.Splits() {
		return errors.New("the options of these rules are sums, which a folder cannot hold: write the rule for whole positions")
	}
	w.rules, err = newFolderRules(ruled)
	if err != nil {
		return err
	}
	g := layered.Game{Rules: w.rules, Start: toFolder(ruled.At), Misere: w.misere, Digest: w.digest}
	if w.layer != nil {
		layer := newLayerFunction(ctx, w.layer)
		g.Layers = func(ctx context.Context, positions []graph.Position, out *graph.Options) error {
			return layer.ask(ctx, w.rules.allFromFolder(positions), out)
		}
	}
	w.solver, err = layered.NewSolver(ctx, g, w.folder)
	return err
}

var folderWorkType = object.NewType("stages")

func (*folderWork) Type() *object.Type { return folderWorkType }

func (*folderWork) Name() string { return "solve" }

// Call plans the next stage if it is given None, and otherwise does a task.
func (w *folderWork) Call(t *object.Thread, args object.Tuple, _ []object.Keyword) (object.Value, error) {
	ctx := t.Context()
	if w.solver == nil {
		if err := w.open(ctx); err != nil {
			return nil, err
		}
	}
	text, isTask := object.AsString(args[0])
	if !isTask {
		return w.plan(ctx)
	}
	var task layered.Task
	if err := json.Unmarshal([]byte(text), &task); err != nil {
		return nil, err
	}
	err := w.solver.Do(ctx, task)
	if layered.IsStale(err) { // the next plan then has what is missing
		err = w.solver.Repair(ctx)
	}
	return object.None, err
}

func (w *folderWork) plan(ctx context.Context) (object.Value, error) {
	stage, err := w.solver.Next(ctx)
	if len(stage.Tasks) == 0 || err != nil {
		return object.String(""), err
	}
	lines := []string{stage.String()}
	for _, task := range stage.Tasks {
		text, err := json.Marshal(task)
		if err != nil {
			return nil, err
		}
		lines = append(lines, string(text))
	}
	return object.String(strings.Join(lines, "\n")), nil
}

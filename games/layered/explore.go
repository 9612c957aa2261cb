package layered

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"hypergame/games/graph"
	"hypergame/games/internal/pace"
	"hypergame/games/job"
	"hypergame/games/layered/internal/sorted"
)

// How many runs of a [sorted.Set] are merged at a time.
const (
	fanoutToSearch  = 2  // for one that is searched, so that it has few
	fanoutToCollect = 32 // for one that is only read at the end
)

// An exploration is a breadth-first search of one layer, with delayed duplicate detection (Korf, 2004):
// the options of a whole frontier are sorted, and only then are the known ones taken out.
type exploration struct {
	*Solver
	layer   Layer
	visited sorted.Set
	count   int // of visited
	seeds   map[Layer]*sorted.Set
	asked   int  // options, with repeats
	inner   bool // whether some move stays in the layer
}

// explore finds the positions of a layer, and the seeds of later ones.
func (s *Solver) explore(ctx context.Context, t Task) error {
	again := slices.Contains(t.Sources, t.Layer) // only for its seeds
	if !again && s.folder.has(positionsName(t.Layer)) {
		return nil
	}
	frontier, err := s.entrances(ctx, t)
	if err != nil {
		return err
	}
	e := &exploration{Solver: s, layer: t.Layer, seeds: map[Layer]*sorted.Set{}}
	for frontier.Len() > 0 {
		frontier, err = e.step(ctx, frontier)
		if err != nil {
			return err
		}
	}
	if err := e.writeSeeds(ctx); err != nil || again {
		return err
	}
	if err := e.writePositions(ctx); err != nil {
		return err
	}
	for _, source := range t.Sources {
		freed, err := s.folder.remove(seedsName(t.Layer, source))
		if err != nil {
			return err
		}
		s.onDisk -= freed
	}
	return nil
}

// entrances returns the positions from which a task explores.
func (s *Solver) entrances(ctx context.Context, t Task) (*sorted.Run, error) {
	if t.Sources == nil {
		var starts sorted.Batch
		for _, p := range s.starts() {
			starts.AddCode([]byte(p.Code()))
		}
		starts.Sort()
		return starts.Distinct(), nil
	}
	var seeds sorted.Set
	for _, source := range t.Sources {
		name := seedsName(t.Layer, source)
		if source == t.Layer {
			name = positionsName(t.Layer)
		}
		file, _, err := s.folder.open(name)
		if err != nil {
			return nil, err
		}
		if err := seeds.Add(ctx, sorted.FromFile(file, nil), fanoutToCollect); err != nil {
			return nil, err
		}
	}
	return seeds.Run(ctx)
}

// step visits a frontier, and returns the next.
func (e *exploration) step(ctx context.Context, frontier *sorted.Run) (*sorted.Run, error) {
	e.count += frontier.Len()
	if e.count > graph.MaxNodes {
		return nil, fmt.Errorf("a layer can have at most %s positions: give a layer function that makes smaller ones", job.Count(graph.MaxNodes))
	}
	if err := e.visited.Add(ctx, frontier, fanoutToSearch); err != nil || e.layer == endLayer {
		return new(sorted.Run), err
	}
	options, err := e.optionsOf(ctx, frontier)
	if err != nil {
		return nil, err
	}
	byLayer, err := e.split(ctx, options)
	if err != nil {
		return nil, err
	}
	next := new(sorted.Run)
	for _, layer := range slices.SortedFunc(maps.Keys(byLayer), compareLayers) {
		run := byLayer[layer].Run()
		switch {
		case layer == e.layer:
			e.inner = true
			next, err = sorted.Difference(ctx, run, e.visited.Runs()...)
		case layer.Stage > e.layer.Stage:
			if e.seeds[layer] == nil {
				e.seeds[layer] = new(sorted.Set)
			}
			err = e.seeds[layer].Add(ctx, run, fanoutToCollect)
		default:
			err = e.blameMove(ctx, frontier, run)
		}
		if err != nil {
			return nil, err
		}
	}
	return next, nil
}

// optionsOf returns all the options of some positions.
func (e *exploration) optionsOf(ctx context.Context, positions *sorted.Run) (*sorted.Run, error) {
	var options sorted.Set
	var mu sync.Mutex
	err := e.expand(ctx, positions, func(c *chunk) error {
		run := c.sorted.Distinct()
		mu.Lock()
		defer mu.Unlock()
		e.asked += c.count()
		return options.Add(ctx, run, fanoutToCollect)
	})
	if err != nil {
		return nil, err
	}
	return options.Run(ctx)
}

// split sorts some positions into their layers.
func (e *exploration) split(ctx context.Context, positions *sorted.Run) (map[Layer]*sorted.Writer, error) {
	byLayer := map[Layer]*sorted.Writer{}
	r := newReader(positions)
	var last Layer
	var w *sorted.Writer
	for {
		batch, err := r.next(pace.MaxBatch)
		if len(batch) == 0 || err != nil {
			return byLayer, err
		}
		layers, err := e.layersOf(ctx, batch)
		if err != nil {
			return nil, err
		}
		for i, layer := range layers {
			if w == nil || layer != last {
				if byLayer[layer] == nil {
					byLayer[layer] = new(sorted.Writer)
				}
				w = byLayer[layer]
				last = layer
			}
			w.AddCode(r.code(i))
		}
		if err := cmp.Or(e.meter.Step(0), job.Reserve(ctx, len(batch), optionBytes)); err != nil {
			return nil, err
		}
	}
}

// blameMove returns the error for the first move from a frontier to the first of some
// positions, whose layer it may not lead to.
func (e *exploration) blameMove(ctx context.Context, frontier, misplaced *sorted.Run) error {
	targets, err := newReader(misplaced).next(1)
	if err != nil {
		return err
	}
	var options graph.Options
	for r := newReader(frontier); ; {
		batch, err := r.next(pace.MaxBatch)
		if err != nil {
			return err
		}
		if len(batch) == 0 {
			return fmt.Errorf("the rules no longer give the option %.200v", targets[0])
		}
		options.Reset()
		if err := e.rules.Moves(ctx, graph.Left, batch, &options); err != nil {
			return err
		}
		for i, p := range batch {
			if slices.ContainsFunc(options.Of(i), targets[0].Same) {
				return e.wrongMove(ctx, p, targets[0])
			}
		}
	}
}

func (e *exploration) wrongMove(ctx context.Context, from, to graph.Position) error {
	source, err := e.describeLayer(ctx, from)
	if err != nil {
		return err
	}
	target, err := e.describeLayer(ctx, to)
	if err != nil {
		return err
	}
	return fmt.Errorf("the move from %.200v to %.200v goes from the layer %.100v to %.100v, but a move must stay in its layer "+
		"or go to a later stage", from, to, source, target)
}

// writeSeeds leaves the seeds for the later layers that are not yet explored.
func (e *exploration) writeSeeds(ctx context.Context) error {
	for layer, seeds := range e.seeds {
		if e.folder.has(positionsName(layer)) {
			continue
		}
		if err := e.write(ctx, seeds, e.folder.header(seedsName(layer, e.layer))); err != nil {
			return err
		}
	}
	return nil
}

// writePositions ends the task. It comes after the seeds, so those are there if this is.
func (e *exploration) writePositions(ctx context.Context) error {
	h := e.folder.header(positionsName(e.layer))
	h.Next = slices.SortedFunc(maps.Keys(e.seeds), compareLayers)
	if e.inner {
		h.Inner = e.asked
	}
	return e.write(ctx, &e.visited, h)
}

func (e *exploration) write(ctx context.Context, positions *sorted.Set, h header) error {
	run, err := positions.Run(ctx)
	if err != nil {
		return err
	}
	size, err := run.Write(ctx, e.folder.pathOf(h.Name), h)
	e.onDisk += size
	return err
}

package layered

import (
	"fmt"
	"slices"

	"hypergame/games/job"
	"hypergame/games/layered/internal/pagefile"
)

// A Task is the work on one layer, going forward or back.
type Task struct {
	Layer Layer `json:"layer"`
	Solve bool  `json:"solve,omitempty"` // or else explore

	// Sources are the layers whose seeds it explores from. The layer of the start has none. If the seeds
	// that a layer left have been lost, it is explored again from its own positions, and Sources is just itself.
	Sources []Layer `json:"sources,omitempty"`
}

func (t Task) String() string { return t.phase() + " " + t.Layer.describeStage() }

func (t Task) phase() string {
	if t.Solve {
		return "solving"
	}
	return "exploring"
}

var errManyLayers = fmt.Errorf("a game can have at most %s layers: let the layer function give fewer", job.Count(MaxLayers))

// A plan goes through the stages, forward and then back, and finds the tasks whose files are
// not yet there. A new plan skips all that has been done, so none needs to be stored.
type plan struct {
	folder   folder
	waiting  []Layer           // the layers that are known and not yet explored, in order
	sources  map[Layer][]Layer // of those
	explored []Layer           // in order
	unsolved int               // how many of those, from the first, may not be solved
	started  bool              // whether solving has begun

	positions int   // in the explored layers
	onDisk    int64 // the bytes of their files of positions
}

func newPlan(f folder, start Layer) *plan {
	return &plan{folder: f, waiting: []Layer{start}, sources: map[Layer][]Layer{start: nil}}
}

// next returns the tasks of the first stage that is not finished, or none if all are.
func (p *plan) next() ([]Task, error) {
	for len(p.waiting) > 0 {
		tasks, err := p.advance()
		if tasks != nil || err != nil {
			return tasks, err
		}
	}
	if !p.started {
		p.started = true
		p.unsolved = len(p.explored)
	}
	for p.unsolved > 0 {
		tasks := p.retreat()
		if tasks != nil {
			return tasks, nil
		}
	}
	return nil, nil
}

// advance returns the tasks of the first stage that waits. If there are none, it goes past that stage.
func (p *plan) advance() ([]Task, error) {
	count := 1
	for count < len(p.waiting) && p.waiting[count].Stage == p.waiting[0].Stage {
		count++
	}
	stage := slices.Clone(p.waiting[:count])
	if tasks := p.explorations(stage); tasks != nil {
		return tasks, nil
	}

	p.waiting = p.waiting[count:]
	p.explored = append(p.explored, stage...)
	for _, layer := range stage {
		file, h, err := p.folder.open(positionsName(layer))
		if err != nil {
			return nil, err
		}
		p.positions += pagefile.Len(file.Pages)
		p.onDisk += file.Size
		delete(p.sources, layer)
		for _, later := range h.Next {
			if at, known := slices.BinarySearchFunc(p.waiting, later, compareLayers); !known {
				p.waiting = slices.Insert(p.waiting, at, later)
			}
			p.sources[later] = append(p.sources[later], layer)
		}
	}
	if len(p.explored)+len(p.waiting) > MaxLayers {
		return nil, errManyLayers
	}
	return nil, nil
}

// explorations returns the tasks for the layers of a stage that have no positions yet. If any of
// their seeds are lost, it returns those that explore the sources again.
func (p *plan) explorations(stage []Layer) []Task {
	var tasks, again []Task
	repeated := map[Layer]bool{}
	for _, layer := range stage {
		if p.folder.has(positionsName(layer)) {
			continue
		}
		tasks = append(tasks, Task{Layer: layer, Sources: p.sources[layer]})
		for _, source := range p.sources[layer] {
			if !repeated[source] && !p.folder.has(seedsName(layer, source)) {
				repeated[source] = true
				again = append(again, Task{Layer: source, Sources: []Layer{source}})
			}
		}
	}
	if again != nil {
		return again
	}
	return tasks
}

// retreat returns the tasks of the last stage that may not be solved. If there are none, it goes past that stage.
func (p *plan) retreat() (tasks []Task) {
	layers := p.explored[:p.unsolved]
	stage := layers[len(layers)-1].Stage
	first := len(layers)
	for first > 0 && layers[first-1].Stage == stage {
		first--
	}
	for _, layer := range layers[first:] {
		if !p.folder.has(depthsName(layer)) {
			tasks = append(tasks, Task{Layer: layer, Solve: true})
		}
	}
	if tasks == nil {
		p.unsolved = first
	}
	return tasks
}

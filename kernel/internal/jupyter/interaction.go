package jupyter

import (
	"context"
	"fmt"
	"html"
	"slices"
	"strings"
	"time"

	"hypergame/kernel/internal/repl"
)

// An interaction is the controls of a function, and its latest result. The controls are widgets.
// The result is not, because a notebook does not save widgets: it is held only in ordinary outputs
// of the cell, so what is shown is what is saved.
type interaction struct {
	repl.Interaction
	kernel *Kernel
	cell   *message // the request that ran it

	inputs []*widget // one for each control
	status *widget   // a line of progress
	stale  bool      // whether the controls have changed since the latest call

	id       string // of the result
	result   []*repl.Bundle
	displays int // made so far, which is the length of the longest result
}

const (
	// maxInteractions bounds how many are kept. The kernel is not told when a cell's output is cleared.
	maxInteractions = 100

	// A browser holds a control's next change back until the last one is answered, so
	// a change that arrives this soon after an interrupt may have been made before it.
	// It may also be new, so its call gets this long before it too is interrupted.
	interruptGrace = time.Second
)

// Interact implements [repl.LiveFrontend].
func (f *frontend) Interact(ctx context.Context, function repl.Interaction) error {
	first := &recording{progress: f.Progress}
	err := function.Call(ctx, function.Controls, first)

	k := f.kernel
	i := &interaction{Interaction: function, kernel: k, cell: f.request, id: k.codec.newID(), result: first.outputs()}
	i.Controls = slices.Clone(i.Controls)
	f.update(func() {
		f.lost = f.lost || !f.ready()
		if f.lost {
			return
		}
		f.sendText()
		f.sendOutput("display_data", object{"metadata": object{}, "data": object{
			"application/vnd.jupyter.widget-view+json": object{"model_id": i.open().id, "version_major": 2, "version_minor": 0},
			"text/plain": "[The controls need a running kernel, and jupyterlab_widgets.]",
		}})
		i.show(f.publish)
		if err != nil {
			f.failed = i
		}
		k.interactions = append(k.interactions, i)
		if len(k.interactions) > maxInteractions {
			k.interactions[0].close(f.request)
			k.interactions = slices.Delete(k.interactions, 0, 1)
		}
	})
	return err
}

// open makes the widgets, and returns the box that holds them.
func (i *interaction) open() *widget {
	open := func(states ...object) *widget { return i.kernel.openWidget(i.cell, i, states...) }
	style := open(model("DescriptionStyle", "Style"), object{"_view_module": "@jupyter-widgets/base", "description_width": "initial"})
	var children []string
	for _, c := range i.Controls {
		name, own := widgetModel(c)
		input := open(model(name, name), own, valueState(c), object{"description": c.Name, "style": style.reference()})
		i.inputs = append(i.inputs, input)
		children = append(children, input.reference())
	}
	i.status = open(model("HTML", "HTML"), object{"value": ""})
	return open(model("VBox", "VBox"), object{"children": append(children, i.status.reference())})
}

func (i *interaction) close(parent *message) {
	for id, w := range i.kernel.widgets {
		if w.owner == i {
			i.kernel.closeComm(parent, id)
		}
	}
}

// update takes a control's new value and calls the function, unless a newer value is
// waiting. So calls never pile up behind a slider.
func (i *interaction) update(ctx context.Context, request *message, w *widget, state object) {
	if n := slices.Index(i.inputs, w); n >= 0 {
		old := i.Controls[n]
		c := withValue(i.Controls[n], state)
		i.Controls[n] = c
		i.stale = i.stale || c.Number != old.Number || c.Text != old.Text
		i.kernel.sendState(request, w, "echo_update", valueState(c))
	}
	if !i.stale || i.kernel.superseded(i) {
		return
	}

	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	switch sinceInterrupt := request.arrived.Sub(i.kernel.interrupted); {
	case sinceInterrupt < 0:
		interrupt()
	case sinceInterrupt < interruptGrace:
		timer := time.AfterFunc(interruptGrace, interrupt)
		defer timer.Stop()
	}

	r := &recording{progress: func(line string) { i.showStatus(request, line) }}
	_, failure := Try(func() (struct{}, error) { return struct{}{}, i.Call(ctx, i.Controls, r) })
	i.result = r.outputs()
	i.stale = false
	if failure != nil {
		i.result = append(i.result, traceback(failure))
	}
	i.showAgain(request)
	i.showStatus(request, "")
}

func (i *interaction) showStatus(parent *message, line string) {
	if value := html.EscapeString(line); value != i.status.state["value"] {
		i.kernel.sendState(parent, i.status, "update", object{"value": value})
	}
}

// show sends the result, each output as a display of its own. The protocol cannot
// remove a display, so those that are left over from a longer result are emptied.
//
// The metadata say where each output belongs. By them the extension in package
// kernelspec finds it again once JupyterLab has forgotten the displays.
func (i *interaction) show(publish func(kind string, content object)) {
	for n := range max(len(i.result), i.displays) {
		content := DisplayContent(repl.Text(""))
		if n < len(i.result) {
			i.kernel.keepService(i.result[n].Service)
			content = DisplayContent(i.result[n])
		}
		content["metadata"].(object)["hypergame"] = object{"result": i.id, "index": n, "length": len(i.result)}
		content["transient"] = object{"display_id": fmt.Sprintf("%s_%d", i.id, n)}
		if n < i.displays {
			publish("update_display_data", content)
		} else {
			publish("display_data", content)
			i.displays++
		}
	}
}

// showAgain sends the result after its cell has ended.
func (i *interaction) showAgain(request *message) {
	i.show(func(kind string, content object) {
		parent := request
		if kind == "display_data" { // a front end adds it to the cell of its parent
			parent = i.cell
		}
		i.kernel.publish(parent, kind, content)
	})
}

// traceback returns a failure as a display, which unlike an error can be replaced.
func traceback(failure *repl.Error) *repl.Bundle {
	output := repl.Text(strings.Join(failure.Traceback, "\n"))
	output.Data["application/vnd.jupyter.stderr"] = output.Data["text/plain"] // which JupyterLab shows in red
	return output
}

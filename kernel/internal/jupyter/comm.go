package jupyter

import (
	"context"
	"encoding/json"
	"maps"
)

// A widget is the kernel's end of a comm: the state of one of ipywidgets' models,
// kept in step with the front ends by version 2.1 of the widget protocol.
type widget struct {
	id    string
	state object
	owner *interaction
}

const widgetTarget = "jupyter.widget"

// model returns the state that names a model and its view in ipywidgets' controls.
func model(name, view string) object {
	const module, version = "@jupyter-widgets/controls", "2.0.0"
	return object{
		"_model_name": name + "Model", "_model_module": module, "_model_module_version": version,
		"_view_name": view + "View", "_view_module": module, "_view_module_version": version,
	}
}

// reference is how one widget's state names another.
func (w *widget) reference() string { return "IPY_MODEL_" + w.id }

// openWidget creates a widget whose state is the union of the given ones, and tells the front ends.
func (k *Kernel) openWidget(parent *message, owner *interaction, states ...object) *widget {
	w := &widget{id: k.codec.newID(), state: object{}, owner: owner}
	for _, state := range states {
		maps.Copy(w.state, state)
	}
	k.widgets[w.id] = w
	metadata := object{"version": "2.1.0"}
	topic := [][]byte{[]byte("comm_open")}
	content := object{"comm_id": w.id, "target_name": widgetTarget, "data": object{"state": w.state, "buffer_paths": []any{}}}
	k.iopub.Publish(k.codec.composeWith(metadata, topic, k.codec.newID(), "comm_open", parent, content))
	return w
}

// sendState changes a part of a widget's state, and tells the front ends.
func (k *Kernel) sendState(parent *message, w *widget, method string, state object) {
	maps.Copy(w.state, state)
	k.publish(parent, "comm_msg", object{"comm_id": w.id, "data": object{"method": method, "state": state, "buffer_paths": []any{}}})
}

func (k *Kernel) closeComm(parent *message, id string) {
	delete(k.widgets, id)
	k.publish(parent, "comm_close", object{"comm_id": id, "data": object{}})
}

// commContent is what any message about comms may hold.
type commContent struct {
	ID     string `json:"comm_id"`
	Target string `json:"target_name"`
	Data   json.RawMessage
}

// widgetRequest is the data of a front end's message to a widget.
type widgetRequest struct {
	Method string
	State  object
}

// targetWidget returns the widget that a comm_msg is for, or nil, and what it asks.
func (k *Kernel) targetWidget(request *message) (w *widget, asked widgetRequest) {
	var content commContent
	if request.Type != "comm_msg" {
		return nil, asked
	}
	if err := request.decode(&content); err != nil {
		return nil, asked
	}
	if err := json.Unmarshal(content.Data, &asked); err != nil {
		return nil, asked
	}
	return k.widgets[content.ID], asked
}

func (k *Kernel) handleComm(ctx context.Context, request *message) (object, error) {
	var content commContent
	if err := request.decode(&content); err != nil {
		return nil, err
	}
	switch request.Type {
	case "comm_info_request":
		comms := object{}
		for id := range k.widgets {
			if content.Target == "" || content.Target == widgetTarget {
				comms[id] = object{"target_name": widgetTarget}
			}
		}
		return object{"comms": comms}, nil
	case "comm_open":
		if content.Target == questionTarget {
			k.answerPage(ctx, request, content)
		} else {
			k.closeComm(request, content.ID) // as the protocol requires for an unknown target
		}
	case "comm_close":
		delete(k.widgets, content.ID)
	case "comm_msg":
		w, asked := k.targetWidget(request)
		if w == nil {
			break
		}
		switch asked.Method {
		case "request_state":
			k.sendState(request, w, "update", w.state)
			if w == w.owner.status { // a page that was just loaded has only the saved result, which may be old
				w.owner.showAgain(request)
			}
		case "update":
			w.owner.update(ctx, request, w, asked.State)
		}
	}
	return nil, nil
}

// superseded reports whether another change to an interaction's controls is waiting,
// with no cell to run before it.
func (k *Kernel) superseded(i *interaction) bool {
	for n := range queueLength {
		next := k.backlog.peek(n, k.requests)
		if next == nil || next.Type == "execute_request" {
			break
		}
		w, asked := k.targetWidget(next)
		if w != nil && w.owner == i && asked.Method == "update" {
			return true
		}
	}
	return false
}

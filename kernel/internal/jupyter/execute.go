package jupyter

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"hypergame/kernel/internal/repl"
)

type executeRequest struct {
	Code         string
	Silent       bool
	StoreHistory bool              `json:"store_history"`
	Expressions  map[string]string `json:"user_expressions"`
	AllowStdin   bool              `json:"allow_stdin"`
	StopOnError  bool              `json:"stop_on_error"`
}

func (k *Kernel) execute(ctx context.Context, request *message) (object, error) {
	if k.backlog.aborts(request) {
		return object{"status": "aborted", "execution_count": len(k.history)}, nil
	}
	content := executeRequest{StoreHistory: true, StopOnError: true}
	if err := request.decode(&content); err != nil {
		return nil, err
	}
	if content.isQuartoSetup() {
		content.Code = ""
	}

	var metadata struct{ CellID string }
	_ = json.Unmarshal(request.metadata, &metadata) // a front end need not send any
	cell := repl.Cell{Name: "In[ ]", Code: content.Code, ID: metadata.CellID, Silent: content.Silent}
	numbered := content.StoreHistory && !content.Silent
	if numbered {
		k.history.add(content.Code)
		cell.Name = fmt.Sprintf("In[%d]", len(k.history))
	}
	count := len(k.history)

	front := &frontend{kernel: k, ctx: ctx, request: request, silent: content.Silent, allowStdin: content.AllowStdin}
	front.publish("execute_input", object{"code": content.Code, "execution_count": count})
	result, failure := Try(func() (*repl.Bundle, error) { return k.interpreter.Execute(ctx, cell, front) })
	front.finish()

	payload := []object{}
	if failure == repl.ErrExit {
		payload = append(payload, object{"source": "ask_exit", "keepkernel": false})
	} else if failure != nil {
		front.fail(failure)
		if content.StopOnError && !content.Silent {
			k.backlog.abortAfter(request, k.requests)
		}
		reply := errorReply(failure)
		reply["execution_count"] = count
		return reply, nil
	}
	if result != nil {
		k.keepService(result.Service)
		output := DisplayContent(result)
		output["execution_count"] = count
		front.publish("execute_result", output)
		if result.Controls != nil {
			front.publish("display_data", DisplayContent(result.Controls))
		}
		if numbered {
			k.history.setResult(result.Data["text/plain"])
		}
	}
	return object{"execution_count": count, "payload": payload, "user_expressions": k.evaluate(ctx, content.Expressions)}, nil
}

func (k *Kernel) evaluate(ctx context.Context, expressions map[string]string) object {
	values := object{}
	for _, name := range slices.Sorted(maps.Keys(expressions)) {
		value, failure := Try(func() (*repl.Bundle, error) { return k.interpreter.Evaluate(ctx, expressions[name]) })
		if failure != nil {
			values[name] = errorReply(failure)
			continue
		}
		if value == nil {
			value = new(repl.Bundle)
		}
		content := DisplayContent(value)
		content["status"] = "ok"
		values[name] = content
	}
	return values
}

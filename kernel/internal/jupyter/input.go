package jupyter

import (
	"context"
	"encoding/json"
	"errors"
)

var (
	errNoInput    = errors.New("this front end cannot ask for input")
	errEndOfInput = errors.New("the input has ended")
)

func (k *Kernel) takeInputReply(m *message) {
	if m.Type != "input_reply" {
		return
	}
	select {
	case k.answers <- m:
	default: // nobody is asking
	}
}

func (f *frontend) Input(ctx context.Context, prompt string) (string, error) {
	k, client := f.kernel, f.request.from
	// A client's shell and stdin sockets have only their identity in common.
	if !f.allowStdin || client.Anonymous() {
		return "", errNoInput
	}
	f.asking.Lock()
	defer f.asking.Unlock()
	f.update(func() {
		f.sendText()
		f.beginOutput() // notebooks keep the prompt and the answer
	})
	for len(k.answers) > 0 {
		<-k.answers // drops the answer to a question that was interrupted
	}

	id := k.codec.newID()
	k.stdin.Send(client, k.codec.compose(f.request.route, id, "input_request", f.request, object{"prompt": prompt, "password": false}))
	for {
		select {
		case answer := <-k.answers:
			// Not all clients say which question they answer.
			var question header
			if json.Unmarshal(answer.rawParent, &question) == nil && question.Type == "input_request" && question.ID != id {
				continue
			}
			var content struct{ Value string }
			err := answer.decode(&content)
			if content.Value == "\x04" { // a console's Ctrl-D
				return "", errEndOfInput
			}
			return content.Value, err
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case <-f.ctx.Done():
			return "", context.Cause(f.ctx)
		}
	}
}

package jupyter

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"hypergame/kernel/internal/repl"
)

// DisplayContent returns the "data" and "metadata" of an output, as messages and
// notebooks hold them. It consists of plain JSON values.
func DisplayContent(b *repl.Bundle) map[string]any {
	data := make(object, len(b.Data))
	for mime, text := range b.Data {
		switch {
		case mime == "application/pdf" || strings.HasPrefix(mime, "image/") && mime != "image/svg+xml":
			data[mime] = base64.StdEncoding.EncodeToString([]byte(text))
		case mime == "application/json" || strings.HasSuffix(mime, "+json"):
			data[mime] = parseJSON([]byte(text), text)
		default:
			data[mime] = text
		}
	}
	var metadata any = object{}
	if len(b.Metadata) > 0 {
		// Metadata are hints: an output is better shown without them than not at all.
		text, _ := json.Marshal(b.Metadata)
		metadata = parseJSON(text, metadata)
	}
	return object{"data": data, "metadata": metadata}
}

// parseJSON returns the value of some JSON, with its numbers kept as text, or fallback if it is
// malformed.
func parseJSON(text []byte, fallback any) (v any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&v) != nil {
		return fallback
	}
	return v
}

// ErrorContent returns an error from [Try] as messages and notebooks hold it.
func ErrorContent(e *repl.Error) map[string]any {
	return object{"ename": e.Name, "evalue": e.Message, "traceback": e.Traceback}
}

// Try calls into an interpreter, and turns any error or panic into a failure
// that has a traceback.
func Try[T any](call func() (T, error)) (result T, failure *repl.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = &repl.Error{Name: "InternalError", Message: fmt.Sprintf("%v (a fault in hypergame itself)", cause)}
			failure.Traceback = append(strings.Split(strings.TrimSpace(string(debug.Stack())), "\n"), failure.Error())
		}
	}()
	result, err := call()
	if err == nil {
		return result, nil
	}
	if errors.Is(err, repl.ErrExit) { // callers compare it by its address, so it must not be copied
		return result, repl.ErrExit
	}
	failure = &repl.Error{Name: "Error", Message: err.Error()}
	if known, ok := errors.AsType[*repl.Error](err); ok {
		*failure = *known
	} else if errors.Is(err, context.Canceled) {
		failure.Name = "KeyboardInterrupt"
		failure.Message = "interrupted"
	}
	if len(failure.Traceback) == 0 { // front ends show nothing else of an error
		failure.Traceback = []string{failure.Error()}
	}
	return result, failure
}

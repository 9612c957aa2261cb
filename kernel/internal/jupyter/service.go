package jupyter

import (
	"context"
	"encoding/json"
	"slices"

	"hypergame/kernel/internal/repl"
)

const (
	// questionTarget is the target of a comm that carries one question from an output's script
	// to its [repl.Service]. The extension in package kernelspec is the other end.
	//
	//	comm_open, from the page     {"service": id, "question": …}
	//	comm_msg, from the kernel    {"progress": line}
	//	comm_close, from the kernel  {"answer": …}, {"error": {"name": …, "message": …}}, or {} for an unknown id
	//	comm_close, from the page    withdraws the question
	//
	// No comm outlasts its question, so a page that is reloaded has nothing to restore.
	questionTarget = "hypergame.question"

	// maxServices bounds how many are kept. The kernel is not told when a cell's output is cleared.
	maxServices = 100
)

// A question is one that the kernel has begun to answer.
type question struct {
	comm     string
	withdraw context.CancelFunc
}

// keepService makes a service available to pages, as the most recently used one. It ignores nil.
func (k *Kernel) keepService(service *repl.Service) {
	if service == nil {
		return
	}
	k.services = slices.DeleteFunc(k.services, func(s *repl.Service) bool { return s == service })
	k.services = append(k.services, service)
	if len(k.services) > maxServices {
		k.services = slices.Delete(k.services, 0, 1)
	}
}

// answerPage answers the question that opens a comm.
func (k *Kernel) answerPage(ctx context.Context, request *message, comm commContent) {
	var asked struct {
		Service  string
		Question json.RawMessage
	}
	_ = json.Unmarshal(comm.Data, &asked) // what is malformed names no service
	i := slices.IndexFunc(k.services, func(s *repl.Service) bool { return s.ID == asked.Service })
	if i < 0 {
		k.closeComm(request, comm.ID)
		return
	}
	service := k.services[i]
	k.keepService(service)

	// The question is stored before the queue is searched, so a withdrawal cannot be missed:
	// either it is in the queue by then, or noticeWithdrawal finds the question.
	ctx, withdraw := context.WithCancel(ctx)
	defer withdraw()
	k.question.Store(&question{comm.ID, withdraw})
	if k.withdrawn(comm.ID) {
		return
	}

	send := func(kind string, data object) { k.publish(request, kind, object{"comm_id": comm.ID, "data": data}) }
	front := &recording{progress: func(line string) { send("comm_msg", object{"progress": line}) }}
	front.Progress("") // tells the page that the kernel has started on its question
	answer, failure := Try(func() (json.RawMessage, error) { return service.Answer(ctx, asked.Question, front) })
	switch {
	case k.withdrawn(comm.ID):
	case failure != nil:
		send("comm_close", object{"error": object{"name": failure.Name, "message": failure.Message}})
	default:
		send("comm_close", object{"answer": answer})
	}
}

// withdrawn reports whether a request that closes a comm is waiting.
func (k *Kernel) withdrawn(comm string) bool {
	for n := range queueLength {
		next := k.backlog.peek(n, k.requests)
		if next == nil {
			break
		}
		if next.closes(comm) {
			return true
		}
	}
	return false
}

// noticeWithdrawal stops the work on a question if a request that has just been queued
// withdraws it. It may be called from any goroutine.
func (k *Kernel) noticeWithdrawal(request *message) {
	if q := k.question.Load(); q != nil && request.closes(q.comm) {
		q.withdraw()
	}
}

func (m *message) closes(comm string) bool {
	var content commContent
	return m.Type == "comm_close" && m.decode(&content) == nil && content.ID == comm
}

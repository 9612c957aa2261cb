package jupyter

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"sync/atomic"
	"time"

	"hypergame/kernel/internal/kernelspec"
	"hypergame/kernel/internal/repl"
	"hypergame/kernel/internal/wire"
)

const (
	// Requests past this many wait in their connection.
	queueLength = 4096

	// How long the first request waits for someone to listen to its output.
	subscriberWait = time.Second

	// How long a shutdown waits for the running cell to stop. Jupyter loses
	// patience after two and a half seconds.
	shutdownWait = time.Second
)

// A Kernel is one session with Jupyter.
type Kernel struct {
	version string
	codec   *codec

	shell, control, stdin *wire.Router
	iopub                 *wire.Publisher
	sockets               []interface{ Close() }

	listening chan struct{} // closed once the fields above are set
	requests  chan *message // from the shell socket
	answers   chan *message // from the stdin socket

	life      context.Context
	shutDown  context.CancelFunc
	interrupt atomic.Pointer[context.CancelFunc] // of the latest shell request
	question  atomic.Pointer[question]           // the latest that a page has asked

	// The rest belongs to the goroutine that serves the shell.
	interpreter  repl.Interpreter
	history      history
	backlog      backlog
	widgets      map[string]*widget // by the id of their comm
	interactions []*interaction     // oldest first
	services     []*repl.Service    // the least recently used first
	interrupted  time.Time          // when the latest request that was interrupted ended
}

// Listen opens the sockets of a kernel, which reports the given version. Requests queue up until
// [Kernel.Serve] is called.
func Listen(c Connection, version string) (*Kernel, error) {
	k := &Kernel{
		version:   version,
		codec:     newCodec(c.key),
		listening: make(chan struct{}),
		requests:  make(chan *message, queueLength),
		answers:   make(chan *message, 16),
		widgets:   map[string]*widget{},
	}
	k.life, k.shutDown = context.WithCancel(context.Background())
	if err := k.listen(c); err != nil {
		k.Close()
		return nil, fmt.Errorf("cannot open the kernel's sockets: %w", err)
	}
	close(k.listening)
	return k, nil
}

func (k *Kernel) listen(c Connection) error {
	heartbeat, err := wire.ListenEcho(c.heartbeat)
	if err != nil {
		return err
	}
	k.sockets = append(k.sockets, heartbeat)
	k.control, err = k.listenRouter(c.control, k.serveControl)
	if err != nil {
		return err
	}
	k.shell, err = k.listenRouter(c.shell, k.enqueue)
	if err != nil {
		return err
	}
	k.stdin, err = k.listenRouter(c.stdin, k.takeInputReply)
	if err != nil {
		return err
	}
	// iopub is opened last so that it closes last, since the handlers of the others publish on it.
	k.iopub, err = wire.ListenPublisher(c.iopub, func(topic []byte) [][]byte {
		return k.codec.compose([][]byte{topic}, k.codec.newID(), "iopub_welcome", nil, object{"subscription": string(topic)})
	})
	if err != nil {
		return err
	}
	k.sockets = append(k.sockets, k.iopub)
	return nil
}

// listenRouter opens a socket that passes each valid message to handle.
func (k *Kernel) listenRouter(at wire.Endpoint, handle func(*message)) (*wire.Router, error) {
	router, err := wire.ListenRouter(at, k.receiver(handle))
	if err != nil {
		return nil, err
	}
	k.sockets = append(k.sockets, router)
	return router, nil
}

// Close delivers what is queued, and closes the sockets.
func (k *Kernel) Close() {
	k.shutDown()
	for _, socket := range k.sockets {
		socket.Close()
	}
}

// receiver returns the handler for a socket. That parses and checks a message, and passes it on
// once all sockets are open.
func (k *Kernel) receiver(handle func(*message)) func(wire.Client, [][]byte) {
	return func(from wire.Client, frames [][]byte) {
		m, err := k.codec.parse(from, frames)
		if err != nil {
			log.Printf("ignored a message: %v", err)
			return
		}
		select {
		case <-k.listening:
			handle(m)
		case <-k.life.Done():
		}
	}
}

func (k *Kernel) enqueue(request *message) {
	select {
	case k.requests <- request:
		k.noticeWithdrawal(request)
	case <-k.life.Done():
	}
}

// Serve answers requests until a client asks for a shutdown or ctx ends. It
// fails only if it has to leave a call of the interpreter running.
func (k *Kernel) Serve(ctx context.Context, interpreter repl.Interpreter) error {
	stop := context.AfterFunc(ctx, k.shutDown)
	defer stop()
	k.interpreter = interpreter
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		k.serveShell()
	}()
	<-k.life.Done()
	select {
	case <-stopped:
		return nil
	case <-time.After(shutdownWait):
		return errors.New("shut down while a cell was still running")
	}
}

// Interrupt stops the running cell, if there is one.
func (k *Kernel) Interrupt() {
	if cancel := k.interrupt.Load(); cancel != nil {
		(*cancel)()
	}
}

// serveShell answers shell requests one at a time, until the kernel shuts down.
func (k *Kernel) serveShell() {
	for first := true; k.life.Err() == nil; first = false {
		request := k.backlog.next()
		if request == nil {
			select {
			case request = <-k.requests:
			case <-k.life.Done():
				return
			}
		}
		ctx, cancel := context.WithCancel(k.life)
		k.interrupt.Store(&cancel)
		if first {
			// A client connects its sockets in no particular order.
			select {
			case <-k.iopub.Subscribed():
			case <-time.After(subscriberWait):
			case <-ctx.Done():
			}
		}
		k.iopub.WaitForRoom(ctx)
		k.answer(k.shell, request, func() (object, error) {
			reply, err := k.handleShell(ctx, request)
			if ctx.Err() != nil {
				k.interrupted = time.Now()
			}
			return reply, err
		})
		cancel()
	}
}

func (k *Kernel) serveControl(request *message) {
	k.answer(k.control, request, func() (object, error) { return k.handleControl(request) })
}

// answer brackets the handling of a message with busy and idle. If it is a
// request it gets a reply, whose status is "ok" unless handle says otherwise.
func (k *Kernel) answer(socket *wire.Router, request *message, handle func() (object, error)) {
	k.publish(request, "status", object{"execution_state": "busy"})
	reply, failure := Try(handle)
	if failure != nil {
		reply = errorReply(failure)
	}
	if name, ok := strings.CutSuffix(request.Type, "_request"); ok {
		if reply["status"] == nil {
			reply["status"] = "ok"
		}
		socket.Send(request.from, k.codec.compose(request.route, k.codec.newID(), name+"_reply", request, reply))
	}
	k.publish(request, "status", object{"execution_state": "idle"})
	if request.Type == "shutdown_request" && failure == nil {
		k.shutDown()
	}
}

func errorReply(failure *repl.Error) object {
	reply := ErrorContent(failure)
	reply["status"] = "error"
	return reply
}

// publish broadcasts a message without waiting, and returns its size in bytes.
func (k *Kernel) publish(parent *message, kind string, content object) (size int) {
	frames := k.codec.compose([][]byte{[]byte(kind)}, k.codec.newID(), kind, parent, content)
	k.iopub.Publish(frames)
	for _, frame := range frames {
		size += len(frame)
	}
	return size
}

// handleControl answers the requests that need no interpreter. Older clients
// send them to the shell.
func (k *Kernel) handleControl(request *message) (object, error) {
	switch request.Type {
	case "kernel_info_request":
		language := kernelspec.LanguageInfo()
		language["version"] = k.version
		return object{
			"protocol_version":       protocolVersion,
			"implementation":         kernelspec.Name,
			"implementation_version": k.version,
			"language_info":          language,
			"banner":                 kernelspec.DisplayName + " " + k.version + ". Type help() to see what it can do.",
			"help_links":             []object{},
			"debugger":               false,
			"supported_features":     []string{},
		}, nil
	case "interrupt_request":
		k.Interrupt()
		return object{}, nil
	case "shutdown_request":
		var content struct{ Restart bool }
		err := request.decode(&content)
		return object{"restart": content.Restart}, err
	}
	return nil, fmt.Errorf("this kernel does not handle %s", request.Type)
}

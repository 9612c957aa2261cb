package cpython

import (
	"context"
	"encoding/binary"
	"fmt"
	"strings"
	"time"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/repl"
)

const (
	patience   = 200 * time.Millisecond // for the child's answer to an interrupt
	logEvery   = 100 * time.Millisecond
	maxNesting = 200 // requests within each other
)

// A child is one CPython, with all that the session shares with it.
type child struct {
	process *process
	session *session
	err     error // why it can no longer be used, or nil

	proxyTable
	linkTable
	mirrors map[int64]*mirror

	sent       int   // frames
	interrupts int64 // that have been sent
	depth      int   // of the requests in progress
	unfinished []step
	logTicker  *time.Ticker

	redirected strings.Builder // output for a sys.stdout that the cell has replaced
	numpySeed  stdlib.Seeding
}

// A step is what is left to do of a conversation that an interrupt has broken off.
type step bool

const (
	awaitReply   step = false
	cancelAnswer step = true
)

// ask has the child do an operation for a cell's code.
func (c *child) ask(t *object.Thread, operation string, args ...object.Value) (object.Value, error) {
	m := interp.From(t.Context())
	m.NoteExternalCall()
	return c.exchange(t, operation, args, m.InRule() || *object.Local[bind.OnRead](t) != nil)
}

// query is ask for an operation that changes nothing.
func (c *child) query(t *object.Thread, operation string, args ...object.Value) (object.Value, error) {
	return c.exchange(t, operation, args, false)
}

func (c *child) exchange(t *object.Thread, operation string, args object.Tuple, watched bool) (object.Value, error) {
	if err := c.catchUp(t); err != nil {
		return nil, err
	}
	if c.depth >= maxNesting {
		return nil, object.Errorf("RecursionError", "a library and your functions call each other more than %d deep", maxNesting)
	}
	c.depth++
	began := time.Now()
	defer func() {
		c.depth--
		c.collectIfDue(time.Since(began))
	}()
	if err := c.send(t, requestFrame, append(object.Tuple{object.String(operation)}, args...), watched); err != nil {
		return nil, err
	}
	frame, err := c.await(t, false)
	if err != nil {
		return nil, err
	}
	result, err := c.read(t, frame)
	if err == nil && frame[0] == raiseFrame {
		return nil, c.raised(t, result.(object.Tuple))
	}
	return result, err
}

// send writes a frame with a message, and with the changes to links and the dropped proxies.
func (c *child) send(t *object.Thread, kind byte, message object.Value, watched bool) error {
	exports := map[object.Value]object.Value{}
	for {
		before := c.sent
		e := &encoder{child: c, t: t, exports: exports, data: make([]byte, headerSize, 256)}
		if err := e.writeMessage(message); err != nil {
			return err
		}
		// An export may run a rule that calls a library, after which the links are others.
		if c.sent == before {
			c.write(t, kind, watched, e.finish(), e.links)
			return nil
		}
	}
}

// headerSize is that of a frame's length and of HEADER in conversation.py.
const headerSize = 8 + 2 + 4*8

// write fills in the header of a frame and sends it. The frame brings some new links.
func (c *child) write(t *object.Thread, kind byte, watched bool, frame []byte, links []*link) {
	const leastGrowth = 4 // of a pickle's size when it is read
	header := binary.LittleEndian.AppendUint64(frame[:0], uint64(len(frame)-8))
	header = append(header, kind, 0)
	if watched {
		header[len(header)-1] = 1
	}
	for _, n := range [...]int64{c.interrupts, job.Budget(t.Context()) / leastGrowth, c.lastLink + 1, int64(len(links))} {
		header = binary.LittleEndian.AppendUint64(header, uint64(n))
	}
	c.addLinks(links)
	c.sent++
	c.process.write(frame)
}

func (c *child) cancel(t *object.Thread) {
	c.write(t, cancelFrame, false, make([]byte, headerSize), nil)
}

// await serves the child until it has answered the latest request, and returns that frame. A request
// that is stale belongs to a cell that has been interrupted.
func (c *child) await(t *object.Thread, stale bool) (answer []byte, err error) {
	defer func() { // also after a panic
		if answer == nil {
			c.unfinished = append(c.unfinished, awaitReply)
			c.watchLinks(t)
		}
	}()
	var deadline <-chan time.Time // once the child has been interrupted
	for {
		frame, err := c.receive(t, stale, &deadline)
		if err != nil {
			return nil, err
		}
		if frame[0] != requestFrame {
			return frame, nil
		}
		if err := c.serve(t, frame, stale); err != nil {
			return nil, err
		}
	}
}

// receive returns the next frame that is not output. When the cell is stopped it interrupts the
// child and sets the deadline, at which it gives up.
func (c *child) receive(t *object.Thread, stale bool, deadline *<-chan time.Time) ([]byte, error) {
	front := *object.Local[repl.Frontend](t)
	ctx := t.Context()
	for c.err == nil {
		stopped := ctx.Done()
		if *deadline != nil {
			stopped = nil
		}
		select {
		case frame, ok := <-c.process.frames:
			if !ok {
				c.end(t, time.Second)
				break
			}
			c.process.copyLog(front.Print)
			if frame[0] < stdoutFrame {
				return frame, nil
			}
			c.print(t, front, frame)
		case <-c.logTicker.C:
			c.process.copyLog(front.Print)
		case <-stopped:
			switch cell := c.session.cell; {
			case cell != nil && cell.Err() == nil: // only a search's turn is over, which is no reason to disturb a library
				ctx = cell
			case stale:
				return nil, c.giveUp(t, context.Cause(ctx))
			default:
				c.interrupts++
				interrupt(c.process.cmd.Process)
				*deadline = time.After(patience)
			}
		case <-*deadline:
			return nil, fmt.Errorf("%w, but the library has not stopped: its next use will wait for it", context.Cause(ctx))
		}
	}
	return nil, c.err
}

// giveUp returns the error for a wait that was stopped. If the user did that, it ends the child.
func (c *child) giveUp(t *object.Thread, cause error) error {
	if name := object.ErrorName(cause); name == "MemoryError" || name == "TimeoutError" {
		return cause
	}
	c.end(t, 0)
	return fmt.Errorf("%w, so CPython has been ended, and its objects with it: import the libraries again", cause)
}

// print shows a frame of output. The child is not listening, so no code of a cell may run now.
func (c *child) print(t *object.Thread, front repl.Frontend, frame []byte) {
	sys, _ := stdlib.Import(t.Context(), "sys") // nil after an error
	if frame[0] == stdoutFrame && sys != nil && sys.Globals.Value("stdout") != sys.Globals.Value("__stdout__") {
		c.redirected.Write(frame[1:])
	} else {
		front.Print(string(frame[1:]))
	}
}

func (c *child) printRedirected(t *object.Thread) error {
	if c.redirected.Len() == 0 {
		return nil
	}
	text := object.String(c.redirected.String())
	c.redirected.Reset()
	_, err := t.Apply(interp.From(t.Context()).Host.Builtin("print"), object.Tuple{text}, []object.Keyword{{Name: "end", Value: object.String("")}})
	return err
}

// serve answers a request of the child's. It fails only if the conversation is broken off.
func (c *child) serve(t *object.Thread, frame []byte, stale bool) (err error) {
	answered := false
	defer func() { // also after a panic
		if !answered {
			c.unfinished = append(c.unfinished, cancelAnswer)
		}
	}()
	result, failure := c.read(t, frame)
	if failure == nil && !stale {
		result, failure = c.perform(t, result.(object.Tuple))
	}
	if len(c.unfinished) > 0 || c.err != nil {
		if err := c.catchUp(t); err != nil {
			return err
		}
	}
	if failure == nil && !stale {
		failure = c.send(t, replyFrame, result, false)
	}
	if stale || failure != nil && c.send(t, raiseFrame, t.Catch(failure), false) != nil {
		c.cancel(t)
	}
	answered = true
	return nil
}

// catchUp makes the child ready for a request, by finishing what an interrupt has broken off.
func (c *child) catchUp(t *object.Thread) error {
	if c.err != nil {
		return c.err
	}
	if err := t.Poll(); err != nil || len(c.unfinished) == 0 {
		return err
	}
	if cause := interp.From(t.Context()).Stopped(); cause != nil { // the cell has caught the interrupt
		return cause
	}
	front := *object.Local[repl.Frontend](t)
	front.Progress("waiting for a library that was interrupted; interrupt again to end CPython and lose its objects")
	defer front.Progress("")
	steps := c.unfinished
	c.unfinished = nil
	defer func() { c.unfinished = append(c.unfinished, steps...) }()
	for len(steps) > 0 {
		next := steps[0]
		steps = steps[1:]
		if next == cancelAnswer {
			c.cancel(t)
			continue
		}
		frame, err := c.await(t, true)
		if err == nil {
			_, err = c.read(t, frame) // for its changes
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// raised returns the error for a pair of an exception and the library's frames.
func (c *child) raised(t *object.Thread, failure object.Tuple) error {
	err := t.Reraise(failure[0])
	if cause := context.Cause(t.Context()); cause != nil && object.Is(err, "KeyboardInterrupt") {
		err = cause
	}
	for _, item := range failure[1].(object.Tuple) {
		frame := item.(object.Tuple)
		line := repl.Cell{Name: text(frame[0]), FirstLine: int(frame[1].(object.Int)), Code: text(frame[3])}
		err = interp.Trace(err, interp.Frame{Unit: &interp.Unit{Cell: line}, Function: text(frame[2])})
	}
	return err
}

// end stops the child, unless that has been done.
func (c *child) end(t *object.Thread, patience time.Duration) {
	if c.err != nil {
		return
	}
	c.logTicker.Stop()
	c.process.stop(patience, (*object.Local[repl.Frontend](t)).Print)
	c.dropLinks()
	c.err = object.Errorf("RuntimeError", "%s has ended (%s), and its modules and objects with it: your own variables are kept, "+
		"so import the libraries again", c.process.cmd.Path, c.process.cmd.ProcessState)
}

// text returns a value that the server sends as a string.
func text(v object.Value) string {
	s, _ := v.(object.String)
	return string(s)
}

func texts(v object.Value) (all []string) {
	for _, item := range v.(object.Tuple) {
		all = append(all, text(item))
	}
	return all
}

func tupleOf(texts []string) object.Tuple {
	all := make(object.Tuple, len(texts))
	for i, s := range texts {
		all[i] = object.String(s)
	}
	return all
}

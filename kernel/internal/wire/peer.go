package wire

import (
	"bufio"
	"log"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

// The most that one system call writes, so that a slow peer is seen to move.
const writeSize = 64 << 10

// A peer is one connection.
//
// A zmq4.Conn writes a message in pieces, and also writes while receiving, to
// answer a PING. So zmq4 only ever runs with mu held. That blocks nobody: its
// writes go to the queue, and its reads let go of mu while they wait.
type peer struct {
	conn   net.Conn
	limits limits

	mu           sync.Mutex
	zmtp         *zmq4.Conn // nil until the handshake is done
	queue        []byte     // encoded, and not yet taken by drain
	backlog      int        // len(queue), and what drain has still to write
	lastProgress time.Time  // when the backlog last shrank, or began
	work         sync.Cond  // wakes drain
	room         chan struct{}
	ending       bool // nothing more is queued

	// These belong to the socket, under its lock.
	identity   string
	subscribed bool
}

func newPeer(conn net.Conn, limits limits) *peer {
	p := &peer{conn: conn, limits: limits}
	p.work.L = &p.mu
	return p
}

// A pipe is the connection as zmq4 sees it. Its methods run with mu held.
type pipe struct {
	net.Conn
	peer *peer
	in   sizeGuard
}

func (c *pipe) Read(b []byte) (int, error) {
	c.peer.mu.Unlock()
	defer c.peer.mu.Lock()
	return c.in.Read(b)
}

func (c *pipe) Write(b []byte) (int, error) {
	p := c.peer
	if p.ending {
		return 0, net.ErrClosed
	}
	if p.backlog == 0 {
		p.lastProgress = time.Now()
	}
	p.queue = append(p.queue, b...)
	p.backlog += len(b)
	p.work.Signal()
	return len(b), nil
}

// handshake does the ZMTP handshake, and drops a peer that takes too long over it.
func (p *peer) handshake(kind zmq4.SocketType) (err error) {
	late := time.AfterFunc(p.limits.handshake, p.drop)
	defer late.Stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	c := &pipe{Conn: p.conn, peer: p, in: newSizeGuard(bufio.NewReader(p.conn))}
	p.zmtp, err = zmq4.Open(c, null.Security(), kind, nil, true, nil)
	c.in.limit = maxMessage
	return err
}

// receive returns the next message, or nil after a command such as PING.
func (p *peer) receive() ([][]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	msg, err := p.zmtp.RecvMsg()
	if err != nil || msg.Type == zmq4.CmdMsg {
		return nil, err
	}
	return msg.Frames, nil
}

// send queues a message, and reports whether the peer is still there.
func (p *peer) send(frames [][]byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.zmtp.SendMsg(zmq4.NewMsgFrom(frames...)) == nil
}

// drain writes the queue out until the peer ends. Messages queued together
// leave in one system call.
func (p *peer) drain() {
	defer p.drop()
	var batch []byte
	for {
		if cap(batch) > 2*writeSize {
			batch = nil // do not keep the room that a figure took
		}
		p.mu.Lock()
		for len(p.queue) == 0 && !p.ending {
			p.work.Wait()
		}
		batch, p.queue = p.queue, batch[:0]
		p.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		for rest := batch; len(rest) > 0; {
			n, err := p.conn.Write(rest[:min(len(rest), writeSize)])
			if err != nil {
				return
			}
			rest = rest[n:]
			p.mu.Lock()
			p.backlog -= n
			p.lastProgress = time.Now()
			if p.backlog < p.limits.queue {
				p.wakeWaiters()
			}
			p.mu.Unlock()
		}
	}
}

// waitForRoom returns true once the queue is not full or the peer has ended,
// and false if cancel is closed first. It drops a peer that has stalled.
func (p *peer) waitForRoom(cancel <-chan struct{}) bool {
	for {
		p.mu.Lock()
		if p.backlog < p.limits.queue || p.ending {
			p.mu.Unlock()
			return true
		}
		if p.room == nil {
			p.room = make(chan struct{})
		}
		room := p.room
		timeLeft := p.limits.stall - time.Since(p.lastProgress)
		p.mu.Unlock()
		if timeLeft <= 0 {
			log.Printf("dropped a connection to %s: it read nothing for %v", p.conn.LocalAddr(), p.limits.stall)
			p.drop()
			continue
		}
		select {
		case <-room:
		case <-time.After(timeLeft):
		case <-cancel:
			return false
		}
	}
}

func (p *peer) wakeWaiters() {
	if p.room != nil {
		close(p.room)
		p.room = nil
	}
}

// finish ends the connection once the queue is written or the time for that is up.
func (p *peer) finish() {
	_ = p.conn.SetWriteDeadline(time.Now().Add(p.limits.flush)) // fails only when closed
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ending = true
	p.work.Signal()
	p.wakeWaiters()
}

// drop ends the connection now.
func (p *peer) drop() {
	p.finish()
	p.conn.Close()
}

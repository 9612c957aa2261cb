// Package wire is the listening end of ZeroMQ connections, over TCP or Unix
// sockets: a [Router] for requests and replies, a [Publisher] for broadcasts
// and an [Echo] for heartbeats.
//
// zmq4 does the handshake and the framing, but its own sockets let one bad peer
// stall the others or end the process. So a socket here is a plain listener, and
// each peer has one goroutine that reads and one that drains its queue. Sending
// only queues: it never blocks and never discards. Queues stay bounded because
// whatever fills one then waits for room, and a peer that takes nothing from a
// full queue for long is dropped. Nothing a peer sends can cost more than its
// own connection.
package wire

import (
	"errors"
	"io/fs"
	"log"
	"maps"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// An Endpoint is where a socket listens.
type Endpoint struct {
	Network string // "tcp" or "unix"
	Address string // host:port, or a path
}

// limits are the bounds on a socket's peers. Tests use smaller ones than the defaults.
type limits struct {
	queue     int           // bytes at which a peer's queue is full
	handshake time.Duration // for a new peer to complete the handshake
	stall     time.Duration // for a peer to take something from a full queue
	flush     time.Duration // for queues to drain at Close
}

var defaults = limits{queue: 4 << 20, handshake: 10 * time.Second, stall: 10 * time.Second, flush: time.Second}

// A socket accepts peers. Its hooks run on the goroutine that reads the peer.
type socket struct {
	kind     zmq4.SocketType
	joined   func(*peer) // after the handshake; may be nil
	received func(*peer, [][]byte)

	limits   limits
	listener net.Listener
	running  sync.WaitGroup

	mu     sync.Mutex // taken before any peer's
	peers  map[*peer]struct{}
	closed bool
}

func (s *socket) listen(at Endpoint) error {
	if at.Network == "unix" {
		// A process that was killed leaves its socket file behind.
		if info, err := os.Lstat(at.Address); err == nil && info.Mode().Type() == fs.ModeSocket {
			_ = os.Remove(at.Address) // Listen reports a file that stays
		}
	}
	listener, err := net.Listen(at.Network, at.Address)
	if err != nil {
		return err
	}
	s.listener = listener
	s.limits = defaults
	s.peers = map[*peer]struct{}{}
	s.running.Go(s.accept)
	return nil
}

// Endpoint returns where the socket listens, with the port that it was given.
func (s *socket) Endpoint() Endpoint {
	addr := s.listener.Addr()
	return Endpoint{addr.Network(), addr.String()}
}

func (s *socket) accept() {
	for {
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(50 * time.Millisecond) // out of descriptors, which may pass
			continue
		}
		s.mu.Lock()
		if s.closed {
			conn.Close()
		} else {
			p := newPeer(conn, s.limits)
			s.peers[p] = struct{}{}
			s.running.Go(p.drain)
			s.running.Go(func() { s.serve(p) })
		}
		s.mu.Unlock()
	}
}

// serve reads from p until it leaves or misbehaves.
func (s *socket) serve(p *peer) {
	defer func() {
		if cause := recover(); cause != nil { // zmq4 panics on some malformed handshakes
			log.Printf("dropped a connection to %s: %v", s.listener.Addr(), cause)
		}
		p.drop()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.peers, p)
	}()
	if p.handshake(s.kind) != nil {
		return // port scans end here, and are not worth logging
	}
	if s.joined != nil {
		s.joined(p)
	}
	for {
		// This bounds what a peer can have queued by asking and not reading.
		p.waitForRoom(nil)
		frames, err := p.receive()
		if errors.Is(err, errTooLarge) {
			log.Printf("dropped a connection to %s: %v", s.listener.Addr(), errTooLarge)
		}
		if err != nil {
			return
		}
		if frames != nil {
			s.received(p, frames)
		}
	}
}

// Close stops listening, gives the peers a second to take what is queued, and
// waits for the socket's goroutines, including calls of its handler.
func (s *socket) Close() {
	s.listener.Close()
	s.mu.Lock()
	s.closed = true
	for p := range s.peers {
		p.finish()
	}
	s.mu.Unlock()
	s.running.Wait()
}

func (s *socket) snapshot() []*peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.peers))
}

// An Echo sends every message back, frame for frame.
type Echo struct{ socket }

// ListenEcho opens an Echo.
func ListenEcho(at Endpoint) (*Echo, error) {
	e := &Echo{socket{kind: zmq4.Rep, received: func(p *peer, frames [][]byte) { p.send(frames) }}}
	if err := e.listen(at); err != nil {
		return nil, err
	}
	return e, nil
}

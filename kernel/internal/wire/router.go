package wire

import (
	"slices"

	"github.com/go-zeromq/zmq4"
)

// maxHeld is how many messages a Router keeps for clients that are disconnected: enough for the
// replies to a long notebook's cells. The oldest are dropped first, also when together they would
// fill a queue.
const maxHeld = 1024

// A Client is the sender of a message, and the address for answers to it.
type Client struct {
	identity string
	peer     *peer
	router   *Router
}

// Anonymous reports whether the client gave no identity. It can then be reached
// only over the connection that it used.
func (c Client) Anonymous() bool { return c.identity == "" }

// A Router receives from many clients and sends to each by itself.
type Router struct {
	socket
	held     []heldMessage // under mu
	heldSize int
}

// A heldMessage waits for a client with some identity to connect again.
type heldMessage struct {
	to     string
	frames [][]byte
}

func (l heldMessage) size() (bytes int) {
	for _, frame := range l.frames {
		bytes += len(frame)
	}
	return bytes
}

// ListenRouter opens a Router. It calls handle for each message: in order for
// one connection, concurrently for several.
func ListenRouter(at Endpoint, handle func(from Client, frames [][]byte)) (*Router, error) {
	r := new(Router)
	r.kind = zmq4.Router
	r.joined = r.join
	r.received = func(p *peer, frames [][]byte) { handle(Client{p.identity, p, r}, frames) }
	if err := r.listen(at); err != nil {
		return nil, err
	}
	return r, nil
}

// Send queues a message for the connection that the client used. If that is
// gone, or belongs to another Router, the message goes to every connection with
// the client's identity, or else waits for the next. The caller must not change
// frames afterwards.
//
// Peers that share an identity all stay connected: were the older closed, it
// would redial and evict the newer, for ever.
func (r *Router) Send(to Client, frames [][]byte) {
	if to.router == r && to.peer.send(frames) {
		return
	}
	if to.Anonymous() {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	sent := false
	for p := range r.peers {
		if p.identity == to.identity && p.send(frames) {
			sent = true
		}
	}
	if sent {
		return
	}
	for len(r.held) >= maxHeld || r.heldSize >= r.limits.queue {
		r.heldSize -= r.held[0].size()
		r.held = slices.Delete(r.held, 0, 1)
	}
	l := heldMessage{to.identity, frames}
	r.held = append(r.held, l)
	r.heldSize += l.size()
}

// join records a new peer's identity, and sends it the messages that were held for that.
func (r *Router) join(p *peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p.identity = p.zmtp.Peer.Meta["Identity"]
	r.held = slices.DeleteFunc(r.held, func(l heldMessage) bool {
		if l.to != p.identity || !p.send(l.frames) {
			return false
		}
		r.heldSize -= l.size()
		return true
	})
}

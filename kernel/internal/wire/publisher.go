package wire

import (
	"context"
	"sync"

	"github.com/go-zeromq/zmq4"
)

// A Publisher sends each message to all of its subscribers. It leaves filtering
// by topic to them, which ZeroMQ's SUB sockets do in any case.
type Publisher struct {
	socket
	welcome    func(topic []byte) [][]byte
	first      sync.Once
	subscribed chan struct{}
}

// ListenPublisher opens a Publisher. It answers each subscription with the
// message that welcome makes, ahead of all others.
func ListenPublisher(at Endpoint, welcome func(topic []byte) [][]byte) (*Publisher, error) {
	b := &Publisher{welcome: welcome, subscribed: make(chan struct{})}
	b.kind = zmq4.XPub
	b.received = b.subscribe
	if err := b.listen(at); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Publisher) subscribe(p *peer, frames [][]byte) {
	// A subscription is a byte 1 and then the topic.
	if len(frames[0]) == 0 || frames[0][0] != 1 {
		return
	}
	welcome := b.welcome(frames[0][1:])
	b.mu.Lock()
	defer b.mu.Unlock()
	p.send(welcome)
	p.subscribed = true
	b.first.Do(func() { close(b.subscribed) })
}

// Subscribed returns a channel that the first subscription closes.
func (b *Publisher) Subscribed() <-chan struct{} { return b.subscribed }

// Publish queues a message for every subscriber. Whoever publishes without
// bound must call [Publisher.WaitForRoom] between messages.
func (b *Publisher) Publish(frames [][]byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for p := range b.peers {
		if p.subscribed {
			p.send(frames)
		}
	}
}

// WaitForRoom waits until no subscriber's queue is full, dropping those that
// have stopped reading. It returns false if it has to wait and ctx ends.
func (b *Publisher) WaitForRoom(ctx context.Context) bool {
	for _, p := range b.snapshot() {
		if !p.waitForRoom(ctx.Done()) {
			return false
		}
	}
	return true
}

package wire

import (
	"context"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"hypergame/kernel/internal/wire/wiretest"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard)
	goleak.VerifyTestMain(m)
}

var loopback = Endpoint{"tcp", "127.0.0.1:0"}

// patient never gives up on a peer within a test, so that what passes does not
// pass by waiting.
var patient = limits{queue: 64 << 10, handshake: time.Hour, stall: time.Hour, flush: 50 * time.Millisecond}

var block = strings.Repeat("x", 64<<10)

func (s *socket) prepare(t *testing.T, l limits) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.limits = l
	t.Cleanup(s.Close)
}

func (s *socket) dial(t *testing.T, kind, identity string) *wiretest.Conn {
	t.Helper()
	return wiretest.Dial(t, s.Endpoint().Network, s.Endpoint().Address, kind, identity)
}

func (s *socket) connect(t *testing.T) *wiretest.Conn {
	t.Helper()
	return wiretest.Connect(t, s.Endpoint().Network, s.Endpoint().Address)
}

// backlog returns the length of the longest queue that can still grow.
func (s *socket) backlog() (most int) {
	for _, p := range s.snapshot() {
		p.mu.Lock()
		if !p.ending {
			most = max(most, p.backlog)
		}
		p.mu.Unlock()
	}
	return most
}

// newRouter returns a router that echoes, but hands over the sender of "later".
func newRouter(t *testing.T, at Endpoint, l limits) (*Router, <-chan Client) {
	t.Helper()
	later := make(chan Client, 1)
	r, err := ListenRouter(at, func(from Client, frames [][]byte) {
		if string(frames[0]) == "later" {
			later <- from
		} else {
			from.router.Send(from, frames)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	r.prepare(t, l)
	return r, later
}

func newPublisher(t *testing.T, l limits) *Publisher {
	t.Helper()
	b, err := ListenPublisher(loopback, func(topic []byte) [][]byte { return message(string(topic), "welcome") })
	if err != nil {
		t.Fatal(err)
	}
	b.prepare(t, l)
	return b
}

func subscribe(t *testing.T, b *Publisher) *wiretest.Conn {
	t.Helper()
	c := b.dial(t, "SUB", "")
	c.Send("\x01")
	expect(t, c, "", "welcome")
	return c
}

func message(frames ...string) (m [][]byte) {
	for _, frame := range frames {
		m = append(m, []byte(frame))
	}
	return m
}

func expect(t *testing.T, c *wiretest.Conn, want ...string) {
	t.Helper()
	if got := c.Receive(); !slices.Equal(got, want) {
		t.Fatalf("received %.40q, want %.40q", got, want)
	}
}

func roundTrip(t *testing.T, c *wiretest.Conn, frames ...string) {
	t.Helper()
	c.Send(frames...)
	expect(t, c, frames...)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > wiretest.Timeout {
			t.Fatal("never saw that " + what)
		}
	}
}

func TestMalformedPeerCostsOnlyItsConnection(t *testing.T) {
	hello := wiretest.Greeting()
	ready := hello + wiretest.Ready("DEALER", "")
	for name, bytes := range map[string]string{
		"absurd length in the handshake": hello + wiretest.LongHeader(wiretest.Command, 1<<62),
		"large handshake":                hello + wiretest.LongHeader(wiretest.Command, maxHandshake+1),
		"absurd length":                  ready + wiretest.LongHeader(0, 1<<40),
		"length that overflows":          ready + wiretest.LongHeader(0, 1<<64-1),
		"too large in all":               ready + wiretest.Frame(wiretest.More, block) + wiretest.LongHeader(0, maxMessage-1000),
		"endless empty frames":           hello + strings.Repeat(wiretest.Frame(wiretest.More, ""), maxHandshake/frameCost+1),
		"unknown socket type":            hello + wiretest.Ready("TOASTER", ""),
		"wrong socket type":              hello + wiretest.Ready("PUB", ""),
		"cut-off READY":                  hello + wiretest.Frame(wiretest.Command, "\x05READY\x0bSocket-Type\x00"),
		"empty command":                  ready + wiretest.Frame(wiretest.Command, ""),
		"HTTP":                           "GET / HTTP/1.1\r\n" + strings.Repeat("Accept: */*\r\n", 9),
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := newRouter(t, loopback, patient)
			good, bad := r.dial(t, "DEALER", "good"), r.connect(t)
			bad.SendRaw(bytes)
			bad.AwaitClose()
			roundTrip(t, good, "still", "here")
			roundTrip(t, r.dial(t, "DEALER", "new"), "and here")
		})
	}
}

func TestSizeLimitIsForEachMessage(t *testing.T) {
	r, _ := newRouter(t, loopback, patient)
	c := r.dial(t, "DEALER", "")
	half := strings.Repeat("x", maxMessage/2)
	for range 2 {
		c.SendRaw(wiretest.Frame(wiretest.Command, "\x04NOOP"+half))
	}
	roundTrip(t, c, "still here")
}

func TestSilentPeerBlocksNobody(t *testing.T) {
	r, _ := newRouter(t, loopback, patient)
	r.connect(t)
	roundTrip(t, r.dial(t, "DEALER", ""), "hello")
}

func TestSilentPeerIsDropped(t *testing.T) {
	l := patient
	l.handshake = 10 * time.Millisecond
	r, _ := newRouter(t, loopback, l)
	r.connect(t).AwaitClose()
}

func TestStalledSubscriberIsDroppedAndOthersLoseNothing(t *testing.T) {
	l := patient
	l.stall = time.Second
	b := newPublisher(t, l)
	stalled, reader := subscribe(t, b), subscribe(t, b)
	const count = 400 // far more than the system's buffers hold
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() {
		for i := range count {
			b.Publish(message(strconv.Itoa(i), block))
			b.WaitForRoom(t.Context())
			if most := b.backlog(); most >= l.queue {
				t.Errorf("%d bytes are queued, with a limit of %d", most, l.queue)
				return
			}
		}
	})
	for i := range count {
		expect(t, reader, strconv.Itoa(i), block)
	}
	stalled.AwaitClose()
}

// fill publishes until a subscriber's queue stays full, which it learns by
// being interrupted, and returns the number of messages.
func fill(b *Publisher) (count int) {
	for room := true; room; count++ {
		b.Publish(message(strconv.Itoa(count), block))
		ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
		room = b.WaitForRoom(ctx)
		cancel()
	}
	return count
}

func TestFullQueueLosesNothing(t *testing.T) {
	b := newPublisher(t, patient)
	slow := subscribe(t, b)
	count := fill(b)
	b.Publish(message("idle"))
	for i := range count {
		expect(t, slow, strconv.Itoa(i), block)
	}
	expect(t, slow, "idle")
}

func TestCloseDoesNotWaitForAStalledSubscriber(t *testing.T) {
	b := newPublisher(t, patient)
	stalled := subscribe(t, b)
	fill(b)
	b.Close()
	stalled.AwaitClose()
}

func TestStalledClientBlocksNobody(t *testing.T) {
	r, _ := newRouter(t, loopback, patient)
	stalled := r.dial(t, "DEALER", "stalled")
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stalled.Close()
	wg.Go(func() {
		for err := error(nil); err == nil; {
			_, err = io.WriteString(stalled, wiretest.Message(block))
		}
	})
	other := r.dial(t, "DEALER", "other")
	for full := 0; full < 50; full++ {
		eventually(t, "the queue filled", func() bool { return r.backlog() >= patient.queue })
		roundTrip(t, other, "hello")
	}
	if most := r.backlog(); most > patient.queue+2*len(block) {
		t.Errorf("%d bytes are queued, with a limit of %d", most, patient.queue)
	}
}

func TestCloseDeliversWhatWasSent(t *testing.T) {
	l := patient
	l.flush = wiretest.Timeout
	for range 30 {
		b := newPublisher(t, l)
		c := subscribe(t, b)
		b.Publish(message("idle"))
		b.Close()
		expect(t, c, "idle")
	}
}

func TestSubscriptionIsReportedAndWelcomed(t *testing.T) {
	b := newPublisher(t, patient)
	c := b.dial(t, "SUB", "")
	b.Publish(message("too early"))
	select {
	case <-b.Subscribed():
		t.Fatal("a connection counted as a subscription")
	default:
	}
	c.Send("")
	c.Send("\x01topic")
	<-b.Subscribed()
	b.Publish(message("topic", "news"))
	expect(t, c, "topic", "welcome")
	expect(t, c, "topic", "news")
}

func TestPongsAndConcurrentSendsDoNotInterleave(t *testing.T) {
	r, later := newRouter(t, loopback, patient)
	c := r.dial(t, "DEALER", "")
	c.Send("later")
	client := <-later
	const each = 500
	var wg sync.WaitGroup
	defer wg.Wait()
	for range 2 {
		wg.Go(func() {
			for range each {
				r.Send(client, message("a", "b", "c"))
			}
		})
	}
	c.SendRaw(strings.Repeat(wiretest.Frame(wiretest.Command, "\x04PING\x00\x00"), each))
	seen := map[string]int{}
	for range 3 * each {
		seen[strings.Join(c.Receive(), " ")]++
	}
	if seen["a b c"] != 2*each || seen["\x04PONG"] != each {
		t.Errorf("received %v", seen)
	}
}

func TestPeersMayShareAnIdentity(t *testing.T) {
	r, _ := newRouter(t, loopback, patient)
	older, newer := r.dial(t, "DEALER", "twin"), r.dial(t, "DEALER", "twin")
	for range 2 {
		roundTrip(t, older, "older")
		roundTrip(t, newer, "newer")
	}
}

func TestReplyFollowsAReconnect(t *testing.T) {
	for _, backFirst := range []bool{true, false} {
		r, later := newRouter(t, loopback, patient)
		c := r.dial(t, "DEALER", "me")
		c.Send("later")
		client := <-later
		c.Close()
		eventually(t, "the peer left", func() bool { return len(r.snapshot()) == 0 })
		if !backFirst {
			r.Send(client, message("reply"))
		}
		roundTrip(t, r.dial(t, "DEALER", "stranger"), "nothing for me")
		c = r.dial(t, "DEALER", "me")
		if backFirst {
			roundTrip(t, c, "back")
			r.Send(client, message("reply"))
		}
		expect(t, c, "reply")
	}
}

func TestHeldMessagesAreBounded(t *testing.T) {
	r, _ := newRouter(t, loopback, patient)
	away := Client{identity: "away"}
	r.Send(away, message(block))
	for i := range maxHeld + 1 {
		r.Send(away, message(strconv.Itoa(i)))
	}
	c := r.dial(t, "DEALER", "away")
	for i := range maxHeld {
		expect(t, c, strconv.Itoa(i+1))
	}
}

func TestIdentityCarriesOverToAnotherRouter(t *testing.T) {
	shell, later := newRouter(t, loopback, patient)
	stdin, _ := newRouter(t, loopback, patient)
	shell.dial(t, "DEALER", "me").Send("later")
	c := stdin.dial(t, "DEALER", "me")
	stdin.Send(<-later, message("your name?"))
	expect(t, c, "your name?")
}

func TestEchoReturnsEveryFrame(t *testing.T) {
	e, err := ListenEcho(loopback)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	roundTrip(t, e.dial(t, "REQ", ""), "", "ping")
	roundTrip(t, e.dial(t, "DEALER", ""), "route", "", block, "")
}

func TestUnixSocketReplacesOnlyAStaleSocket(t *testing.T) {
	t.Chdir(t.TempDir()) // a socket's path must be short
	stale, err := net.ListenUnix("unix", &net.UnixAddr{Name: "stale"})
	if err != nil {
		t.Fatal(err)
	}
	stale.SetUnlinkOnClose(false)
	stale.Close()
	r, _ := newRouter(t, Endpoint{"unix", "stale"}, patient)
	roundTrip(t, r.dial(t, "DEALER", ""), "hello")
	r.Close()

	if err := os.WriteFile("notes", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if e, err := ListenEcho(Endpoint{"unix", "notes"}); err == nil {
		e.Close()
		t.Error("a socket replaced an ordinary file")
	}
	if left, _ := filepath.Glob("*"); !slices.Equal(left, []string{"notes"}) {
		t.Errorf("the folder holds %q", left)
	}
}

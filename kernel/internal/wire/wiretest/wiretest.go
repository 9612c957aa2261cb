// Package wiretest is the dialling end of a ZeroMQ connection, for tests. It
// follows the ZMTP 3.0 specification (rfc.zeromq.org/spec/23) by itself, so it
// checks zmq4 too, and it can say things that zmq4 would not.
package wiretest

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"
)

// Timeout is how long a test waits for what must happen.
const Timeout = 2 * time.Minute

// The flags of a frame.
const (
	More    = 1
	Long    = 2
	Command = 4
)

// A Conn is a connection that fails its test on any error.
type Conn struct {
	net.Conn
	t  testing.TB
	in *bufio.Reader
}

// Connect connects and says nothing. The connection closes with the test.
func Connect(t testing.TB, network, address string) *Conn {
	t.Helper()
	conn, err := net.Dial(network, address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return &Conn{conn, t, bufio.NewReader(conn)}
}

// Dial connects as a socket of a kind such as "DEALER", and shakes hands.
func Dial(t testing.TB, network, address, kind, identity string) *Conn {
	t.Helper()
	c := Connect(t, network, address)
	c.SendRaw(Greeting() + Ready(kind, identity))
	c.read(len(Greeting()))
	c.Receive()
	return c
}

// Greeting returns the first bytes of a connection.
func Greeting() string {
	greeting := [64]byte{0: 0xFF, 9: 0x7F, 10: 3}
	copy(greeting[12:], "NULL")
	return string(greeting[:])
}

// Ready returns the command that follows the greeting.
func Ready(kind, identity string) string {
	body := []byte("\x05READY")
	for _, property := range [][2]string{{"Socket-Type", kind}, {"Identity", identity}} {
		name, value := property[0], property[1]
		body = append(body, byte(len(name)))
		body = append(body, name...)
		body = binary.BigEndian.AppendUint32(body, uint32(len(value)))
		body = append(body, value...)
	}
	return Frame(Command, string(body))
}

// Frame encodes one frame.
func Frame(flags byte, body string) string {
	if len(body) > 255 {
		return LongHeader(flags, uint64(len(body))) + body
	}
	return string([]byte{flags, byte(len(body))}) + body
}

// LongHeader encodes the start of a frame of any size.
func LongHeader(flags byte, size uint64) string {
	return string(binary.BigEndian.AppendUint64([]byte{flags | Long}, size))
}

// Message encodes a message.
func Message(frames ...string) (bytes string) {
	for _, frame := range frames[:len(frames)-1] {
		bytes += Frame(More, frame)
	}
	return bytes + Frame(0, frames[len(frames)-1])
}

// SendRaw writes raw bytes.
func (c *Conn) SendRaw(bytes string) {
	c.t.Helper()
	if _, err := io.WriteString(c.Conn, bytes); err != nil {
		c.t.Fatal(err)
	}
}

// Send writes a message.
func (c *Conn) Send(frames ...string) {
	c.t.Helper()
	c.SendRaw(Message(frames...))
}

// Receive reads a message or a command.
func (c *Conn) Receive() (frames []string) {
	c.t.Helper()
	for {
		flags := c.read(1)[0]
		var size int
		if flags&Long != 0 {
			size = int(binary.BigEndian.Uint64(c.read(8)))
		} else {
			size = int(c.read(1)[0])
		}
		frames = append(frames, string(c.read(size)))
		if flags&More == 0 {
			return frames
		}
	}
}

// AwaitClose reads until the other side hangs up.
func (c *Conn) AwaitClose() {
	c.t.Helper()
	_ = c.SetReadDeadline(time.Now().Add(Timeout)) // fails only when closed
	if _, err := io.Copy(io.Discard, c.in); errors.Is(err, os.ErrDeadlineExceeded) {
		c.t.Fatal("the connection stayed open")
	}
}

func (c *Conn) read(n int) []byte {
	c.t.Helper()
	_ = c.SetReadDeadline(time.Now().Add(Timeout)) // fails only when closed
	b := make([]byte, n)
	if _, err := io.ReadFull(c.in, b); err != nil {
		c.t.Fatal(err)
	}
	return b
}

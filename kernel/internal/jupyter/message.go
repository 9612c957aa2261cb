package jupyter

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"hypergame/kernel/internal/wire"
)

const (
	protocolVersion = "5.5"

	// On the wire a message is any routing frames, this one, a signature, and
	// the four frames that it signs: header, parent header, metadata, content.
	delimiter = "<IDS|MSG>"
)

// An object is a JSON object to send.
type object = map[string]any

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A message is one that a client sent, with its signature checked.
type message struct {
	header
	rawHeader, rawParent, metadata, content []byte

	route   [][]byte
	from    wire.Client
	arrived time.Time
}

// decode unmarshals the content into v. Fields that the content lacks keep their values.
func (m *message) decode(v any) error {
	if err := json.Unmarshal(m.content, v); err != nil {
		return fmt.Errorf("malformed %s: %w", m.Type, err)
	}
	return nil
}

// A codec turns frames into messages and back, from any goroutine.
type codec struct {
	key     []byte
	session string
	ids     atomic.Uint64
}

func newCodec(key []byte) *codec { return &codec{key: key, session: rand.Text()} }

func (c *codec) newID() string { return c.session + "_" + strconv.FormatUint(c.ids.Add(1), 10) }

func (c *codec) sign(frames [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, c.key)
	for _, frame := range frames {
		mac.Write(frame)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (c *codec) parse(from wire.Client, frames [][]byte) (*message, error) {
	i := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	if i < 0 || len(frames) < i+6 {
		return nil, errors.New("it lacks some of its parts")
	}
	signature, signed := frames[i+1], frames[i+2:i+6]
	if len(c.key) > 0 && !hmac.Equal(signature, c.sign(signed)) {
		return nil, errors.New("its signature is wrong")
	}
	m := &message{
		rawHeader: signed[0], rawParent: signed[1], metadata: signed[2], content: signed[3],
		route: frames[:i], from: from, arrived: time.Now(),
	}
	if err := json.Unmarshal(m.rawHeader, &m.header); err != nil {
		return nil, fmt.Errorf("its header is malformed: %w", err)
	}
	return m, nil
}

// compose returns the frames of a message. The parent may be nil.
func (c *codec) compose(route [][]byte, id, kind string, parent *message, content object) [][]byte {
	return c.composeWith(object{}, route, id, kind, parent, content)
}

func (c *codec) composeWith(metadata object, route [][]byte, id, kind string, parent *message, content object) [][]byte {
	date := time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")
	signed := [][]byte{marshal(header{id, kind, c.session, "kernel", date, protocolVersion}), []byte("{}"), marshal(metadata), marshal(content)}
	if parent != nil {
		signed[1] = parent.rawHeader
	}
	return slices.Concat(route, [][]byte{[]byte(delimiter), c.sign(signed)}, signed)
}

// marshal encodes values that are known to have an encoding.
func marshal(v any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

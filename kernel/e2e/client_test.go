//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"testing"
	"time"

	"hypergame/kernel/internal/wire/wiretest"
)

// A kernel is the running program, with a front end that needs nothing but Go.
type kernel struct {
	process
	t                     *testing.T
	shell, control, iopub *wiretest.Conn
}

func (u *user) startKernel(settings ...string) *kernel {
	u.t.Helper()
	u.write("kernel.json", `{"transport":"ipc","ip":"k","shell_port":1,"control_port":2,"stdin_port":3,"iopub_port":4,"hb_port":5}`)
	u.env = append(u.env, settings...)
	k := &kernel{process: u.start(program(u.t), "kernel", "kernel.json"), t: u.t}
	await(u.t, "the kernel to listen", func() bool {
		probe, err := net.Dial("unix", u.path("k-4")) // the last to open
		if err == nil {
			probe.Close()
		}
		return err == nil || !k.running()
	})
	k.shell = wiretest.Dial(u.t, "unix", u.path("k-1"), "DEALER", "")
	k.control = wiretest.Dial(u.t, "unix", u.path("k-2"), "DEALER", "")
	k.iopub = wiretest.Dial(u.t, "unix", u.path("k-4"), "SUB", "")
	k.iopub.Send("\x01")
	k.until("iopub_welcome")
	return k
}

func (k *kernel) send(to *wiretest.Conn, kind string, content map[string]any) {
	k.t.Helper()
	text, err := json.Marshal(content)
	must(k.t, err)
	to.Send("<IDS|MSG>", "", fmt.Sprintf(`{"msg_type":%q}`, kind), "{}", "{}", string(text))
}

// A message holds the fields of a header and a content that the tests read.
type message struct {
	Kind                string `json:"msg_type"`
	State               string `json:"execution_state"`
	Text, Ename, Evalue string
	Data                map[string]string
}

func (k *kernel) receive() (m, parent message) {
	k.t.Helper()
	frames := k.iopub.Receive()
	frames = frames[slices.Index(frames, "<IDS|MSG>")+2:]
	must(k.t, json.Unmarshal([]byte(frames[0]), &m))
	must(k.t, json.Unmarshal([]byte(frames[1]), &parent))
	must(k.t, json.Unmarshal([]byte(frames[3]), &m))
	return m, parent
}

// until waits for an output of a kind, which must come before a cell ends.
func (k *kernel) until(kind string) {
	k.t.Helper()
	for {
		switch m, _ := k.receive(); m.Kind {
		case kind:
			return
		case "error", "execute_result":
			k.t.Fatalf("got %+v before any %s", m, kind)
		}
	}
}

func (k *kernel) begin(code string) {
	k.t.Helper()
	k.send(k.shell, "execute_request", map[string]any{"code": code, "stop_on_error": false})
}

// finish returns the value or the error of the running cell.
func (k *kernel) finish() (result string) {
	k.t.Helper()
	for {
		switch m, parent := k.receive(); {
		case m.Kind == "execute_result":
			result = m.Data["text/plain"]
		case m.Kind == "error":
			result = m.Ename + ": " + m.Evalue
		case m.State == "idle" && parent.Kind == "execute_request":
			k.shell.Receive()
			return result
		}
	}
}

// expect runs a cell, whose value or error must match a pattern.
func (k *kernel) expect(code, pattern string) {
	k.t.Helper()
	k.t.Logf("running %.80q", code)
	k.begin(code)
	matches(k.t, k.finish(), pattern)
}

// interrupt stops a cell once it has printed, and returns its error.
func (k *kernel) interrupt(code string) string {
	k.t.Helper()
	k.t.Logf("interrupting %.80q", code)
	k.begin(code)
	k.until("stream")
	time.Sleep(rand.N(50 * time.Millisecond)) // so that another try stops a loop elsewhere
	k.send(k.control, "interrupt_request", map[string]any{})
	k.control.Receive()
	result := k.finish()
	matches(k.t, result, "^KeyboardInterrupt: ")
	return result
}

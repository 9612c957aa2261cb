package jupyter

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"hypergame/kernel/internal/jupyter/echo"
	"hypergame/kernel/internal/repl"
	"hypergame/kernel/internal/wire"
	"hypergame/kernel/internal/wire/wiretest"
)

func TestKernelInfo(t *testing.T) {
	c := start(t)
	for _, socket := range []*wiretest.Conn{c.shell, c.control} {
		reply, _ := c.ask(socket, "kernel_info", "{}")
		same(t, reply.content["status"], "ok")
		same(t, reply.content["protocol_version"], "5.5")
		same(t, reply.content["implementation_version"], "1.2.3")
		same(t, reply.content["language_info"], object{
			"name": "python", "version": "1.2.3", "file_extension": ".py",
			"mimetype": "text/x-python", "codemirror_mode": "python", "pygments_lexer": "python",
		})
	}
}

func TestShellRequests(t *testing.T) {
	c := start(t)
	for _, test := range [][3]string{
		{"complete", `{"code":"x ab cd","cursor_pos":4}`, `{"cursor_end":4,"cursor_start":2,"matches":["abab"],"metadata":{},"status":"ok"}`},
		{"complete", `{"code":"😀😀 éa b","cursor_pos":5}`, `{"cursor_end":5,"cursor_start":3,"matches":["éaéa"],"metadata":{},"status":"ok"}`},
		{"complete", `{"code":"\ud83d\ude00 a","cursor_pos":99}`, `{"cursor_end":3,"cursor_start":2,"matches":["aa"],"metadata":{},"status":"ok"}`},
		{"complete", `{"code":"a","cursor_pos":null}`, `{"cursor_end":1,"cursor_start":0,"matches":["aa"],"metadata":{},"status":"ok"}`},
		{"complete", `{"code":"a","cursor_pos":-1}`, `{"cursor_end":0,"cursor_start":0,"matches":[],"metadata":{},"status":"ok"}`},
		{"inspect", `{"code":"😀ab","cursor_pos":2}`, `{"data":{"text/plain":"😀a"},"found":true,"metadata":{},"status":"ok"}`},
		{"inspect", `{"code":"a","cursor_pos":0}`, `{"data":{},"found":false,"metadata":{},"status":"ok"}`},
		{"is_complete", `{"code":"if x:"}`, `{"indent":"    ","status":"incomplete"}`},
		{"is_complete", `{"code":"x"}`, `{"status":"complete"}`},
		{"comm_info", `{}`, `{"comms":{},"status":"ok"}`},
		{"history", `{"hist_access_type":"tail","n":1000}`, `{"history":[],"status":"ok"}`},
	} {
		reply, outputs := c.ask(c.shell, test[0], test[1])
		same(t, reply.json, test[2])
		same(t, len(outputs), 0)
	}
}

func TestBadRequestsGetAnError(t *testing.T) {
	c := start(t)
	for _, test := range [][3]string{
		{"execute", `{"code":7}`, "malformed execute_request"},
		{"execute", `{`, "malformed execute_request"},
		{"complete", `[]`, "malformed complete_request"},
		{"complete", `{"code":"panic"}`, "a fault in hypergame"},
		{"inspect", `{"cursor_pos":"x"}`, "malformed inspect_request"},
		{"is_complete", ``, "malformed is_complete_request"},
		{"history", `{"hist_access_type":"all"}`, "not tail, range or search"},
		{"shutdown", `{"restart":1}`, "malformed shutdown_request"},
		{"debug", `{}`, "does not handle debug_request"},
	} {
		reply, _ := c.ask(c.shell, test[0], test[1])
		if reply.content["status"] != "error" || !strings.Contains(reply.json, test[2]) {
			t.Errorf("%s %s: got %s", test[0], test[1], reply)
		}
	}
	reply, _ := c.ask(c.control, "execute", cell("print not here"))
	same(t, reply.content["status"], "error")
	c.checkAlive()
}

func TestHistory(t *testing.T) {
	c := start(t)
	for _, code := range []string{"a.", "print b", "a.", "ab"} {
		c.run(code)
	}
	c.run("unrecorded", `"store_history":false`)
	for query, want := range map[string]string{
		`"tail","n":2`:                           `[[1,3,"a."],[1,4,"ab"]]`,
		`"range","session":1,"start":1,"stop":3`: `[[1,1,"a."],[1,2,"print b"]]`,
		`"range","session":0,"start":4`:          `[[1,4,"ab"]]`,
		`"range","session":-1,"start":1`:         `[]`,
		`"search","pattern":"a."`:                `[[1,1,"a."],[1,3,"a."]]`,
		`"search","pattern":"a?","unique":true`:  `[[1,3,"a."],[1,4,"ab"]]`,
		`"search","pattern":"*b","output":true`:  `[[1,2,["print b",null]],[1,4,["ab","ab"]]]`,
	} {
		reply, _ := c.ask(c.shell, "history", `{"hist_access_type":`+query+`}`)
		same(t, reply.json, `{"history":`+want+`,"status":"ok"}`)
	}
}

func TestCommsAreRefused(t *testing.T) {
	c := start(t)
	id := c.send(c.shell, "comm_open", `{"comm_id":"w","target_name":"jupyter.widget"}`)
	same(t, lines(c.outputs(id)), []string{`comm_close {"comm_id":"w","data":{}}`})
	for _, kind := range []string{"comm_msg", "comm_close"} {
		same(t, len(c.outputs(c.send(c.shell, kind, `{"comm_id":"w"}`))), 0)
	}
	c.checkAlive() // the next reply is to this
}

func TestUnsignedMessagesAreIgnored(t *testing.T) {
	c := start(t)
	for _, c.key = range []string{"another key", ""} {
		c.submit("print forged")
		c.send(c.control, "shutdown_request", "{}")
	}
	c.key = testKey
	c.shell.Send("no delimiter")
	c.shell.Send("<IDS|MSG>", "", "{}")
	c.shell.Send("<IDS|MSG>", c.signature([]string{"]{}{}{}"}), "]", "{}", "{}", "{}")
	c.interrupt()
	reply, _ := c.run("first")
	same(t, reply.content["execution_count"], 1.0)
}

func TestEmptyKeyMeansNoSignatures(t *testing.T) {
	connection := loopback()
	connection.key = nil
	c := launch(t, connection, echo.Interpreter{})
	c.subscribe()
	c.checkAlive()
}

func TestFirstRequestWaitsForASubscriber(t *testing.T) {
	t.Parallel()
	c := launch(t, loopback(), echo.Interpreter{})
	id := c.submit("print early")
	time.Sleep(20 * time.Millisecond)
	c.subscribe()
	same(t, notebook(c.outputs(id)), []string{"early\n"})
}

func TestClientNeedNotSubscribe(t *testing.T) {
	t.Parallel()
	c := launch(t, loopback(), echo.Interpreter{})
	same(t, c.reply(c.shell, c.submit("1")).content["status"], "ok")
}

func TestReplyFollowsAReconnectDuringACell(t *testing.T) {
	c := start(t)
	id := c.submit("sleep 200ms\ninput ?", `"allow_stdin":true`)
	c.await("execute_input")
	c.shell.Close()
	c.shell = c.dial(c.kernel.shell.Endpoint())
	c.receive(c.stdin)
	c.send(c.stdin, "input_reply", `{"value":""}`)
	same(t, c.reply(c.shell, id).content["status"], "ok")
}

func TestShutdownStopsACellAndSaysSo(t *testing.T) {
	c := start(t)
	running := c.submit("block")
	c.await("execute_input")
	id := c.send(c.control, "shutdown_request", `{"restart":true}`)
	same(t, c.served(), nil)
	same(t, c.reply(c.control, id).json, `{"restart":true,"status":"ok"}`)
	c.outputs(id)
	same(t, c.reply(c.shell, running).content["ename"], "KeyboardInterrupt")
}

// A stubborn interpreter ignores its context.
type stubborn struct {
	echo.Interpreter
	release chan struct{}
}

func (s stubborn) Execute(context.Context, repl.Cell, repl.Frontend) (*repl.Bundle, error) {
	<-s.release
	return nil, nil
}

func TestShutdownDoesNotWaitForEver(t *testing.T) {
	t.Parallel()
	interpreter := stubborn{release: make(chan struct{})}
	defer close(interpreter.release)
	c := launch(t, loopback(), interpreter)
	c.subscribe()
	c.submit("")
	c.await("execute_input")
	c.ask(c.control, "shutdown", "{}")
	if c.served() == nil {
		t.Error("Serve did not say that the interpreter is busy")
	}
}

const ports = `"shell_port":1,"control_port":2,"stdin_port":3,"iopub_port":4,"hb_port":5`

func TestIPC(t *testing.T) {
	t.Chdir(t.TempDir())
	connection, err := parseConnection(fmt.Appendf(nil, `{%s,"transport":"ipc","ip":"kernel","key":%q}`, ports, testKey))
	if err != nil {
		t.Fatal(err)
	}
	c := launch(t, connection, echo.Interpreter{})
	same(t, c.kernel.shell.Endpoint(), wire.Endpoint{Network: "unix", Address: "kernel-1"})
	c.subscribe()
	c.submit("block")
	c.await("execute_input")
	heart := wiretest.Dial(t, "unix", "kernel-5", "REQ", "")
	heart.Send("", "ping")
	same(t, heart.Receive(), []string{"", "ping"})
}

func TestConnectionFiles(t *testing.T) {
	for ip, want := range map[string]string{"": "127.0.0.1:2", "*": "0.0.0.0:2", "::1": "[::1]:2"} {
		c, err := parseConnection(fmt.Appendf(nil, `{%s,"ip":%q}`, ports, ip))
		same(t, err, nil)
		same(t, c.control, wire.Endpoint{Network: "tcp", Address: want})
	}
	for text, want := range map[string]string{
		``:                                      "not the JSON",
		`{"shell_port":1}`:                      "must give",
		`{` + ports + `,"curve_publickey":"k"}`: "CurveZMQ",
		`{` + ports + `,"transport":"udp"}`:     `"udp"`,
		`{` + ports + `,"key":"k","signature_scheme":"hmac-md5"}`: `"hmac-md5"`,
	} {
		if _, err := parseConnection([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestPortInUse(t *testing.T) {
	connection := loopback()
	connection.stdin = start(t).kernel.stdin.Endpoint()
	if _, err := Listen(connection, ""); err == nil || !strings.Contains(err.Error(), connection.stdin.Address) {
		t.Errorf("got %v", err)
	}
}

func TestKernelDoesNotOutliveJupyter(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there the variable holds a handle that only Jupyter can pass")
	}
	jupyter := exec.Command("cat")
	stdin, err := jupyter.StdinPipe()
	same(t, err, nil)
	same(t, jupyter.Start(), nil)
	t.Setenv("JPY_PARENT_PID", strconv.Itoa(jupyter.Process.Pid))
	orphan, cancel := WithParent(t.Context())
	defer cancel()
	t.Setenv("JPY_PARENT_PID", strconv.Itoa(os.Getppid()))
	child, cancel := WithParent(t.Context())
	defer cancel()

	time.Sleep(10 * time.Millisecond)
	same(t, orphan.Err(), nil)
	stdin.Close()
	same(t, jupyter.Wait(), nil)
	select {
	case <-orphan.Done():
	case <-time.After(wiretest.Timeout):
		t.Error("the context outlived the process")
	}
	same(t, child.Err(), nil)
}

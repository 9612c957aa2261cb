package jupyter

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"hypergame/kernel/internal/repl"
)

func TestExecute(t *testing.T) {
	c := start(t)
	reply, outputs := c.run("print a\ndisplay b\nprint c\nd")
	same(t, reply.json, `{"execution_count":1,"payload":[],"status":"ok","user_expressions":{}}`)
	same(t, lines(outputs), []string{
		`execute_input {"code":"print a\ndisplay b\nprint c\nd","execution_count":1}`,
		`stream {"name":"stdout","text":"a\n"}`,
		`display_data {"data":{"image/png":"iVBORwD/","image/svg+xml":"<svg>\n</svg>","text/plain":"b"},"metadata":{"image/png":{"width":4}}}`,
		`stream {"name":"stdout","text":"c\n"}`,
		`execute_result {"data":{"text/plain":"d"},"execution_count":1,"metadata":{}}`,
	})
	_, outputs = c.run("where")
	same(t, notebook(outputs), []string{"In[2]:0 in jupyter\n"})
}

func TestDisplayContent(t *testing.T) {
	got := DisplayContent(&repl.Bundle{
		Data:     map[string]string{"application/json": `{"n": 12345678901234567890}`, "application/pdf": "%PDF"},
		Metadata: object{"width": math.NaN()},
	})
	same(t, got, object{
		"data":     object{"application/json": object{"n": json.Number("12345678901234567890")}, "application/pdf": "JVBERg=="},
		"metadata": object{},
	})
}

func TestSilentAndUnrecordedCells(t *testing.T) {
	c := start(t)
	for _, code := range []string{"print a\ndisplay b\nprogress c\nd", "fail e"} {
		reply, outputs := c.run(code, `"silent":true`)
		same(t, len(outputs), 0)
		same(t, reply.content["execution_count"], 0.0)
	}
	reply, outputs := c.run("a", `"store_history":false`)
	same(t, notebook(outputs), []string{"a"})
	same(t, reply.content["execution_count"], 0.0)
}

func TestACellHasItsID(t *testing.T) {
	_, outputs := start(t).run("identify")
	same(t, notebook(outputs), []string{"first"})
}

func TestUserExpressions(t *testing.T) {
	c := start(t)
	reply, _ := c.run("", `"user_expressions":{"a":"1","b":"fail no","c":"panic no"}`)
	values := reply.content["user_expressions"].(object)
	same(t, reply.content["status"], "ok")
	same(t, values["a"], object{"status": "ok", "data": object{"text/plain": "1"}, "metadata": object{}})
	same(t, values["b"].(object)["ename"], "ValueError")
	same(t, values["c"].(object)["status"], "error")
}

// VS Code ends a failed cell only if the error and the reply are both complete.
func TestFailedCell(t *testing.T) {
	c := start(t)
	reply, outputs := c.run("print before\nfail no")
	const failure = `"ename":"ValueError","evalue":"no",`
	const traceback = `"traceback":["  fail no","ValueError: no"]`
	same(t, reply.json, `{`+failure+`"execution_count":1,"status":"error",`+traceback+`}`)
	same(t, lines(outputs[1:]), []string{`stream {"name":"stdout","text":"before\n"}`, `error {` + failure + traceback + `}`})
	c.checkAlive()
}

func TestPanicIsACellError(t *testing.T) {
	c := start(t)
	reply, outputs := c.run("print before\npanic oops")
	same(t, notebook(outputs), []string{"before\n", "InternalError"})
	traceback := reply.content["traceback"].([]any)
	same(t, traceback[len(traceback)-1], "InternalError: oops (a fault in hypergame itself)")
	c.checkAlive()
}

func TestInterrupt(t *testing.T) {
	c := start(t)
	c.interrupt() // with no cell running, this is forgotten
	reply, _ := c.run("repeat 1 a")
	same(t, reply.content["status"], "ok")
	for _, interrupt := range []func(){c.interrupt, c.kernel.Interrupt} {
		id := c.submit("block")
		c.await("execute_input")
		c.ask(c.control, "kernel_info", "{}")
		interrupt()
		same(t, notebook(c.rest(id)), []string{"KeyboardInterrupt"})
		same(t, c.reply(c.shell, id).content["traceback"], []any{"KeyboardInterrupt: interrupted"})
		c.checkAlive()
	}
}

// statuses waits for the replies to some requests.
func (c *client) statuses(ids ...string) string {
	c.t.Helper()
	var all []string
	for _, id := range ids {
		all = append(all, c.reply(c.shell, id).content["status"].(string))
	}
	return strings.Join(all, " ")
}

func TestCellsBehindAFailureDoNotRun(t *testing.T) {
	c := start(t)
	ids := []string{c.submit("sleep 100ms\nfail no"), c.submit("print 1"), c.send(c.shell, "comm_info_request", "{}"), c.submit("print 2")}
	same(t, c.statuses(ids...), "error aborted ok aborted")
	for _, id := range ids[1:] {
		same(t, len(c.outputs(id)), 0)
	}
	reply, _ := c.run("next")
	same(t, reply.content["execution_count"], 2.0)
}

func TestAbortedReplyHasTheCount(t *testing.T) {
	c := start(t)
	failed, behind := c.submit("sleep 100ms\nfail no"), c.submit("print 1")
	same(t, c.statuses(failed), "error")
	reply := c.reply(c.shell, behind)
	same(t, reply.content["status"], "aborted")
	same(t, reply.content["execution_count"], 1.0)
}

func TestCellsMayRunOnAfterAFailure(t *testing.T) {
	c := start(t)
	for _, member := range []string{`"stop_on_error":false`, `"silent":true`} {
		same(t, c.statuses(c.submit("sleep 20ms\nfail no", member), c.submit("1")), "error ok")
	}
}

func TestFailureWaitsForTheRestOfItsBurst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // on a simulated clock
		requests := make(chan *message, queueLength)
		arrive := func(after time.Duration) *message {
			time.Sleep(after)
			return &message{header: header{Type: "execute_request"}, arrived: time.Now()}
		}
		const cells = 20
		failed := arrive(0)
		go func() {
			requests <- arrive(50 * time.Millisecond)
			for range cells - 1 {
				requests <- arrive(300 * time.Millisecond) // as JupyterLab can on a loaded machine
			}
		}()
		var d backlog
		d.abortAfter(failed, requests)
		for range cells {
			same(t, d.aborts(d.next()), true)
		}
		same(t, d.aborts(arrive(0)), false)

		// The reply to a cell that ran for a while is not held up.
		failed = arrive(0)
		time.Sleep(time.Second)
		d.abortAfter(failed, requests)
		same(t, time.Since(failed.arrived), time.Second)
	})
}

func TestCellsDelayedInTransitDoNotRun(t *testing.T) {
	for _, test := range []struct {
		first, second time.Duration // on a clock that is years out
		want          string
	}{
		{time.Millisecond, 2 * time.Millisecond, "aborted"},
		{time.Millisecond, time.Hour, "ok"},
		{time.Millisecond, -time.Hour, "ok"},       // the clock was set back
		{time.Millisecond, time.Millisecond, "ok"}, // or stands still
		{0, 0, "ok"}, // or counts seconds
	} {
		t.Run("", func(t *testing.T) {
			c := start(t)
			c.now = func() time.Time { return time.Unix(1e9, 0).Add(test.first) }
			c.run("fail no")
			c.now = func() time.Time { return time.Unix(1e9, 0).Add(test.second) }
			same(t, c.statuses(c.submit("1")), test.want)
		})
	}
}

const allowStdin = `"allow_stdin":true`

func TestInput(t *testing.T) {
	c := start(t)
	id := c.submit("print first\ninput Name?", allowStdin)
	question := c.reply(c.stdin, id)
	same(t, question.String(), `input_request {"password":false,"prompt":"Name?"}`)
	same(t, c.await("stream").content["text"], "first\n")
	c.send(c.stdin, "input_reply", `{"value":"Ada"}`)
	same(t, notebook(c.rest(id)), []string{"Ada"})
}

func TestInputFails(t *testing.T) {
	c := start(t)
	reply, _ := c.run("input ?", `"allow_stdin":false`)
	same(t, reply.content["evalue"], errNoInput.Error())

	id := c.submit("input ?", allowStdin)
	c.receive(c.stdin)
	c.send(c.stdin, "input_reply", `{"value":"\u0004"}`)
	same(t, c.reply(c.shell, id).content["evalue"], errEndOfInput.Error())
}

func TestInterruptedInputLeavesNoAnswerBehind(t *testing.T) {
	c := start(t)
	id := c.submit("input old?", allowStdin)
	old := c.receive(c.stdin)
	c.interrupt()
	same(t, c.reply(c.shell, id).content["ename"], "KeyboardInterrupt")

	id = c.submit("input new?", allowStdin)
	question := c.receive(c.stdin)
	c.sendChild(c.stdin, old.header, "input_reply", `{"value":"stale"}`)
	c.sendChild(c.stdin, question.header, "input_reply", `{"value":"fresh"}`)
	same(t, notebook(c.outputs(id)), []string{"fresh"})
}

package jupyter

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"hypergame/kernel/internal/jupyter/echo"
	"hypergame/kernel/internal/repl"
)

// A script is an interpreter that runs one Go function for every cell.
type script struct {
	echo.Interpreter
	run func(context.Context, repl.Frontend)
}

func (s script) Execute(ctx context.Context, _ repl.Cell, front repl.Frontend) (*repl.Bundle, error) {
	s.run(ctx, front)
	return nil, ctx.Err()
}

func startScript(t *testing.T, run func(context.Context, repl.Frontend)) *client {
	t.Helper()
	t.Parallel()
	c := launch(t, loopback(), script{run: run})
	c.subscribe()
	return c
}

func TestTextIsBatched(t *testing.T) {
	c := start(t)
	const count = 5000
	var want strings.Builder
	for i := range count {
		fmt.Fprintln(&want, i)
	}
	_, outputs := c.run(fmt.Sprintf("repeat %d print $", count))
	same(t, notebook(outputs), []string{want.String()})
	if len(outputs) > count/10 {
		t.Errorf("%d lines took %d messages", count, len(outputs))
	}
}

func TestTextAppearsWhileTheCellRuns(t *testing.T) {
	c := start(t)
	c.submit("print working\nblock")
	same(t, c.await("stream").content["text"], "working\n")
}

func TestFloodIsSlowedAndLosesNothing(t *testing.T) {
	text := strings.Repeat("é∞😀\n", 80_000)
	c := startScript(t, func(_ context.Context, front repl.Frontend) { front.Print(text) })
	began := time.Now()
	_, outputs := c.run("")
	same(t, notebook(outputs), []string{text})
	// A lower bound holds on any machine.
	if least := time.Duration(len(text)-2*batchSize)*time.Second/bytesPerSecond - burst; time.Since(began) < least {
		t.Errorf("%d bytes came in under %v", len(text), least)
	}
}

func TestInterruptCutsAFloodShortAndSaysSo(t *testing.T) {
	c := startScript(t, func(_ context.Context, front repl.Frontend) {
		front.Print(strings.Repeat("x", 100*bytesPerSecond))
	})
	id := c.submit("")
	c.await("stream")
	c.interrupt()
	kept := notebook(c.rest(id))
	same(t, kept[len(kept)-2:], []string{"[The interrupt cut this output short.]\n", "KeyboardInterrupt"})
}

func TestInterruptEndsTheWaitForASlowClient(t *testing.T) {
	figure := repl.Text(strings.Repeat("x", 1<<20))
	shown := make(chan struct{})
	c := startScript(t, func(ctx context.Context, front repl.Frontend) {
		for ctx.Err() == nil {
			front.Display(figure)
			select {
			case shown <- struct{}{}:
			case <-ctx.Done():
			}
		}
	})
	id := c.submit("")
	for count, blocked := 0, false; !blocked; count++ {
		select {
		case <-shown:
			if count > 100 {
				t.Fatal("output piles up for a client that reads nothing")
			}
		case <-time.After(500 * time.Millisecond):
			blocked = true
		}
	}
	c.interrupt()
	same(t, c.reply(c.shell, id).content["ename"], "KeyboardInterrupt")
	c.rest(id) // the client was not dropped, and the idle status is not lost
}

// The window and the limits are jupyter_server's defaults.
func TestPaceKeepsWithinTheServersLimits(t *testing.T) {
	type sent struct {
		at    time.Time
		bytes int
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, largest := range []int{10, 2000, batchSize, len(`\u0000`) * batchSize} {
		var p rateLimiter
		var window []sent
		now, bytes := time.Unix(0, 0), 0
		for range 20_000 {
			if random.IntN(5000) == 0 {
				now = now.Add(time.Minute)
			}
			now = now.Add(p.delay(now))
			m := sent{now, 1 + random.IntN(largest)}
			p.charge(now, "stream", m.bytes)
			window, bytes = append(window, m), bytes+m.bytes
			for now.Sub(window[0].at) > 3*time.Second {
				window, bytes = window[1:], bytes-window[0].bytes
			}
			if len(window) > 3*1000 || bytes > 3*1_000_000 {
				t.Fatalf("%d messages and %d bytes in three seconds", len(window), bytes)
			}
		}
	}
}

func TestProgress(t *testing.T) {
	// Each step is a call, and the message to wait for, if any.
	for name, test := range map[string]struct {
		steps [][3]string
		want  []string
	}{
		"alone": {
			[][3]string{{"progress", "1", "display_data"}, {"progress", "2", "update_display_data"}, {"progress", "", "clear_output"}},
			nil,
		},
		"left showing": {[][3]string{{"progress", "1", "display_data"}}, nil},
		"before text": {
			[][3]string{{"progress", "1", "display_data"}, {"progress", "", ""}, {"print", "a", "stream"}},
			[]string{"a"},
		},
		"after text": {
			[][3]string{
				{"print", "a", "stream"}, {"progress", "1", "display_data"}, {"progress", "", "update_display_data"},
				{"print", "b", "stream"}, {"progress", "2", "update_display_data"},
			},
			[]string{"a", "", "b"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			fronts, done := make(chan repl.Frontend), make(chan struct{})
			c := startScript(t, func(_ context.Context, front repl.Frontend) {
				fronts <- front
				<-done
			})
			id := c.submit("")
			front := <-fronts
			c.await("execute_input")
			var outputs []received
			for _, step := range test.steps {
				map[string]func(string){"print": front.Print, "progress": front.Progress}[step[0]](step[1])
				for step[2] != "" {
					outputs = append(outputs, c.receive(c.iopub))
					kept := notebook(outputs)
					if outputs[len(outputs)-1].kind == step[2] {
						if step[1] != "" && !strings.Contains(strings.Join(kept, ""), step[1]) {
							t.Errorf("after %q the cell shows %q", step, kept)
						}
						break
					}
				}
			}
			close(done)
			same(t, notebook(append(outputs, c.rest(id)...)), test.want)

		})
	}
}

func TestProgressIsThinnedOut(t *testing.T) {
	c := start(t)
	_, outputs := c.run("repeat 10000 progress $\ndone")
	same(t, notebook(outputs), []string{"done"})
	if len(outputs) > 1000 {
		t.Errorf("progress took %d messages", len(outputs))
	}
}
